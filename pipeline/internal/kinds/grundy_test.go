package kinds

import (
	"math/rand/v2"
	"slices"
	"testing"

	"negative/internal/testkit"
	"negative/retro"
)

func TestEveryWrongGrundySignIsFound(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for squares := 1; squares <= 9; squares++ {
		heaps := make([]uint8, 1<<squares)
		outcomes := &retro.OutcomeTable{Rules: retro.Impartial, Squares: squares, AliceWinsFirst: retro.NewBits(squares)}
		for c := range heaps {
			if heaps[c] = uint8(random.IntN(2)) << random.IntN(8); heaps[c] != 0 {
				outcomes.AliceWinsFirst.Set(uint64(c))
			}
		}
		if _, _, wrong := grundySigns(heaps, outcomes); wrong || squares >= 6 && nonZero((*[64]uint8)(heaps)) != outcomes.AliceWinsFirst[0] {
			t.Errorf("the right signs of %d squares seem wrong", squares)
		}
		for c := range uint64(len(heaps)) {
			outcomes.AliceWinsFirst[c/64] ^= 1 << (c % 64)
			if at, gives, wrong := grundySigns(heaps, outcomes); !wrong || at != c || gives == outcomes.Outcome(c) {
				t.Fatalf("colouring %d of %d squares is wrong, and the check gives %d, %s, %t", c, squares, at, gives, wrong)
			}
			outcomes.AliceWinsFirst[c/64] ^= 1 << (c % 64)
		}
	}
}

func TestGrundyCountsEqualAPlainCount(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, squares := range []int{1, 7, 20} {
		heaps := make([]uint8, 1<<squares)
		for c := range heaps {
			heaps[c] = uint8(2 * random.IntN(1+10*c/len(heaps))) // so that some are missing, and some come late
		}
		heaps[len(heaps)-1] = 255
		want := make([]HeapCount, 256)
		for c, heap := range slices.Backward(heaps) {
			want[heap] = HeapCount{want[heap].Boards + 1, int64(c)}
		}
		if got := testkit.Must(CountGrundy(stored(t, retro.Impartial, retro.StripShape(squares), nil, arrays(heaps)))); !slices.Equal(got, want) {
			t.Errorf("%d squares: got %v, want %v", squares, got, want)
		}
	}
}
