package proof

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"negative/internal/lang"
	"negative/internal/proof/infer"
	"negative/internal/testkit"
	"negative/reports/laws/checker"
)

// specOf reads a claim, its hypothesis and its flags, with tabs between them.
func specOf(line string) lang.Spec {
	fields := strings.Split(line+"\t\t", "\t")
	spec, flags := lang.Spec{Claim: fields[0], Given: fields[1]}, strings.Fields(fields[2])
	for i := 0; i < len(flags); i += 2 {
		if flags[i] == "--rules" {
			spec.Rules = flags[i+1]
		} else {
			spec.NFrom = new(testkit.Must(strconv.Atoi(flags[i+1])))
		}
	}
	return spec
}

func TestTheoremsOffTheStripAreProved(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(string(testkit.Must(os.ReadFile("testdata/theorems.tsv")))), "\n")[1:]
	needsFlip := regexp.MustCompile(`<= |"AAB"|"AAABBB"`)
	for _, line := range lines {
		if needsFlip.MatchString(line) && !testkit.Long() {
			continue
		}
		if proof := proofOf(t, specOf(line)); proof.Status != Proved {
			t.Errorf("%s is open: %s", line, proof.Reason)
		}
	}
}

// Each change makes the claim false or undefined in some case, or takes away what the proof rests on.
func TestAlteredProofsOffTheStripAreRefused(t *testing.T) {
	for line, changes := range map[string][]string{
		`value(concat(x, "A", swap(reverse(x)))) == 1`: {
			"== 1", "== 0", `\"A\"`, `\"B\"`, "swap(reverse(x))", "reverse(x)", "swap(reverse(x))", "swap(reverse(y))", "3 partisan", "3 impartial",
			"3 partisan", "2 partisan", "keep 2", "keep 1", "strips keep", "rings keep", "x,A,x'~", "x,B,x'~", "value(concat", "value(ring(x) + concat",
		},
		`outcome(stack(x, x)) == "P"`: {
			`{"claim"`, `{"rules":"partisan-misere","claim"`, `{"claim"`, `{"rules":"partisan-pass","claim"`, `{"claim"`, `{"rules":"button","claim"`,
			`{"claim"`, `{"rules":"impartial","claim"`, `{"claim"`, `{"over":"rectangles","claim"`, "stack(x, x)", "stack(x, x, x)",
			"stack(x, x)", "beside(x, x)", "stack(x, x)", "king(stack(x, x))", "stack(x, x)", "cylinder(stack(x, x))", "stack(x, x)", "ring(stack(x, x))",
			"stack(x, x)", "stack(x, tile(tile(x, n, 1), 1, 1), x)", "outcome(stack(x, x)) == \\\"P\\\"", "remoteness(stack(x, x)) == 0",
		},
		"value(ring(concat(x, swap(x)))) == 0\tsquares(x) >= 2": {">= 2", ">= 1", "ring(concat(x, swap(x)))", "concat(x, swap(x))", "rings keep", "strips keep"},
		`value(ring(repeat("AB", 2 * n + 1))) == 0`:             {"2 * n + 1", "2 * n + 2", "2 * n + 1", "n + 2", "2 * n + 1", "2 * n - 1"},
		"value(ring(repeat(\"A\", n + 3))) == value(ring(repeat(\"A\", n))) + 1\t\t--n-from 5": {
			`"n_from":5`, `"n_from":2`, "+ 1", "+ 2", "family B A B", "family A A B", `ring(repeat(\"A\", n))`, `repeat(\"A\", n)`,
		},
		"-2 <= value(ring(x)) - value(x) <= 2\tsquares(x) >= 3": {
			">= 3", ">= 2", "-2 <=", "-1 <=", "<= 2", "< 2", "3 partisan", "2 partisan", "\n  copy", "\n", "value(x)", "value(swap(x))",
		},
		`left_stop(x) >= right_stop(reverse(x))`: {"left_stop(x) >= right", "right_stop(x) >= left", "left_stop(x) >= right_stop", "mean(x) >= left_stop", ">= right", "> right"},
		`mean(x + y) == mean(x) + mean(y)`: {
			"mean(x + y) == mean(x) + mean(y)", "left_stop(x + y) == left_stop(x) + left_stop(y)", "mean(x + y)", "value(x + y)", "mean(y)", "temperature(y)",
		},
		"grundy(x + y) == xor(grundy(x), grundy(y))": {"xor(grundy(x), grundy(y))", "grundy(x) + grundy(y)", "grundy(y)", "grundy(x)"},
		"grundy(concat(repeat(\"AA\", n), x)) == grundy(x)": {
			`\"AA\", n)`, `\"A\", n)`, `\"AA\", n)`, `\"AA\", n - 2)`, `\"AA\", n)`, `\"AB\", n)`, "== grundy(x)", "== grundy(x) && n < 50",
		},
		`outcome(repeat("AB", n)) in ["N", "P"]`:            {`\"AB\"`, `\"AAB\"`, `\"AB\"`, `\"ABBA\"`, `repeat(\"AB\", n)`, `repeat(\"AB\", n) + \"A\"`, `, \"P\"`, ""},
		`value(repeat("AB", n)) == -value(repeat("AB", n))`: {`-value(repeat(\"AB\", n))`, `-value(repeat(\"AB\", n + 1))`, `-value(repeat(\"AB`, `-value(repeat(\"AA`},
	} {
		proof := proofOf(t, specOf(line))
		if proof.Status != Proved {
			t.Fatalf("%s is open: %s", line, proof.Reason)
		}
		for i := 0; i < len(changes); i += 2 {
			_, err := infer.CheckCertificate(t.Context(), strings.Replace(proof.Certificate, changes[i], changes[i+1], 1))
			if !errors.Is(err, checker.ErrRejected) && (changes[i+1] != "2 partisan" || !errors.Is(err, checker.ErrMalformed)) {
				t.Errorf("%s, with %q for %q: %v", line, changes[i+1], changes[i], err)
			}
		}
	}
}

