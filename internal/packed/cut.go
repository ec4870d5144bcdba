package packed

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"negative/retro"
)

// A ring, a torus or a cylinder has no first square, but its notation must cut it somewhere. Only the
// number of a board, and so whether it is lowest, may depend on where.

// A cut is the row and the column of a region, counted from 0, that are written first.
type cut struct{ row, column int }

// cuts yields the cuts of a region, starting with the one that it has.
func cuts(r retro.Region) iter.Seq[cut] {
	rows, columns := 1, 1
	if r.Family.Wraps() {
		columns = r.Width
	}
	if r.Family == retro.Torus {
		rows = r.Height
	}
	return func(yield func(cut) bool) {
		for i := 0; i < rows*columns && yield(cut{i / columns, i % columns}); {
			i++
		}
	}
}

// An order ranks what a cell may hold.
type order func(cell byte) byte

func gapsFirst(cell byte) byte  { return min(cell, 'A') }
func blackFirst(cell byte) byte { return cell }

// leastCut returns the first cut at which a region of some rows reads least, by one order and then by the
// next, and whether another cut ties with it.
func leastCut(rows []string, r retro.Region, orders ...order) (least cut, tied bool) {
	cell := func(c cut, row, column int) byte {
		return rows[r.Top+(c.row+row)%r.Height][r.Left+(c.column+column)%r.Width]
	}
	compare := func(c, d cut) int {
		for _, rank := range orders {
			for row := range r.Height {
				for column := range r.Width {
					if p, q := rank(cell(c, row, column)), rank(cell(d, row, column)); p != q {
						return cmp.Compare(p, q)
					}
				}
			}
		}
		return 0
	}
	for c := range cuts(r) {
		if c == least {
			continue
		}
		if order := compare(c, least); order < 0 {
			least, tied = c, false
		} else if order == 0 {
			tied = true
		}
	}
	return least, tied
}

func (b Board) recutBy(orders ...order) Board {
	whole, rows := b.Unpack(), b.text()
	for _, r := range whole.Regions() {
		least, _ := leastCut(rows, r, orders...)
		whole = whole.CutAt(r, least.row, least.column)
	}
	if whole == b.Unpack() {
		return b
	}
	return Pack(whole)
}

// Wraps reports whether any part of the board is a ring, a torus or a cylinder.
func (b Board) Wraps() bool { return b.shape != nil && b.shape.wraps }

// IsBroken reports whether a torus or a cylinder in the board has gaps. A ring that had one would be a strip.
func (b Board) IsBroken() bool {
	if !b.Wraps() || b.isFull() {
		return false
	}
	rows := b.text()
	return slices.ContainsFunc(b.Unpack().Regions(), func(r retro.Region) bool {
		return r.Family.Wraps() && slices.ContainsFunc(rows[r.Top:r.Top+r.Height], func(row string) bool {
			return strings.Contains(row[r.Left:r.Left+r.Width], "-")
		})
	})
}

// Recut returns the board cut where its gaps come first and, of such places, where its number is least.
func (b Board) Recut() Board {
	if !b.Wraps() {
		return b
	}
	if b.IsLoose() || !b.isFull() {
		return b.recutBy(gapsFirst, blackFirst)
	}
	height, width := b.Size()
	squares, white := b.shape.size, b.white
	last := (uint64(1)<<squares - 1) / (1<<width - 1) // the squares of the last column
	for range height {
		for range width {
			white = white&^last>>1 | white&last<<(width-1)
			b.white = min(b.white, white)
		}
		if !b.shape.torus {
			break
		}
		white = white>>width | white&(1<<width-1)<<(squares-width)
	}
	return b
}

// RecutByGaps is [Board.Recut] with no heed to colours. Of cuts that tie, it keeps the first.
func (b Board) RecutByGaps() Board {
	if !b.IsBroken() {
		return b
	}
	return b.recutBy(gapsFirst)
}

// CutByColours reports whether the gaps leave several cuts for [Board.Recut] to choose from.
func (b Board) CutByColours() bool {
	if !b.Wraps() {
		return false
	}
	for _, r := range b.Unpack().Regions() {
		if _, tied := leastCut(b.text(), r, gapsFirst); tied {
			return true
		}
	}
	return false
}

// Notations yields the board's notation with every cut, in an order that does not depend on how it is
// cut now.
func (b Board) Notations() iter.Seq[string] {
	return func(yield func(string) bool) {
		whole := b.Recut().Unpack()
		notations(whole, whole.Regions(), yield)
	}
}

func notations(b retro.Board, regions []retro.Region, yield func(string) bool) bool {
	if len(regions) == 0 {
		return yield(b.String())
	}
	for c := range cuts(regions[0]) {
		if !notations(b.CutAt(regions[0], c.row, c.column), regions[1:], yield) {
			return false
		}
	}
	return true
}
