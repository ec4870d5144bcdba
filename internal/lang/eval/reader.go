package eval

import (
	"context"
	"errors"

	"negative/internal/packed"
	"negative/internal/solver/search"
	"negative/retro"
	"negative/retro/cgt"
)

// A reader says who wins a board and by how much, for one goroutine: from a table if one holds it, and
// otherwise from the top-down solver, within a limit on its steps.
type reader struct {
	ctx    context.Context
	source *Source
	store  *cgt.Store
	solver solver
	single *singleSolver // may be nil
	brief  bool          // see [reader.Briefly]

	outcomes   []finder[*retro.OutcomeTable] // by rules
	remoteness []finder[[]uint8]
	values     finder[[]cgt.Game]
	grundy     finder[[]uint8]
	puzzles    finder[*retro.PressTable]
	places     finder[[]uint8]
	bids       finder[[]uint32]

	recent []recent // who wins boards that no table holds
	parts  []packed.Board
}

func newReader(ctx context.Context, s *Source) reader {
	r := reader{
		ctx: ctx, source: s, store: s.tables.Store().WithContext(ctx), puzzles: newFinder(retro.Presses, s.puzzles, retro.Partisan),
		values: newFinder(retro.Values, s.tables, retro.Partisan), grundy: newFinder(retro.Grundy, s.tables, retro.Impartial),
		places: newFinder(retro.Places, s.tables, retro.Partisan), bids: newFinder(retro.Bidding, s.tables, retro.Partisan),
	}
	for _, rules := range retro.AllRules() {
		r.outcomes = append(r.outcomes, newFinder(retro.Outcomes, s.tables, rules))
		r.remoteness = append(r.remoteness, newFinder(retro.Remoteness, s.tables, rules))
	}
	if s.singly {
		r.single = new(singleSolver)
	}
	r.solver = s.newSolver(s.tables.Store())
	return r
}

// Store returns the store that all values are in.
func (r *reader) Store() *cgt.Store { return r.store }

// cause returns ErrBudget for an error that may be due to the budget, and any other as it is.
func (r *reader) cause(err error) error {
	if r.solver.hasFilledOwnStore(err) {
		err = search.ErrMemory
	}
	if r.source.short && (IsFull(err) || errors.Is(err, search.ErrTooHard) && !r.brief) {
		return ErrBudget
	}
	return err
}

// A finder finds the table of a packed board by the number of its shape, since hashing the shape
// would take ten times as long as reading the entry.
type finder[T any] struct {
	get    func(retro.Shape) (T, error)
	tables []*T // of strips by size, then of listed shapes by index; nil until asked for
}

func newFinder[T any](kind retro.Kind[T], from retro.Tables, rules retro.Rules) finder[T] {
	return finder[T]{get: func(s retro.Shape) (T, error) { return kind.Get(from, rules, s) }}
}

// find returns the table of a board's shape, which is nil if there is none, and its colouring.
func (f *finder[T]) find(b packed.Board) (none T, colouring uint64, err error) {
	at, colouring, strip := b.AsStrip()
	if shape, _, listed := b.AsListed(); listed {
		at, colouring = retro.MaxNumbered+1+shape.Index, shape.Turned(colouring)
	} else if !strip || at == 0 {
		return none, 0, nil
	}
	if at >= len(f.tables) || f.tables[at] == nil {
		table, err := f.get(b.Unpack().Shape().Canonical())
		if err != nil {
			return none, 0, err
		}
		f.tables = append(f.tables, make([]*T, max(0, at+1-len(f.tables)))...)
		f.tables[at] = &table
	}
	return *f.tables[at], colouring, nil
}

// recent is an entry of a cache in which each question has one place.
type recent struct {
	board    packed.Board
	question uint8 // never 0
	wins     bool
}

const recentBits = 16

