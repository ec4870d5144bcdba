package checker

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"negative/internal/testkit"
	"negative/retro/cgt"
)

const (
	partisanFamily  = "negative certificate 2 partisan\nfamily "
	impartialFamily = "negative certificate 2 impartial\nfamily "
)

// rewriting proves AAAAB·v = AB·v + 1, and is ready for a family.
var rewriting = proof + "family "

func newGame(impartial bool) *game { return &game{cgt.NewStore(0), impartial, map[string]cgt.Game{}} }

func randomStrip(random *rand.Rand, least, most int) (strip string) {
	for range least + random.IntN(most-least+1) {
		strip += string("AB"[random.IntN(2)])
	}
	return strip
}

func TestPiecesHaveTheValuesOfTheirLetters(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, g := range []*game{newGame(false), newGame(true)} {
		for range 40 {
			f := g.pattern(randomStrip(random, 0, 3), randomStrip(random, 1, 3), randomStrip(random, 0, 3))
			for x := range f.pieces(0, 4) {
				if x.left+x.right < f.squares(x.k) && f.of(x) != g.value(f.letters(x)) {
					t.Fatalf("%s·(%s)^k·%s: the piece %v is %s, and has the wrong value", f.p, f.w, f.s, x, f.letters(x))
				}
			}
		}
	}
}

// obeys reports whether the laws of a theorem that give equal values do so up to some k.
func obeys(theorem Theorem, upTo int) bool {
	for _, law := range theorem.Families {
		s := law.Store
		f := (&game{Store: s, impartial: theorem.Impartial}).pattern(law.Prefix, law.Unit, law.Suffix)
		for k := 0; k <= upTo && (law.Law != Calculated || k < law.Period); k++ {
			var want cgt.Game
			if k < law.Start {
				want = law.Early[k]
			} else {
				base, gain := law.Base[(k-law.Start)%law.Period], s.Multiple(int64((k-law.Start)/law.Period), law.Gain)
				if want = s.Add(base, gain); law.Law == Growing {
					more, _ := s.AsInteger(gain)
					want = s.Nimber(f.grundy(base) + int(more))
				}
			}
			if f.whole(k) != want {
				return false
			}
		}
	}
	return true
}

var familyProofs = []string{
	partisanFamily + "- A - periodic 4 3 1",
	partisanFamily + "- B A periodic 4 3 -1",
	partisanFamily + "- AABB - periodic 3 1 0",
	partisanFamily + "BA A BB calculated 0 5 0",
	impartialFamily + "- AB - periodic 3 2 0",
	impartialFamily + "- B - growing 3 6 4 19",
	impartialFamily + "A B - growing 3 6 4 19",
	rewriting + "- AAAAB - calculated 0 2 0",
}

func TestLawsOfFamiliesHoldPastTheirWindows(t *testing.T) {
	for _, text := range familyProofs {
		if theorem, err := Check(t.Context(), text); err != nil || len(theorem.Families) != 1 || !obeys(theorem, 90) {
			t.Errorf("%v, for\n%s", err, text)
		}
	}
}

func TestWhateverLawIsAcceptedHolds(t *testing.T) {
	random, accepted := rand.New(rand.NewPCG(3, 4)), map[int]int{}
	end := func() string { return written(randomStrip(random, 0, 4)) }
	for range testkit.Sized(30, 30, 200) {
		start, times := 3+random.IntN(3), 1+random.IntN(2)
		for kind, text := range []string{
			fmt.Sprint(partisanFamily, end(), " A ", end(), " periodic ", start, " ", 3*times, " ", 1+random.IntN(2)),
			fmt.Sprint(impartialFamily, end(), " ", randomStrip(random, 1, 2), " ", end(), " periodic ", start, " ", times, " 0"),
			fmt.Sprint(impartialFamily, written(randomStrip(random, 0, 2)), " B - growing ", start, " ", 3*times, " ", 2*times, " ", 9+random.IntN(16)),
		} {
			if theorem, err := Check(t.Context(), text); err == nil {
				if accepted[kind]++; !obeys(theorem, 70) {
					t.Errorf("a false law is accepted:\n%s", text)
				}
			}
		}
	}
	if len(accepted) != 3 {
		t.Errorf("accepted, by kind: %v", accepted)
	}
}

