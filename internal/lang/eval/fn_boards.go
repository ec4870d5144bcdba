package eval

import (
	"errors"
	"fmt"
	"math/bits"
	"strings"

	"negative/internal/lang/syntax"
	"negative/internal/lang/typed"
	"negative/internal/listing"
	"negative/internal/packed"
	"negative/retro"
)

var (
	errNotRow = errors.New("a board that must be one row is not")
	errRepeat = errors.New("repeat takes no negative count")
	errNumber = fmt.Errorf("only a board of at most %d squares has a number, and numbers start at 1", retro.MaxNumbered)
)

func init() {
	defineMeasure := func(name string, of func(packed.Board) int) {
		define1(name, func(_ *Machine, b packed.Board) int64 { return int64(of(b)) }).ofShape().sized(atMostSquares)
	}
	defineMeasure("squares", packed.Board.Squares)
	defineMeasure("height", func(b packed.Board) int { height, _ := b.Size(); return height })
	defineMeasure("width", width)
	define1("lowest", func(_ *Machine, b packed.Board) bool { return b.Lowest() })
	define1("number", func(m *Machine, b packed.Board) int64 {
		if number, ok := b.Number(); ok {
			return number
		}
		return undefined[int64](m, errNumber)
	})
	define1("strip", func(m *Machine, number int64) packed.Board {
		if number < 1 {
			return undefined[packed.Board](m, errNumber)
		}
		squares := bits.Len64(uint64(number)) - 1
		return packed.StripBoard(squares, uint64(number)^1<<squares)
	}).giving(typed.StripOf(retro.MaxNumbered))

	define1("reverse", func(_ *Machine, b packed.Board) packed.Board { return b.Reverse() }).moving()
	define1("swap", func(_ *Machine, b packed.Board) packed.Board { return b.Swap() }).moving()
	define2("+", func(m *Machine, b, c packed.Board) packed.Board { return m.fitted(packed.Sum(b, c)) }).
		moving().sized(func(args []extent) extent { return args[0].Beside(args[1]) })
	defineConcat()
	define2("repeat", func(m *Machine, b packed.Board, times int64) packed.Board {
		if times < 0 {
			return undefined[packed.Board](m, errRepeat)
		}
		if !m.row(b) {
			return b
		}
		return m.fitted(b.Repeat(times))
	}).sized(func(args []extent) extent { return args[0].Row(args[0].Most * max(args[1].Most, 0)) }).moving().onRows().vetted(rowLiterals)
	define3(syntax.Slice, slice).moving().onRows().sized(sliceExtent)
	define2(syntax.Slice, sliceFrom).moving().onRows().sized(func(args []extent) extent {
		return sliceExtent([]extent{args[0], args[1], typed.Between(args[0].Most, args[0].Most)})
	})
	define2(syntax.Index, func(m *Machine, b packed.Board, i int64) packed.Board {
		if at, ok := Index(i, width(b)); ok {
			return slice(m, b, int64(at), int64(at)+1)
		}
		return undefined[packed.Board](m, errIndex)
	}).moving().onRows().giving(typed.StripOf(1))

	defineList("components", components).moving().unless(func(b packed.Board) bool { return b.IsBroken() && b.CutByColours() }).
		sized(func(args []extent) extent { return args[0].Parts() })
	defineList("rows", packed.Board.Rows).moving().unless(packed.Board.CutByColours).sized(linesExtent)
	defineList("columns", packed.Board.Columns).moving().unless(packed.Board.CutByColours).sized(linesExtent)

	define2("startsWith", func(m *Machine, b, start packed.Board) bool {
		return m.row(b) && contains(m, b.Slice(0, min(width(start), width(b))), start)
	}).onRows()
	define2("endsWith", func(m *Machine, b, end packed.Board) bool {
		return m.row(b) && contains(m, b.Slice(max(width(b)-width(end), 0), width(b)), end)
	}).onRows()
}

