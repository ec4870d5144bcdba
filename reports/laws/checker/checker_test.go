package checker

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"negative/internal/testkit"
	"negative/retro"
	"negative/retro/cgt"
)

//go:embed testdata/partisan-AAAAB.proof
var embedded string

var proof = strings.ReplaceAll(embedded, "\r\n", "\n")

func Example() {
	theorem, err := Check(context.Background(), proof)
	fmt.Println(theorem.Rules, theorem.Statements, err)
	// Output: [{AAAAB AB 1} {BBBBA BA -1}] 6 <nil>
}

func expect(t *testing.T, text string, kind error, words string) {
	t.Helper()
	if _, err := Check(t.Context(), text); !errors.Is(err, kind) || !strings.Contains(err.Error(), words) {
		t.Errorf("error %v, want %q with %q, for\n%s", err, kind, words, text)
	}
}

func TestEveryLineOfTheProofIsNeeded(t *testing.T) {
	for _, part := range []string{`(?m)^statement .*\n(  reply .*\n)*`, `  reply .*\n`} {
		for _, at := range regexp.MustCompile(part).FindAllStringIndex(proof, -1) {
			expect(t, proof[:at[0]]+proof[at[1]:], ErrRejected, "line")
		}
	}
}

func TestChangedProofsAreRejected(t *testing.T) {
	for _, c := range []struct{ from, to, words string }{
		{"rule AAAAB AB 1", "rule AAAAB AB 2", "halves"},
		{"rule AAAAB AB 1", "rule AAAAB AB 1*", "halves"},
		{"rule AAAAB AB 1", "rule AAAAB BA 1", "halves"},
		{"statement 1 - B 1", "statement 1 - B -2", "no reply"},
		{"statement 1 - B 1", "statement 1 - B 2", "not at least 0"},
		{"statement 6 AB AAAAB 1", "statement 6 AB AAAAB 0", "line"},
		{"partisan", "impartial", "line"},
		{"reply s1 - d=0", "reply s1 - d=1/2", "not a move that Alice has"},
		{"reply s1 - d=0", "reply s1 -", "0 moves"},
		{"reply s4 - r1", "reply s4 - r1 r1", "not a move that Alice has"},
		{"reply s3 - d=2 ", "reply s3 - d=2 d=1 ", "2 moves"},
		{"reply s2 A r1", "reply s2 - r1", "letter after"},
		{"reply s1 - r1 s:4", "reply s1 - r1", "do not cancel"},
		{"reply s1 - r1 s:4", "reply s1 - r1 s:2", "does not apply"},
		{"reply s4 - r1", "reply s4 - r1\nreply r1 - r1", "answers nothing"},
		{"reply s2 A r1\n  reply s2 B r1", "reply s2 A r1\n  reply s2 BA r1", "no reply"},
	} {
		expect(t, strings.Replace(proof, c.from, c.to, 1), ErrRejected, c.words)
	}
}

func TestCirclesAreRejected(t *testing.T) {
	const start = "negative certificate 1 partisan\nrule A A 0\n"
	// A statement that answers Bob's move in d with itself.
	expect(t, start+"statement 1 A A -1\nreply d=0 - r:1", ErrRejected, "circular")
	expect(t, start+"statement 1 A A *\nreply d=0 - r:1 d=0", ErrRejected, "circular")

	// Neither of this pair is at least 0, yet Bob's move in each has an answer that is at least the other.
	store := cgt.NewStore(0)
	pair := []cgt.Game{store.MustParse("{*|v}"), store.MustParse("{0|{v|-1/2}}")}
	text := start
	for i, d := range pair {
		_, moves := store.Options(d)
		answers, _ := store.Options(moves[0])
		if len(moves) != 1 || store.LessEq(0, d) || !store.LessEq(pair[1-i], answers[0]) {
			t.Fatalf("%s is not as described", store.String(d))
		}
		text += fmt.Sprintf("statement %d A A %s\nreply d=%s - d=%s r:%d\n",
			i+1, store.String(d), store.String(moves[0]), store.String(answers[0]), 2-i)
	}
	expect(t, text, ErrRejected, "circular")
}

func TestMalformedFiles(t *testing.T) {
	for text, words := range map[string]string{
		"":                                   "no rule",
		"negative certificate 4 partisan":    "line 1",
		proof + "statement 1 A A 0":          "number of its own",
		proof + "statement 9 AC A 0":         "not a strip",
		proof + "statement 9 A A {0|":        "line",
		proof + "reply r0 -":                 "not a move",
		proof + "lemma":                      "expected",
		strings.Repeat(" ", MaxBytes+1):      "limit",
		proof + "rule A " + longStrip + " 0": "limit",
	} {
		expect(t, text, ErrMalformed, words)
	}
}

var longStrip = strings.Repeat("A", maxSquares+1)

func TestValuesAgreeWithMinimax(t *testing.T) {
	for _, rules := range []retro.Rules{retro.Partisan, retro.Impartial} {
		g, minimax := game{cgt.NewStore(0), rules.Impartial(), map[string]cgt.Game{}}, retro.NewMinimax(rules)
		for colouring := range uint64(1 << 7) {
			b := retro.StripShape(7).Board(colouring)
			if got, want := retro.Outcome(g.Outcome(g.value(b.String()))), minimax.Outcome(b); got != want {
				t.Errorf("%s %s: %s, want %s", rules, b, got, want)
			}
		}
	}
}

func TestTheDocsWorkThisProof(t *testing.T) {
	page, err := os.ReadFile(testkit.Root(t) + "/docs/certificates.md")
	if err != nil || !strings.Contains(strings.ReplaceAll(string(page), "\r\n", "\n"), proof) {
		t.Errorf("docs/certificates.md does not hold the certificate: %v", err)
	}
}

// Whatever is accepted must hold for every short v.
func FuzzCheck(f *testing.F) {
	f.Add(proof)
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) > 2*len(proof) {
			t.Skip()
		}
		theorem, _ := Check(t.Context(), text)
		g := game{cgt.NewStore(0), theorem.Impartial, map[string]cgt.Game{}}
		for _, r := range theorem.Rules {
			if slices.ContainsFunc([]string{"", "A", "B", "AA", "AB", "BA", "BB", "ABBAAA"}, func(v string) bool {
				return g.value(strings.Trim(r.Prefix, "-")+v) != g.Add(g.value(strings.Trim(r.Becomes, "-")+v), g.MustParse(r.Plus))
			}) {
				t.Errorf("%v is false", r)
			}
		}
	})
}
