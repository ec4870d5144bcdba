package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRaiseFollowsItsFormula(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	numbers := func(bits int) []uint32 {
		table := make([]uint32, 1<<bits)
		for i := range table {
			table[i] = random.Uint32()
		}
		return table
	}
	for round := range 150 {
		m := Move{Bits: round % 15}
		order := random.Perm(m.Bits + 1)
		for j, to := range order[1:] {
			m.To[j] = uint8(to)
		}
		m.Taken, m.Flip = order[0], random.Uint64N(2<<m.Bits)
		from, got := numbers(m.Bits), numbers(m.Bits+1)
		want := slices.Clone(got)
		for i, number := range from {
			at := m.Flip
			for j, to := range m.To[:m.Bits] {
				at ^= uint64(i>>j&1) << to
			}
			want[at] = max(want[at], number)
		}
		split := random.IntN(max(m.Bits-raiseBits, 0) + 1)
		for part := range 1 << split {
			m.Raise(got, from, split, part)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("the move %v, flipping %b, in 2^%d parts is wrong", order, m.Flip, split)
		}
	}
}
