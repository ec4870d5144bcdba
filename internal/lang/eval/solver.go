package eval

import (
	"context"
	"errors"

	"negative/internal/solver/search"
	"negative/retro"
	"negative/retro/cgt"
)

// A solver is the top-down solver of a reader. It takes and gives values in the reader's store, even if it works in another.
type solver struct {
	*search.Solver
	shared *cgt.Store
}

// newSolver returns a solver that knows nothing yet, and works in a store.
func (s *Source) newSolver(store *cgt.Store) solver {
	// A table that the budget has cut short would change the steps, and so which boards are decided.
	options := search.Options{Store: store, Tables: s.tables, Memory: s.memory, Strict: s.short, Steps: s.steps}
	return solver{Solver: search.New(options), shared: s.tables.Store()}
}

// Forget drops what earlier searches found, so that whether a board is too hard does not depend on them. From now on
// the machine shares nothing that would save it steps: its solver has its own store, and a definition that may search its own memo.
func (m *Machine) Forget() {
	const storeShare = 4 // times the solver's memory, of which the store takes only what it needs
	m.solver = m.source.newSolver(cgt.NewStore(storeShare * m.source.memory))
	m.recent = nil
	m.ownMemos = newMemos(m.source.spare)
}

// setAside is Forget, until the function that it returns brings back all that was known.
func (m *Machine) setAside() (restore func()) {
	solver, recent, memos := m.solver, m.recent, m.ownMemos
	m.Forget()
	return func() { m.solver, m.recent, m.ownMemos = solver, recent, memos }
}

// hasFilledOwnStore reports whether an error says that a store that only the solver uses is full.
func (s solver) hasFilledOwnStore(err error) bool {
	return s.Store() != s.shared && errors.Is(err, search.ErrTooHard) && IsFull(err)
}

// Value is [search.Solver.Value].
func (s solver) Value(ctx context.Context, rules retro.Rules, b retro.Board) (cgt.Game, error) {
	g, err := s.Solver.Value(ctx, rules, b)
	if err != nil {
		return 0, err
	}
	return search.Carry(g, s.Store(), s.shared)
}

// OutcomeBeside is [search.Solver.OutcomeBeside].
func (s solver) OutcomeBeside(ctx context.Context, rules retro.Rules, b retro.Board, g cgt.Game) (retro.Outcome, error) {
	g, err := search.Carry(g, s.shared, s.Store())
	if IsFull(err) {
		return 0, search.ErrMemory
	} else if err != nil {
		return 0, err
	}
	return s.Solver.OutcomeBeside(ctx, rules, b, g)
}
