package layers

import (
	"context"

	"negative/internal/solver/kernel"
	"negative/retro"
)

// A recurrence says which tables of bits each shape has, its planes, and how they follow from those of
// the shapes that its moves leave. All else in the package serves every recurrence alike.
type recurrence interface {
	planes(k int) int
	solve(context.Context, *parent) error
	// weight returns the bytes, for each board of the largest shape, that the tables read from the layers
	// may hold beside two planes; and the time that a byte of the layers takes, if that of outcomes is 1.
	weight() (bytes, time float64)
}

// A layerSolver solves shapes of layer k, as far as some children in the layer below decide them.
type layerSolver struct {
	*Plan
	k           int
	here, below *buffer
	first, end  int  // the children to use
	fresh, last bool // whether no other children come before them, and after
}

// A parent is a shape that is being solved, with its moves to the children that its layerSolver uses.
type parent struct {
	*layerSolver
	workers        workers
	number         int
	children       []int
	moves, mirrors []kernel.Move
}

func (s *layerSolver) solve(ctx context.Context, ws workers, number int) error {
	shape, w := s.layers[s.k].key(number), ws[0]
	children := w.children[:0]
	mirrors, needless := s.mirrors(w.mirrors[:0], shape, s.k)
	for square, child := range s.childrenOf(s.k, number) {
		if child := int(child); needless>>square&1 == 0 && s.first <= child && child < s.end {
			s.take(&w.moves[len(children)], shape, square, retro.A)
			children = append(children, child)
		}
	}
	if !s.last {
		mirrors = nil
	}
	w.parent = parent{layerSolver: s, workers: ws, number: number, children: children, moves: w.moves[:len(children)], mirrors: mirrors}
	return s.recurrence.solve(ctx, &w.parent)
}

func (p *parent) table(plane int) []uint64 { return p.here.table(p.number, plane) }

// reply marks, in one plane, the colourings in which some square of a colour leaves a position that is
// not marked in a plane of the children. The plane starts as start says.
func (p *parent) reply(ctx context.Context, plane int, start initialTable, colour retro.Colour, childPlane int) error {
	for i, child := range p.children {
		m := &p.moves[i]
		m.From, m.Flip = p.below.table(child, childPlane), m.Flip&^(1<<m.Taken)|uint64(colour)<<m.Taken
		m.Next = m.From
	}
	// The last move prefetches for the next shape's first, unless a mirror is likely to make that needless.
	if next := p.number + 1; next < p.here.shapes && len(p.moves) > 0 && len(p.mirrors) == 0 {
		p.moves[len(p.moves)-1].Next = p.below.table(int(p.childrenOf(p.k, next)[0]), childPlane)
	}
	return p.workers.apply(ctx, p.table(plane), start, p.moves, p.mirrors)
}

// blank returns the start of a plane in which nothing is marked.
func (s *layerSolver) blank() initialTable { return initialTable{needed: s.fresh, squares: s.k} }