// WinsFirst reports whether a player wins a board moving first.
func (r *reader) WinsFirst(b packed.Board, rules retro.Rules, mover retro.Player) (wins bool, err error) {
	table, colouring, err := r.outcomes[rules].find(b)
	switch {
	case err != nil:
		return false, err
	case table != nil && mover == retro.Alice:
		return table.AliceWinsFirst.Has(colouring), nil
	case table != nil:
		return table.Outcome(colouring).WinsFirst(mover), nil
	}
	if wins, solved := r.single.winsFirst(b, rules, mover); solved {
		return wins, nil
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

// Outcome returns who wins a board.
func (r *reader) Outcome(b packed.Board, rules retro.Rules) (_ retro.Outcome, err error) {
	var wins [2]bool
	for mover := retro.Alice; mover <= retro.Bob && err == nil; mover++ {
		wins[mover], err = r.WinsFirst(b, rules, mover)
	}
	return retro.OutcomeOf(wins[retro.Alice], wins[retro.Bob]), err
}

// lineWins adds up a line's parts if the rules allow it and the tables hold them all.
func (r *reader) lineWins(b packed.Board, rules retro.Rules, mover retro.Player) (wins bool, err error) {
	switch {
	case rules.HasValues() && !rules.Impartial():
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
	case rules.HasValues():
		var sum uint8
		if held, err := eachPart(r, &r.grundy, b, func(_ packed.Board, g uint8) { sum ^= g }); held || err != nil {
			return sum != 0, err
		}
	}
	return r.solver.WinsFirst(r.ctx, rules, b.Unpack(), mover)
}

// eachPart visits the connected parts of a board with their entries, and reports whether the
// tables held them all. It leaves to the solver a board that is neither a line nor listed.
func eachPart[V any](r *reader, s *finder[[]V], b packed.Board, visit func(packed.Board, V)) (held bool, err error) {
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

// Value returns a board's value, under rules that have values.
func (r *reader) Value(b packed.Board, rules retro.Rules) (_ cgt.Game, err error) {
	defer cgt.Catch(&err)
	if sum, held, err := r.heldValue(b, rules); held || err != nil {
		return sum, err
	}
	return r.solver.Value(r.ctx, rules, b.Unpack())
}

// heldValue returns a board's value, if the tables hold those of all its parts.
func (r *reader) heldValue(b packed.Board, rules retro.Rules) (sum cgt.Game, held bool, err error) {
	if rules.Impartial() {
		var grundy uint8
		held, err = eachPart(r, &r.grundy, b, func(_ packed.Board, g uint8) { grundy ^= g })
		return r.store.Nimber(int(grundy)), held, err
	}
	held, err = eachPart(r, &r.values, b, func(_ packed.Board, g cgt.Game) { sum = r.store.Add(sum, g) })
	return sum, held, err
}

// nimValue returns a board's Grundy value under impartial rules, whichever rules are named.
func (r *reader) nimValue(b packed.Board, _ retro.Rules) (sum int64, err error) {
	if held, err := eachPart(r, &r.grundy, b, func(_ packed.Board, g uint8) { sum ^= int64(g) }); held || err != nil {
		return sum, err
	}
	grundy, err := r.solver.Grundy(r.ctx, b.Unpack())
	return int64(grundy), err
}

// movesLeft returns a board's remoteness, with Alice to move.
func (r *reader) movesLeft(b packed.Board, rules retro.Rules) (int64, error) {
	if table, colouring, err := r.remoteness[rules].find(b); err != nil {
		return 0, err
	} else if table != nil {
		return int64(table[colouring]), nil
	}
	moves, err := r.solver.Remoteness(r.ctx, rules, b.Unpack(), retro.Alice)
	return int64(moves), err
}

func (r *reader) place(b packed.Board) (int64, error) {
	if table, colouring, err := r.places.find(b); err != nil {
		return 0, err
	} else if table != nil {
		return int64(table[colouring]), nil
	}
	place, err := r.solver.Place(r.ctx, b.Unpack())
	return int64(place), err
}

func (r *reader) bidding(b packed.Board) (_ cgt.Game, err error) {
	defer cgt.Catch(&err)
	if table, colouring, err := r.bids.find(b); err != nil {
		return 0, err
	} else if table != nil {
		return r.store.Number(retro.BiddingValue(table[colouring], b.Squares())), nil
	}
	value, err := r.solver.Bidding(r.ctx, b.Unpack())
	return r.store.Number(value), err
}

// BestLine returns the moves of a game that a player starts, in which the winner hurries
// and the loser stalls.
func (r *reader) BestLine(b retro.Board, rules retro.Rules, mover retro.Player) ([]int, error) {
	return r.solver.BestLine(r.ctx, rules, b, mover)
}

// Briefly lowers the limit on steps while it asks questions that only illustrate a result.
func (r *reader) Briefly(ask func()) {
	const briefSteps = 400_000
	r.solver.SetSteps(briefSteps)
	defer r.solver.SetSteps(r.source.steps)
	r.brief = true
	defer func() { r.brief = false }()
	ask()
}
