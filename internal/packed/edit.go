package packed

import (
	"slices"

	"negative/retro"
)

// This file changes some of a board's squares. They are given by their cells, in the board as it is cut.

// Flip changes the colour of some squares, once for each time that they are listed.
func (b Board) Flip(cells []int) Board {
	if b.IsLoose() {
		colours := b.Unpack().Colours()
		for _, cell := range cells {
			square, _ := b.SquareAt(cell)
			colours[square] ^= retro.A ^ retro.B
		}
		return b.Paint(colours)
	}
	for _, cell := range cells {
		if b.shape == nil {
			b.white ^= b.mask(cell)
		} else {
			square, _ := b.SquareAt(cell)
			b.white ^= 1 << (b.shape.size - 1 - square)
		}
	}
	return b
}

// Remove takes some squares away, and flips none.
func (b Board) Remove(cells []int) Board {
	if b.shape == nil {
		left := b.squares
		for _, cell := range cells {
			left &^= b.mask(cell)
		}
		return line(left, b.white)
	}
	left := b.Unpack()
	colours := left.Colours()
	for square, cell := range slices.Backward(b.Cells(nil)) { // the last first, so that the others keep their numbers
		if slices.Contains(cells, int(cell)) {
			left, colours = left.Take(square), slices.Delete(colours, square, square+1)
		}
	}
	return Pack(left.Shape().Paint(colours))
}

// Paint returns the board's shape with the given colour on each square.
func (b Board) Paint(colours []retro.Colour) Board {
	if b.IsLoose() {
		return Pack(b.Unpack().Shape().Paint(colours))
	}
	var colouring uint64
	for _, c := range colours {
		colouring = colouring<<1 | uint64(c)
	}
	return b.Recolour(colouring)
}
