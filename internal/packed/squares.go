package packed

import (
	"math/bits"
	"slices"

	"negative/retro"
)

// Grade returns (As − Bs + 2·edges) mod 4. Taking an A lowers it by 1, and taking a B raises it by 1.
func (b Board) Grade() int { return (b.Squares() - 2*b.whites() + 2*b.Edges()) & 3 }

func (b Board) whites() int {
	if b.IsLoose() {
		return len(b.shape.board.Moves(retro.Partisan, retro.Bob))
	}
	return bits.OnesCount64(b.white)
}

// SquareAt returns which square is in a cell, if any. Both are counted from 0, in reading order.
func (b Board) SquareAt(cell int) (square int, ok bool) {
	_, width := b.Size()
	if b.shape == nil {
		upTo := b.squares >> (width - 1 - cell)
		return bits.OnesCount64(upTo) - 1, upTo&1 == 1
	}
	if b.isFull() {
		return cell, 0 <= cell && cell < b.Squares()
	}
	square = slices.Index(b.Unpack().Places(), retro.Place{Row: cell/width + 1, Column: cell%width + 1})
	return square, square >= 0
}

// Cells appends the cells that hold a square, in reading order.
func (b Board) Cells(to []int64) []int64 {
	height, width := b.Size()
	if b.shape == nil || b.isFull() {
		for cell := range height * width {
			if b.shape != nil || b.squares&b.mask(cell) != 0 {
				to = append(to, int64(cell))
			}
		}
		return to
	}
	for _, place := range b.Unpack().Places() {
		to = append(to, int64((place.Row-1)*width+place.Column-1))
	}
	return to
}

// mask returns the bit of one of a line's cells.
func (b Board) mask(cell int) uint64 { return 1 << (bits.Len64(b.squares) - 1 - cell) }

// Neighbours is [retro.Board.Neighbours]. The lists must not be changed.
func (b Board) Neighbours() [][]int {
	if b.shape == nil {
		return b.Unpack().Neighbours()
	}
	if b.shape.neighbours.Load() == nil {
		b.shape.neighbours.Store(new(b.Unpack().Neighbours()))
	}
	return *b.shape.neighbours.Load()
}

// Around appends the cells of the neighbours of the square in a cell, in reading order.
func (b Board) Around(to []int64, cell int) []int64 {
	if b.shape == nil {
		own := b.mask(cell)
		if b.squares&(own<<1) != 0 {
			to = append(to, int64(cell-1))
		}
		if b.squares&(own>>1) != 0 {
			to = append(to, int64(cell+1))
		}
		return to
	}
	square, _ := b.SquareAt(cell)
	cells, first := b.Cells(make([]int64, 0, retro.MaxNumbered)), len(to)
	for _, next := range b.Neighbours()[square] {
		to = append(to, cells[next])
	}
	slices.Sort(to[first:])
	return to
}

// Edges returns the number of pairs of neighbours.
func (b Board) Edges() int {
	if b.shape == nil {
		return bits.OnesCount64(b.squares & (b.squares >> 1))
	}
	ends := 0
	for _, neighbours := range b.Neighbours() {
		ends += len(neighbours)
	}
	return ends / 2
}

// Degrees appends the number of neighbours of each square of [Board.Recut].
func (b Board) Degrees(to []int64) []int64 {
	for _, neighbours := range b.Recut().Neighbours() {
		to = append(to, int64(len(neighbours)))
	}
	return to
}

// IsBipartite reports whether the squares fall into two classes, neither of which holds an edge.
func (b Board) IsBipartite() bool {
	if b.OnGrid() {
		return true
	}
	neighbours := b.Neighbours()
	class := make([]int, len(neighbours)) // 1 or -1, once it is chosen
	var put func(square, in int) bool
	put = func(square, in int) bool {
		if class[square] != 0 {
			return class[square] == in
		}
		class[square] = in
		for _, next := range neighbours[square] {
			if !put(next, -in) {
				return false
			}
		}
		return true
	}
	for square := range class {
		if class[square] == 0 && !put(square, 1) {
			return false
		}
	}
	return true
}
