package packed

import (
	"iter"
	"regexp"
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

// leastCut returns the cut of a region that has its gaps first and then, if colours count, the least
// number, and whether another ties with it. A cut that is least already stays.
func leastCut(rows []string, r retro.Region, colours bool) (least cut, tied bool) {
	var outline, letters []string // each row twice over, so that it can be read from any column
	for _, row := range rows[r.Top : r.Top+r.Height] {
		twice := strings.Repeat(row[r.Left:r.Left+r.Width], 2)
		outline, letters = append(outline, strings.ReplaceAll(twice, "B", "A")), append(letters, twice)
	}
	keys := [][]string{outline, letters}
	if !colours {
		keys = keys[:1]
	}
	compare := func(c, d cut) (order int) {
		for _, key := range keys {
			for i := 0; i < r.Height && order == 0; i++ {
				order = strings.Compare(key[(c.row+i)%r.Height][c.column:][:r.Width], key[(d.row+i)%r.Height][d.column:][:r.Width])
			}
		}
		return order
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

func (b Board) recut(colours bool) Board {
	whole, rows := b.Unpack(), b.text()
	for _, r := range whole.Regions() {
		least, _ := leastCut(rows, r, colours)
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
		return b.recut(true)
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

// RecutByGaps is [Board.Recut] with no heed to colours.
func (b Board) RecutByGaps() Board {
	if !b.IsBroken() {
		return b
	}
	return b.recut(false)
}

// CutByColours reports whether the gaps leave several cuts for [Board.Recut] to choose from.
func (b Board) CutByColours() bool {
	if !b.Wraps() {
		return false
	}
	for _, r := range b.Unpack().Regions() {
		if _, tied := leastCut(b.text(), r, false); tied {
			return true
		}
	}
	return false
}

// Text returns the board's notation without the names of families. That of the empty board is empty.
// The board must have no graph.
func (b Board) Text() string { return textOf(b.Unpack()) }

var familyName = regexp.MustCompile(`[a-z]+:`)

func textOf(b retro.Board) string {
	switch {
	case b.Squares() == 0:
		return ""
	case b.OnGrid():
		return b.String()
	}
	return familyName.ReplaceAllString(b.String(), "")
}

// Texts yields [Board.Text] with every cut, in an order that does not depend on how the board is cut now.
func (b Board) Texts() iter.Seq[string] {
	return func(yield func(string) bool) {
		whole := b.Recut().Unpack()
		texts(whole, whole.Regions(), yield)
	}
}

func texts(b retro.Board, regions []retro.Region, yield func(string) bool) bool {
	if len(regions) == 0 {
		return yield(textOf(b))
	}
	for c := range cuts(regions[0]) {
		if !texts(b.CutAt(regions[0], c.row, c.column), regions[1:], yield) {
			return false
		}
	}
	return true
}
