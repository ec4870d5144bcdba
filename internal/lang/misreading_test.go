package lang

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"negative/internal/testkit"
)

func TestWhatCouldBeMisreadIsRefused(t *testing.T) {
	definitions := map[string]string{"two": "2", "nim(b)": "grundy(b)"}
	for want, claims := range map[string][]string{
		"write div(a, b)": {
			`count(x,"A") <= squares(x) // 2`, `0 < squares(x)//2`, `(squares(x) // 2) > 0`, `0 < n // 2 + 1 AND true`, `0 < 9 // n`, `0 < n // -2`,
			`0 < n // (n + 1)`, `0 < n // width(x)`, `0 < n // Width (x)`, `0 < n // two`, `let k = 2; 0 < n // k`, `all(1..2, 0 < n // #)`,
			`0 < n // 2 # it's half`, `0 < n // 2 // half of it`, "0 < n\n  // 2", "0 < n // 2\r\n && true", `0 < n /* é */ // gcd(n, 2)`,
		},
		"write xor(a, b)": {
			`grundy(x + y) == grundy(x) ^ grundy(y)`, `nim(x) ^ 1 > 0`, `let g = grundy(x); n ^ g > 0`, `all(map(options(x), grundy(#)), # ^ 1 > 0)`,
		},
		`write game("1") for the value`: {
			`value(concat("AAAAB",x)) == value(concat("AB",x)) + "1"`, `"1" - value(x) > 0`, `x - "1" > 0`, `-"1" < 0`, `"1" + 1 > 0`,
			`confused(x, "1")`, `cool(x, "1") > 0`, `is_number("1")`, `let k = "1"; value(x) + k > 0`, `"1" + "1" + value(x) > 0`,
			`value(x) + (lowest(x) ? "1" : "A") > 0`, `all(["1"], value(x) + # > 0)`,
		},
		"not binds tightly":        {`not true == false == true`, `NOT lowest(x) in [true, false]`},
		"is a chain":               {`true == squares(x) > 0`},
		"is an expression in #":    {`sum([1, 2], 0) == 3`, `max(1..n, 0) > 0`, `sum(map(options(x), value(#)), 0) > 0`},
		"a comment starts with //": {`lowest(x) # half of them`},
	} {
		for _, claim := range claims {
			if _, err := compile(Spec{Claim: claim, UpTo: 1}, definitions); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s:\n got %v\nwant %s", claim, err, want)
			}
		}
	}
	_, err := compile(Spec{Claim: "true"}, map[string]string{"part(a, by)": "a // by"})
	if want := "definitions.part(a, by), column 3: // starts a comment"; err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestWhatIsPlainIsKept(t *testing.T) {
	for _, comment := range []string{
		"TODO(me): more", "2024-05-01",
		"a comment", "trivial", "", "2 squares are enough", "n is even", "L or N", "Gizogin (2019)", "it's so", "wins_first(x)", "&& false",
		"3x3", "well-known", "see https://oeis.org/A005418", "count", "1. The first case", "#1 of the list",
	} {
		wantHolds(t, Spec{Claim: "squares(x) > 0 // " + comment, UpTo: 1})
	}
	for _, claim := range []string{
		"true && // 2\n true", "// 2\ntrue", `2 > 1 /* 2 */`, `!matches("A", "[// 2]")`,
		`false == false == false`, `!(true == false == false)`, `(true == false) == false`, `true != false != true`, `1 == 1 == 1 < 2 != 3`,
		`0 < 1 in [1]`, `!(0 < 1 NOT IN [1])`, `1 not in [2] && 2 in[2]`, `value(x) == value(x) == value(reverse(x))`, `not true == false`,
		`not (1 in [2]) and 1 in [1]`, `x contains "" == true`, `grundy(x) ** 1 == grundy(x) && 2 ^ grundy(x) > 0 && squares(x) ^ 2 == 1`,
		`value("A") + "A" == 2 && value("5") == value("AB") && x + "5" == x + "AB" && value(x) + concat("5", "") == x + game("+-1")`,
		`squares(x) > 0 == true`, `squares(x) > 1 == false`, `squares(x) == 2 != true`, `0 < squares(x) < 1 == false`, `2 not in [2] == false`,
		`outcome(x) in ["L", "N"] == wins_first(x)`, `outcome(x) == "L" == wins_second(x)`, `1 == 2 == false == false`,
		`sum(["A", "B"], 1) == 2 && sum(1..2, squares(x)) == 2`,
	} {
		wantHolds(t, Spec{Claim: claim, UpTo: 1})
	}
}