func TestFalseLawsAreRejected(t *testing.T) {
	for text, words := range map[string]string{
		partisanFamily + "- A - periodic 3 3 1":        "a period later",
		partisanFamily + "- A - periodic 4 2 1":        "a period later",
		partisanFamily + "- A - periodic 4 3 2":        "a period later",
		partisanFamily + "- A - periodic 4 3 1/2":      "an integer",
		partisanFamily + "- AAABBB - periodic 2 1 0":   "at least 3",
		partisanFamily + "- AB - periodic 3 2 0":       "a period later",
		partisanFamily + "- A - growing 4 3 1 30":      "must be impartial",
		partisanFamily + "- A - calculated 1 3 0":      "starts at 0",
		partisanFamily + "- AAB - at-least 1 3 0":      "cut theorem is not proved",
		partisanFamily + "- AAABBB - rewritten 0 1 0":  "do not rewrite",
		rewriting + "- AAAAB - rewritten 1 1 1":        "do not rewrite",
		impartialFamily + "- A - periodic 4 3 1":       "is 0",
		impartialFamily + "- B - periodic 3 6 0":       "a period later",
		impartialFamily + "- B - growing 3 6 8 19":     "a period later",
		impartialFamily + "- B - growing 3 3 2 19":     "a period later",
		impartialFamily + "- B - growing 3 6 4 18":     "is below",
		impartialFamily + "- B - growing 3 6 4 14":     "two periods past",
		impartialFamily + "- B - growing 3 6 0 19":     "the gain from 1",
		impartialFamily + "- ABB - growing 4 2 1 8":    "does not grow",
		impartialFamily + "- AAB - at-least 1 3 -1000": "cut theorem is not proved",
	} {
		expect(t, text, ErrRejected, words)
	}
}

// Every piece of this family gains 1 in 3 units throughout the window, yet the law fails soon after.
func TestTheSideConditionIsNeeded(t *testing.T) {
	f := family{pattern: newGame(false).pattern(strings.Repeat("B", 21), "A", "BBBBBBBB"), law: Periodic, start: 3, period: 3}
	gains := func(x piece) bool { return f.of(x.later(3)) == f.Add(f.of(x), f.Integer(1)) }
	for x := range f.pieces(f.start, f.window()) {
		if !gains(x) {
			t.Fatalf("the piece %v does not gain 1", x)
		}
	}
	if gains(piece{k: 14}) {
		t.Error("the law holds at k = 14")
	}
	expect(t, partisanFamily+f.p+" A "+f.s+" periodic 3 3 1", ErrRejected, "costs at most 1")
	expect(t, partisanFamily+swap(f.p)+" B "+swap(f.s)+" periodic 3 3 -1", ErrRejected, "costs at most 1")
}

func TestAnIntegerMovesIntoTheOptionsWhenTheCheckerSaysSo(t *testing.T) {
	g, random := newGame(false), rand.New(rand.NewPCG(5, 6))
	some := func() (games []cgt.Game) {
		for range random.IntN(3) {
			games = append(games, g.Add(g.Integer(random.Int64N(9)-4), g.value(randomStrip(random, 0, 5))))
		}
		return games
	}
	seen := map[[2]bool]int{}
	for range 3000 {
		gain, options := random.Int64N(9)-4, map[player][]cgt.Game{alice: some(), bob: some()}
		moved, sums := map[player][]cgt.Game{}, map[player][]cgt.Sum{}
		for who, games := range options {
			for _, option := range games {
				moved[who], sums[who] = append(moved[who], g.Add(option, g.Integer(gain))), append(sums[who], cgt.Sum{option})
			}
		}
		value := g.FromOptions(options[alice], options[bob])
		seen[[2]bool{g.translates(value, sums[gain > 0], gain), g.FromOptions(moved[alice], moved[bob]) == g.Add(value, g.Integer(gain))}]++
	}
	if seen[[2]bool{true, false}] > 0 || seen[[2]bool{true, true}] == 0 || seen[[2]bool{false, false}] == 0 {
		t.Errorf("games by whether the checker allows it, and whether it is right: %v", seen)
	}
}

func TestMalformedFamilies(t *testing.T) {
	for line, words := range map[string]string{
		"- A - periodic 4 3":                  "expected",
		"- A - periodic 4 3 1 9":              "expected",
		"- B - growing 3 6 4":                 "expected",
		"- C - periodic 4 3 1":                "not a strip",
		"A - B periodic 4 3 1":                "needs a unit",
		"- A - periodic 4 0 0":                "needs a unit",
		"- A - periodic -4 3 1":               "not a count",
		"- A - periodic 4 3 *":                "not a number",
		"- A - cyclic 4 3 1":                  "is not calculated",
		"- A - periodic 9999 3 1":             "over 4096 squares",
		"AB ABABBBAB - periodic 250 1 0":      "million moves",
		"- A - periodic 4 3 1\nreply r1 - r1": "nothing follows",
	} {
		expect(t, partisanFamily+line, ErrMalformed, words)
	}
	expect(t, "negative certificate 1 partisan\nfamily - A - periodic 4 3 1", ErrMalformed, "line 2")
}

func FuzzFamily(f *testing.F) {
	for _, text := range familyProofs {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
		defer cancel()
		_ = cgt.Try(func() { // values that take too long to work out show nothing
			if theorem, err := Check(ctx, text); err == nil && !strings.Contains(text, "at-") && !obeys(theorem, 40) {
				t.Errorf("a false law is accepted:\n%s", text)
			}
		})
	})
}
