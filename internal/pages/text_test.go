package pages

import (
	"bytes"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"negative/internal/document"
	"negative/internal/lang"

	"pgregory.net/rapid"

	"negative/reports/conjecture"
)

var awkward = []string{
	"|", "||", `\|`, `\`, "*", "**", "_", "`", "``", "```", "~~", "~~~", "#", "$", "&", "&amp;", "<", ">", "<b>", "</details>", "<!--",
	"[", "]", "(", ")", "![a](b)", "[^1]", "[ ] ", "!", "-", "---", "+", "=", "1.", "2)", " ", "    ", "\n", "\n\n", "\r\n", "\t", "a", "é",
	"http://a.example", "www.a.example", "WWW.a.example", "a@b.example", ":smile:", ":", "'", `"`, "%s", "{2*||1|0}", ".",
}

func TestTextStaysText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := strings.Join(rapid.SliceOfN(rapid.SampledFrom(awkward), 1, 6).Draw(t, "pieces"), "")
		if oneLine(s) == "" {
			return
		}
		p := document.Document{Title: s}
		p.Paragraph("%s", s)
		var list document.List
		list.Add(0, s)
		list.Add(0, document.Emphasis{s})
		list.Add(0, link(s, "a.md"))
		p.List(list)
		grid := newTable("A", "B", "C")
		grid.Add(s, code(s), s)
		p.Table(grid)
		p.Fold(s, func() { p.Listing("text", s) })
		var markdown bytes.Buffer
		if err := p.WriteMarkdown(&markdown); err != nil {
			t.Fatal(err)
		}
		got := browse(t, markdown.Bytes())

		const want = "h1 p ul li li em li a table thead tr th th th tbody tr td td code td details summary pre code"
		if got.outline() != want {
			t.Fatalf("%q became %s", s, got.Inner)
		}
		for _, e := range got.all("h1", "p", "li", "td", "summary", "pre") {
			if oneLine(e.text()) != oneLine(s) {
				t.Fatalf("%q became %q in a %s", s, e.text(), e.XMLName.Local)
			}
		}
	})
}

// Whatever a user or a value says, the pages must have the same elements as with harmless words.
func TestNoFieldBecomesMarkup(t *testing.T) {
	pages := func(s string) (outlines []string) {
		v, f := refuted(), findings()
		v.Spec = conjecture.Spec{Name: s, Description: s, Given: s, Claim: s, Over: s}
		v.Range, v.Caveats, v.Definitions = s, []string{s}, []lang.Definition{{Name: s, Expression: s}}
		v.Examples[0].Steps[0] = lang.Step{Expression: s, Value: s, Note: s}
		v.Examples[0].Lines[0].Caption = s
		f.PrefixRules[2].Plus, f.PrefixRules[2].Unproved, f.PrefixRules[2].Conjecture.Claim = s, s, s
		f.Families[0].Pattern, f.Families[0].Plus, f.Families[0].Terms = s, s, []string{s}
		r := Report{Missing: []string{s}, Verdicts: []conjecture.Verdict{v}}
		r.Laws = append(r.Laws, f)
		r.Values = Values{Boards: 1, Hottest: []ValueRow{{Value: s + strings.Repeat("*", 99), Temperature: s, Mean: s}}}
		files := render(t, r)
		checkFiles(t, files)
		for _, name := range []string{indexPage, valuesPage, lawsPage, conjecturePage(conjectureFileNames([]conjecture.Verdict{{Spec: conjecture.Spec{Name: s}}})[0])} {
			page := browse(t, files[name])
			if strings.Count(oneLine(page.text()), oneLine(s)) < 2 { // one is in the warning
				t.Errorf("%s has lost %q", name, s)
			}
			outlines = append(outlines, page.outline())
		}
		return outlines
	}
	want := pages("harmless")
	for _, s := range []string{strings.Join(awkward, ""), strings.Join(awkward, " "), strings.Join(awkward, "\n")} {
		if got := pages(s); !slices.Equal(got, want) {
			t.Errorf("%q gave\n%q, want\n%q", s, got, want)
		}
	}
}

func TestCommandSurvivesTheShell(t *testing.T) {
	sh, err := exec.LookPath("sh")
	if err != nil {
		t.Skip("no POSIX shell")
	}
	args := slices.Concat([]string{"check"}, awkward, []string{"--given"}, awkward, []string{"--up-to", "4"})
	out, err := exec.Command(sh, "-c", `negative() { printf '<%s>' "$@"; }; `+command(listingWidth, args[0], args[1:]...)).Output()
	if want := "<" + strings.Join(args, "><") + ">"; err != nil || string(out) != want {
		t.Errorf("got %q, %v; want %q", out, err, want)
	}
}

func TestFileNames(t *testing.T) {
	long := strings.Repeat("x", 300)
	var verdicts []conjecture.Verdict
	var want []string
	for _, c := range [][2]string{
		{"A b", "a-b-3"}, {"a-b", "a-b"}, {"a/b", "a-b-4"}, {"a-b-2", "a-b-2"}, {"../../index", "index"},
		{"Misère", "misere"}, {"NUL", "conjecture-nul"}, {"com1", "conjecture-com1"}, {"予想", "conjecture"}, {"", "conjecture-2"},
		{long + "1", long[:60]}, {long + "2", long[:60] + "-2"},
	} {
		v := refuted()
		v.Spec.Name = c[0]
		verdicts, want = append(verdicts, v), append(want, c[1])
	}
	if got := conjectureFileNames(verdicts); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	checkFiles(t, render(t, Report{Verdicts: verdicts}))
}

func TestPercentNeverRoundsToNoneOrAll(t *testing.T) {
	for parts, want := range map[[2]int64]string{
		{0, 0}: "–", {0, 5}: "0%", {5, 5}: "100%", {1, 16}: "6.3%", {32, 1000}: "3.2%", {1, 1000}: "0.10%",
		{1, 1 << 30}: "0.000000093%", {999_999, 1_000_000}: "99.99990%",
	} {
		if got := percent(parts[0], parts[1]); got != want {
			t.Errorf("%v gave %s, want %s", parts, got, want)
		}
	}
}
