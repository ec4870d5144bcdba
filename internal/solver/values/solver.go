package values

import (
	"cmp"
	"context"
	"io"
	"math"
	"slices"
	"sync"

	"negative/internal/graph"
	"negative/internal/solver/kernel"
	"negative/retro"
	"negative/retro/cgt"
)

// An arithmetic works with one kind of value.
type arithmetic[V Value] interface {
	add(a, b V) V
	// worker returns a function, for one goroutine, that fills in a block of a node's table and any
	// colourings that follow from those by symmetry.
	worker(p *plan[V]) func(n *node[V], block int)
	// run returns how many blocks a worker takes at a time, which is a power of two.
	run() int
	// within returns the same arithmetic with long operations stopped by a context.
	within(ctx context.Context) arithmetic[V]

	name() string
	encode(w io.Writer, values []V) error
	decode(data []byte) ([]V, error)
}

type induction[V Value] struct {
	*plan[V]
	Options
	arithmetic arithmetic[V]

	progress    sync.Mutex
	done, total int64
}

func solve[V Value](ctx context.Context, r arithmetic[V], shapes []retro.Shape, opts Options, yield func(*Table[V]) error) error {
	p, err := newPlan[V](shapes)
	if err != nil {
		return err
	}
	if !p.complete(ctx, math.MaxInt) {
		return ctx.Err()
	}
	opts.Workers = graph.Workers(opts.Workers)
	s := &induction[V]{plan: p, Options: opts, arithmetic: r, total: p.positions()}
	shapes = slices.Clone(shapes)
	slices.SortStableFunc(shapes, func(a, b retro.Shape) int { return cmp.Compare(a.Squares(), b.Squares()) })
	solved := 0
	for _, shape := range shapes {
		for ; solved < shape.Squares(); solved++ {
			if err := s.layer(ctx, solved+1); err != nil {
				return err
			}
		}
		table, err := s.table(ctx, shape)
		if err == nil {
			err = yield(table)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// layer gives its values to each node of one size, from a saved layer if there is one.
func (s *induction[V]) layer(ctx context.Context, squares int) error {
	nodes := s.layers[squares]
	if len(nodes) == 0 {
		return nil
	}
	values, err := s.load(ctx, squares)
	if err != nil {
		return err
	}
	loaded := values != nil
	if !loaded {
		values = kernel.NewTable[V](len(nodes) << squares)
	}
	for i, n := range nodes {
		n.values = values[i<<squares : (i+1)<<squares : (i+1)<<squares]
	}
	if loaded {
		s.advance(int64(len(values)))
		return nil
	}
	blocks := blocksOf(squares)
	run := min(blocks, s.arithmetic.run())
	err = s.parallel(ctx, len(nodes)*blocks/run, func(r arithmetic[V]) func(int) {
		solve := r.worker(s.plan)
		return func(task int) {
			for block := task * run; block < (task+1)*run; block++ {
				solve(nodes[block/blocks], block%blocks)
			}
			s.advance(int64(run) << min(squares, blockBits))
		}
	})
	if err != nil {
		return err
	}
	return s.save(ctx, squares, values)
}

// table returns the values of a shape in its own order of squares.
func (s *induction[V]) table(ctx context.Context, shape retro.Shape) (*Table[V], error) {
	g := graph.Of(shape.Neighbours())
	t, parts := &Table[V]{Shape: shape}, s.parts(&graph.Labelling{}, g, g.All(), 0)
	if len(parts) == 1 && slices.IsSorted(parts[0].image[:len(g)]) {
		t.Values = parts[0].node.values
		return t, ctx.Err()
	}
	t.Values = kernel.NewTable[V](1 << len(g))
	return t, s.parallel(ctx, blocksOf(len(g)), func(r arithmetic[V]) func(int) {
		windows := newWindows(parts, inRuns(len(g)))
		return func(task int) {
			aim(windows, uint32(task)<<blockBits)
			values := t.Values[task<<blockBits:][:1<<min(len(g), blockBits)]
			for i := range windows {
				for c, sum := range values {
					values[c] = r.add(sum, windows[i].at(uint32(c)/side, uint32(c)))
				}
			}
		}
	})
}

// parallel shares numbered tasks among workers, until the first error.
func (s *induction[V]) parallel(ctx context.Context, tasks int, newWorker func(arithmetic[V]) func(task int)) error {
	workers := make([]func(int), s.Workers)
	return graph.Parallel(ctx, s.Workers, tasks, func(worker, task int) (err error) {
		defer cgt.Catch(&err)
		if workers[worker] == nil {
			workers[worker] = newWorker(s.arithmetic.within(ctx))
		}
		workers[worker](task)
		return ctx.Err()
	})
}

func (s *induction[V]) advance(positions int64) {
	if s.Progress == nil {
		return
	}
	s.progress.Lock()
	defer s.progress.Unlock()
	s.done += positions
	s.Progress(s.done, s.total)
}