// components lists a board's parts. Their order, in a broken torus, would depend on the cut.
func components(b packed.Board, to []packed.Board) []packed.Board {
	if b.IsBroken() {
		b = b.Recut()
	}
	return b.Components(to)
}

func width(b packed.Board) int {
	_, columns := b.Size()
	return columns
}

// row reports whether a board is one row, and leaves the case undecided if it is not.
func (m *Machine) row(b packed.Board) bool { return b.IsRow() || undefined[bool](m, errNotRow) }

func (m *Machine) fitted(b packed.Board, fits bool) packed.Board {
	if !fits {
		m.undecided = packed.ErrTooLarge
	}
	return b
}

func defineConcat() {
	defineForm("concat", []typed.Type{typed.Board, typed.Board}, func(m *Machine, n *typed.Node) func() packed.Board {
		parts := codes[packed.Board](m, n.Args)
		return func() (whole packed.Board) {
			for i := 0; i < len(parts) && m.undecided == nil; i++ {
				if part := parts[i](); m.undecided == nil && m.row(part) {
					whole = m.fitted(packed.Concat(whole, part))
				}
			}
			return whole
		}
	}).folding().moving().onRows().vetted(rowLiterals).sized(func(args []extent) extent {
		whole := typed.StripOf(0)
		for _, part := range args {
			whole = whole.Or(part).Row(whole.Most + part.Most)
		}
		return whole
	})
}

// rowLiterals refuses literals that concat and repeat could not join as they are written.
func rowLiterals(n *typed.Node) *typed.Error {
	for i, arg := range n.Args {
		b, literal := arg.Constant.(packed.Board)
		if !literal {
			continue
		}
		if !b.IsRow() {
			return arg.Errorf("%s joins strips, and this is not one; beside, stack and tile join other boards", n.Function.Name)
		}
		text := ""
		if written, err := retro.ParseBoard(arg.Syntax.Text); err == nil {
			text = written.String() // which keeps its outer gaps
		}
		first, last := i == 0 && n.Function.Folds, i == len(n.Args)-1
		gapBefore, gapAfter := strings.TrimLeft(text, "-_.") != text, strings.TrimRight(text, "-_.") != text
		emptyEnd := len(text) == 1 && (first || last) // "-" is how the empty board is written
		if (gapBefore && !first || gapAfter && !last) && !emptyEnd {
			return arg.Errorf("a board has no gap at its end, so this one would be lost; write a + b for separate boards")
		}
	}
	return nil
}

// slice counts as Python does: from 0, or back from the end if negative, and never past an end.
func slice(m *Machine, b packed.Board, from, to int64) packed.Board {
	if !m.row(b) {
		return b
	}
	place := func(i int64) int {
		if i < 0 {
			i += int64(width(b))
		}
		return int(min(max(i, 0), int64(width(b))))
	}
	return b.Slice(place(from), max(place(from), place(to)))
}

func sliceFrom(m *Machine, b packed.Board, from int64) packed.Board {
	return slice(m, b, from, int64(width(b)))
}

func sliceExtent(args []extent) extent {
	b, from, to := args[0], args[1], args[2]
	start, end := max(from.Least, 0), b.Most
	if from.Most < 0 {
		start = max(b.Most+from.Least, 0)
	}
	if to.Most < 0 {
		end += to.Most
	} else if to.Least >= 0 && from.Least >= 0 {
		end = min(end, to.Most)
	}
	return b.Row(max(end-start, 0))
}

func atMostSquares(args []extent) extent { return typed.Between(0, args[0].Most) }

func linesExtent(args []extent) extent {
	b := args[0]
	if !b.Family.Thin() && !listing.Numerous(b.Family) {
		return typed.StripOf(float64(int(b.Most / 2))).Times(b.Most / 2)
	}
	b.Split = b.Split || listing.Numerous(b.Family)
	return b.Row(b.Most).Times(b.Most)
}
