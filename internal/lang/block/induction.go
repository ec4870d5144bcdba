package block

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/retro"
)

// An induction evaluates a quantifier over reachable or turns. A position leads to one that is wanted
// if it is one, or if an option leads to one. That is a table for each shape, made from the tables of
// the shapes with one square fewer, so a position is tested once and not once for each board above it.
type induction struct {
	call      *typed.Node
	wanted    bool // what the test gives for a position that is wanted
	rules     retro.Rules
	alternate bool // whether the players take turns; if not, it is always Alice's, and she makes both players' moves
	sorts     bool // whether the test pays no heed to how a row's parts are laid out, so that one layout serves for all

	shapes sync.Map // packed.Key → *solved
}

// solved holds, for each player to move, the colourings of a shape that lead to a position that is
// wanted, and those that lead to one that is undecided. A table that would be empty is nil.
type solved struct {
	leads, open [2]retro.Bits
	once        sync.Once
	done        atomic.Bool
}

// The most squares that an induction starts from: of a row whose parts are sorted, and otherwise.
const maxSorted, maxUnsorted = 28, 20

// overWalk compiles a quantifier whose list is a call of reachable or turns, and whose test depends on
// nothing but the position.
func (c *compiler) overWalk(n *typed.Node, q typed.Quantifier) form {
	walk := n.Args[0]
	w := &induction{call: n, wanted: q.Wanted, rules: walk.Rules(), alternate: typed.Walks[walk.Function.Name], sorts: ignoresLayout(n)}
	leads := c.leads(w, c.compile(walk.Args[0]), retro.Alice, retro.Bob)
	if q.Found {
		return leads
	}
	return c.negation(leads)
}

// leads compiles whether a board leads to a position that is wanted when any of
// some players starts.
func (c *compiler) leads(w *induction, from form, starters ...retro.Player) form {
	if s, ok := from.(subgraph); ok {
		return c.leadsOnSubsets(w, s, starters...)
	}
	start := asBoard(from)
	shared, _ := c.tables.inductions.LoadOrStore(w.call, w)
	if w = shared.(*induction); start == nil || !w.takes(start) || !c.price(w, start) {
		return nil
	}
	start = w.layout(start)
	opening, outline := move{entry: newGather(indexOf(start.squares))}, start.outline()
	c.spend(len(start.squares))
	return condition(func(wanted Mask) (leads Mask) {
		if opening.to == nil && wanted != nil && !c.planning {
			opening.to = c.induce(w, outline)
		}
		if opening.to == nil {
			c.setAside(wanted)
			return nil
		}
		var open Mask
		for _, mover := range starters {
			c.follow(opening, mover, wanted, &leads, &open)
		}
		c.setAside(c.andNot(open, leads))
		return leads
	})
}

// follow makes a move in some cases, after which a player is to move. It adds to leads the cases in which
// that leads to a position that is wanted, and to open those in which it leads to one that is undecided.
func (c *compiler) follow(m move, next retro.Player, cases Mask, leads, open *Mask) {
	*leads = c.or(*leads, m.entry.read(&c.arena, m.to.leads[next], c.first, cases))
	*open = c.or(*open, m.entry.read(&c.arena, m.to.open[next], c.first, cases))
}

// takes reports whether the induction can start from a board. Its positions are cut with no heed to
// colours, which the test must not be able to tell, unless the first move leaves nothing to cut.
func (w *induction) takes(start *board) bool {
	return !start.wraps() || start.shape().Family() == retro.Ring || w.sorts && !tellsCuts(w.call.Args[1])
}

func (w *induction) layout(b *board) *board {
	if w.sorts {
		b = b.sorted()
	}
	return b.recutByGaps()
}

// price adds the work of an induction, from that of testing its first shape and a typical one, and
// reports whether it is worth making.
func (c *compiler) price(w *induction, start *board) bool {
	squares := len(start.squares)
	most, shapes, positions := maxUnsorted, math.Ldexp(1, squares-2), math.Pow(3, float64(squares))*4/9
	if w.sorts && (start.probes[0].IsRow() || start.shape().Family().Thin()) {
		most, shapes, positions = maxSorted, sortedRows(squares, 1), sortedRows(squares, 2)
	}
	if squares > most || squares > max(c.bits+maxExtra, lowBits) || !c.cohort.Worth(retro.Outcomes.Key(w.rules, start.shape())) {
		return false
	}
	sample := func(b *board, count float64) (parts int) {
		inner := c.tester(w, w.layout(b).outline(), c.frame)
		inner.Work, inner.scale = c.Work, c.scale*math.Ldexp(count, -c.bits)
		inner.spend(20 * squares)
		inner.compile(w.call.Args[1])
		c.Work = inner.Work
		return inner.parts
	}
	if c.planning && squares > 2 {
		sample(start, math.Ldexp(1, squares))
		sample(start.take(1), 1) // for the tables that the largest parts need
		parts := sample(start.take(squares-1).take(squares/3), positions)
		c.Seconds += c.scale * math.Ldexp(shapes, -c.bits) * float64(parts+3*squares) * partSeconds
	}
	c.Made, c.Induces = append(c.Made, Made{w, positions}), true
	return true
}

