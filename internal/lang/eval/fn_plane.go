package eval

import (
	"errors"

	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/retro"
)

var (
	errTile = errors.New("tile takes no negative count")
	errCrop = errors.New("crop is given a rectangle that does not lie within the board")
)

func init() {
	defineJoin("stack", packed.Stack)
	defineJoin("beside", packed.Beside)
	define3("tile", func(m *Machine, b packed.Board, down, across int64) packed.Board {
		if down < 0 || across < 0 {
			return undefined[packed.Board](m, errTile)
		}
		return m.built(b.Tile(down, across))
	}).moving().sized(func(args []extent) extent {
		return args[0].Built(args[0].Most * max(args[1].Most, 0) * max(args[2].Most, 0))
	})
	define1("transpose", func(m *Machine, b packed.Board) packed.Board { return m.built(b.Transpose()) }).moving()
	defineCrop()

	for _, f := range []retro.Family{retro.Ring, retro.Torus, retro.Cylinder, retro.King} {
		define1(f.String(), func(m *Machine, b packed.Board) packed.Board { return m.built(b.JoinAs(f)) }).
			moving().sized(func(args []extent) extent {
			if f.Thin() {
				return typed.BoardsOf(f, args[0].Most)
			}
			return args[0].Built(args[0].Most)
		})
	}
}

// built returns a board that was made cell by cell. Large boards cost more steps.
func (m *Machine) built(b packed.Board, err error) packed.Board {
	if err != nil {
		return undefined[packed.Board](m, err)
	}
	height, width := b.Size()
	m.spend(height * width / 16)
	return b
}

// defineJoin adds a function that joins a list of boards, or its arguments.
func defineJoin(name string, join func([]packed.Board) (packed.Board, error)) {
	defineForm(name, []typed.Type{typed.Board, typed.Board}, func(m *Machine, n *typed.Node) func() packed.Board {
		parts := listOf[packed.Board](m, n.Args)
		return func() (none packed.Board) {
			if boards := parts(); m.undecided == nil {
				return m.built(join(boards))
			}
			return none
		}
	}).folding().moving().sized(func(args []extent) (whole extent) {
		for _, part := range args {
			whole = whole.Or(part).Built(whole.Most + part.Most)
		}
		return whole
	})
	define1(name, func(m *Machine, boards []packed.Board) (none packed.Board) {
		if m.spend(len(boards)) {
			return m.built(join(boards))
		}
		return none
	}).moving().sized(func(args []extent) extent { return args[0].Built(args[0].Most * args[0].Length) })
}

func defineCrop() {
	params := []typed.Type{typed.Board, typed.Integer, typed.Integer, typed.Integer, typed.Integer}
	defineForm("crop", params, func(m *Machine, n *typed.Node) func() packed.Board {
		board := code[packed.Board](m, n.Args[0])
		numbers := listOf[int64](m, n.Args[1:])
		return func() (none packed.Board) {
			if b, i := board(), numbers(); m.undecided == nil {
				return crop(m, b, i[0], i[1], i[2], i[3])
			}
			return none
		}
	}).moving().sized(func(args []extent) extent {
		return args[0].Built(min(args[0].Most, max(args[3].Most, 0)*max(args[4].Most, 0)))
	})
}

func crop(m *Machine, b packed.Board, row, column, rows, columns int64) packed.Board {
	height, width := b.Size()
	top, hasRow := Index(row, height)
	left, hasColumn := Index(column, width)
	if !hasRow || !hasColumn || rows < 0 || columns < 0 || rows > int64(height-top) || columns > int64(width-left) {
		return undefined[packed.Board](m, errCrop)
	}
	return m.built(b.Crop(top, left, int(rows), int(columns)))
}
