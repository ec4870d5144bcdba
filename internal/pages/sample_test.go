package pages

import (
	"testing"

	"negative/internal/lang"
	"negative/internal/proof"
	"negative/internal/testkit"
	"negative/reports/conjecture"
	"negative/reports/laws"
	"negative/retro"
)

var board = retro.MustParseBoard

func shape(t testing.TB, name string) retro.Shape {
	t.Helper()
	s, err := retro.ParseShape(name)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// sample returns a report with every part. Only its census, distinct values by shape and Lights
// Out are real results.
func sample(t testing.TB) Report {
	r := Report{Verdicts: []conjecture.Verdict{refuted()}, Laws: []laws.Findings{findings()}}
	for _, row := range testkit.Known(t, "census") {
		rules, err := retro.ParseRules(row["rules"])
		if err != nil {
			t.Fatal(err)
		}
		var c retro.Census
		for _, o := range allOutcomes {
			c[o] = row.Int(t, o.String())
		}
		r.Census = append(r.Census, CensusRow{rules, shape(t, row["shape"]), c})
	}
	r.Values = Values{
		Boards: 1000, Distinct: 40,
		Commonest: []ValueRow{{Value: "*", Temperature: "0", Mean: "0", Boards: 250, Smallest: board("ring:AAB")}},
		Hottest:   []ValueRow{{Value: "{2*||1*|0}", Temperature: "3/4", Mean: "5/4", Boards: 1, Smallest: board("AB-/ABB")}},
	}
	r.Grundy = Values{Boards: 8, Distinct: 3, Commonest: []ValueRow{{Value: "0", Boards: 4, Smallest: board("A")}}}
	for _, row := range testkit.Known(t, "distinct-values") {
		s := shape(t, row["shape"])
		r.Values.ByShape = append(r.Values.ByShape, ShapeValues{s, row.Int(t, "distinct")})
		if s.Height() != 2 {
			r.Values.BySize = append(r.Values.BySize, SizeValues{s.Family(), s.Squares(), 1, row.Int(t, "distinct")})
		}
	}
	for _, row := range testkit.Known(t, "lights-out") {
		r.LightsOut = append(r.LightsOut, LightsOutRow{shape(t, row["shape"]), row.Int(t, "solvable"), int(row.Int(t, "most_presses")),
			row.Int(t, "white_solvable"), int(row.Int(t, "most_white_presses")), row.Int(t, "longer")})
	}
	return r
}

func refuted() conjecture.Verdict {
	start := board("ABBA")
	line := lang.Line{Caption: "Alice starts and loses.", Start: start, Moves: []lang.Move{
		{Player: "Alice", Place: retro.Place{Row: 1, Column: 1}, Board: start.Take(0)},
		{Player: "Bob", Place: retro.Place{Row: 1, Column: 3}, Board: start.Take(0).Take(1)},
	}}
	example := func(x string) lang.Example {
		return lang.Example{Bindings: conjecture.Bindings{"x": x}, Lines: []lang.Line{line}, Steps: []lang.Step{
			{Expression: "wins_first(x) || hot(x)", Type: "condition", Value: "false"},
			{Depth: 1, Expression: "x", Type: "board", Value: x, Note: "outcome R"},
		}}
	}
	return conjecture.Verdict{
		Status: conjecture.Refuted, UpTo: 4, Noun: "board", Range: "up to 4 squares", Variables: []string{"x"},
		Counts: lang.Counts{Tested: 20, Counterexamples: 2, Smallest: "ABBA"}, Bindings: conjecture.Bindings{"x": "ABBA"},
		Spec: conjecture.Spec{Name: "first-move", Description: "Alice wins moving first.", UpTo: 4,
			Given: "squares(x) > 2", Claim: "wins_first(x) || hot(x)"},
		Definitions: []lang.Definition{{Name: "hot(b)", Expression: "temperature(b) > 0"}},
		BySize: []lang.Size{
			{Squares: 2},
			{Squares: 3, Counts: lang.Counts{Tested: 4}},
			{Squares: 4, Counts: lang.Counts{Tested: 16, Counterexamples: 2, Smallest: "ABBA"}},
		},
		Examples: []lang.Example{example("ABBA"), example("BBBB")},
	}
}

func findings() laws.Findings {
	spec := conjecture.Spec{Claim: `value(concat("AAAAB", x)) == value(concat("AB", x)) + 1`, UpTo: 10}
	return laws.Findings{
		UpTo: 6,
		PrefixRules: []proof.PrefixRule{
			{Prefix: "AAAAB", Becomes: "AB", Plus: "1", Swap: "BBBBA", Status: laws.Proved, Certificate: "a (1).proof", Statements: 16, Conjecture: spec},
			{Prefix: "BBBBA", Becomes: "BA", Plus: "-1", Swap: "AAAAB", Status: laws.Proved, Certificate: "a (1).proof", Statements: 16, Conjecture: spec},
			{Prefix: "AAABBB", Becomes: "-", Plus: "0", Status: laws.Tested, FittedUpTo: 12, TestedUpTo: 14, SampledUpTo: 30, Unproved: "No proof closed.", Conjecture: spec},
		},
		Families: []proof.Family{{Pattern: "A^k", Of: "value", Start: 4, Period: 3, Plus: "1", Terms: []string{"1", "*", "{1|*}"},
			Status: laws.Tested, FittedUpTo: 12, TestedUpTo: 60, Conjecture: spec}},
		Shares:       []proof.Share{{Squares: 5, Strips: 32, Shortened: 4}, {Squares: 6, Strips: 64, Shortened: 16}},
		Certificates: []proof.Certificate{{Name: "a (1).proof", Data: []byte("a proof\n")}},
	}
}
