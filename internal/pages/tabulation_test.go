package pages

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"negative/internal/lang"
	"negative/internal/testkit"
	"negative/reports/conjecture"
)

// tabulated returns a table of one expression, with one case of each result at each size from 1.
func tabulated(kind string, sizes ...string) conjecture.Table {
	t := conjecture.Table{Of: []string{"f(x)"}, Types: []string{kind}, Variables: []string{"x"}, Spec: conjecture.Spec{Name: "t", UpTo: len(sizes)}}
	for i, results := range sizes {
		size := lang.Size{Squares: i + 1}
		for result := range strings.FieldsSeq(results) {
			if result == "?" {
				size.Undecided, t.FirstUndecided = 1, &lang.Open{Reason: "it is hard"}
				continue
			}
			size.Tested++
			t.Rows = append(t.Rows, lang.Row{Squares: i + 1, Results: []string{result}, Cases: 1, Smallest: "A"})
		}
		t.BySize = append(t.BySize, size)
	}
	return t
}

func TestTablesGiveOnlySoundBFiles(t *testing.T) {
	for _, c := range []struct {
		table      conjecture.Table
		file, want string
	}{
		{tabulated("integer", "-1 2", "0 3", "1 5", "3 7"), "least-f-x", "1 -1\n2 0\n3 1\n4 3\n"},
		{tabulated("integer", "-1 2", "0 3", "1 5", "3 7"), "total-of-f-x", "1 1\n2 3\n3 6\n4 10\n"},
		{tabulated("integer", "", "1", "2", "3", "5", ""), "greatest-f-x", "2 1\n3 2\n4 3\n5 5\n"},
		{tabulated("integer", "1", "", "2", "3", "5", "8"), "greatest-f-x", ""},
		{tabulated("integer", "1", "2", "3", "5", "8 ?", "13"), "greatest-f-x", "1 1\n2 2\n3 3\n4 5\n"},
		{tabulated("value", "1", "2", "3", "5", "11/2"), "greatest-f-x", ""},
		{tabulated("outcome", "L", "", "L P", "P"), "cases-in-which-f-x-is-p", "1 0\n2 0\n3 1\n4 1\n"},

		// Nobody would submit these.
		{tabulated("integer", "1", "2", "5"), "greatest-f-x", ""},
		{tabulated("integer", "1", "2", "3", "4"), "greatest-f-x", ""},
		{tabulated("integer", "1", "5", "2", "2", "2", "2"), "greatest-f-x", ""},

		// A name keeps the whole of its result.
		{tabulated("value", "* 1", "-1/2", "* v*", "1/2"), "cases-in-which-f-x-is-star", "1 1\n2 0\n3 1\n4 0\n"},
		{tabulated("value", "* 1", "-1/2", "* v*", "1/2"), "cases-in-which-f-x-is-down-star", "1 0\n2 0\n3 1\n4 0\n"},
		{tabulated("value", "* 1", "-1/2", "* v*", "1/2"), "cases-in-which-f-x-is-minus-1-over-2", "1 0\n2 1\n3 0\n4 0\n"},
		{tabulated("value", "{2|0}", "1", "{2|0}", "1"), "cases-in-which-f-x-is-2-0", ""},
	} {
		files := render(t, Report{Tables: []conjecture.Table{c.table}})
		checkFiles(t, files)
		if _, got, _ := strings.Cut(string(files["tables/t/b-"+c.file+".txt"]), "\n"); got != c.want {
			t.Errorf("%s of %v is %q, want %q", c.file, c.table.Rows, got, c.want)
		}
	}
}

func TestAnExpressionInAFileNameKeepsItsMeaning(t *testing.T) {
	table := conjecture.Table{Of: []string{`count(x, "AB")`, "mean(x) > 0", "mean(x) < 0"}, Names: []string{"", "", "Behind"}}
	if got := columnsInNames(table); !slices.Equal(got, []string{"count-x-ab", "column-2", "behind"}) {
		t.Errorf("the columns are called %q", got)
	}
}

func TestATableForAFloat(t *testing.T) {
	for want, table := range map[string]conjecture.Table{
		"2 & $\\frac{1}{2}$ & 1 & \\texttt{A} \\\\\n2 & \\texttt{undecided} & 1 &  \\\\\n3 &": tabulated("number", "1", "1/2 ?", "1"),
		"\n20 & 1 & 1 & 1 \\\\\n": tabulated("outcome", slices.Repeat([]string{"L N P"}, 20)...),
	} {
		var out strings.Builder
		testkit.Check(t, Single{LaTeX: true}.WriteTable(&out, table))
		if tex := out.String(); !strings.Contains(tex, want) || strings.Count(tex, `\begin{tabular}`) != 1 || strings.Contains(tex, "section") {
			t.Errorf("want one table with %q, got\n%s", want, tex)
		}
	}
}

func TestNoFieldOfATableBecomesMarkup(t *testing.T) {
	pages := func(s string) (outlines []string) {
		table := tabulated("board", "A", "A B", "A", "A")
		table.Of, table.Types = []string{s, s}, []string{"board", "board"}
		table.Spec.Name, table.Spec.Description, table.Spec.Given = s, s, s
		for i := range table.Rows {
			table.Rows[i].Results, table.Rows[i].Smallest = []string{s, s}, s
		}
		var whole, verdict bytes.Buffer
		testkit.Check(t, Single{}.WriteTable(&whole, table))
		testkit.Check(t, Single{}.WriteVerdict(&verdict, refuted(), slices.Values([]conjecture.Bindings{{"x": s}})))
		files := render(t, Report{Tables: []conjecture.Table{table}})
		checkFiles(t, files)
		all := [][]byte{whole.Bytes(), verdict.Bytes(), files[indexPage]}
		for name, file := range files {
			if strings.HasPrefix(name, "tables/") && strings.HasSuffix(name, ".md") {
				all = append(all, file)
			} else if strings.HasSuffix(name, ".txt") && (bytes.Count(file, []byte("\n")) != 5 || bytes.ContainsFunc(file, func(r rune) bool { return r > '~' })) {
				t.Errorf("%s is %q", name, file)
			}
		}
		for _, file := range all {
			page := browse(t, file)
			if outlines = append(outlines, page.outline()); !strings.Contains(oneLine(page.text()), oneLine(s)) {
				t.Errorf("%q is lost from\n%s", s, file)
			}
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
