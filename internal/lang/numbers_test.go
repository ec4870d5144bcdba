package lang

import (
	"math/rand/v2"
	"strings"
	"testing"

	"negative/internal/testkit"
)

func TestWhatIsANumber(t *testing.T) {
	for want, expressions := range map[string][]string{
		"number": {
			"temperature(x)", "mean(x)", "left_stop(x)", "right_stop(x)", "bidding(x)", "squares(x) / 2", "value(x) / 2", "0.75", `game("-3/8")`,
			"left_stop(x) - right_stop(x)", "1 + mean(x)", "-mean(x)", "2 * mean(x)", "mean(x) * 2", "abs(mean(x))", "max(mean(x), 0)", "min(1, 1/2)",
			"lowest(x) ? 1 : mean(x)", "let m = mean(x); m + m", "half(x)", "[1, mean(x)][0]", "max([1, mean(x)])", "sum(options(x), mean(#))",
			"max(left_options(x), mean(#))", "min(map(options(x), mean(#)), abs(#))", "filter(map(options(x), mean(#)), # > 0)[0]",
			"sum(best(map(options(x), mean(#)), #))",
		},
		"value": {
			"value(x)", `game("1/2*")`, "mean(x) + x", `mean(x) - game("*")`, "2 * value(x)", "-x", "lowest(x) ? value(x) : 1/2", "[1/2, value(x)][0]",
			"cool(x, 1/2)", "atomic_weight(x)", "nimber(1)", "left_options(mean(x))[0]", "sum(map(options(x), mean(#)), # + x)",
			"best(left_options(x), mean(#))[0]", "map(map(options(x), mean(#)), value(x))[0]", "let m = value(x); m",
		},
		"integer": {"abs(-1)", "max(1, squares(x))", "min(options(x), squares(#))", "max([1, 2])", "denominator(mean(x))"},
	} {
		for _, expression := range expressions {
			c, err := compileTable(Spec{UpTo: 1}, []string{expression}, map[string]string{"half(b)": "squares(b) / 2"})
			if err != nil {
				t.Errorf("%s: %v", expression, err)
			} else if got := c.planner.Results[0].Narrowest().String(); got != want {
				t.Errorf("%s has the type %s, want %s", expression, got, want)
			}
		}
	}
}

func TestOnlyNumbersHaveExtremes(t *testing.T) {
	for _, expression := range []string{"abs(value(x))", "max(value(x), 0)", "min(1/2, value(x))", "max(left_options(x))", "min(options(x), value(#))"} {
		_, err := compile(Spec{Claim: expression + " > 0"}, nil)
		if err == nil || !strings.Contains(err.Error(), "a value need not be a number") {
			t.Errorf("%s: %v", expression, err)
		}
	}
}

// numbers is the part of the language that makes numbers, and uses them as values.
var numbers = grammar{
	'C': {"($N < $N)", "($N == $N)", "($N >= value($B))", "confused($N, value($B))", "is_number($N + value($B))", "(denominator($N) > 2)", ""},
	'N': {
		"mean(value($B))", "temperature(value($B))", "left_stop(value($B))", "bidding($B)", "(squares($B) / 2)", `game("-3/4")`, "",
		"abs($N)", "max($N, $N)", "min($N, $N)", "max($N, 0)", "($N - $N)", "(-$N)", "(2 * $N)", "max(options(x), @N)", "min(map(bob_options(x), @N))",
	},
	'B': {"x", "x", "swap(x)", "x[1:]", ""},
}

func TestNumbersAgreeWithPlain(t *testing.T) {
	r, p, tables := rand.New(rand.NewPCG(11, 12)), newPlain(), solve()
	for range rounds(60) {
		c := testkit.Must(compile(Spec{UpTo: 5, Given: "true", Claim: numbers.random(r, 'C', 1+r.IntN(4), nil)}, nil))
		agree(t, p, c, nil)
		agree(t, p, c, fill(tables, c.UpTo(5).Tables()))
	}
}

func TestExtremesOfNumbersAgreeByBlocks(t *testing.T) {
	tables := solve()
	for _, claim := range []string{
		"max(bidding(x), bidding(x[1:])) > 1/2", "min(bidding(x), 3/8) == bidding(x)", "abs(bidding(x) - 1/2) < 1/8",
		`max(options(x), bidding(#)) > 5/8`, `abs(count(x, "A") / 2 - 3) < min(count(x, "AB") / 4, 1)`,
	} {
		c := testkit.Must(compile(Spec{UpTo: 13, Claim: claim}, nil))
		sameByBlocks(t, c, fill(tables, c.UpTo(13).Tables()), Unit{13, 4080, 4110}, false)
	}
}
