package kernel

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

func mirrorOf(table []uint64) *Mirror {
	var rows Rows
	copy(rows[:], slices.Collect(slices.Chunk(table, len(table)/len(rows))))
	return NewMirror(&rows)
}

func TestMirror(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 14))
	for n := blockBits; n <= 24; n++ {
		got, want := make([]uint64, Words(n)), make([]uint64, Words(n))
		for range len(got) {
			i := rng.Uint64N(1 << n)
			j := bits.Reverse64(i) >> (64 - n)
			got[i/64] |= 1 << (i % 64)
			want[i/64] |= 1 << (i % 64)
			want[j/64] |= 1 << (j % 64)
		}
		m, k := mirrorOf(got), everyKernel()[n%len(everyKernel())]
		for _, part := range rng.Perm(m.Parts()) {
			k.AddMirror(m, part)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%d bits: wrong", n)
		}
	}
}
