// Package small solves every colouring of one small graph by itself, with no plan.
//
// Flips commute, so a position is fixed by the colouring at the start of the game and by the set of
// squares that are gone. A [Table] has a bit for each such pair, and keeps each colouring in one place
// throughout. That repeats work, since the colours of the squares that are gone no longer matter, but a move
// is then a mask, and no subgraph is ever named. For the squares past the first nine it does not repeat
// that work: each is gone, an A or a B, so a further square triples the time.
//
// Package layers shares subgraphs among shapes, and is the faster where many shapes have the same ones.
package small

import (
	"math"
	"math/bits"

	"negative/internal/graph"
	"negative/internal/solver/kernel"
	"negative/retro"
)

const inner = kernel.InnerSquares

// MaxSquares is the most squares of a graph, with any that stand beside it.
const MaxSquares = kernel.SubsetSquares

// A Game is what is the same for all the graphs that a [Table] solves.
type Game struct {
	Rules   retro.Rules
	Starter retro.Player // who moves first; the players then take turns
	Beside  retro.Board  // a fixed board that is added to each, or none
}

// A Table says who wins each position that play can reach on one graph. It is not safe for concurrent use.
type Table struct {
	Game
	kernel *kernel.Subsets
	passed *Table // the game after a pass, with the other player to move, if the rules have one

	beside        graph.Graph
	besideColours uint64

	squares int           // of the graph
	lines   []kernel.Line // a slab for each state of the outer squares, in which the inner squares come and go
	slabs   []int         // by outer square, how many slabs apart its states are; and then how many there are in all
}

// New returns a table that is ready for [Table.Solve]. It uses no vector instructions if portable is set.
func New(game Game, portable bool) *Table {
	t := &Table{Game: game, kernel: kernel.NewSubsets(portable), squares: -1}
	t.beside, t.besideColours = graph.Of(game.Beside.Neighbours()).Reversed(), game.Beside.Colouring()
	if game.Rules.Misere() {
		t.kernel.StuckWins = math.MaxUint64
	}
	if pass, ok := game.Rules.Pass(); ok {
		t.passed = New(Game{Rules: pass.To, Starter: game.Starter.Opponent(), Beside: game.Beside}, portable)
		if pass.EvenIfStuck {
			t.kernel.StuckPasses = math.MaxUint64
		}
	}
	return t
}

// resize lays the table out for graphs of a size. Their squares come first, and then those beside them.
func (t *Table) resize(squares int) {
	t.squares, t.slabs = squares, append(t.slabs[:0], 1)
	for v := t.innerSquares(); v < squares+len(t.beside); v++ {
		t.slabs = append(t.slabs, t.slabs[len(t.slabs)-1]*t.states(v))
	}
	length := t.slabs[len(t.slabs)-1] << t.innerSquares()
	if length > cap(t.lines) {
		t.lines = make([]kernel.Line, length)
	}
	t.lines = t.lines[:length]
}

func (t *Table) innerSquares() int { return min(t.squares, inner) }

// states returns how many an outer square has. In state 0 it is gone. In state 1 it started as an A, and in
// state 2 as a B, but a square beside the graph can have started in only one way.
func (t *Table) states(v int) int {
	if v < t.squares {
		return 3
	}
	return 2
}

// Solve solves a graph whose vertices are numbered as the bits of a colouring are.
func (t *Table) Solve(g graph.Graph) {
	if len(g) != t.squares {
		t.resize(len(g))
	}
	var passed []kernel.Line
	if t.passed != nil {
		t.passed.Solve(g)
		passed = t.passed.lines
	}
	flips := t.flipsOf(g)
	first, all := t.innerSquares(), len(g)+len(t.beside)

	// The kernel always takes an A, so a player who takes a B sees every square flipped.
	start := t.besideColours<<len(g) ^ -uint64(t.Rules.Takes(t.Starter))
	for _, flipped := range flips[:first] {
		start ^= flipped
	}
	t.kernel.SetBoard(first, flips[:all])
	for slab := range t.slabs[all-first] {
		run := kernel.Run{First: slab << first, Flipped: start}
		for v := first; v < all; v++ {
			apart := t.slabs[v-first]
			state := slab / apart % t.states(v)
			if state == 0 {
				run.Flipped ^= flips[v]
				continue
			}
			run.Outer |= 1 << v
			run.Flipped ^= uint64(state-1) << v // one that started as a B counts as flipped
			t.kernel.SetBack(v, state*apart<<first)
		}
		t.kernel.Solve(t.lines, passed, run)
	}
}

// flipsOf returns the squares that taking each square flips. If the next player takes the other colour, that
// is the same as flipping every square once more.
func (t *Table) flipsOf(g graph.Graph) (flips [MaxSquares]uint64) {
	turn := -uint64(t.Rules.Takes(retro.Alice) ^ t.Rules.Takes(retro.Bob))
	for v, around := range g {
		flips[v] = around ^ turn
	}
	for v, around := range t.beside {
		flips[len(g)+v] = around<<len(g) ^ turn
	}
	return flips
}

// Read gives, for consecutive colourings at the start of the game, whether the player to move wins once some
// of the graph's squares are gone. That is the starter if they are even in number. The first colouring is a
// multiple of those that fit in wins, or of 512. Bits past the last colouring mean nothing.
func (t *Table) Read(wins []uint64, gone, first uint64) {
	innerSquares := t.innerSquares()
	left := ^gone & (1<<t.squares - 1)
	for colouring := first; len(wins) > 0; colouring += 1 << inner {
		slab := 0
		for rest := left >> innerSquares; rest != 0; rest &= rest - 1 {
			outer := bits.TrailingZeros64(rest)
			slab += t.slabs[outer] << (colouring >> (inner + outer) & 1)
		}
		for _, apart := range t.slabs[t.squares-innerSquares : len(t.slabs)-1] {
			slab += apart // every square beside the graph is still there
		}
		line := &t.lines[slab<<innerSquares|int(left&(1<<innerSquares-1))]
		wins = wins[copy(wins, line[colouring/64%uint64(len(line)):]):]
	}
}
