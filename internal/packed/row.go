package packed

import (
	"math/bits"
	"strings"

	"negative/retro"
)

// OnGrid is [retro.Board.OnGrid].
func (b Board) OnGrid() bool { return b.shape == nil || !b.shape.joined }

// HasGraph reports whether any part of the board is a graph, whose squares have no places to speak of.
func (b Board) HasGraph() bool { return b.shape != nil && b.shape.graphed }

// fromRow packs one row of A, B and -.
func fromRow(cells string) Board {
	if cells = strings.Trim(cells, "-"); len(cells) > retro.MaxNumbered {
		return Pack(retro.MustParseBoard(cells))
	}
	var b Board
	for i := range len(cells) {
		b.squares, b.white = b.squares<<1, b.white<<1
		if cells[i] != '-' {
			b.squares, b.white = b.squares|1, b.white|uint64(cells[i]-'A')
		}
	}
	return b
}

func (b Board) lineText() string {
	cells := make([]byte, bits.Len64(b.squares))
	for i := range cells {
		bit := len(cells) - 1 - i
		cells[i] = '-'
		if b.squares>>bit&1 == 1 {
			cells[i] = 'A' + byte(b.white>>bit&1)
		}
	}
	return string(cells)
}

// IsRow reports whether the board is empty or one row, perhaps with gaps, and is on the grid. The
// functions in this file that speak of rows take no other board.
func (b Board) IsRow() bool { return b.shape == nil || b.OnGrid() && b.Unpack().Height() == 1 }

func (b Board) cells() string {
	if b.shape == nil {
		return b.lineText()
	}
	return b.String()
}

// Concat joins two rows. It fails if the result would pass [retro.MaxCells].
func Concat(b, c Board) (Board, bool) {
	if shift := bits.Len64(c.squares); b.shape == nil && c.shape == nil && bits.Len64(b.squares)+shift <= retro.MaxNumbered {
		return Board{squares: b.squares<<shift | c.squares, white: b.white<<shift | c.white}, true
	}
	cells := b.cells() + c.cells()
	if len(cells) > retro.MaxCells {
		return Board{}, false
	}
	return fromRow(cells), true
}

// Repeat joins copies of a row. It fails if the result would pass [retro.MaxCells].
func (b Board) Repeat(times int64) (Board, bool) {
	if _, width := b.Size(); width == 0 || times > int64(retro.MaxNumbered/width) {
		long, err := b.Tile(1, times)
		return long, err == nil
	}
	var all Board
	for range times {
		all, _ = Concat(all, b)
	}
	return all, true
}

// Slice returns the cells of a row from one column up to another, where 0 ≤ from ≤ to ≤ its width.
func (b Board) Slice(from, to int) Board {
	if b.shape != nil {
		return fromRow(b.cells()[from:to])
	}
	return line(b.squares&((1<<(to-from)-1)<<(bits.Len64(b.squares)-to)), b.white)
}

// Count returns the number of places where every square of a pattern falls on a square of the same
// colour. Places may overlap. See [Board.Places] for a board that is not on the grid.
func (b Board) Count(pattern Board) int {
	if _, _, listed := b.AsListed(); listed && pattern.squares == 1 {
		white := bits.OnesCount64(b.white)
		return [...]int{b.shape.size - white, white}[pattern.white]
	}
	if b.shape != nil || pattern.shape != nil {
		return occurrences(b, pattern)
	}
	places := b.squares // where the pattern's last square may fall
	for rest := pattern.squares; rest != 0; rest &= rest - 1 {
		at := bits.TrailingZeros64(rest)
		places &= (b.white ^ b.squares*(^pattern.white>>at&1)) >> at
	}
	return bits.OnesCount64(places)
}

// Rows appends each row, from the top, as a board of its own.
func (b Board) Rows(to []Board) []Board { return b.lines(to, false) }

// Columns appends each column, from the left, as a row that reads from the top down.
func (b Board) Columns(to []Board) []Board { return b.lines(to, true) }

func (b Board) lines(to []Board, columns bool) []Board {
	b = b.Recut()
	height, width := b.Size()
	count, length, between, along := height, width, width, 1
	if columns {
		count, length, between, along = width, height, 1, width
	}
	if _, _, listed := b.AsListed(); b.shape == nil || listed && height*width == b.shape.size {
		squares := b.squares
		if listed {
			squares = 1<<b.shape.size - 1
		}
		for i := range count {
			var s, w uint64
			for j := range length {
				bit := height*width - 1 - i*between - j*along
				s, w = s<<1|squares>>bit&1, w<<1|b.white>>bit&1
			}
			to = append(to, line(s, w))
		}
		return to
	}
	texts := b.text()
	if columns {
		texts = transposed(texts)
	}
	for _, cells := range texts {
		to = append(to, fromRow(cells))
	}
	return to
}