// partSeconds is about what it takes to compile one part of an expression.
const partSeconds = 4e-6

// sortedRows returns the number of rows of some cells and colours whose parts are sorted and one gap apart.
func sortedRows(cells int, colours float64) float64 {
	ways := make([]float64, cells+2) // by their cells, with a gap after each part
	ways[0] = 1
	for part := 1; part <= cells; part++ {
		for total := part + 1; total < len(ways); total++ {
			ways[total] += ways[total-part-1] * math.Pow(colours, float64(part))
		}
	}
	return ways[cells+1]
}

// tester returns a compiler whose cases are the colourings of a shape, with # the position.
func (c *compiler) tester(w *induction, outline packed.Board, f *frame) *compiler {
	inner := c.newCompiler(c.cohort, f, outline.Squares())
	inner.forms[w.call.Variable], inner.walks = boardForm(colourings(outline, 0)), true
	return inner
}

// frames holds spare frames, since the test of one induction may start another.
var frames = sync.Pool{New: func() any { return new(frame) }}

// induce returns the tables of a shape, or nil if the check has failed. Evaluators that ask at once
// go through the smaller shapes in different orders, and so share the work.
func (c *compiler) induce(w *induction, outline packed.Board) *solved {
	found, _ := w.shapes.LoadOrStore(outline.Key(), new(solved))
	s := found.(*solved)
	if s.done.Load() {
		return s
	}
	b := colourings(outline, 0)
	moves := make([]move, len(b.squares))
	for i := range moves {
		if c.turn%2 == 0 {
			i = len(moves) - 1 - i
		}
		i = (i + c.turn*len(moves)/3) % len(moves)
		after := b.take(i)
		left := w.layout(after)
		moves[i] = move{b.squares[i], after, newGather(indexOf(left.squares)), c.induce(w, left.outline())}
		if moves[i].to == nil {
			return nil
		}
	}
	s.once.Do(func() {
		f := frames.Get().(*frame)
		s.done.Store(c.tester(w, outline, f).solve(w, moves, s))
		frames.Put(f)
	})
	if !s.done.Load() {
		return nil
	}
	return s
}

// A move takes a square, and leads to an entry in the tables of a smaller shape.
type move struct {
	square square
	after  *board
	entry  *gather
	to     *solved
}

// solve fills the tables of a tester's shape, and reports whether it could.
func (c *compiler) solve(w *induction, moves []move, s *solved) bool {
	step := c.testing(w, moves)
	if w.call.Function.Plays {
		step = c.playing(w, moves)
	}
	store := func(table *retro.Bits, m Mask) {
		if m != nil && *table == nil {
			*table = retro.NewBits(c.bits)
		}
		if m != nil {
			copy((*table)[c.first/64:], m[:])
		}
	}
	movers := []retro.Player{retro.Bob, retro.Alice}
	if !w.alternate {
		movers = movers[1:]
	}
	for first := uint64(0); first < 1<<c.bits && c.m.Err() == nil; first += Size {
		c.start(first)
		all := c.between(0, min(uint64(1)<<c.bits, Size))
		for _, mover := range movers {
			leads, open := step(mover, all)
			store(&s.leads[mover], leads)
			store(&s.open[mover], c.andNot(open, leads))
		}
	}
	return c.m.Err() == nil
}

// A step returns those of some positions that lead to one that is wanted, and to one that is undecided.
type step func(mover retro.Player, all Mask) (leads, open Mask)

// testing returns the step of a quantifier, which tests a position only if no move settles it.
func (c *compiler) testing(w *induction, moves []move) step {
	test := sync.OnceValue(func() condition { return c.condition(c.compile(w.call.Args[1])) })
	return func(mover retro.Player, all Mask) (leads, open Mask) {
		leads, open = c.afterMoves(w, moves, mover, all)
		rest := c.andNot(all, leads)
		if mover != retro.Alice || rest == nil {
			return leads, open
		}
		found := test()(rest)
		if !w.wanted {
			found = c.andNot(rest, found)
		}
		decided := c.andNot(rest, &c.aside)
		return c.or(leads, c.and(found, decided)), c.or(open, c.andNot(rest, decided))
	}
}

// afterMoves returns the positions in which some move leads to one that is wanted, or undecided.
func (c *compiler) afterMoves(w *induction, moves []move, mover retro.Player, all Mask) (leads, open Mask) {
	colours, next := []retro.Colour{w.rules.Takes(mover)}, mover.Opponent()
	if !w.alternate {
		colours, next = slices.Compact(append(colours, w.rules.Takes(next))), mover
	}
	for _, m := range moves {
		able := c.andNot(all, leads)
		if len(colours) == 1 {
			able = c.and(able, c.coloured(m.square, colours[0]))
		}
		c.follow(m, next, able, &leads, &open)
	}
	return leads, open
}
