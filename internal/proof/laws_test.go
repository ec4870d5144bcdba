package proof_test

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"negative/internal/lang"
	"negative/internal/proof"
	"negative/internal/proof/infer"
	"negative/internal/solver/search"
	"negative/internal/solver/values"
	"negative/internal/testkit"
	"negative/reports/conjecture"
	"negative/reports/laws/checker"
	"negative/retro"
	"negative/retro/cgt"
)

func solved(rules retro.Rules, upTo, workers int) retro.Tables {
	tables := retro.NewMemoryTables(cgt.NewStore(0))
	var shapes []retro.Shape
	for n := 1; n <= upTo; n++ {
		shapes = append(shapes, retro.StripShape(n))
	}
	return testkit.Must(tables, values.Fill(context.Background(), tables, rules, shapes, values.Options{Workers: workers}))
}

func discover(o proof.Options) proof.Findings {
	return testkit.Must(proof.Discover(context.Background(), solved(o.Rules, o.UpTo, o.Workers), o))
}

func randomLetters(random *rand.Rand, n int) string {
	letters := make([]byte, n)
	for i := range letters {
		letters[i] = "AB"[random.IntN(2)]
	}
	return string(letters)
}

// worth returns the value of a strip plus a constant, by the top-down solver.
func worth(solver *search.Solver, rules retro.Rules, letters, plus string) cgt.Game {
	if len(letters) > 1 {
		letters = strings.TrimPrefix(letters, "-")
	}
	value := testkit.Must(solver.Value(context.Background(), rules, retro.MustParseBoard(letters)))
	return solver.Store().Add(value, solver.Store().MustParse(plus))
}

func family(t *testing.T, f proof.Findings, pattern string) proof.Family {
	t.Helper()
	i := slices.IndexFunc(f.Families, func(f proof.Family) bool { return f.Pattern == pattern })
	if i < 0 {
		t.Fatalf("no family %s", pattern)
	}
	return f.Families[i]
}

func TestAll46RulesAreFoundAndProved(t *testing.T) {
	testkit.OnlyLong(t)
	f := discover(proof.Options{UpTo: 19})
	if len(f.PrefixRules) != 46 {
		t.Fatalf("%d rules, want 46", len(f.PrefixRules))
	}
	for i, row := range testkit.Known(t, "prefix-rules") {
		if r := f.PrefixRules[i]; r.Prefix != row["prefix"] || r.Becomes != row["becomes"] || r.Plus != row["plus"] {
			t.Errorf("rule %d is %s, want %v", i, r, row)
		}
	}
	if got := family(t, f, "(AAB)^k·AA").TestedUpTo; got != 59 { // its last term is the hardest of all
		t.Errorf("(AAB)^k·AA was followed to %d squares, want 59", got)
	}
	samples := 1
	if testkit.Long() {
		samples = 25
	}
	random, solver := rand.New(rand.NewPCG(1, 2)), search.New(search.Options{})
	for range samples {
		letters := randomLetters(random, 40)
		for _, r := range f.PrefixRules {
			if r.Status != proof.Proved || r.Swap == "" {
				t.Fatalf("%s is %s, with swap %q", r, r.Status, r.Swap)
			}
			v := letters[len(r.Prefix):]
			if worth(solver, f.Rules, r.Prefix+v, "0") != worth(solver, f.Rules, r.Becomes+v, r.Plus) {
				t.Errorf("%s fails for v = %s", r, v)
			}
		}
	}
	if got, want := family(t, f, "A^k").Sentence(), "from k = 4, the value has period 3, adding 1 each time"; got != want {
		t.Errorf("A^k: %s, want %s", got, want)
	}
}

func TestAllBStripsArePEverySixSquares(t *testing.T) {
	f := family(t, discover(proof.Options{UpTo: 14, Rules: retro.Impartial, FamiliesOnly: true}), "B^k")
	if f.Start != 1 || f.Period != 6 || slices.Index(f.Terms, "0") != 5 || f.FittedUpTo != 12 || f.TestedUpTo != 60 || f.Status != proof.Proved {
		t.Errorf("%+v", f)
	}
}

