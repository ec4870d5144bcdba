package block

import (
	"cmp"
	"slices"

	"negative/internal/packed"
	"negative/retro"
)

// A board has one shape in every case of a cohort. Each of its squares is fixed, or follows one bit
// of the case's number.
//
// It is held as what it is in seven cases, the probes: case 0, and six that spell out in binary
// which bit a square follows. So whatever only moves, joins, removes or flips squares is done to a
// board by doing it to each probe.
type board struct {
	probes  [probes]packed.Board
	squares []square // in reading order
}

const probes = 7

// A square has a colour in case 0, and the other colour wherever its bit is set.
type square struct {
	bit    int // -1 if it is fixed
	colour retro.Colour
}

// newBoard returns the board with the given probes, or nil if it is too large to have a colouring.
func newBoard(probe func(i int) packed.Board) *board {
	b := new(board)
	for i := range b.probes {
		b.probes[i] = probe(i)
	}
	count := b.probes[0].Squares()
	if count > retro.MaxNumbered {
		return nil
	}
	b.squares = make([]square, count)
	zero := b.probes[0].Colouring()
	for i := range b.squares {
		b.squares[i] = square{-1, retro.Colour(zero >> (count - 1 - i) & 1)}
	}
	for digit, p := range b.probes[1:] {
		changed := p.Colouring() ^ zero
		for i := range b.squares {
			b.squares[i].bit += int(changed>>(count-1-i)&1) << digit
		}
	}
	return b
}

// colourings returns the board that has another's shape, and takes its colouring from the bits of
// the case's number, from a given one up.
func colourings(like packed.Board, from int) *board {
	return newBoard(func(i int) packed.Board {
		var colouring uint64
		for bit := 0; i > 0 && bit < like.Squares(); bit++ {
			colouring |= uint64((from+bit+1)>>(i-1)&1) << bit
		}
		return like.Recolour(colouring)
	})
}

// changed returns what a function that pays no heed to colours makes of the board.
func (b *board) changed(change func(packed.Board) packed.Board) *board {
	return newBoard(func(i int) packed.Board { return change(b.probes[i]) })
}

func (b *board) swap() *board { return b.changed(packed.Board.Swap) }

func (b *board) take(square int) *board {
	return b.changed(func(p packed.Board) packed.Board { return p.Take(square) }).recutByGaps()
}

func (b *board) components() []*board {
	var lists [probes][]packed.Board
	for i, p := range b.probes {
		lists[i] = p.Components(nil)
	}
	parts := make([]*board, len(lists[0]))
	for part := range parts {
		parts[part] = newBoard(func(i int) packed.Board { return lists[i][part] })
	}
	return parts
}

// sorted returns a row's parts from the shortest to the longest, one gap apart. It plays alike.
func (b *board) sorted() *board {
	if !b.probes[0].IsRow() {
		return b
	}
	return b.changed(func(p packed.Board) (sum packed.Board) {
		parts := p.Components(nil)
		slices.SortStableFunc(parts, func(a, b packed.Board) int { return cmp.Compare(a.Squares(), b.Squares()) })
		for _, part := range parts {
			sum, _ = packed.Sum(sum, part) // which is no wider than the row
		}
		return sum
	})
}

// canonical turns the board as tables hold it.
func (b *board) canonical() *board {
	if _, _, strip := b.probes[0].AsStrip(); strip {
		return b
	}
	return b.changed(func(p packed.Board) packed.Board { return packed.Pack(p.Unpack().Canonical()) })
}

func (b *board) shape() retro.Shape { return b.probes[0].Unpack().Shape() }

// outline returns the board with every square an A.
func (b *board) outline() packed.Board { return b.probes[0].Recolour(0) }

func (b *board) fixed() bool {
	return !slices.ContainsFunc(b.squares, func(s square) bool { return s.bit >= 0 })
}

// indexOf returns the index of the colouring of some squares.
func indexOf(squares []square) (x index) {
	for i, s := range squares {
		place := len(squares) - 1 - i
		x.fixed |= uint64(s.colour) << place
		if s.bit >= 0 {
			x.images[s.bit] |= 1 << place
		}
	}
	return x
}

// inCase returns a function that gives the board in one case of the block in hand.
func (c *compiler) inCase(b *board) func(at uint64) packed.Board {
	x := indexOf(b.squares)
	low, high, first, base := x.offsets(0), x.offsets(6), uint64(0), x.fixed
	return func(at uint64) packed.Board {
		if first != c.first {
			first, base = c.first, x.at(c.first)
		}
		return b.probes[0].Recolour(base ^ low[at%64] ^ high[at/64%64])
	}
}

// coloured returns the cases of the block in hand in which a square has a colour.
func (c *compiler) coloured(s square, colour retro.Colour) Mask {
	switch set := uint64(s.colour ^ colour); {
	case s.bit < 0 && set == 0, s.bit >= lowBits && c.first>>s.bit&1 == set:
		return full
	case s.bit >= 0 && s.bit < lowBits:
		return lowMasks[s.bit][set]
	}
	return nil
}

func (b *board) wraps() bool { return b.probes[0].Wraps() }

func (b *board) recutByGaps() *board {
	if !b.probes[0].IsBroken() {
		return b
	}
	return b.changed(packed.Board.RecutByGaps)
}

func (b *board) reverse() *board { return b.changed(packed.Board.Reverse) }
