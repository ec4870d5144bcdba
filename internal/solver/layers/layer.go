package layers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"negative/internal/graph"
	"negative/internal/solver/kernel"
	"negative/retro"
)

// A Layer holds the solved shapes of one size. It answers for the job's shapes, with colourings
// numbered as [retro.Board.Colouring] has them. It is safe for concurrent use.
type Layer struct {
	squares int
	run     *run
	ctx     context.Context // of the call that yields the layer, which it does not outlive
	idle    sync.Pool       // of *workers
	buffers [2]*buffer      // by the parity of the layer

	mutex  sync.RWMutex // held for reading while a table is read, and for writing while one is loaded
	closed bool
}

// show yields layer k.
func (r *run) show(ctx context.Context, k int, yield func(*Layer) error) error {
	l := &Layer{squares: k, run: r, ctx: ctx, buffers: r.buffers}
	defer func() {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		l.closed = true
	}()
	return yield(l)
}

// Squares returns the size of the layer's shapes.
func (l *Layer) Squares() int { return l.squares }

// A location says where a shape's table is, and how it is indexed.
type location struct {
	number int
	bits   [kernel.MaxBits]uint8 // the bit of a colouring that each bit of the index is
}

// reorder returns the move that puts a table in the order of its colourings.
func (at *location) reorder(squares int) kernel.Move {
	return kernel.Move{Bits: squares, To: at.bits, Taken: kernel.None}
}

// locateFor finds a shape for the reader of one recurrence.
func locateFor[R recurrence](l *Layer, shape retro.Shape) (R, *location, error) {
	r, ok := l.run.recurrence.(R)
	if !ok {
		return r, nil, errors.New("the job did not ask for this kind of play")
	}
	at, err := l.locate(shape)
	return r, at, err
}

var labellings = sync.Pool{New: func() any { return new(graph.Labelling) }}

func (l *Layer) locate(shape retro.Shape) (*location, error) {
	missing := func() (*location, error) { return nil, fmt.Errorf("layer %d does not hold %v", l.squares, shape) }
	if shape.Squares() != l.squares {
		return missing()
	}
	labelling := labellings.Get().(*graph.Labelling)
	defer labellings.Put(labelling)
	var parts []component
	g := graphOf(shape)
	for part := range g.Components(g.All()) {
		labelling.Label(g, part)
		number, ok := l.run.classes[len(labelling.Order)].find(labelling.Key)
		if !ok {
			return missing()
		}
		parts = append(parts, component{class: classOf(len(labelling.Order), number), squares: slices.Clone(labelling.Order)})
	}
	slices.SortStableFunc(parts, func(a, b component) int { return cmp.Compare(a.class, b.class) })
	var at location
	ids, order := make([]classID, len(parts)), at.bits[:0]
	for i, part := range parts {
		ids[i], order = part.class, append(order, part.squares...)
	}
	var ok bool
	if at.number, ok = l.run.layers[l.squares].find(ids); !ok {
		return missing()
	}
	return &at, nil
}

// apply makes a move from a table of this layer or the one below.
func (l *Layer) apply(dst []uint64, shape, plane int, m kernel.Move) error {
	return l.read(m.Bits, shape, func(ws workers, b *buffer) error {
		m.From = b.table(shape, plane)
		return ws.apply(l.ctx, dst, initialTable{squares: l.squares}, []kernel.Move{m}, nil)
	})
}

// read lends some workers and the buffer that holds a shape of layer k, which it loads if need be.
func (l *Layer) read(k, shape int, use func(workers, *buffer) error) error {
	l.mutex.RLock()
	unlock := l.mutex.RUnlock
	defer func() { unlock() }()
	s := l.buffers[k%2]
	piece := shape / s.perPiece
	if !l.closed && !s.holds(piece) {
		unlock()
		l.mutex.Lock()
		unlock = l.mutex.Unlock
	}
	if l.closed {
		return errors.New("a layer was read after its yield had returned")
	}
	if !s.holds(piece) {
		if err := l.run.load(l.ctx, s, piece); err != nil {
			return err
		}
	}
	ws, _ := l.idle.Get().(*workers)
	if ws == nil {
		ws = new(newWorkers(min(len(l.run.workers), 1<<tiles(l.squares)), l.run.Portable))
	}
	defer l.idle.Put(ws)
	return use(*ws, s)
}