func TestTermsStartAtSizeOne(t *testing.T) {
	spec := Spec{Total: "n*n", Terms: []int64{1, 4, 9}, NFrom: new(2), UpTo: 3}
	wantHolds(t, spec)
	spec.Terms = []int64{4, 9, 16}
	if got, want := verdictOf(t, spec, nil).Sentence(), "is refuted at size 2, where the total is 4 and not 9"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	for _, from := range []int{0, 4} {
		spec.NFrom, spec.UpTo = &from, 0
		if _, err := compile(spec, nil); err == nil || !strings.Contains(err.Error(), "the terms start at size 1") {
			t.Errorf("from %d: %v", from, err)
		}
	}
}

func TestZeroBoundsN(t *testing.T) {
	for _, test := range []struct {
		Spec
		want, last string
	}{
		{Spec{Claim: "n < 1", NFrom: new(-3), NUpTo: new(0), UpTo: 5}, "holds for all 4 cases with n from -3 to 0", "0"},
		{Spec{Claim: "n < 0", NFrom: new(-3), NUpTo: new(-2)}, "holds for all 2 cases with n from -3 to -2", "-2"},
		{Spec{Claim: "n < squares(x)", NFrom: new(0), NUpTo: new(0), UpTo: 2},
			"holds for all 6 cases with x among the strips up to 2 squares and n from 0 to 0", "0"},
	} {
		v := verdictOf(t, test.Spec, nil)
		if args := v.Arguments(); v.Sentence() != test.want || !slices.Equal(args[len(args)-2:], []string{"--n-up-to", test.last}) {
			t.Errorf("%q %s; want %s", args, v.Sentence(), test.want)
		}
		var again Spec
		if text := testkit.Must(json.Marshal(v.Spec)); json.Unmarshal(text, &again) != nil || !reflect.DeepEqual(again, v.Spec) {
			t.Errorf("%s is read as %+v", text, again)
		}
		if got := verdictOf(t, again, nil).Sentence(); got != test.want {
			t.Errorf("%+v %s; want %s", again, got, test.want)
		}
	}
	for claim, want := range map[string]string{"lowest(x)": "n_up_to: the conjecture does not use n", "n > 0": "n goes only up to 0"} {
		if _, err := compile(Spec{Claim: claim, NUpTo: new(0)}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", claim, err, want)
		}
	}
}

func TestBudgetEndsACheckAndChangesNoVerdict(t *testing.T) {
	for claim, fits := range map[string]bool{
		`len(map(1..4000000, x)) > 0`: false, `len(map(1..9000, repeat("A", 4000 + 0 * #))) > 0 || true`: false,
		`len(reachable(repeat("AB", 10))) > 0`: false, `wins_first("ABBABA/BABBAA/AABABB/BBAABA/ABABBB/BAABAB") || true`: false,
		`len(map(1..1000, x)) == 1000 && wins_first("AB/BB")`: true,
	} {
		c := testkit.Must(compile(Spec{Claim: claim, UpTo: 1}, nil))
		_, err := c.Count(t.Context(), nil, testkit.Must(c.UpTo(1).Units()), Options{Workers: 1, Budget: 2 << 20})
		if fits && err != nil || !fits && !errors.Is(err, ErrBudget) {
			t.Errorf("%s: %v", claim, err)
		}
	}
}

func TestLineWithNoMovesHasAnEmptyList(t *testing.T) {
	line := verdictOf(t, Spec{Claim: "wins_first(x)", UpTo: 1}, nil).Examples[0].Lines[0]
	if text := string(testkit.Must(json.Marshal(line))); !strings.Contains(text, `"moves":[]`) {
		t.Errorf("Alice has no move on B, and the line is %s", text)
	}
}
