package document

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	renderer "github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	"negative/internal/latex"
	"negative/internal/plot"
	"negative/retro"
)

var awkward = []string{
	"|", "||", `\|`, `\`, "*", "**", "_", "`", "``", "```", "~~", "~~~", "#", "$", "&", "&amp;", "<", ">", "<b>", "</details>", "<!--",
	"[", "]", "(", ")", "![a](b)", "[^1]", "[ ] ", "!", "-", "---", "+", "=", "1.", "2)", " ", "    ", "\n", "\n\n", "\r\n", "\t", "a", "é",
	"http://a.example", "www.a.example", "WWW.a.example", "a@b.example", ":smile:", ":", "'", `"`, "%s", "{2*||1|0}", ".",
	`\input{a}`, `\end{document}`, "%", "^^M", "{", "}", "\x00", "\x1b[2J", "\xff", "中",
}

// usersText draws a string that is not blank, from pieces that mean something in markdown, LaTeX or a format.
func usersText(t *rapid.T) string {
	pieces := rapid.SliceOfN(rapid.SampledFrom(awkward), 1, 6).Filter(func(pieces []string) bool { return OneLine(strings.Join(pieces, "")) != "" })
	return strings.Join(pieces.Draw(t, "pieces"), "")
}

// saying returns a document with a user's text in each place that can hold some.
func saying(text string) *Document {
	d := &Document{Title: text}
	d.Heading(2, text)
	d.Paragraph("%s", text)
	d.Quote(text)
	var list List
	list.Add(0, text)
	list.Add(0, Emphasis{text})
	list.Add(0, Link(text, "a.md"))
	d.List(list)
	table := NewTable("A", "B")
	table.Column("%s", text)
	table.Add(text, Code(text), text)
	d.Fold(text, func() { d.Table(table) })
	d.Listing("text", OneLine(text))
	return d
}

const places = 13 // in which saying puts its text

func TestTextStaysTextInMarkdown(t *testing.T) {
	github := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(renderer.WithUnsafe()))
	tag := regexp.MustCompile(`<[^>]*>`)
	browse := func(t *rapid.T, text string) (tags, texts []string) {
		var markdown, page bytes.Buffer
		if err := saying(text).WriteMarkdown(&markdown); err != nil {
			t.Fatal(err)
		}
		if err := github.Convert(markdown.Bytes(), &page); err != nil {
			t.Fatal(err)
		}
		for _, between := range tag.Split(page.String(), -1) {
			if line := OneLine(html.UnescapeString(between)); line != "" {
				texts = append(texts, line)
			}
		}
		return tag.FindAllString(page.String(), -1), texts
	}
	rapid.Check(t, func(t *rapid.T) {
		text := usersText(t)
		wantTags, wantTexts := browse(t, "harmless")
		for i := range wantTexts {
			wantTexts[i] = strings.ReplaceAll(wantTexts[i], "harmless", OneLine(text))
		}
		if tags, texts := browse(t, text); !slices.Equal(tags, wantTags) || !slices.Equal(texts, wantTexts) || len(texts) != places+2 {
			t.Fatalf("%q became %q in %q", text, texts, tags)
		}
	})
}

// The package latex tests its escapes. This shows that no text goes round them.
func TestTextStaysTextInLaTeX(t *testing.T) {
	wrapping := regexp.MustCompile(`(?s)\\parbox\[.\]\{[^}]*\}\{\\ragged\w+\\strut (.*?)\\strut\}|\\linewidth<[\d.]+em`)
	section := func(text string) string {
		return wrapping.ReplaceAllString(saying(text).Section(func(_, tex string) string { return tex }), "$1")
	}
	rapid.Check(t, func(t *rapid.T) {
		text := usersText(t)
		code := latex.Code(OneLine(text)).TeX
		want := strings.NewReplacer(
			`\texttt{harmless}`, code,
			latex.Listing("harmless"), latex.Listing(OneLine(text)),
			"harmless", latex.Escape(OneLine(text)),
		).Replace(section("harmless"))
		if got := section(text); got != want {
			t.Fatalf("%q became\n%s\nwant\n%s", text, got, want)
		}
	})
}

func TestTextStaysTextOnATerminal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := usersText(t)
		var d Document
		d.Paragraph("**%s** and %s", text, Emphasis{Link(text, "a.md")})
		d.List(List{{depth: 1, text: text}})
		var out strings.Builder
		d.Print(&out)
		if want := text + " and " + text + "\n  " + text + "\n"; out.String() != want {
			t.Fatalf("got %q, want %q", &out, want)
		}
	})
}

func TestEachWriterSetsATable(t *testing.T) {
	table := NewTable(">Squares in x", "Blank")
	for i, value := range []Result{"1/2", ""} {
		table.Add(1000*i, nil)
		table.Extend(value, "%s", Code("value(x)"))
	}
	d := Document{Title: "T"}
	d.Table(table)
	d.Table(NewTable("Empty"))
	d.Fold("Nothing", func() { d.List(nil) })

	var terminal, markdown, tex strings.Builder
	d.Print(&terminal)
	if want := "squares  value(x)\n0        1/2\n1,000    none\n"; terminal.String() != want {
		t.Errorf("the terminal has %q", &terminal)
	}
	want := "# T\n\n| Squares in x | `value(x)` |\n| --: | :-- |\n| 0 | `1/2` |\n| 1,000 |  |\n"
	if err := d.WriteMarkdown(&markdown); err != nil || markdown.String() != want {
		t.Errorf("the markdown is %q, %v", &markdown, err)
	}
	if err := d.WriteLaTeX(&tex, ""); err != nil || !strings.Contains(tex.String(), "0 & $\\frac{1}{2}$ \\\\\n1,000 &  \\\\\n") {
		t.Errorf("the LaTeX is %q, %v", &tex, err)
	}
}

func TestPaperKeepsACaptionWithItsFigureAndLeavesOutWhatIsForScreens(t *testing.T) {
	d := Document{Title: "T", Path: "conjectures/c.md"}
	d.OnScreen(func() { d.Paragraph("Back to the index") })
	d.Add("The caption")
	d.Add(Image{Path: "plots/a/b.svg", Picture: plot.DrawBoard(retro.MustParseBoard("AB"))})
	got := d.Section(func(name, _ string) string { return name })
	if want := "\\section*{T}\n\nThe caption\n\\par\\nopagebreak\n\nfigures/a-b\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
