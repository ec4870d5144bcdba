package proof

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"negative/internal/lang"
	"negative/internal/proof/infer"
	"negative/internal/solver/values"
	"negative/internal/testkit"
	"negative/reports/laws/checker"
	"negative/retro"
	"negative/retro/cgt"
)

func TestClaimsThatAreProved(t *testing.T) {
	type spec = lang.Spec
	claims := []spec{
		{Claim: `value(concat(x, "BAAB")) >= value(concat(x, "BA"))`},
		{Claim: `0 <= value(concat(x, "AAAA")) - x`},
		{Claim: `value(concat(swap(x), "AB", "BA")) + value(concat("AB", reverse(x))) < 1/2`},
		{Claim: `value(concat("AAAAB", x, "BAAAA")) == value(concat("AB", x, "BA")) + 2`},
		{Claim: `wins_first(concat(x, "AB"))`, Given: `ends_with(x, "BA") && wins_first(x) && lowest(x)`},
		{Claim: `outcome(x) in ["L", "P"] ? wins_second(concat(x, "AB")) : true`, Given: `x[-2:] == "BA"`},
		{Claim: `wins_second(x + y)`, Given: `wins_second(x) && wins_second(y)`},
		{Claim: `value(x + "AB") + 2 > value(x) + game("+-1") + game("+-1")`},
		{Claim: `outcome(concat(x, "B", reverse(x))) == "N"`, Rules: "impartial"},
		{Claim: `grundy(concat(x, "AA")) == grundy(x)`},
	}
	if testkit.Long() {
		claims = append(claims,
			spec{Claim: `value(concat(x, y)) >= value(x)`, Given: `value(y) >= 2`},
			spec{Claim: `-2 <= value(concat("A", x)) - value(concat("B", x)) <= 2`},
			spec{Claim: `value(concat(x, "BAAB")) >= value(x)`},
			spec{Claim: `wins_first(concat(x, "AB"))`, Given: `value(x) >= 1`},
			spec{Claim: `all(options(x), value(#) <= value(x) + 7)`},
		)
	}
	for _, s := range claims {
		c := testkit.Must(compile(s, nil))
		proof := testkit.Must(Prove(t.Context(), c))
		if proof.Status != Proved || !testkit.Must(infer.CheckCertificate(t.Context(), proof.Certificate)).Proves(c) {
			t.Fatalf("%+v is %s: %s", s, proof.Status, proof.Reason)
		}
		text := proof.Text()
		for _, cited := range regexp.MustCompile(`Lemma \d+`).FindAllString(text, -1) {
			if !strings.Contains(text, "\n"+cited+". ") {
				t.Errorf("%+v: the text cites %s and lacks it", s, cited)
			}
		}
	}
}

func TestClaimsThatAreOpen(t *testing.T) {
	const symmetry = `outcome(x) == outcome(reverse(x))`
	for _, c := range []struct {
		lang.Spec
		reason string
	}{
		{lang.Spec{Claim: `value(concat("A", x)) <= value(concat("B", x)) + 1`}, "false"},
		{lang.Spec{Claim: `value(swap(x)) == -value(x)`, Rules: "impartial"}, "false"},
		{lang.Spec{Claim: `value(x) == value(x, "impartial")`}, "two sets of rules"},
		{lang.Spec{Claim: `outcome(x) == "N"`, Given: `grade(x) == 0`, Rules: "partisan-misere"}, "under partisan-misere rules boards have none"},
		{lang.Spec{Claim: `outcome(stack(x, x)) == "P"`, Rules: "partisan-pass"}, "under partisan-pass rules boards have none"},
		{lang.Spec{Claim: `temperature(x) + 1 <= 4`}, "no rule for temperature(x)."},
		{lang.Spec{Claim: `value(stack(x, swap(x))) == 0`}, "found none that reduces stack(x, swap(x))"},
		{lang.Spec{Claim: `value(tile("A", n, n)) >= 0`}, `found none that reduces tile("A", n, n)`},
		{lang.Spec{Claim: `value(ring(x)) <= value(x) + 2`}, "3 squares"},
		{lang.Spec{Claim: `value(ring(x)) <= value(x) + 1`, Given: `squares(x) >= 3`}, "within 2"},
		{lang.Spec{Claim: `grundy(ring(concat(x, "AAB"))) == 0`}, "only under partisan rules"},
		{lang.Spec{Claim: `value(concat(repeat(repeat("AB", 150), 20 * n), x)) == value(x)`}, "induction on n"},
		{lang.Spec{Claim: `value(ring(concat(x, repeat("AAB", 80)))) == 0`}, "short words"},
		{lang.Spec{Claim: `left_stop(x) <= mean(x) + 9`}, "means and stops"},
		{lang.Spec{Claim: `value(concat(x + "A", "B")) == value(concat(x, "AB"))`}, "cannot use"},
		{lang.Spec{Claim: `value(concat(x, "A-B")) == value(concat(x, "AB"))`}, "cannot use"},
		{lang.Spec{Claim: symmetry, Given: `x[1] == "A"`}, "always defined"},
		{lang.Spec{Claim: symmetry, Given: `div(1, squares(x) - 50) == 0`}, "always defined"},
		{lang.Spec{Claim: symmetry, Over: "rings"}, "range over strips"},
		{lang.Spec{Claim: `value(x + y) == value(y + x)`, YOver: "rectangles"}, "range over strips"},
		{lang.Spec{Claim: `value(x) + n > value(x)`}, "induction on n"},
		{lang.Spec{Total: "1", Terms: []int64{2}}, "total"},
	} {
		proof, err := Prove(t.Context(), testkit.Must(compile(c.Spec, nil)))
		if err != nil || proof.Status != Open || !strings.Contains(proof.Reason, c.reason) {
			t.Errorf("%+v: %s, %q, %v; want %q", c.Spec, proof.Status, proof.Reason, err, c.reason)
		}
	}
}

func TestACertificateProvesOnlyItsOwnClaim(t *testing.T) {
	spec := lang.Spec{Claim: `wins_first(concat(x, "AB"))`, Given: `ends_with(x, "BA") && wins_first(x)`}
	text := testkit.Must(Prove(t.Context(), testkit.Must(compile(spec, nil)))).Certificate
	for _, change := range [][2]string{
		{`"given":"ends_with`, `"given":"starts_with`}, {`&&`, `||`}, {`"claim":"wins_first`, `"claim":"wins_second`},
		{`{"given"`, `{"rules":"impartial","given"`}, {`{"given"`, `{"rules":"partisan-misere","given"`}, {`{"given"`, `{"over":"polyominoes","given"`},
		{"theorem", "lemma"},
	} {
		if _, err := infer.CheckCertificate(t.Context(), strings.Replace(text, change[0], change[1], 1)); !errors.Is(err, checker.ErrRejected) && !errors.Is(err, checker.ErrMalformed) {
			t.Errorf("with %s for %s: %v", change[1], change[0], err)
		}
	}
}

func solvedStrips(t *testing.T, rules retro.Rules, upTo int) retro.Tables {
	tables := retro.NewMemoryTables(cgt.NewStore(0))
	var shapes []retro.Shape
	for n := 1; n <= upTo; n++ {
		shapes = append(shapes, retro.StripShape(n))
	}
	return testkit.Must(tables, values.Fill(t.Context(), tables, rules, shapes, values.Options{}))
}

func TestTheCutBound(t *testing.T) {
	if bound, err := CutBound(t.Context()); bound != 2 || err != nil {
		t.Errorf("%d, %v", bound, err)
	}
}
