package eval

import (
	"errors"
	"slices"

	"negative/internal/lang/typed"
	"negative/internal/packed"
)

var errGap = errors.New("a cell that must hold a square is a gap")

func init() {
	define1("grade", func(_ *Machine, b packed.Board) int64 { return int64(b.Grade()) }).
		giving(extent{Most: 3})
	define1("edges", func(_ *Machine, b packed.Board) int64 { return int64(b.Edges()) }).
		ofShape().sized(func(args []extent) extent { return typed.Between(0, args[0].Most*args[0].Most/2) })
	define1("is_bipartite", func(_ *Machine, b packed.Board) bool { return b.IsBipartite() }).ofShape()
	defineList("degrees", packed.Board.Degrees).ofShape().sized(func(args []extent) extent { return atMostSquares(args).Times(args[0].Most) })
	defineList("occupied", occupied).ofShape().sized(func(args []extent) extent { return atMostSquares(args).Times(args[0].Most) })

	defineOfCell("at", func(_ *Machine, b packed.Board, cell int) packed.Board { return b.At(cell) }, func(f function) {
		f.moving().unless(packed.Board.CutByColours).giving(typed.StripOf(1))
	})
	defineOfCell("take", ofSquare(packed.Board.Take), func(f function) {
		f.moving().unless(packed.Board.CutByColours).sized(func(args []extent) extent { return args[0].Played(1) })
	})
	defineOfCell("neighbours", ofSquare(neighbourCells), func(f function) {
		f.ofShape().sized(func(args []extent) extent { return atMostSquares(args).Times(typicalDegree) })
	})
}

// typicalDegree is about how many neighbours a square has.
const typicalDegree = 4

// defineOfCell adds a function of a board and one of its cells. That is given by its row and column,
// or by one index that goes row by row.
func defineOfCell[R any](name string, apply func(m *Machine, b packed.Board, cell int) R, describe func(function)) {
	describe(define2(name, func(m *Machine, b packed.Board, i int64) R {
		height, width := b.Size()
		if cell, ok := Index(i, height*width); ok {
			return apply(m, b, cell)
		}
		return undefined[R](m, errIndex)
	}))
	describe(define3(name, func(m *Machine, b packed.Board, i, j int64) R {
		height, width := b.Size()
		row, hasRow := Index(i, height)
		if column, hasColumn := Index(j, width); hasRow && hasColumn {
			return apply(m, b, row*width+column)
		}
		return undefined[R](m, errIndex)
	}))
}

// ofSquare makes a function of a square into one of a cell, which is undefined at a gap.
func ofSquare[R any](apply func(b packed.Board, square int) R) func(*Machine, packed.Board, int) R {
	return func(m *Machine, b packed.Board, cell int) R {
		b = b.Recut()
		if square, ok := b.SquareAt(cell); ok {
			return apply(b, square)
		}
		return undefined[R](m, errGap)
	}
}

// occupied appends the cells that hold a square, in reading order.
func occupied(b packed.Board, cells []int64) []int64 {
	whole := b.Recut().Unpack()
	for _, place := range whole.Places() {
		cells = append(cells, int64((place.Row-1)*whole.Width()+place.Column-1))
	}
	return cells
}

// neighbourCells returns the cells of a square's neighbours, in reading order.
func neighbourCells(b packed.Board, square int) (cells []int64) {
	all := occupied(b, nil)
	for _, next := range b.Unpack().Neighbours()[square] {
		cells = append(cells, all[next])
	}
	slices.Sort(cells)
	return cells
}
