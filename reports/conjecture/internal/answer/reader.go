package answer

import (
	"context"
	"errors"

	"negative/reports/conjecture/internal/packed"
	"negative/retro"
	"negative/retro/cgt"
	"negative/retro/search"
)

// A Reader answers questions for one goroutine.
type Reader struct {
	ctx    context.Context
	source *Source
	store  *cgt.Store
	solver *search.Solver
	brief  bool // see [Reader.Briefly]

	outcomes [4]shelf[*retro.OutcomeTable] // by rules
	values   shelf[[]cgt.Game]
	grundy   shelf[[]uint8]
	presses  shelf[*retro.PressTable]

	recent []recent // who wins boards that no table holds
	parts  []packed.Board
}

// NewReader returns a reader whose searches stop when ctx is done.
func (s *Source) NewReader(ctx context.Context) *Reader {
	r := &Reader{ctx: ctx, source: s, store: s.Store().WithContext(ctx)}
	for _, rules := range retro.AllRules() {
		r.outcomes[rules].fetch = func(shape retro.Shape) (*retro.OutcomeTable, error) { return s.tables.Outcomes(rules, shape) }
	}
	r.values.fetch, r.grundy.fetch = s.tables.Values, s.tables.Grundy
	r.presses.fetch = func(shape retro.Shape) (*retro.PressTable, error) { return s.pressTable(ctx, shape) }
	r.Forget()
	return r
}

// Forget drops what earlier searches found, so that whether a board is too hard does not depend on them.
func (r *Reader) Forget() {
	r.solver = search.New(search.Options{Tables: r.source.tables, Memory: r.source.memory, Steps: MaxSteps})
	r.recent = nil
}

// Cause returns ErrBudget for an error that may be due to the budget, and any other as it is.
func (r *Reader) Cause(err error) error {
	if r.source.short && (IsFull(err) || errors.Is(err, search.ErrTooHard) && !r.brief) {
		return ErrBudget
	}
	return err
}

// A shelf remembers the tables of one kind, held or not, for strips and for listed shapes.
type shelf[T any] struct {
	fetch   func(retro.Shape) (T, error)
	entries []shelved[T] // strips by size, then listed shapes by index
}

type shelved[T any] struct {
	table T
	known bool
}

// find returns the table of a board's shape, which is nil if there is none, and its colouring.
func (s *shelf[T]) find(b packed.Board) (table T, colouring uint64, err error) {
	at, colouring, strip := b.AsStrip()
	shape, _, listed := b.AsListed()
	if listed {
		at = retro.MaxNumbered + 1 + shape.Index
	} else if !strip || at == 0 {
		return table, 0, nil
	}
	if at < len(s.entries) && s.entries[at].known {
		return s.entries[at].table, colouring, nil
	}
	if listed {
		table, err = s.fetch(shape.Shape)
	} else {
		table, err = s.fetch(retro.StripShape(at))
	}
	s.entries = append(s.entries, make([]shelved[T], max(0, at+1-len(s.entries)))...)
	s.entries[at] = shelved[T]{table, err == nil}
	return table, colouring, err
}

// StripTable returns the outcomes of all strips of a size, or nil.
func (r *Reader) StripTable(rules retro.Rules, squares int) (*retro.OutcomeTable, error) {
	table, _, err := r.outcomes[rules].find(packed.Strip(squares, 0))
	return table, err
}

// recent is an entry of a cache in which each question has one place.
type recent struct {
	board    packed.Board
	question uint8 // never 0
	wins     bool
}

const recentBits = 16

// WinsFirst reports whether a player wins a board moving first.
func (r *Reader) WinsFirst(b packed.Board, rules retro.Rules, mover retro.Player) (wins bool, err error) {
	table, colouring, err := r.outcomes[rules].find(b)
	switch {
	case err != nil:
		return false, err
	case table != nil && mover == retro.Alice:
		return table.AliceWinsFirst.Has(colouring), nil
	case table != nil:
		return table.Outcome(colouring).WinsFirst(mover), nil
	}
	hash, line := b.Hash()
	if !line {
		return r.solver.WinsFirst(r.ctx, rules, b.Unpack(), mover)
	}
	if r.recent == nil {
		r.recent = make([]recent, 1<<recentBits)
	}
	question := 1 + uint8(rules)*2 + uint8(mover)
	entry := &r.recent[hash>>(64-recentBits)^uint64(question)]
	if entry.board != b || entry.question != question {
		if wins, err = r.lineWins(b, rules, mover); err != nil {
			return false, err
		}
		*entry = recent{b, question, wins}
	}
	return entry.wins, nil
}

// lineWins adds up a line's parts if the rules allow it and the tables hold them all.
func (r *Reader) lineWins(b packed.Board, rules retro.Rules, mover retro.Player) (wins bool, err error) {
	switch rules {
	case retro.Partisan:
		defer cgt.Catch(&err)
		// The largest part is compared with the rest, which is far cheaper than adding it.
		var rest, largest cgt.Game
		most := 0
		held, err := eachPart(r, &r.values, b, func(part packed.Board, g cgt.Game) {
			if part.Squares() > most {
				most, largest, g = part.Squares(), g, largest
			}
			rest = r.store.Sub(rest, g)
		})
		if mover == retro.Bob {
			largest, rest = rest, largest
		}
		if held || err != nil {
			return !r.store.LessEq(largest, rest), err
		}
	case retro.Impartial:
		var sum uint8
		if held, err := eachPart(r, &r.grundy, b, func(_ packed.Board, g uint8) { sum ^= g }); held || err != nil {
			return sum != 0, err
		}
	}
	return r.solver.WinsFirst(r.ctx, rules, b.Unpack(), mover)
}

// eachPart visits the connected parts of a board with their entries, and reports whether the
// tables held them all. It leaves to the solver a board that is neither a line nor listed.
func eachPart[V any](r *Reader, s *shelf[[]V], b packed.Board, visit func(packed.Board, V)) (held bool, err error) {
	if b.IsLoose() {
		return false, nil
	}
	r.parts = b.Components(r.parts[:0])
	for _, part := range r.parts {
		table, colouring, err := s.find(part)
		if table == nil || err != nil {
			return false, err
		}
		visit(part, table[colouring])
	}
	return true, nil
}

// Value returns a board's value under partisan rules.
func (r *Reader) Value(b packed.Board) (sum cgt.Game, err error) {
	defer cgt.Catch(&err)
	if held, err := eachPart(r, &r.values, b, func(_ packed.Board, g cgt.Game) { sum = r.store.Add(sum, g) }); held || err != nil {
		return sum, err
	}
	return r.solver.Value(r.ctx, retro.Partisan, b.Unpack())
}

// Grundy returns a board's Grundy value under impartial rules.
func (r *Reader) Grundy(b packed.Board) (sum int, err error) {
	if held, err := eachPart(r, &r.grundy, b, func(_ packed.Board, g uint8) { sum ^= int(g) }); held || err != nil {
		return sum, err
	}
	return r.solver.Grundy(r.ctx, b.Unpack())
}

// BestLine returns the squares taken in a game that a player starts, in which the winner hurries
// and the loser stalls.
func (r *Reader) BestLine(b retro.Board, rules retro.Rules, mover retro.Player) ([]int, error) {
	return r.solver.BestLine(r.ctx, rules, b, mover)
}

// Briefly lowers the limit on steps while it asks questions that only illustrate a result.
func (r *Reader) Briefly(ask func()) {
	r.solver.SetSteps(MaxSteps / 50)
	defer r.solver.SetSteps(MaxSteps)
	r.brief = true
	defer func() { r.brief = false }()
	ask()
}
