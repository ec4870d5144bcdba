package layers

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"negative/internal/graph"
	"negative/retro"
)

// A Plan lists every shape that play can reach from those of a job. It is safe for concurrent use.
//
// A shape is listed as the classes of its components, in order. The index of its table has their
// squares in that order too, so the largest component has the low bits.
type Plan struct {
	recurrence recurrence
	solves     string // the job's rules and kind, for [Plan.ID]
	classes    classes
	layers     []catalogue[classID]
	children   [][]uint32 // by layer, then by shape and the square taken: the number of the shape that is left
	pieceWords int        // the size of a piece, unless one shape needs more
}

// maxSquares bounds a plan so that sizes in bytes cannot overflow. Memory runs out long before.
const maxSquares = 48

var errTooManyShapes = errors.New("the job has too many shapes to plan")

// NewPlan plans a job, on every core if workers is 0. The plan does not depend on the workers. Ask
// [Estimate] first whether it will fit in memory.
func NewPlan(ctx context.Context, job Job, workers int) (*Plan, error) {
	return NewPlanWithProgress(ctx, job, workers, func() {})
}

// NewPlanWithProgress is [NewPlan], and calls listed after each layer, from the top one down to layer 0.
func NewPlanWithProgress(ctx context.Context, job Job, workers int, listed func()) (*Plan, error) {
	wanted := job.bySize()
	squares, limit := len(wanted)-1, maxSquares
	if job.Kind == string(retro.Bidding) {
		limit = MaxBidding
	}
	if squares > limit {
		return nil, fmt.Errorf("cannot solve every colouring of %d squares; the limit is %d", squares, limit)
	}
	recurrence, number := job.recurrence()
	p := &Plan{
		recurrence: recurrence,
		solves:     fmt.Sprint(job.Rules, job.Kind == string(retro.Remoteness), number),
		classes:    make(classes, squares+1),
		layers:     make([]catalogue[classID], squares+1),
		children:   make([][]uint32, squares+1),
		pieceWords: pieceBytes / 8,
	}
	p.layers[0].add(nil)
	for k := squares; k >= 0; k-- {
		if err := p.list(ctx, graph.Workers(workers), k, wanted[k]); err != nil {
			return nil, err
		}
		listed()
	}
	return p, nil
}

// list fills layer k with what is left after each move of the layer above, and some more shapes.
func (p *Plan) list(ctx context.Context, workers, k int, more []retro.Shape) error {
	if k < p.Squares() {
		if err := p.classes.cutAll(ctx, workers); err != nil {
			return err
		}
		if err := p.listChildren(ctx, workers, k); err != nil {
			return err
		}
	}
	return p.listShapes(ctx, workers, k, more)
}

// newShapes notes shapes that a layer may lack.
type newShapes struct {
	classifier
	ids     []classID
	ends    []int
	numbers []*uint32 // where to note each one's number, if it is a child
}

func (p *Plan) merge(n *newShapes, k int) error {
	if err := n.merge(p.classes); err != nil {
		return err
	}
	if p.layers[k].full() {
		return errTooManyShapes
	}
	start := 0
	for i, end := range n.ends {
		slices.Sort(n.ids[start:end])
		if number := p.layers[k].add(n.ids[start:end]); i < len(n.numbers) {
			*n.numbers[i] = uint32(number)
		}
		start = end
	}
	n.ids, n.ends, n.numbers = n.ids[:0], n.ends[:0], n.numbers[:0]
	return nil
}

func (p *Plan) listChildren(ctx context.Context, workers, k int) error {
	parents := &p.layers[k+1]
	p.children[k+1] = make([]uint32, parents.len()*(k+1))
	return graph.Rounds(ctx, workers, parents.len(), 64, func(n *newShapes, parent int) {
		numbers := p.childrenOf(k+1, parent)
		for square, child := range p.leaves(parents.key(parent)) {
			number, ok := p.layers[k].find(child)
			numbers[square] = uint32(number)
			if !ok {
				n.ids = append(n.ids, child...)
				n.ends, n.numbers = append(n.ends, len(n.ids)), append(n.numbers, &numbers[square])
			}
		}
	}, func(n *newShapes) error { return p.merge(n, k) })
}

func (p *Plan) listShapes(ctx context.Context, workers, k int, shapes []retro.Shape) error {
	const run = 64
	return graph.Rounds(ctx, workers, len(shapes), run, func(n *newShapes, i int) {
		n.ids = slices.Grow(n.ids, run*k-len(n.ids)) // the classifier keeps pointers into it
		g := graphOf(shapes[i])
		for part := range g.Components(g.All()) {
			n.ids = append(n.ids, noClass)
			n.classify(p.classes, g, part, &n.ids[len(n.ids)-1], origin{class: noClass})
		}
		n.ends = append(n.ends, len(n.ids))
	}, func(n *newShapes) error { return p.merge(n, k) })
}

// Squares returns the size of the largest shape, which is the number of the last layer.
func (p *Plan) Squares() int { return len(p.layers) - 1 }
