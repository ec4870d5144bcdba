package kernel

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

func everyGrundy() map[string]*Grundy {
	all := map[string]*Grundy{}
	for _, k := range everyKernel() {
		all[k.name()] = &Grundy{vector: k.vector, wide: k.wide}
	}
	return all
}

// grundyPlainly returns the value of one colouring, straight from the definition.
func grundyPlainly(moves [][]Part, colouring uint32) uint8 {
	var reached uint64
	for bit, parts := range moves {
		var sum uint8
		for _, p := range parts {
			index := p.Flip
			for j := range moves {
				index ^= colouring >> j & 1 * p.Image[j]
			}
			sum ^= p.Values[index]
		}
		reached |= uint64(colouring>>bit&1) << sum
	}
	return uint8(bits.TrailingZeros64(^reached))
}

// randomParts cuts the bits but one into parts: in order, as on a strip, or shuffled.
func randomParts(rng *rand.Rand, n, taken int) (parts []Part) {
	order := rng.Perm(n)
	if rng.IntN(4) > 0 {
		slices.Sort(order)
		low := order[:min(n, rng.IntN(8))]
		rng.Shuffle(len(low), func(i, j int) { low[i], low[j] = low[j], low[i] })
	}
	order = slices.DeleteFunc(order, func(bit int) bool { return bit == taken })
	for len(order) > 0 {
		size := min(len(order), 1+rng.IntN(n))
		p := Part{Values: make([]uint8, 1<<size), Flip: rng.Uint32N(1 << size)}
		for i := range p.Values {
			p.Values[i] = uint8(rng.IntN(4))
		}
		for i, bit := range order[:size] {
			p.Image[bit] = 1 << i
		}
		parts, order = append(parts, p), order[size:]
	}
	return parts
}

func TestGrundyMatchesTheDefinition(t *testing.T) {
	rng, all := rand.New(rand.NewPCG(13, 14)), everyGrundy()
	for round := range 45 {
		moves := make([][]Part, 1+round%15)
		for bit := range moves {
			moves[bit] = randomParts(rng, len(moves), bit)
		}
		want := make([]uint8, 1<<len(moves)+2*side) // with a guard at each end
		for c := range uint32(1) << len(moves) {
			want[side+c] = grundyPlainly(moves, c)
		}
		for name, g := range all {
			got := make([]uint8, len(want))
			g.SetMoves(moves)
			for _, block := range rng.Perm(max(1<<len(moves)/GrundyBlock, 1)) {
				g.Solve(got[side:len(got)-side], block)
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%s: round %d, of %d squares", name, round, len(moves))
			}
		}
	}
}

// Boards seldom have values past 15, so these moves leave every value from 0 up but one.
func TestGrundyReachesEveryValue(t *testing.T) {
	for name, g := range everyGrundy() {
		for missing := range uint8(33) {
			var options []*option
			for value := range uint8(32) {
				if value != missing {
					options = append(options, new(option))
					options[len(options)-1].set(31, []Part{{Values: []uint8{value ^ 21}}, {Values: []uint8{21}}})
				}
			}
			row := make([]uint8, side)
			if g.mex(row, options); slices.Min(row) != missing || slices.Max(row) != missing {
				t.Errorf("%s: got %v, want %d", name, row, missing)
			}
		}
	}
}

func TestMisfitPartsPanic(t *testing.T) {
	for name, part := range map[string]Part{
		"short values": {Values: make([]uint8, 2), Image: [32]uint32{1, 2}},
		"odd values":   {Values: make([]uint8, 65), Image: [32]uint32{6: 64}},
		"wide flip":    {Values: make([]uint8, 2), Flip: 2},
		"repeated bit": {Values: make([]uint8, 128), Image: [32]uint32{64, 64}},
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			NewGrundy(false).SetMoves([][]Part{{part}})
		})
	}
}

// BenchmarkGrundy solves the moves of a strip of 28 squares, from tables of zeros.
func BenchmarkGrundy(b *testing.B) {
	const n = 28
	tables := make([][]uint8, n+1)
	for k := range tables {
		tables[k] = NewTable[uint8](1 << k)
		clear(tables[k]) // so that every page is there
	}
	moves := make([][]Part, n)
	for bit := range moves {
		low, high := Part{Values: tables[bit], Flip: 1 << bit / 2}, Part{Values: tables[n-1-bit], Flip: uint32(min(n-1-bit, 1))}
		for j := range n {
			if j < bit {
				low.Image[j] = 1 << j
			} else if j > bit {
				high.Image[j] = 1 << (j - bit - 1)
			}
		}
		moves[bit] = []Part{low, high}
	}
	for name, g := range everyGrundy() {
		b.Run(name, func(b *testing.B) {
			g.SetMoves(moves)
			b.SetBytes(GrundyBlock)
			for block := 0; b.Loop(); block++ {
				g.Solve(tables[n], block%(1<<n/GrundyBlock))
			}
		})
	}
}