func TestFindingsAgreeWithOtherReaders(t *testing.T) {
	for _, rules := range []retro.Rules{retro.Impartial, retro.Partisan}[:testkit.Sized(1, 1, 2)] {
		f := discover(proof.Options{UpTo: 10, Rules: rules, Workers: 1})
		if testkit.Long() {
			again := discover(proof.Options{UpTo: 10, Rules: rules, Workers: 8})
			if string(testkit.Must(json.Marshal(f))) != string(testkit.Must(json.Marshal(again))) {
				t.Errorf("%s: one worker and eight differ", rules)
			}
		}
		var specs []lang.Spec
		var shortening []string
		for _, r := range f.PrefixRules {
			specs = append(specs, r.Conjecture)
			i := slices.IndexFunc(f.Certificates, func(c proof.Certificate) bool { return c.Name == r.Certificate })
			if (i >= 0) != (r.Status == proof.Proved) || (i >= 0) != (r.Unproved == "") {
				t.Fatalf("%+v", r)
			}
			if i < 0 {
				continue
			}
			theorem := testkit.Must(checker.Check(t.Context(), string(f.Certificates[i].Data)))
			if !slices.Contains(theorem.Rules, checker.Rule{Prefix: r.Prefix, Becomes: r.Becomes, Plus: r.Plus}) {
				t.Errorf("%s does not prove %s", r.Certificate, r)
			}
			if len(r.Becomes) < len(r.Prefix) {
				shortening = append(shortening, r.Prefix)
			}
		}
		for _, family := range f.Families {
			i := slices.IndexFunc(f.Certificates, func(c proof.Certificate) bool { return c.Name == family.Certificate })
			if proved := family.Status == proof.Proved; proved != (i >= 0) || proved != (family.Unproved == "") || proved != (family.Proof != nil) {
				t.Fatalf("%+v", family)
			}
			if i >= 0 && !testkit.Must(infer.CheckCertificate(t.Context(), string(f.Certificates[i].Data))).Proves(testkit.Must(lang.Compile(lang.Statement{Spec: family.Conjecture}, nil))) {
				t.Errorf("%s does not prove %s", family.Certificate, family.Conjecture.Claim)
			}
			spec := family.Conjecture
			if !testkit.Long() {
				spec.UpTo = min(spec.UpTo, family.Start+3)
			}
			specs = append(specs, spec)
		}
		for _, spec := range specs {
			c := testkit.Must(conjecture.Compile(spec, nil))
			tally := testkit.Must(c.Check(t.Context(), nil, testkit.Must(c.Units(spec.UpTo)), conjecture.Options{Workers: 1}))
			if verdict := testkit.Must(c.Verdict(t.Context(), tally)); verdict.Status != conjecture.Holds {
				t.Errorf("%s: %s", spec.Claim, verdict.Sentence())
			}
		}
		for _, share := range f.Shares {
			want := proof.Share{Squares: share.Squares}
			for colouring := range uint64(1) << share.Squares {
				b := retro.StripShape(share.Squares).Board(colouring)
				if want.Strips++; slices.ContainsFunc(shortening, func(p string) bool {
					return strings.HasPrefix(b.String(), p) || strings.HasPrefix(b.Reverse().String(), p)
				}) {
					want.Shortened++
				}
			}
			if share != want {
				t.Errorf("%s: %+v, want %+v", rules, share, want)
			}
		}
		if len(shortening) == 0 || len(f.Families) == 0 || len(f.Shares) != 10 {
			t.Errorf("%s: too little was found", rules)
		}
	}
}

func TestReductionsKeepTheValue(t *testing.T) {
	for _, rules := range []retro.Rules{retro.Partisan, retro.Impartial} {
		reducer, solver := testkit.Must(proof.NewReducer(t.Context(), rules)), search.New(search.Options{})
		random, fromRight := rand.New(rand.NewPCG(3, 4)), 0
		for range 100 {
			letters := randomLetters(random, 1+random.IntN(18))
			reduction := testkit.Must(reducer.Reduce(retro.MustParseBoard(letters)))
			for _, step := range append(reduction.Steps, proof.ReductionStep{Strip: reduction.Strip, Plus: reduction.Plus}) {
				if worth(solver, rules, letters, "0") != worth(solver, rules, step.Strip, step.Plus) {
					t.Errorf("%s: %s is not %s + %s", rules, letters, step.Strip, step.Plus)
				}
				if step.FromRight {
					fromRight++
				}
			}
		}
		if fromRight == 0 {
			t.Errorf("%s: no step was from the right", rules)
		}
		for _, board := range []string{"AB/BA", "AB+A", "ring:AAB"} {
			if _, err := reducer.Reduce(retro.MustParseBoard(board)); err == nil {
				t.Errorf("%s was taken for a strip", board)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	tables := solved(retro.Partisan, 8, 1)
	for want, o := range map[string]proof.Options{
		"not 5":                        {UpTo: 5},
		"partisan-misere":              {UpTo: 8, Rules: retro.PartisanMisere},
		"values of strips of 9 square": {UpTo: 9},
	} {
		if _, err := proof.Discover(t.Context(), tables, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: error %v, want one with %q", o, err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := proof.Discover(ctx, tables, proof.Options{UpTo: 8}); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}
