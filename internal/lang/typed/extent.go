package typed

import (
	"math"
	"slices"

	"negative/internal/packed"
	"negative/retro"
)

// An Extent bounds what an expression can give, or the elements of a list. Extents choose which
// tables are solved and price a check. They never decide a case, so they may be rough.
type Extent struct {
	Least, Most float64 // of an integer; Most is also the most cells of a row, or squares of any other board

	Part   float64      // the most squares of a connected part
	Family retro.Family // of each part; Scattered if no family is small enough to be worth solving
	Split  bool         // whether there may be several parts

	Length float64 // of a list, typically
}

// Unbounded stands for an integer of which nothing is known. Products of a few are still finite.
const Unbounded = 1e18

// Between returns the extent of the integers from the least of some ends to the greatest.
func Between(ends ...float64) Extent {
	return Extent{Least: max(slices.Min(ends), -Unbounded), Most: min(slices.Max(ends), Unbounded)}
}

// BoardsOf returns the extent of a family's boards up to a size.
func BoardsOf(family retro.Family, squares float64) Extent {
	return Extent{Most: squares, Part: squares, Family: family}
}

// StripOf returns the extent of strips up to a size.
func StripOf(squares float64) Extent { return BoardsOf(retro.Strip, squares) }

// ExtentOf returns the extent of a constant.
func ExtentOf(constant any) Extent {
	switch c := constant.(type) {
	case Extent:
		return c
	case int64:
		return Between(float64(c))
	case packed.Board:
		e := StripOf(0)
		for i, part := range c.Components(nil) {
			e = e.Or(BoardsOf(retro.Scattered, float64(part.Squares())))
			e.Split = i > 0
		}
		_, width := c.Size()
		e.Most = float64(max(c.Squares(), width))
		if c.IsRow() {
			e.Family = retro.Strip
		}
		return e
	}
	return Extent{}
}

// Magnitude bounds the size of an integer.
func (e Extent) Magnitude() float64 { return max(math.Abs(e.Least), math.Abs(e.Most)) }

// Or covers both extents.
func (e Extent) Or(f Extent) Extent {
	if f.Part > e.Part && f.Family != retro.Scattered || e.Family == retro.Scattered {
		e.Family = f.Family
	}
	return Extent{min(e.Least, f.Least), max(e.Most, f.Most), max(e.Part, f.Part), e.Family, e.Split || f.Split, max(e.Length, f.Length)}
}

// Beside is the extent of a sum.
func (e Extent) Beside(f Extent) Extent {
	sum := e.Or(f)
	sum.Most, sum.Split = e.Most+f.Most+1, true
	return sum
}

// Row is the extent of a row that is cut from the board, or joined from boards like it.
func (e Extent) Row(cells float64) Extent {
	row := StripOf(min(cells, retro.MaxCells))
	row.Split = e.Split
	return row
}

// Built is the extent of a board that is built in two dimensions, from boards like this one.
func (e Extent) Built(squares float64) Extent {
	built := BoardsOf(retro.Scattered, min(squares, retro.MaxCells))
	built.Split = e.Split
	return built
}

// Times is the extent of a list of such elements.
func (e Extent) Times(length float64) Extent {
	e.Length = min(length, MaxSteps)
	return e
}

// Parts is the extent of a list of components.
func (e Extent) Parts() Extent {
	if !e.Split {
		return e.Times(1)
	}
	return BoardsOf(e.Family, e.Part).Times(e.Most / 4)
}

// Played is the extent of what is left after at least some moves.
func (e Extent) Played(moves float64) Extent {
	if !e.Split {
		e.Part = max(e.Part-moves, 0)
	}
	e.Split = e.Split || !e.Family.Wraps() || moves == 0
	if e.Family.Thin() {
		e.Family = retro.Strip
	} else if e.Family != retro.Polyomino { // what is left of a tree is numbered as no listed tree need be
		e.Family = retro.Scattered
	}
	return e
}
