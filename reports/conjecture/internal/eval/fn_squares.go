package eval

import (
	"errors"

	"negative/internal/packed"
)

var errNoSquare = errors.New("take is given a cell that is a gap, or is off the board")

func init() {
	define1("grade", func(_ *Machine, b packed.Board) int64 { return int64(b.Grade()) }).
		sized(func([]extent) extent { return extent{Most: 3} })
	define2("take", take).sized(func(args []extent) extent { return args[0].Played(1) })
}

// take counts cells as an index does, and then row by row.
func take(m *Machine, b packed.Board, cell int64) packed.Board {
	b = b.Recut()
	height, width := b.Size()
	if at, ok := Index(cell, height*width); ok {
		if square, ok := b.SquareAt(at); ok {
			return b.Take(square)
		}
	}
	return undefined[packed.Board](m, errNoSquare)
}