// Each claim is false or undefined in some case, and is close to one that is proved.
func TestNearMissesStayOpen(t *testing.T) {
	for line := range strings.Lines(string(testkit.Must(os.ReadFile("testdata/near-misses.tsv")))) {
		if proof := proofOf(t, specOf(strings.TrimSpace(line))); proof.Status != Open {
			t.Errorf("%s is proved", line)
		}
	}
}

// The prover cannot see into such a definition, nor know that it ends.
func TestRecursiveDefinitionsStayOpen(t *testing.T) {
	definitions := map[string]string{
		"endless(b)": "!endless(b)",
		"peeled(b)":  `squares(b) < 2 ? b : peeled(b[1:])`,
		"counted(i)": "i <= 0 ? 0 : counted(i - 1) + 1",
		"below(i)":   "i <= 0 ? n < 40 : below(i - 1)",
		"short(i)":   "i <= 0 ? squares(x) < 40 : short(i - 1)",
	}
	for _, claim := range []string{
		"endless(x) || value(x) == value(x)", "value(peeled(x)) == value(x)", "value(stack(peeled(x), x)) == 0",
		`value(tile("A", 2, counted(n))) == 0`, "counted(n) == n", "below(1)", "short(1)",
		`below(1) && value(tile("A", 2, n)) == 0`, "short(1) && value(stack(x, x)) == 0",
	} {
		if proof := testkit.Must(Prove(t.Context(), testkit.Must(compile(lang.Spec{Claim: claim}, definitions)))); proof.Status != Open {
			t.Errorf("%s is proved", claim)
		}
	}
}

func TestAColouringIsNoPartOfAProvedClaim(t *testing.T) {
	plain := lang.Spec{Claim: "value(stack(x, x)) == 0"}
	coloured := lang.Spec{Claim: plain.Claim, Colouring: "early(#) && squares(y) > 1", YOver: "strips", NFrom: new(2)}
	q := testkit.Must(compile(coloured, map[string]string{"early(i)": "i < n"}))
	certificate := testkit.Must(Prove(t.Context(), q)).Certificate
	if certificate != proofOf(t, plain).Certificate || !testkit.Must(infer.CheckCertificate(t.Context(), certificate)).Proves(q) {
		t.Errorf("the certificate is\n%s", certificate)
	}
}

// A mirrorWriter writes claims about boards that have an involution or nearly do, and about rings.
type mirrorWriter struct{ *rand.Rand }

func (w mirrorWriter) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

// mostly returns what an involution would need, or now and then one of the other choices.
func (w mirrorWriter) mostly(right string, others ...string) string {
	if w.IntN(4) == 0 {
		return w.pick(others...)
	}
	return right
}

// board returns a board that is made from a strip and its images, and a guess at its fixed squares.
func (w mirrorWriter) board(half string, impartial bool) (board, fixed string) {
	near, far, pair := "%s", "swap(%s)", w.pick(`"AA"`, `"BB"`)
	if impartial {
		near, far, pair = far, near, `"AB"`
	}
	image := func(right string) string {
		return fmt.Sprintf(w.mostly(right, "%s", "swap(%s)", "reverse(%s)", "swap(reverse(%s))"), half)
	}
	middle := w.pick(`"A"`, `"B"`, w.mostly(pair, `""`, `"AA"`, `"AB"`))
	mirrored := fmt.Sprintf("concat(%s, %s, %s)", half, middle, image("reverse("+far+")"))
	if fixed = `""`; len(middle) == len(`"A"`) {
		fixed = middle
	}
	forms := [][2]string{
		{mirrored, fixed}, {mirrored, fixed},
		{"ring(" + mirrored + ")", fixed},
		{fmt.Sprintf("ring(concat(%s, %s))", mirrored, w.mostly(pair, `"A"`, `"AB"`)), fixed},
		{fmt.Sprintf(`ring(concat("B", %s))`, mirrored), fixed + ` + "B"`},
		{fmt.Sprintf("ring(concat(%s, %s))", half, image(far)), `""`},
		{fmt.Sprintf("stack(%s, %s)", half, image(near)), `""`},
		{fmt.Sprintf("stack(%s, reverse(%[1]s), %s)", half, image(far)), half},
		{fmt.Sprintf("cylinder(stack(%s, %s))", half, image(near)), `""`},
		{fmt.Sprintf("tile(%s, %s, 1)", mirrored, w.pick("0", "1", "2")), fixed},
	}
	form := forms[w.IntN(len(forms))]
	return form[0], form[1]
}

