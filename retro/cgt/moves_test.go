package cgt_test

import (
	"testing"

	"negative/retro/cgt"
)

func TestFromSumsAgreesWithAdding(t *testing.T) {
	s := cgt.NewStore(0)
	add := func(sum cgt.Sum) cgt.Game { return s.Add(sum[0], sum[1]) }
	for seed := range trials(600) {
		r := newGrower(s, seed, allLeaves[seed%len(allLeaves)])
		sums := func() []cgt.Sum {
			list := make([]cgt.Sum, []int{0, 1, 2, 5, 9, 70}[r.IntN(6)])
			for i := range list {
				list[i] = cgt.Sum{r.game(r.IntN(3)), r.game(r.IntN(2))}
			}
			return list
		}
		left, right := sums(), sums()
		if got, want := s.FromSums(left, right), s.FromOptions(each(left, add), each(right, add)); got != want {
			t.Fatalf("seed %d: got %s, want %s", seed, s.String(got), s.String(want))
		}
	}
}

// Games with small stops are held to plain play. Translating them carries that check over to stops
// that do not fit fixed point, and to sums and gaps that cross its edge.
func TestTranslationChangesNothing(t *testing.T) {
	offsets := []string{"511", "-1025/2", "1/512", "2047", "-2048", "4094", "-4095", "1/131072", "-1823437481924"}
	forAll(t, 600, [][]string{coldLeaves, smallLeaves}, func(s *cgt.Store, r grower, g, h cgt.Game) map[string]bool {
		x, y := s.MustParse(offsets[r.IntN(len(offsets))]), s.MustParse(offsets[r.IntN(len(offsets))])
		left, right := r.options(2), r.options(2)
		moved := func(option cgt.Game) cgt.Sum { return cgt.Sum{s.Add(option, x), s.Add(h, y)} }
		unmoved := func(option cgt.Game) cgt.Game { return s.Add(option, h) }
		whole := s.FromOptions(each(left, unmoved), each(right, unmoved))
		_, isNumber := s.AsNumber(whole)
		return map[string]bool{
			"order":   s.Compare(s.Add(g, x), s.Add(h, x)) == s.Compare(g, h),
			"options": isNumber || s.FromSums(each(left, moved), each(right, moved)) == s.Add(whole, s.Add(x, y)),
		}
	})
}

// The stops of these decide nothing until the last move, far past where answers are kept close by.
func TestDeepComparisons(t *testing.T) {
	s := cgt.NewStore(0)
	for seed := range trials(100) {
		p, r := newPlay(s), newGrower(s, seed, coldLeaves)
		g, h := r.game(1), r.game(1)
		for step := range int64(12) {
			if far := []cgt.Game{s.Integer(step + 4)}; step%2 == 0 {
				g, h = s.FromOptions(far, []cgt.Game{g}), s.FromOptions(far, []cgt.Game{h})
			} else {
				far[0] = s.Neg(far[0])
				g, h = s.FromOptions([]cgt.Game{g}, far), s.FromOptions([]cgt.Game{h}, far)
			}
			if a, b := p.tree(g), p.tree(h); s.LessEq(g, h) != p.le(a, b) || s.LessEq(h, g) != p.le(b, a) {
				t.Fatalf("%s is not %s %s", s.String(g), s.Compare(g, h), s.String(h))
			}
		}
	}
}
