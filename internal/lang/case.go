package lang

import (
	"cmp"
	"slices"
	"strconv"

	"negative/internal/lang/plan"
	"negative/retro"
)

// A Case gives each variable a value. Those that are not varied are zero.
type Case struct {
	X retro.Board `json:"x,omitzero"`
	Y retro.Board `json:"y,omitzero"`
	N int64       `json:"n,omitzero"`

	Rank int64 `json:"rank,omitzero"` // see [plan.Space.Rank]
}

// caseAt returns the case at a place in a space.
func caseAt(space *plan.Space, at int64) Case {
	x, y, n := space.At(at)
	return Case{X: x.Unpack(), Y: y.Unpack(), N: n, Rank: space.Rank(at)}
}

// compare orders cases as a [plan.Space] does.
func (c Case) compare(d Case) int {
	var order int
	if c.Rank == 0 {
		order = compareBoards(c.X, d.X)
	} else {
		order = cmp.Or(cmp.Compare(c.Rank, d.Rank), cmp.Compare(c.X.Shape().Name(), d.X.Shape().Name()))
	}
	if order != 0 {
		return order
	}
	return cmp.Or(compareBoards(c.Y, d.Y), cmp.Compare(c.N, d.N))
}

func compareBoards(a, b retro.Board) int {
	order := cmp.Or(cmp.Compare(a.Squares(), b.Squares()), slices.Compare(a.Colours(), b.Colours()))
	if order != 0 || a == b {
		return order
	}
	return cmp.Compare(a.Shape().Name(), b.Shape().Name())
}

// bindings returns those of a case's variables that are varied.
func (q *Question) bindings(c Case) Bindings {
	all, bindings := Bindings{"x": c.X.String(), "y": c.Y.String(), "n": strconv.FormatInt(c.N, 10)}, Bindings{}
	for _, name := range q.Variables() {
		bindings[name] = all[name]
	}
	return bindings
}
