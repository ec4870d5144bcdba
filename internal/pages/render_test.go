package pages

import (
	"encoding/xml"
	"fmt"
	"math/rand/v2"
	"net/url"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"negative/internal/lang"
	"negative/internal/listing"
	"negative/internal/testkit"
	"negative/internal/usertext"
	"negative/reports/conjecture"
	"negative/retro"
)

// checkFiles checks that every link resolves, every file is linked to, and every picture is XML.
func checkFiles(t *testing.T, files map[string][]byte) {
	t.Helper()
	linked := map[string]bool{indexPage: true}
	for name, data := range files {
		if path.Ext(name) == ".svg" {
			if err := xml.Unmarshal(data, new(element)); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
		if path.Ext(name) != ".md" {
			continue
		}
		page := browse(t, data)
		for _, e := range page.all("a", "img") {
			to, err := url.Parse(e.Href + e.Src)
			if err != nil {
				t.Fatal(err)
			}
			target := path.Join(path.Dir(name), to.Path)
			linked[target] = true
			isHeading := func(h element) bool { return strings.ToLower(strings.ReplaceAll(h.text(), " ", "-")) == to.Fragment }
			if files[target] == nil && (to.Path != "" || !slices.ContainsFunc(page.all("h2"), isHeading)) {
				t.Errorf("%s has a broken link to %s", name, to)
			}
		}
	}
	for name := range files {
		if !linked[name] {
			t.Errorf("nothing links to %s", name)
		}
	}
}

func TestAnyPartMayBeAbsent(t *testing.T) {
	all := sample(t)
	checkFiles(t, render(t, all))
	for page, r := range map[string]Report{
		indexPage:                   {},
		"conjectures/first-move.md": {Verdicts: all.Verdicts},
		censusPage:                  {Census: all.Census[:1]},
		valuesPage:                  {Grundy: all.Grundy},
		lightsOutPage:               {LightsOut: all.LightsOut[:1]},
		lawsPage:                    {Laws: all.Laws},
	} {
		files := render(t, r)
		checkFiles(t, files)
		for name := range files {
			if path.Ext(name) == ".md" && name != page && name != indexPage {
				t.Errorf("a report for %s also has %s", page, name)
			}
		}
		if files[page] == nil {
			t.Errorf("no %s", page)
		}
	}
}

func TestOrderOfRowsDoesNotMatter(t *testing.T) {
	r := sample(t)
	want := render(t, r)
	random := rand.New(rand.NewPCG(1, 2))
	for _, rows := range []any{r.Census, r.LightsOut, r.Values.ByShape, r.Values.BySize} {
		random.Shuffle(reflect.ValueOf(rows).Len(), reflect.Swapper(rows))
	}
	if !reflect.DeepEqual(render(t, r), want) {
		t.Error("shuffled rows gave other bytes")
	}
}

func TestEveryPageSaysThatADatasetIsIncomplete(t *testing.T) {
	r := sample(t)
	r.Census = r.Census[:3]
	for _, r.Incomplete = range []bool{false, true} {
		if r.Incomplete {
			r.Missing = []string{"outcomes of 1x30", "rows of 1x22"}
		}
		for name, data := range render(t, r) {
			if path.Ext(name) != ".md" {
				continue
			}
			if r.Incomplete {
				wantText(t, data, "This dataset is incomplete.", "outcomes of 1x30; rows of 1x22")
			} else if strings.Contains(string(data), "incomplete") {
				t.Errorf("%s calls a complete dataset incomplete", name)
			}
		}
	}
}

func TestConjecture(t *testing.T) {
	v := refuted()
	files := render(t, Report{Verdicts: []conjecture.Verdict{v}})
	wantText(t, files[indexPage], "first-move "+v.Sentence(), "Alice wins moving first.")
	wantText(t, files["conjectures/first-move.md"], v.Sentence(),
		"claim wins_first(x) || hot(x)", "where hot(b) = temperature(b) > 0",
		"x = BBBB ¦  ¦ BBBB: outcome R ¦ negative play BBBB",
		"wins_first(x) || hot(x) ¦ false ¦ ", "x ¦ ABBA ¦ outcome R",
		"ABBA → -ABA → -B-B",
		"2 ¦ 0 ¦ 0 ¦ – ¦ ", "4 ¦ 16 ¦ 2 ¦ 12.5% ¦ ABBA",
		"negative check 'wins_first(x) || hot(x)' --given 'squares(x) > 2'")
	if files["conjectures/first-move/failure-rate.svg"] == nil {
		t.Error("no plot of the failure rate")
	}
	v.Spec.Description = ""
	wantText(t, render(t, Report{Verdicts: []conjecture.Verdict{v}})[indexPage], "If squares(x) > 2, then wins_first(x) || hot(x)")
}

func TestManyVerdictsMakeATable(t *testing.T) {
	verdicts := slices.Repeat([]conjecture.Verdict{refuted()}, mostListed+1)
	verdicts[1].Status, verdicts[1].Counts, verdicts[1].Bindings = conjecture.Undecided, lang.Counts{Tested: 20, Undecided: 3}, nil
	verdicts[1].Spec.Name, verdicts[1].Caveats = "a|b", []string{"Some were too hard."}
	files := render(t, Report{Verdicts: verdicts})
	checkFiles(t, files)
	wantText(t, files[indexPage], "first-move ¦ refuted ¦ up to 4 squares ¦ 20 boards ¦ 2 ¦  ¦ x = ABBA",
		"a|b ¦ undecided, with 1 caveat ¦ up to 4 squares ¦ 20 boards ¦  ¦ 3 ¦ ")
}

func TestPlayCommands(t *testing.T) {
	for want, change := range map[string]func(*conjecture.Verdict){
		"negative play ABBA --rules impartial-misere": func(v *conjecture.Verdict) { v.Spec.Rules = "impartial-misere" },
		"negative play ABBA --rules impartial.":       func(v *conjecture.Verdict) { v.Examples[0].Lines[0].Rules = retro.Impartial },
		"negative play ring:AAB":                      func(v *conjecture.Verdict) { v.Examples[0].Bindings["y"] = "ring:AAB" },
		"n = 3 ¦  ¦  ¦ negative play AAA": func(v *conjecture.Verdict) {
			v.Examples[0] = lang.Example{Bindings: conjecture.Bindings{"n": "3"},
				Steps: []lang.Step{{Type: "integer", Value: "3"}, {Type: "board", Value: "AAA"}}}
		},
	} {
		v := refuted()
		change(&v)
		wantText(t, render(t, Report{Verdicts: []conjecture.Verdict{v}})["conjectures/first-move.md"], want)
	}
}

func TestCensus(t *testing.T) {
	files := render(t, sample(t))
	rows := browse(t, files[censusPage]).rows()
	for _, row := range testkit.Known(t, "census") {
		if listing.Numerous(shape(t, row["shape"]).Family()) {
			continue
		}
		cells := []string{row["shape"], usertext.Count(row.Int(t, "L") + row.Int(t, "R") + row.Int(t, "N") + row.Int(t, "P"))}
		if !strings.HasPrefix(row["rules"], "impartial") {
			cells = append(cells, usertext.Count(row.Int(t, "L")), usertext.Count(row.Int(t, "R")))
		}
		want := strings.Join(append(cells, usertext.Count(row.Int(t, "N")), usertext.Count(row.Int(t, "P"))), " ¦ ") + " ¦ "
		if !slices.ContainsFunc(rows, func(got string) bool { return strings.HasPrefix(got, want) }) {
			t.Errorf("no row %s", want)
		}
	}
}

func TestLargeFamiliesAreTotalledAndRectanglesCompared(t *testing.T) {
	row := func(name string, l, n, p int64) CensusRow {
		return CensusRow{retro.Partisan, shape(t, name), retro.Census{retro.L: l, retro.R: l, retro.N: n, retro.P: p}}
	}
	files := render(t, Report{Census: []CensusRow{
		row("###/#--", 4, 6, 2), row("###/-#-", 2, 6, 6), row("#-#", 1, 0, 2), row("1x4", 4, 4, 4), row("2x2", 2, 12, 0),
	}})
	wantText(t, files[censusPage],
		"4 ¦ 2 ¦ 32 ¦ 6 ¦ 6 ¦ 12 ¦ 8 ¦ 18.8% ¦ 37.5% ¦ 25.0%",
		"2 ¦ 1 ¦ 4 ¦ 1 ¦ 1 ¦ 0 ¦ 2 ¦ 25.0% ¦ 0% ¦ 50.0%",
		"2x2 ¦ 1x4 ¦ 12.5% / 25.0% ¦ 75.0% / 25.0% ¦ 0% / 25.0%")
	wantText(t, files[indexPage], "partisan ¦ 2 other polyominoes of 4 squares ¦ 32 ¦ 18.8% ¦ 18.8% ¦ 37.5% ¦ 25.0%")
}

func TestBFiles(t *testing.T) {
	r := sample(t)
	r.Census = slices.DeleteFunc(r.Census, func(row CensusRow) bool { return row.Shape.Name() == "1x28" })
	files := render(t, r)
	format := regexp.MustCompile(`\A(#[ -~]*\n)*((?:[1-9]\d* (?:0|[1-9]\d*)\n){3,})\z`)
	for name, data := range files {
		if path.Dir(name) != "oeis" {
			continue
		}
		parts := format.FindStringSubmatch(string(data))
		if parts == nil {
			t.Fatalf("%s is not a b-file:\n%s", name, data)
		}
		var n, previous int
		for line := range strings.Lines(parts[2]) {
			if _, err := fmt.Sscan(line, &n); err != nil || previous > 0 && n != previous+1 {
				t.Errorf("%s has a hole before %s", name, line)
			}
			previous = n
		}
	}
	for name, want := range map[string]string{
		"partisan-p-strips":          "\n1 0\n2 2\n3 2\n4 4\n",
		"distinct-values-strips":     "\n1 2\n2 2\n3 5\n4 7\n",
		"lights-out-solvable-strips": "\n1 2\n2 2\n3 8\n4 16\n",
		"partisan-n-2xn":             "\n1 2\n2 ", // 2x1 is the strip 1x2
	} {
		if got := string(files["oeis/"+name+".txt"]); !strings.Contains(got, want) {
			t.Errorf("%s is %q, want %q in it", name, got, want)
		}
	}
}

func TestValuesLightsOutAndLaws(t *testing.T) {
	files := render(t, sample(t))
	wantText(t, files[valuesPage], "40 distinct values among 1,000 boards", "3 distinct Grundy values among 8 boards",
		"* ¦ 0 ¦ 0 ¦ 250 ¦ 25.0% ¦ ring:AAB ¦ ", "{2*||1*|0} ¦ 3/4 ¦ 5/4 ¦ 1 ¦ 0.10% ¦ AB-/ABB ¦ ")
	wantText(t, files[lightsOutPage], "1x4 ¦ 16 ¦ 16 ¦ 4 ¦ 16 ¦ 6 ¦ 6")
	wantText(t, files[lawsPage], "3 prefix rules (2 proved) and 1 periodic family",
		"AAAAB·v = AB·v + 1 ¦ BBBBA·v = BA·v - 1 ¦ proved ¦ certificate of 16 statements",
		"AAABBB·v = v ¦  ¦ tested ¦ fitted to 12 squares, tested to 14, sampled to 30", "No proof closed.",
		"shortens 25.0% of the strips of 6 squares", "1, *, {1|*}", `negative check 'value(concat("AAAAB", x))`)
	if got := string(files["proofs/a (1).proof"]); got != "a proof\n" {
		t.Errorf("the certificate is %q", got)
	}
}

func TestImpossibleDataIsRefused(t *testing.T) {
	for want, spoil := range map[string]func(*Report){
		"has no certificate": func(r *Report) { r.Laws[0].Certificates = nil },
		"not a safe name":    func(r *Report) { r.Laws[0].Certificates[0].Name = "../../elsewhere" },
		"cannot be drawn":    func(r *Report) { r.Laws[0].Shares[0].Shortened = -1 },
		`board "ABC"`:        func(r *Report) { r.Verdicts[0].Examples[0].Bindings["x"] = "ABC" },
	} {
		r := sample(t)
		r.Census = nil
		spoil(&r)
		if _, err := Render(r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkRender(b *testing.B) {
	polyominoes := Report{}
	for _, rules := range retro.AllRules() {
		for _, s := range retro.Polyomino.Shapes(11) {
			polyominoes.Census = append(polyominoes.Census, CensusRow{rules, s, retro.Census{512, 512, 512, 512}})
		}
	}
	for name, r := range map[string]Report{"sample": sample(b), "polyominoes": polyominoes} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				render(b, r)
			}
		})
	}
}