func (w mirrorWriter) spec() lang.Spec {
	spec := lang.Spec{Rules: w.pick("partisan", "partisan", "partisan", "partisan", "impartial", "impartial", "impartial", "partisan-misere", "impartial-pass")}
	inN := func() { spec.NFrom = new(w.IntN(4)) }
	inX := func() { spec.Given = w.pick("", "squares(x) >= 2", "squares(x) >= 3", "squares(x) >= 3") }
	hasValues := !strings.Contains(spec.Rules, "-")
	board, fixed, impartial := "ring(x)", `""`, strings.HasPrefix(spec.Rules, "impartial")
	switch kind := w.IntN(20); {
	case kind < 9:
		board, fixed = w.board(w.pick("x", "x", "x", `concat(x, "A")`, `concat("B", x)`), impartial)
		inX()
	case kind < 10:
		board, fixed = w.board(w.pick(`concat(x, y)`, `concat(repeat("A", n), x)`), impartial)
	case kind < 12:
		board, fixed = w.board(w.pick(`repeat("A", n)`, `repeat("B", n - 1)`), impartial)
		inN()
	case kind < 14:
		board = fmt.Sprintf("tile(%q, %s)", w.pick("A", "B", "AB", "A/B", "AB/BA"), w.pick("2, n", "n, 2", "1, n", "n, 1"))
		inN()
	case kind < 18:
		board = fmt.Sprintf("ring(repeat(%q, %s))", w.pick("A", "B", "AA", "AABB", "AAAB"), w.pick("n", "n + 2", "2 * n", "2 * n + 1"))
		inN()
	case hasValues:
		spec.Claim = fmt.Sprintf("value(ring(%s)) %s %s(%s) + %s", w.pick("x", `concat(x, "A")`), w.pick("<=", "<", "==", ">="), w.pick("value", "value", "-value"),
			w.pick("x", "ring(reverse(x))", "ring(swap(x))", `ring(concat("A", x))`), w.pick("0", "0", "0", "1", "-1", "2"))
		inX()
		return spec
	}
	spec.Claim = fmt.Sprintf("outcome(%s) == %q", board, w.pick("P", "P", "N", "L"))
	if hasValues && w.IntN(5) > 0 {
		spec.Claim = fmt.Sprintf("value(%s) == %s", board, w.mostly("value("+fixed+")", "0", `value("A")`, `value("AB")`))
	}
	return spec
}

// Prove looks for no counterexample, so only the certificates stand between a false claim and "proved".
func TestNoFalseClaimOnMirrorsOrRingsIsProved(t *testing.T) {
	claims, w, counts := testkit.Sized(100, 100, 2000), mirrorWriter{rand.New(rand.NewPCG(8, 9))}, map[string]int{}
	for range claims {
		spec := w.spec()
		status := proofOf(t, spec).Status
		spec.UpTo = 3
		if spec.NFrom != nil {
			spec.UpTo = *spec.NFrom + 1
		}
		if strings.Contains(spec.Claim, "concat(x, y)") || strings.Contains(spec.Claim, "n), x)") {
			spec.UpTo = 1
		}
		if status == Proved && !strings.Contains(spec.Claim, "stack") && !strings.Contains(spec.Claim, "tile") {
			spec.UpTo++
		}
		if strings.Contains(spec.Claim, "n), x)") {
			spec.NUpTo = new(2)
		}
		q := testkit.Must(compile(spec, nil))
		verdict := "holds"
		for _, part := range testkit.Must(q.Count(t.Context(), nil, testkit.Must(q.Units()), lang.Options{Workers: 1})) {
			if part.Counterexamples > 0 {
				verdict = "refuted"
			} else if part.Undecided > 0 && verdict == "holds" {
				verdict = "undecided"
			}
		}
		counts[fmt.Sprint(status, " ", verdict)]++
		if status == Proved && verdict != "holds" {
			t.Errorf("%+v is proved, and its check says %s", spec, verdict)
		}
	}
	if t.Log(counts); counts["proved holds"] < claims/5 || counts["open refuted"] < claims/4 {
		t.Errorf("too little was tested: %v", counts)
	}
}
