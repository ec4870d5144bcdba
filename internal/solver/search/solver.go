// Package search solves one board from the top down: any shape, any sum, under any rules.
//
// Under normal play a board is the sum of its connected parts, so each part is valued once,
// however it is turned, and remembered. An outcome needs less: large parts are played out until
// they fall into small ones, which are replaced by their values. Where the rules give no values, a
// board is played out in full, as a multiset of parts. A broad board of up to 64 squares,
// which is slow to fall apart, goes to the package subsets. First of all, involutions strike out what they can.
//
// The package shares no method with the layered solver, and is used to check it.
package search

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"negative/retro"
	"negative/retro/cgt"
)

var (
	// ErrTooHard is wrapped by the error for a board that needs more memory or steps than allowed.
	ErrTooHard = errors.New("the board is too hard")
	// ErrMemory is the ErrTooHard of a solver whose own memory is full. If it is the store that is
	// full, the error wraps ErrTooHard and [cgt.ErrMemory].
	ErrMemory = fmt.Errorf("%w for the memory budget", ErrTooHard)
	// ErrSteps is the ErrTooHard of a call that needs too many steps.
	ErrSteps = fmt.Errorf("%w for the steps allowed", ErrTooHard)
	// ErrMisere is the error for asking the value of a board under rules that give it none, such as misère rules.
	ErrMisere = errors.New("a board has no value under misère rules, or with a pass or a button, because those outcomes do not add")
)

// Options configure a [Solver]. The zero value gives one with no tables and no limits.
type Options struct {
	// Store holds the values. If it is nil the solver uses that of Tables, or else makes its own.
	Store *cgt.Store
	// Tables, if not nil, are read before searching. Their values are copied if they are in another store.
	Tables retro.Tables
	// Memory bounds, in bytes, what the solver remembers, with its store only if it made that.
	Memory int64
	// Strict refuses a broad board whose table would outgrow Memory, in place of searching on with a full one.
	Strict bool
	// Steps bounds the work of one call: the moves that it looks at, on boards and within values.
	// A step takes about a microsecond, and what earlier calls found costs nothing.
	Steps int64
	// Workers is how many goroutines may share a long search. With 0 or 1, a call's steps do not vary.
	Workers int
	// Progress, if not nil, is told now and then how many more steps a long call has taken.
	Progress func(steps int64)
}

// A Solver solves boards and remembers what it finds, so that related boards come cheaply. When
// its memory is full it forgets and goes on. It stays usable after any error.
//
// A Solver is not safe for concurrent use. Give each goroutine its own; they may share a Store
// and Tables.
type Solver struct {
	store     *cgt.Store
	tables    retro.Tables
	meter     meter
	searchers map[method]*searcher
}

// New returns a solver.
func New(o Options) *Solver {
	if o.Store == nil && o.Tables != nil {
		o.Store = o.Tables.Store()
	}
	if o.Store == nil {
		o.Memory -= o.Memory / 2
		o.Store = cgt.NewStore(o.Memory)
	}
	limits := meter{memory: o.Memory, steps: o.Steps, strict: o.Strict, workers: o.Workers, progress: o.Progress}
	return &Solver{store: o.Store, tables: o.Tables, meter: limits, searchers: map[method]*searcher{}}
}

// Store returns the store that holds the solver's values.
func (s *Solver) Store() *cgt.Store { return s.store }

// SetSteps changes [Options.Steps] for the calls that follow.
func (s *Solver) SetSteps(steps int64) { s.meter.steps = steps }

// Outcome returns who wins a board. It reaches further than [Solver.Value].
func (s *Solver) Outcome(ctx context.Context, rules retro.Rules, b retro.Board) (o retro.Outcome, err error) {
	err = s.play(ctx, rules, func(r *searcher) { o = r.judge(b, 0).outcome(nothing) })
	return o, err
}

// OutcomeBeside returns who wins the sum of a board and a game, under rules with values. The board is
// worth -g just if that is P, so this compares a value without finding it.
func (s *Solver) OutcomeBeside(ctx context.Context, rules retro.Rules, b retro.Board, g cgt.Game) (o retro.Outcome, err error) {
	if g == 0 {
		return s.Outcome(ctx, rules, b)
	}
	if !rules.HasValues() {
		return 0, ErrMisere
	}
	err = s.run(ctx, method{rules, true}, func(r *searcher) {
		if _, isNimber := r.store.AsNimber(g); rules.Impartial() && !isNimber {
			o = retro.Outcome(r.store.Outcome(r.store.Add(r.boardValue(b), g)))
		} else {
			o = r.judge(b, g).outcome(nothing)
		}
	})
	return o, err
}

