package document

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"net/url"
	"path"
	"regexp"
	"strings"

	"negative/internal/lists"
	"negative/internal/usertext"
)

// WriteMarkdown writes a document in GitHub's markdown.
func (d *Document) WriteMarkdown(w io.Writer) error {
	m := markdown{Writer: bufio.NewWriter(w), folder: path.Dir(d.Path)}
	fmt.Fprintf(m, "# %s\n", m.span(d.Title))
	m.blocks(d.blocks...)
	return m.Flush()
}

type markdown struct {
	*bufio.Writer        // which keeps any error
	folder        string // of the page
}

// blocks writes each block after a blank line.
func (m markdown) blocks(blocks ...block) {
	for _, b := range blocks {
		switch b := b.(type) {
		case heading:
			fmt.Fprintf(m, "\n%s %s\n", strings.Repeat("#", b.level), m.span(b.title))
		case quote:
			fmt.Fprintln(m)
			if b.warning {
				fmt.Fprintln(m, "> [!WARNING]")
			}
			fmt.Fprintln(m, ">", m.span(b.text))
		case listing:
			fmt.Fprintf(m, "\n%[1]s%[2]s\n%[3]s\n%[1]s\n", fence(b.text, "```"), b.language, b.text)
		case List:
			fmt.Fprintln(m)
			for _, item := range b {
				fmt.Fprintf(m, "%s- %s\n", strings.Repeat("  ", item.depth), strings.ReplaceAll(m.span(item.text), "\n", "\\\n  "))
			}
		case Theorem:
			fmt.Fprintf(m, "\n%s\n", strings.TrimSpace(m.span(Textf("**%s.** %s", b.Heading, b.States))))
			if len(b.Steps) > 0 {
				m.blocks(b.Steps)
			}
		case *Table:
			m.table(b)
		case fold:
			fmt.Fprintf(m, "\n<details>\n<summary>%s</summary>\n", html.EscapeString(OneLine(b.summary)))
			m.blocks(b.blocks...)
			fmt.Fprintln(m, "\n</details>")
		case OnScreen:
			m.blocks(b...)
		default:
			fmt.Fprintf(m, "\n%s\n", m.span(b))
		}
	}
}

var inCell = strings.NewReplacer("|", `\|`, "\n", "<br>")

func (m markdown) table(t *Table) {
	if t.Shown > 0 && len(t.rows) > t.Shown+t.Shown/4 {
		first := &Table{columns: t.columns, rows: t.rows[:t.Shown]}
		rest := &Table{columns: t.columns, rows: t.rows[t.Shown:]}
		m.blocks(first, fold{summary: usertext.Plural(len(rest.rows), "more row"), blocks: []block{rest}})
		return
	}
	line := func(cells []Span) {
		for _, cell := range cells {
			_, _ = m.WriteString("| " + inCell.Replace(m.span(cell)) + " ")
		}
		fmt.Fprintln(m, "|")
	}
	var headings []Span
	rules := "|"
	for _, c := range t.columns {
		headings = append(headings, c.heading)
		if c.right {
			rules += " --: |"
		} else {
			rules += " :-- |"
		}
	}
	fmt.Fprintln(m)
	line(headings)
	fmt.Fprintln(m, rules)
	for row := range t.allRows() {
		line(row)
	}
}

func (m markdown) span(span Span) string {
	switch s := span.(type) {
	case nil, int, int64:
		return plain(s)
	case Words:
		return escapeMarkup(string(s))
	case Code, Result, Formula:
		return codeSpan(OneLine(fmt.Sprint(s)))
	case Text:
		return strings.Join(lists.Map(s, m.span), "")
	case OnScreen:
		return m.span(Text(s))
	case Strong:
		return "**" + m.span(Text(s)) + "**"
	case Emphasis: // a tag, since asterisks fail beside some punctuation
		return "<em>" + m.span(Text(s)) + "</em>"
	case link:
		return "[" + m.span(s.label) + "](" + m.address(s) + ")"
	case Image:
		return "!" + m.span(Link(s.Alt, s.Path))
	}
	return listStart.ReplaceAllString(escapeMarkup(OneLine(fmt.Sprint(span))), `$1\$2`)
}

var (
	// A pipe becomes an entity because renderers disagree on backslashes before one in a table.
	markup = strings.NewReplacer(
		`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "~", `\~`, "[", `\[`, "]", `\]`, "#", `\#`, "$", `\$`, "@", `\@`,
		"!", `\!`, "<", "&lt;", ">", "&gt;", "&", "&amp;", "|", "&#124;", "www.", `www\.`,
		"\u00a0", "&nbsp;", "\u2002", "&ensp;", "\u2003", "&emsp;",
	)
	colonInWord = regexp.MustCompile(`:(\S)`)                   // an address or an emoji
	listStart   = regexp.MustCompile(`^(\d*)([-+=]|[.)]( |$))`) // a list item, a rule or an underline
)

func escapeMarkup(s string) string { return colonInWord.ReplaceAllString(markup.Replace(s), `\:$1`) }

func codeSpan(code string) string {
	if code == "" {
		return ""
	}
	ticks := fence(code, "`")
	if len(ticks) > 1 {
		code = " " + code + " "
	}
	return ticks + code + ticks
}

// fence lengthens a run of backticks until it is longer than any in the code.
func fence(code, ticks string) string {
	for strings.Contains(code, ticks) {
		ticks += "`"
	}
	return ticks
}

// address returns where a link leads, from the page's folder. No page is more than one folder deep.
func (m markdown) address(l link) string {
	if l.target == "" {
		return "#" + strings.ReplaceAll(strings.ToLower(plain(l)), " ", "-")
	}
	target, inside := strings.CutPrefix(l.target, m.folder+"/")
	if !inside && m.folder != "." {
		target = "../" + target
	}
	return strings.ReplaceAll(url.PathEscape(target), "%2F", "/")
}
