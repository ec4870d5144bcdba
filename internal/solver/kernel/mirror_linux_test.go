package kernel

import (
	"math/bits"
	"math/rand/v2"
	"testing"
)

// See TestWideIndexes. The last part has the strips whose middle squares are all B.
func TestWideMirror(t *testing.T) {
	rng := rand.New(rand.NewPCG(15, 16))
	for _, n := range []int{32, 33, 35, 36, 39} {
		table := sparseTable(t, n)
		m, set := mirrorOf(table), map[uint64]bool{}
		random := func() uint64 { return rng.Uint64N(1<<n) | uint64(m.Parts()-1)<<(lineBits+m.ends()) }
		for range 100 {
			i := random()
			table[i/64] |= 1 << (i % 64)
			set[i], set[bits.Reverse64(i)>>(64-n)] = true, true
		}
		New(false).AddMirror(m, m.Parts()-1)
		for i := range set {
			if other := random(); bit(table, i) != 1 || bit(table, other) == 1 && !set[other] {
				t.Fatalf("%d bits: wrong at %#x or %#x", n, i, other)
			}
		}
	}
}
