package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func checkReply(t *testing.T, k *Kernel) {
	rng := rand.New(rand.NewPCG(11, 12))
	random := func(words int) []uint64 {
		run := make([]uint64, words)
		for i := range run {
			run[i] = rng.Uint64() | rng.Uint64() | rng.Uint64()
		}
		return run
	}
	for _, words := range []int{0, 1, 2, 4, 7, 8, 16, 24, 512} {
		for sources := range 12 {
			for _, reversed := range []bool{false, true} {
				from, got := make([][]uint64, sources), random(words+2*lineWords) // with a guard at each end
				for i := range got {
					got[i] = ^got[i]
				}
				want := slices.Clone(got)
				for s := range from {
					from[s] = random(words)
					for i := range 64 * words {
						j := i
						if reversed {
							j = 64*words - 1 - i
						}
						want[lineWords+i/64] |= (1 - bit(from[s], uint64(j))) << (i % 64)
					}
				}
				if k.Reply(got[lineWords:][:words], reversed, from...); !slices.Equal(got, want) {
					t.Fatalf("%d words from %d sources, reversed %v: wrong", words, sources, reversed)
				}
			}
		}
	}
}

func TestReply(t *testing.T) {
	for _, k := range everyKernel() {
		checkReply(t, k)
	}
}