// WinsFirst reports whether a player wins a board moving first, which is half of its outcome.
func (s *Solver) WinsFirst(ctx context.Context, rules retro.Rules, b retro.Board, p retro.Player) (wins bool, err error) {
	err = s.play(ctx, rules, func(r *searcher) { wins = r.judge(b, 0)(nothing, p) })
	return wins, err
}

// WinningMoves returns those of [retro.Board.Moves] with which a player wins.
func (s *Solver) WinningMoves(ctx context.Context, rules retro.Rules, b retro.Board, p retro.Player) (squares []int, err error) {
	err = s.play(ctx, rules, func(r *searcher) {
		winsAfter := r.judge(b, 0)
		squares = slices.DeleteFunc(b.Moves(rules, p), func(square int) bool { return winsAfter(square, p.Opponent()) })
	})
	return squares, err
}

// Value returns the value of a board, with Alice as Left. Under impartial rules it is a nimber,
// and under rules without values the error is [ErrMisere].
func (s *Solver) Value(ctx context.Context, rules retro.Rules, b retro.Board) (g cgt.Game, err error) {
	if !rules.HasValues() {
		return 0, ErrMisere
	}
	err = s.run(ctx, method{rules, true}, func(r *searcher) { g = r.boardValue(b) })
	return g, err
}

// Grundy returns the Grundy value of a board under impartial rules.
func (s *Solver) Grundy(ctx context.Context, b retro.Board) (int, error) {
	g, err := s.Value(ctx, retro.Impartial, b)
	n, _ := s.store.AsNimber(g)
	return n, err
}

// A Move is a square that a player may take, or a [retro.Pass], and what it leaves.
type Move struct {
	Square  int
	Board   retro.Board
	Outcome retro.Outcome // under the rules that hold after it
	Value   cgt.Game      // zero, and without meaning, under rules without values
}

// Moves returns every move of a player, in the order of [retro.Board.Moves].
func (s *Solver) Moves(ctx context.Context, rules retro.Rules, b retro.Board, p retro.Player) (moves []Move, err error) {
	err = s.run(ctx, method{rules, true}, func(r *searcher) {
		found := make([]Move, 0, b.Squares())
		var winsAfter judge
		if !r.adds {
			winsAfter = r.judge(b, 0)
		}
		for _, square := range b.Moves(rules, p) {
			m := Move{Square: square, Board: b.Take(square)}
			if r.adds {
				m.Value = r.boardValue(m.Board)
				m.Outcome = retro.Outcome(r.store.Outcome(m.Value))
			} else {
				m.Outcome = winsAfter.outcome(square)
			}
			found = append(found, m)
		}
		moves = found
	})
	return moves, err
}

// Remoteness returns the number of moves left when a player starts, the winner hurries and the
// loser stalls.
func (s *Solver) Remoteness(ctx context.Context, rules retro.Rules, b retro.Board, p retro.Player) (moves int, err error) {
	err = s.play(ctx, rules, func(r *searcher) { moves = r.remoteness(r.split(b), p) })
	return moves, err
}

// BestLine returns a game as long as the board's remoteness, in which a player starts, the winner
// hurries and the loser stalls. Each entry is one of the [retro.Board.Moves] that those before it leave,
// and the first of the best.
func (s *Solver) BestLine(ctx context.Context, rules retro.Rules, b retro.Board, p retro.Player) (squares []int, err error) {
	err = s.play(ctx, rules, func(r *searcher) { squares = r.bestLine(b, p) })
	return squares, err
}

// play runs a job that does not ask for a value. If the store is full, it does without.
func (s *Solver) play(ctx context.Context, rules retro.Rules, job func(*searcher)) error {
	err := s.run(ctx, method{rules, true}, job)
	if errors.Is(err, cgt.ErrMemory) {
		err = s.run(ctx, method{rules, false}, job)
	}
	return err
}

// searcher returns the searcher for a method, which leads to those for its later phases.
func (s *Solver) searcher(m method) *searcher {
	r := s.searchers[m]
	if r == nil {
		r = newSearcher(m, &s.meter, s.store, s.tables)
		if pass, ok := m.rules.Pass(); ok {
			r.passed = s.searcher(method{pass.To, m.useValues})
		}
		s.searchers[m] = r
	}
	return r
}

// run runs a job within the limits. If what earlier calls left has filled the memory, it forgets
// that and starts again.
func (s *Solver) run(ctx context.Context, m method, job func(*searcher)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	s.meter.start(ctx)
	for {
		inherited := s.meter.bytes
		err := attempt(s.searcher(m), job)
		if !s.meter.full() {
			return err
		}
		clear(s.searchers)
		s.meter.bytes = 0
		if err == nil || inherited <= s.meter.memory/8 {
			return err
		}
	}
}
