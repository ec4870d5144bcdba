package lang

import (
	"math/rand/v2"
	"strings"
	"testing"

	"negative/internal/testkit"
	"negative/retro"
)

// variations is the part of the language that asks about passes, places and bidding values.
var variations = grammar{
	'C': {
		"wins_first($B)", "wins_second($B)", "", "($C != $C)", `(outcome($B) == outcome($B$R))`, "(remoteness($B) > remoteness($B$R))", "(place($B) < place($B))",
		"(bidding($B) > 1/2)", "(bidding($B) <= bidding($B))", "(game(\"3/8\") == bidding($B))", `any(options(x, "partisan"), wins_second(#) && place(#) != 2)`,
		`all(bob_options(x, "partisan"), bidding(#) >= game("1/4"))`,
	},
	'B': {"x", "x", "swap(x)", "reverse(x)", `(x + "A")`, `("BA" + x)`, "take(x, 1)", ""},
	'R': {`, "partisan-pass"`, `, "impartial-pass"`, `, "button"`, `, "partisan"`, ""},
}

var passRules = []retro.Rules{retro.PartisanPass, retro.ImpartialPass, retro.Button}

func TestVariationsAgreeWithPlain(t *testing.T) {
	r, p, tables := rand.New(rand.NewPCG(7, 8)), newPlain(), solve()
	for i := range rounds(60) {
		p.rules = passRules[i%3]
		spec := []Spec{{UpTo: 4}, {Over: "rings", UpTo: 4}, {Over: "rectangles", UpTo: 4}}[r.IntN(3)]
		spec.Rules, spec.Given, spec.Claim = p.rules.String(), "true", variations.random(r, 'C', 1+r.IntN(2), nil)
		c := testkit.Must(compile(spec, nil))
		agree(t, p, c, nil)
		agree(t, p, c, fill(tables, c.UpTo(spec.UpTo).Tables()))
	}
}

func TestVariationsAgreeByBlocks(t *testing.T) {
	r, tables := rand.New(rand.NewPCG(9, 10)), solve()
	for i := range rounds(24) {
		c := testkit.Must(compile(Spec{UpTo: 12 + i%2, Rules: passRules[i%3].String(), Claim: variations.random(r, 'C', 1, nil)}, nil))
		sameByBlocks(t, c, fill(tables, c.UpTo(c.spec.UpTo).Tables()), window(r, c, 20), false)
	}
}

func TestBiddingValuesAreComparedByTheBlock(t *testing.T) {
	tables := solve()
	for claim, byBlock := range map[string]bool{
		"bidding(x) > 1/2": true, "bidding(x) + bidding(reverse(x[2:])) <= 1": true, "bidding(x) - 3/8 != bidding(x[1:]) - 1/4": true,
		"any(options(x), bidding(#) == 1/2)": true, "bidding(x) - 1 / 2 ** 62 >= 1/2": true, "bidding(x) + 2 ** 50 < 2 ** 50 + 1/2": true,
		`bidding(x) >= game("1/2*")`: false, "any(map(options(x), bidding(#)), denominator(#) < 2000)": false, "confused(bidding(x), 1/2) || lowest(x)": false,
		"len(best(options(x), bidding(#))) > 1": false, "sum(options(x), bidding(#)) > 3": false, "bidding(x) in [1/2, bidding(x[1:])]": false,
	} {
		c := testkit.Must(compile(Spec{UpTo: 13, Claim: claim}, nil))
		if slow := c.UpTo(13).SlowParts(); byBlock && slow != nil && slow[0].Seconds > 1e-5 { // an empty slice of x is no matter
			t.Errorf("%s has slow parts: %v", claim, slow)
		}
		sameByBlocks(t, c, fill(tables, c.UpTo(13).Tables()), Unit{13, 4080, 4110}, false)
	}
}

func TestWhatAPassMakesMeaninglessIsRefused(t *testing.T) {
	for _, rules := range passRules {
		for claim, want := range map[string]string{
			"value(x) > 0": "do not add", "grundy(x) > 0": "do not add", "wins_first(x - x)": "do not add", "temperature(x) > 0": "do not add",
			"any(options(x), wins_second(#))": "cannot follow play", "len(bob_options(x)) > 0": "cannot follow play",
			"all(turns(x), wins_first(#))": "cannot follow play", "x in reachable(x)": "cannot follow play",
			`wins_first_by(x, options(#, "partisan"))`: "cannot follow play", `wins_second_by(x, take(#, 0))`: "cannot follow play",
		} {
			if _, err := compile(Spec{Rules: rules.String(), Claim: claim}, nil); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s, %s: got %v", rules, claim, err)
			}
		}
	}
}
