package absorb

import (
	"math/rand/v2"
	"testing"

	"negative/internal/solver/kernel"
	"negative/internal/testkit"
	"negative/retro"
)

// Indexes pass 2^32 at 33 squares, and offsets in bytes at 36. Every piece is given one of a few slots
// of random bits, and some blocks are held to the rules, with indexes worked out a bit at a time.
func TestWideIndexes(t *testing.T) {
	const slots = 61
	rng := rand.New(rand.NewPCG(3, 4))
	for _, n := range []int{32, 33, 35, 36} {
		job := Job{Rules: retro.Impartial, Shapes: []retro.Shape{retro.StripShape(n)}}
		p := testkit.Must(newPlan(t.Context(), job, 2, grain{n/2 + 1, 20}))
		r := &run{Plan: p, arena: make([]uint64, (slots+1)*p.pieceWords()), slots: make([]int, p.allPieces())}
		for i := range r.arena {
			r.arena[i] = ^(rng.Uint64() & rng.Uint64() & rng.Uint64())
		}
		for piece := range r.slots {
			if r.slots[piece] = piece % slots * p.pieceWords(); piece >= p.layers[n].firstPiece {
				r.slots[piece] = slots * p.pieceWords()
			}
		}
		bit := func(squares int, table int32, x uint64) bool {
			at := uint64(table)<<squares + x
			return retro.Bits(r.slot(p.layers[squares].firstPiece + int(at>>p.pieceBits))).Has(at % (1 << p.pieceBits))
		}
		for _, p.rules = range bothRules { // the tables are not the partisan ones, but the indexes are
			for _, first := range []uint64{0, 1<<32 - 1, 1 << 32, 1<<35 - 1, 1 << 35, 1<<n - 1, rng.Uint64()} {
				block := span{0, int(first % (1 << n) / 64 &^ (blockWords - 1)), blockWords}
				r.solveSpan(&worker{Kernel: kernel.New(false)}, n, block)
				for range 200 {
					x, wins := 64*uint64(block.from)+rng.Uint64N(64*blockWords), false
					for k := range near(n) {
						rest := n - 1 - k
						v := x%(1<<rest) ^ 1<<(rest-1)
						if p.swaps() {
							v ^= 1<<rest - 1
						}
						child := p.childrenOf(n, 0, k)[int(p.columnOf[k][x>>(rest+1)])-p.columns[k]]
						wins = wins || retro.Colour(x>>rest&1) == p.rules.Takes(retro.Alice) && !bit(rest, child, v)
					}
					if bit(n, 0, x) != wins {
						t.Fatalf("%s, %d squares: wrong at %#x", p.rules, n, x)
					}
				}
			}
		}
	}
}
