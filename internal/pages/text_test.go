package pages

import (
	"cmp"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"negative/internal/lang"

	"negative/internal/usertext"
	"negative/reports/conjecture"
)

var awkward = []string{
	"|", "||", `\|`, `\`, "*", "**", "_", "`", "``", "```", "~~", "~~~", "#", "$", "&", "&amp;", "<", ">", "<b>", "</details>", "<!--",
	"[", "]", "(", ")", "![a](b)", "[^1]", "[ ] ", "!", "-", "---", "+", "=", "1.", "2)", " ", "    ", "\n", "\n\n", "\r\n", "\t", "a", "é",
	"http://a.example", "www.a.example", "WWW.a.example", "a@b.example", ":smile:", ":", "'", `"`, "%s", "{2*||1|0}", ".",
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
		for _, name := range []string{indexPage, valuesPage, lawsPage, conjecturePage(s)} {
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
	files := render(t, Report{Verdicts: verdicts})
	checkFiles(t, files)
	for i, name := range want {
		title := cmp.Or(verdicts[i].Spec.Name, "Unnamed conjecture")
		if got := browse(t, files["conjectures/"+name+".md"]).all("h1"); len(got) != 1 || got[0].text() != title {
			t.Errorf("the page %s is not that of %q", name, title)
		}
	}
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

func conjecturePage(name string) string {
	return "conjectures/" + usertext.FileNames("conjecture", []string{name}, strings.Clone)[0] + ".md"
}
