package proof

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"negative/internal/lang"
	"negative/internal/proof/infer"
	"negative/internal/testkit"
	"negative/reports/laws/checker"
	"negative/retro"
)

func proofOf(t *testing.T, spec lang.Spec) Proof {
	t.Helper()
	return testkit.Must(Prove(t.Context(), testkit.Must(compile(spec, nil))))
}

// Each claim is false, or undefined, for strips longer than the number in it.
func TestNoNumberStandsForAnEnd(t *testing.T) {
	for _, number := range []int64{31, retro.MaxCells - 1, retro.MaxCells, retro.MaxCells + 1, math.MaxInt32, 1 << 32, math.MaxInt64} {
		for _, format := range []string{
			`value(x[%d:]) == 0`, `value(x[:%d]) == value(x)`, `value(x[-%d:]) == value(x)`, `value(x[:-%d]) == 0`,
			`value(x[%[1]d]) == value(x[%[1]d])`, `value(x[-%[1]d - 1]) == value(x[-%[1]d - 1])`, `squares(x) < %d`,
			`value(repeat("A", n)[%d:]) == 0`, `n < %d`,
		} {
			claim := fmt.Sprintf(format, number)
			if proof := proofOf(t, lang.Spec{Claim: claim}); proof.Status != Open {
				t.Errorf("%s is %s", claim, proof.Status)
			}
		}
	}
	for _, claim := range []string{
		`value(concat(x[:1], x[1:])) == value(x)`, `value(concat(x[:-1], x[-1])) == value(x[:])`,
		`concat(x, "AB")[-2] == "A" && concat("AB", x)[1] == "B"`,
	} {
		if proof := proofOf(t, lang.Spec{Claim: claim}); proof.Status != Proved {
			t.Errorf("%s is %s: %s", claim, proof.Status, proof.Reason)
		}
	}
}

func TestACertificateIsNotReadAsSlicingToTheEnd(t *testing.T) {
	const text = "negative certificate 2 partisan\nconjecture {\"spec\":{\"claim\":\"value(x[4096:]) == 0\"}}\ntheorem 1 0 >= 0\n"
	if _, err := infer.CheckCertificate(t.Context(), text); !errors.Is(err, checker.ErrRejected) {
		t.Errorf("got %v", err)
	}
}

func TestACertificateStatesOnlyWhatItProves(t *testing.T) {
	spec := lang.Spec{Claim: `outcome(repeat("AAB", n)) == "L"`}
	text := proofOf(t, spec).Certificate
	for _, keys := range []string{`"over":"rings"`, `"over":"gone.g6"`, `"n_up_to":5,"up_to":3,"name":"rings"`} {
		checked := testkit.Must(infer.CheckCertificate(t.Context(), strings.Replace(text, `{"claim"`, `{`+keys+`,"claim"`, 1)))
		if !reflect.DeepEqual(checked.Claim.Spec, spec) || !checked.Proves(testkit.Must(compile(spec, nil))) {
			t.Errorf("with %s it proves %+v", keys, checked.Claim.Spec)
		}
	}
	if _, err := infer.CheckCertificate(t.Context(), "negative certificate 2 partisan\nlemma 1 0 >= 0\n"); !errors.Is(err, checker.ErrMalformed) {
		t.Errorf("a lemma alone gives %v", err)
	}
}

func TestAProofTellsEveryCase(t *testing.T) {
	for claim, want := range map[string]string{
		`value(concat("A", x[1:])) <= value(concat("A", x[1:], "AAAA"))`: "If x = A·u or x = B·u, we must show",
		`n % 40 < 40`: "If n = 40t + 40,",
	} {
		proof := proofOf(t, lang.Spec{Claim: claim})
		if text := proof.Text(); proof.Status != Proved || !strings.Contains(text, want) {
			t.Errorf("%s is %s %s, and its proof lacks %q:\n%s", claim, proof.Status, proof.Reason, want, text)
		}
	}
}

func TestAProofCitesWhatIsKnownByName(t *testing.T) {
	testkit.OnlyLong(t)
	proof := proofOf(t, lang.Spec{Claim: `all(options(x), value(#) <= value(x) + 7)`})
	whole := proof.Text()
	proof.Passages, _ = proof.Outline()
	text := proof.Text()
	if strings.Contains(text, "Lemma") || strings.Count(text, "By Cut") != 12 || strings.Count(text, "By Flip") != 12 {
		t.Errorf("want only Cut and Flip, once for each side of the square:\n%s", text)
	}
	if !strings.Contains(whole, "The proof of Flip is Lemma") {
		t.Errorf("the whole text lacks the proof of Flip:\n%.2000s", whole)
	}
}

func TestATheoremIsStatedAsItWasRead(t *testing.T) {
	for claim, want := range map[string]string{
		`value(x) - (value(y) - value(x + "A-B")) == 2 * value(x) - value(y)`: "x − (y − (x + (A + B))) = 2 × x − y.",
		`outcome(concat(x, "AA", swap(reverse(x)))) == "P"`:                   "the second player wins x·AA·swap(reverse(x)).",
		`!wins_first(x) || (wins_first(x) && true || lowest(x))`:              "(it is false that Alice wins x moving first) or (Alice wins",
		`value(tile("A", n + 1, 2)) == 0`:                                     "for every integer n ≥ 1: tile(A, n + 1, 2) = 0.",
		`x matches "A$" || true`:                                              `matches(x, A\x24)`,
	} {
		if proof := proofOf(t, lang.Spec{Claim: claim}); !strings.Contains(proof.Text(), want) {
			t.Errorf("%s is %s %s, and its proof lacks %q:\n%s", claim, proof.Status, proof.Reason, want, proof.Text())
		}
	}
}

func TestCalculatedValuesNameTheirStrips(t *testing.T) {
	text := proofOf(t, lang.Spec{Claim: `value(concat("B", repeat("AAB", n))) >= value("AAB") - value("AABAAB") - 5`}).Text()
	if want := "For k from 0 to 2, (AAB)^k is worth 0, 1, 1↓."; !strings.Contains(text, want) {
		t.Errorf("the proof lacks %q:\n%s", want, text)
	}
}
