package packed

import (
	"math/rand/v2"
	"testing"
)

func TestTranspose(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		var square, want [64]uint64
		for i := range square {
			square[i] = random.Uint64()
			for j := range want {
				want[j] |= square[i] >> j & 1 << i
			}
		}
		if Transpose(&square); square != want {
			t.Fatalf("got %x, want %x", square, want)
		}
	}
}
