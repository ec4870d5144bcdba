package pages

import (
	"html"
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"negative/internal/usertext"
)

// oneLine makes each run of spaces, line breaks and control characters one space.
func oneLine(s string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(s, "\uFFFD"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r)
	}), " ")
}

var (
	// A pipe becomes an entity because renderers disagree on backslashes before one in a table.
	markup = strings.NewReplacer(
		`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "~", `\~`, "[", `\[`, "]", `\]`, "#", `\#`, "$", `\$`, "@", `\@`,
		"!", `\!`, "<", "&lt;", ">", "&gt;", "&", "&amp;", "|", "&#124;", "www.", `www\.`,
	)
	colonInWord = regexp.MustCompile(`:(\S)`)                   // an address or an emoji
	listStart   = regexp.MustCompile(`^(\d*)([-+=]|[.)]( |$))`) // a list item, a rule or an underline
)

// text writes plain text so that it stays plain anywhere in a page.
func text(s string) string {
	s = colonInWord.ReplaceAllString(markup.Replace(oneLine(s)), `\:$1`)
	return listStart.ReplaceAllString(s, `$1\$2`)
}

// italic uses a tag, since asterisks fail beside some punctuation.
func italic(markdown string) string { return "<em>" + markdown + "</em>" }

// htmlText is [text] for the inside of an HTML element, where backslashes mean nothing.
func htmlText(s string) string { return html.EscapeString(oneLine(s)) }

// code writes plain text as a span of code.
func code(s string) string {
	if s = oneLine(s); s == "" {
		return ""
	}
	ticks := fence(s, 1)
	if len(ticks) > 1 {
		s = " " + s + " "
	}
	return ticks + s + ticks
}

// These start a span of code that LaTeX sets as mathematics. No user's text can hold one, as [oneLine]
// drops control characters.
const resultMark, formulaMark = "\x01", "\x02"

// result is [code] for what an expression comes to, which may be a value.
func result(s string) string { return marked(resultMark, s) }

// formula is [code] for a formula of a law or a proof.
func formula(s string) string { return marked(formulaMark, s) }

func marked(mark, s string) string {
	if oneLine(s) == "" || strings.Contains(s, "`") {
		return code(s)
	}
	return "`" + mark + code(s)[1:]
}

var unmarked = strings.NewReplacer("`"+resultMark, "`", "`"+formulaMark, "`").Replace

// fence returns a run of backticks longer than any in s.
func fence(s string, least int) string {
	run := 0
	for _, r := range s {
		if run++; r != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

func urlPath(name string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		parts[i] = url.PathEscape(part)
	}
	return strings.Join(parts, "/")
}

// command writes a command of ours for a POSIX shell. If it would pass width, each flag that does
// not fit starts a new line.
func command(width int, args ...string) string {
	var clauses []string // each a flag with its value, or the words before the first flag
	clause := "negative"
	for _, arg := range args {
		if strings.HasPrefix(arg, "--") {
			clauses, clause = append(clauses, clause), usertext.Shell(arg)
		} else {
			clause += " " + usertext.Shell(arg)
		}
	}
	var lines []string
	for _, clause := range append(clauses, clause) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(clause) < width {
			lines[last] += " " + clause
		} else {
			lines = append(lines, clause)
		}
	}
	return strings.Join(lines, " \\\n  ")
}

// listingWidth is how many characters of a listing GitHub shows without scrolling.
const listingWidth = 100
