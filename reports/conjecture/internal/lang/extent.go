package lang

import (
	"math"
	"slices"

	"negative/reports/conjecture/internal/packed"
	"negative/retro"
)

// An extent bounds what an expression can give, or the elements of a list. Extents choose which
// tables are solved and price a check. They never decide a case, so they may be rough.
type extent struct {
	least, most float64 // of an integer; most is also the most cells of a row, or squares of any other board

	part   float64      // the most squares of a connected part
	family retro.Family // of each part; Scattered if no family is small enough to be worth solving
	split  bool         // whether there may be several parts

	length float64 // of a list, typically
}

// unbounded stands for an integer of which nothing is known. Products of a few are still finite.
const unbounded = 1e18

func between(ends ...float64) extent {
	return extent{least: max(slices.Min(ends), -unbounded), most: min(slices.Max(ends), unbounded)}
}

func boardsOf(family retro.Family, squares float64) extent {
	return extent{most: squares, part: squares, family: family}
}

func stripOf(squares float64) extent { return boardsOf(retro.Strip, squares) }

func extentOf(constant any) extent {
	switch c := constant.(type) {
	case int64:
		return between(float64(c))
	case packed.Board:
		e := stripOf(0)
		for i, part := range c.Components(nil) {
			e = e.or(boardsOf(retro.Scattered, float64(part.Squares())))
			e.split = i > 0
		}
		if e.most = float64(max(c.Squares(), width(c))); c.IsRow() {
			e.family = retro.Strip
		}
		return e
	}
	return extent{}
}

func (e extent) magnitude() float64 { return max(math.Abs(e.least), math.Abs(e.most)) }

// or covers both extents.
func (e extent) or(f extent) extent {
	if f.part > e.part && f.family != retro.Scattered || e.family == retro.Scattered {
		e.family = f.family
	}
	return extent{min(e.least, f.least), max(e.most, f.most), max(e.part, f.part), e.family, e.split || f.split, max(e.length, f.length)}
}

// beside is the extent of a sum.
func (e extent) beside(f extent) extent {
	sum := e.or(f)
	sum.most, sum.split = e.most+f.most+1, true
	return sum
}

// row is the extent of a row that is cut from the board, or joined from boards like it.
func (e extent) row(cells float64) extent {
	row := stripOf(min(cells, retro.MaxCells))
	row.split = e.split
	return row
}

// times is the extent of a list of such elements.
func (e extent) times(length float64) extent {
	e.length = min(length, MaxSteps)
	return e
}

// parts is the extent of a list of components.
func (e extent) parts() extent {
	if !e.split {
		return e.times(1)
	}
	return boardsOf(e.family, e.part).times(e.most / 4)
}

// played is the extent of what is left after at least some moves.
func (e extent) played(moves float64) extent {
	if !e.split {
		e.part = max(e.part-moves, 0)
	}
	e.split = e.split || e.family != retro.Ring || moves == 0
	switch e.family {
	case retro.Ring:
		e.family = retro.Strip
	case retro.Rectangle:
		e.family = retro.Scattered
	}
	return e
}
