package layers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"sync"

	"negative/retro"
	"negative/retro/internal/graph"
	"negative/retro/internal/kernel"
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

// Outcomes returns the outcome of every colouring of a shape.
func (l *Layer) Outcomes(shape retro.Shape) (*retro.OutcomeTable, error) {
	at, err := l.locate(shape)
	if err != nil {
		return nil, err
	}
	wins := retro.NewBits(l.squares)
	if err := l.aliceWins(wins, at, 0); err != nil {
		return nil, err
	}
	return &retro.OutcomeTable{Rules: l.run.rules, Squares: l.squares, AliceWinsFirst: wins}, nil
}

// aliceWins marks the colourings that Alice wins, moving first, in one plane.
func (l *Layer) aliceWins(wins retro.Bits, at *location, plane int) error {
	m := kernel.Move{Bits: l.squares, To: at.bits, Taken: kernel.None}
	if l.run.takes(l.squares) != l.run.rules.Takes(retro.Alice) {
		m.Flip = 1<<l.squares - 1 // she wins what Bob wins with the colours swapped
	}
	return l.apply(wins, at.number, plane, m)
}

// Remoteness returns, for every colouring of a shape, the number of moves left with Alice to move,
// when the winner hurries and the loser stalls. The job must have asked for it.
func (l *Layer) Remoteness(shape retro.Shape) ([]uint8, error) {
	if !l.run.remoteness {
		return nil, errors.New("the job did not ask for remoteness")
	}
	at, err := l.locate(shape)
	if err != nil {
		return nil, err
	}
	// One player wins a game that ends at layer f. He wins plane f just if he can force his win with
	// at least f squares left, so the highest such plane is where best play ends.
	moves := make([]uint8, 1<<l.squares)
	wins, open := retro.NewBits(l.squares), retro.NewBits(l.squares)
	start{needed: true, squares: l.squares, stuckWins: true, othersWin: true}.write(open, 0)
	for length := range l.squares + 1 {
		clear(wins)
		if err := l.aliceWins(wins, at, l.squares-length); err != nil {
			return nil, err
		}
		aliceIsStuck := length%2 == 0
		for i, won := range wins {
			if aliceIsStuck != l.run.rules.Misere() {
				won = ^won
			}
			for ends := won & open[i]; ends != 0; ends &= ends - 1 {
				moves[64*i+bits.TrailingZeros64(ends)] = uint8(length)
			}
			open[i] &^= won
		}
	}
	return moves, nil
}

// Takes returns the colourings in which taking a square wins for its owner. Under impartial rules
// it answers for a square of either colour, so the caller must leave out those that are A.
func (l *Layer) Takes(shape retro.Shape, square int) (retro.Bits, error) {
	at, err := l.locate(shape)
	if err != nil {
		return nil, err
	}
	if square < 0 || square >= l.squares {
		return nil, fmt.Errorf("%v has no square %d", shape, square)
	}
	r, k := l.run, l.squares
	var inner kernel.Move
	r.take(&inner, r.layers[k].key(at.number), slices.Index(at.bits[:k], uint8(k-1-square)), r.takes(k))
	child := int(r.childrenOf(k, at.number)[inner.Taken])
	m := kernel.Move{Bits: k - 1, Taken: k - 1 - square}
	for j, to := range inner.To[:k-1] {
		m.To[j] = at.bits[to]
	}
	for j, to := range at.bits[:k] {
		m.Flip |= inner.Flip >> j & 1 << to
	}
	// The square may have the other colour. Then it is the other player's, who has the same game
	// with the colours swapped; or, if both take the same colour, what is left is just the same.
	other := m
	if r.rules.Impartial() {
		other.Flip ^= 1 << m.Taken
	} else {
		other.Flip ^= 1<<k - 1
	}
	wins := retro.NewBits(k)
	if err := l.apply(wins, child, 0, m, other); err != nil {
		return nil, err
	}
	return wins, nil
}

// A location says where a shape's table is, and how it is indexed.
type location struct {
	number int
	bits   [kernel.MaxBits]uint8 // the bit of a colouring that each bit of the index is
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

// apply makes moves from a table of this layer or the one below, which it loads if need be.
func (l *Layer) apply(dst []uint64, shape, plane int, moves ...kernel.Move) error {
	l.mutex.RLock()
	unlock := l.mutex.RUnlock
	defer func() { unlock() }()
	s := l.buffers[moves[0].Bits%2]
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
	for i := range moves {
		moves[i].From = s.table(shape, plane)
	}
	ws, _ := l.idle.Get().(*workers)
	if ws == nil {
		ws = new(newWorkers(min(len(l.run.workers), 1<<tiles(l.squares)), l.run.Portable))
	}
	defer l.idle.Put(ws)
	return ws.apply(l.ctx, dst, start{squares: l.squares}, moves, nil)
}
