package values

import (
	"slices"
	"testing"
)

func TestLeadersReachEachColouringOnce(t *testing.T) {
	for squares := 1; squares <= 19; squares++ {
		for _, mirrored := range []bool{false, true} {
			b := block[uint8]{node: &node[uint8]{squares: squares, values: make([]uint8, 1<<squares)}, tiling: byEnds(squares), mirrored: mirrored}
			for number := range blocksOf(squares) {
				b.first = b.start(number)
				for row := uint32(0); row < b.rows && b.leads(); row++ {
					for _, column := range b.leaders(nil, row) {
						c := b.colouring(row, column)
						alike := []uint32{c, b.swap(c), b.mirror(c), b.swap(b.mirror(c))}
						slices.Sort(alike)
						for _, c := range slices.Compact(alike) {
							b.values[c]++
						}
					}
				}
			}
			if c := slices.IndexFunc(b.values, func(times uint8) bool { return times != 1 }); c >= 0 {
				t.Fatalf("colouring %d of %d squares (mirrored: %t) is reached %d times", c, squares, mirrored, b.values[c])
			}
		}
	}
}

func TestTheLastBlockEndsTheTable(t *testing.T) {
	for squares := 1; squares <= maxSquares; squares++ {
		for _, tiles := range []tiling{inRuns(squares), byEnds(squares)} {
			b := block[uint8]{tiling: tiles, first: tiles.start(blocksOf(squares) - 1)}
			if last := b.colouring(b.rows-1, b.columns-1); uint64(last) != 1<<squares-1 {
				t.Errorf("%+v ends %d squares at %d", tiles, squares, last)
			}
		}
	}
}
