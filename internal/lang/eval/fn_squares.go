package eval

import (
	"fmt"
	"math"
	"math/bits"

	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/retro"
)

func init() {
	define1("grade", func(_ *Machine, b packed.Board) int64 { return int64(b.Grade()) }).
		giving(extent{Most: 3})
	define1("edges", func(_ *Machine, b packed.Board) int64 { return int64(b.Edges()) }).
		ofShape().sized(func(args []extent) extent { return typed.Between(0, args[0].Most*args[0].Most/2) })
	define1("is_bipartite", func(_ *Machine, b packed.Board) bool { return b.IsBipartite() }).ofShape()
	defineList("degrees", packed.Board.Degrees).ofShape().sized(func(args []extent) extent { return atMostSquares(args).Times(args[0].Most) })
	for _, name := range []string{"cells", "occupied"} {
		defineList(name, cellsOf).ofShape().sized(func(args []extent) extent { return atMostSquares(args).Times(args[0].Most) })
	}

	defineOfCell("at", always(func(_ *Machine, b packed.Board, cell int) packed.Board { return b.At(cell) }), func(f function) {
		f.moving().unless(packed.Board.CutByColours).giving(typed.StripOf(1))
	})
	defineOfCell("take", always(take), func(f function) {
		f.moving().unless(packed.Board.CutByColours).sized(func(args []extent) extent { return args[0].Played(1) })
	})
	defineOfCell("neighbours", newNeighbours, func(f function) {
		f.ofShape().sized(func(args []extent) extent { return atMostSquares(args).Times(typicalDegree) })
	})
	defineOfCell("degree", newDegree, func(f function) { f.ofShape().sized(atMostSquares) })
	defineEdit("flip", packed.Board.Flip, func(args []extent) extent { return args[0] })
	defineEdit("remove", packed.Board.Remove, func(args []extent) extent { return args[0].Played(0) })

	define2("colour", colour).ofShape().OverCells = true
	defineForm("colourings", []typed.Type{typed.Board}, colourings).
		ofShape().sized(func(args []extent) extent { return args[0].Times(math.Exp2(args[0].Most)) })
}

// typicalDegree is about how many neighbours a square has.
const typicalDegree = 4

// An ofCell is a function of a board and one of its cells. Each call site has its own, which may keep a buffer.
type ofCell[R any] = func(m *Machine, b packed.Board, cell int) R

// always is for a function that keeps nothing.
func always[R any](apply ofCell[R]) func() ofCell[R] { return func() ofCell[R] { return apply } }

// defineOfCell adds a function of a board and one of its cells. That is given by its row and column,
// or by one index that goes row by row.
func defineOfCell[R any](name string, start func() ofCell[R], describe func(function)) {
	describe(defineForm(name, []typed.Type{typed.Board, typed.Integer}, func(m *Machine, n *typed.Node) func() R {
		apply := start()
		return apply2(m, n, func(m *Machine, b packed.Board, i int64) R {
			height, width := b.Size()
			if cell, ok := Index(i, height*width); ok {
				return apply(m, b, cell)
			}
			return undefined[R](m, errIndex)
		})
	}))
	describe(defineForm(name, []typed.Type{typed.Board, typed.Integer, typed.Integer}, func(m *Machine, n *typed.Node) func() R {
		apply := start()
		return apply3(m, n, func(m *Machine, b packed.Board, i, j int64) R {
			height, width := b.Size()
			row, hasRow := Index(i, height)
			if column, hasColumn := Index(j, width); hasRow && hasColumn {
				return apply(m, b, row*width+column)
			}
			return undefined[R](m, errIndex)
		})
	}))
}

// locate returns the cell that an index names in a board as it is cut, and which square is there. It leaves the
// case undecided if none is.
func (m *Machine) locate(b packed.Board, i int64) (cell, square int) {
	height, width := b.Size()
	cell, ok := Index(i, height*width)
	if !ok {
		return undefined[int](m, errIndex), 0
	}
	if square, ok = b.SquareAt(cell); !ok {
		return undefined[int](m, gapError(cell)), 0
	}
	return cell, square
}

// A gapError is a cell that must hold a square, and is a gap.
type gapError int

func (cell gapError) Error() string {
	return fmt.Sprintf("cell %d must hold a square, but is a gap; graph(b) numbers the squares of b, or of a sum, with no gaps", int(cell))
}

func cellsOf(b packed.Board, to []int64) []int64 { return b.Recut().Cells(to) }

func take(m *Machine, b packed.Board, cell int) packed.Board {
	b = b.Recut()
	if _, square := m.locate(b, int64(cell)); m.undecided == nil {
		return b.Take(square)
	}
	return b
}

func newNeighbours() ofCell[[]int64] {
	var around []int64
	return func(m *Machine, b packed.Board, cell int) []int64 {
		b = b.Recut()
		m.locate(b, int64(cell))
		if m.undecided == nil {
			around = b.Around(around[:0], cell)
		}
		return around
	}
}

func newDegree() ofCell[int64] {
	neighbours := newNeighbours()
	return func(m *Machine, b packed.Board, cell int) int64 { return int64(len(neighbours(m, b, cell))) }
}

// defineEdit adds a function that changes one square of a board, or each in a list.
func defineEdit(name string, edit func(b packed.Board, cells []int) packed.Board, size func([]extent) extent) {
	start := func() func(*Machine, packed.Board, []int64) packed.Board {
		var cells buffer[int]
		return func(m *Machine, b packed.Board, indices []int64) packed.Board {
			b = b.Recut()
			if !m.spend(len(indices)) || !cells.reset(m, len(indices)) {
				return b
			}
			for _, i := range indices {
				cell, _ := m.locate(b, i)
				cells.list = append(cells.list, cell)
			}
			if m.undecided != nil {
				return b
			}
			return edit(b, cells.list)
		}
	}
	describe := func(f function) { f.moving().unless(packed.Board.CutByColours).sized(size) }
	defineOfCell(name, func() ofCell[packed.Board] {
		editAll, one := start(), make([]int64, 1)
		return func(m *Machine, b packed.Board, cell int) packed.Board {
			one[0] = int64(cell)
			return editAll(m, b, one)
		}
	}, describe)
	describe(defineForm(name, []typed.Type{typed.Board, typed.ListOf + typed.Integer}, func(m *Machine, n *typed.Node) func() packed.Board {
		return apply2(m, n, start())
	}))
}

// colour paints a board's shape, given whether each square is to be an A.
func colour(_ *Machine, b packed.Board, black []bool) packed.Board {
	colours := make([]retro.Colour, len(black))
	for square, isBlack := range black {
		if !isBlack {
			colours[square] = retro.B
		}
	}
	return b.Recut().Paint(colours)
}

func colourings(m *Machine, n *typed.Node) func() []packed.Board {
	board := code[packed.Board](m, n.Args[0])
	var all buffer[packed.Board]
	return func() []packed.Board {
		b := board().Recut()
		count := 1 << min(b.Squares(), bits.Len(typed.MaxSteps))
		if m.undecided != nil || !m.spend(count) || !all.reset(m, count) {
			return nil
		}
		if m.hold(&all.held, bytesOf[packed.Board](count)+int64(count)*b.LooseBytes()) {
			for colouring := range uint64(count) {
				all.list = append(all.list, b.Recolour(colouring))
			}
		}
		return all.list
	}
}
