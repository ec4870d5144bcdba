package eval

import (
	"cmp"
	"context"
	"errors"
	"math"
	"sync/atomic"

	"negative/internal/cached"
	"negative/internal/solver/search"
	"negative/retro"
	"negative/retro/cgt"
)

// usualSteps is the most steps that the top-down solver takes for one question, at an effort of 1.
const usualSteps = 20_000_000

const leastMemory, defaultMemory = 1 << 10, 512 << 20

// ErrBudget ends a check that cannot go on within its budget.
var ErrBudget = errors.New("the check needs more memory than it is allowed")

// isUndecided reports whether an error concerns only the question that was asked. Any other, such
// as a damaged table or a full store, spoils the whole check.
func isUndecided(err error) bool {
	return !IsFull(err) && (errors.Is(err, search.ErrTooHard) || errors.Is(err, cgt.ErrOverflow) || errors.Is(err, errPuzzle))
}

// IsFull reports whether an error says that the store of values is full.
func IsFull(err error) bool { return errors.Is(err, cgt.ErrMemory) }

// A Source is what the readers of one check share. It is safe for concurrent use.
type Source struct {
	tables retro.Tables
	memory int64 // for each reader's solver
	steps  int64 // for each question that is put to it
	spare  int64 // for the rest of each reader's goroutine
	singly bool  // see [Source.SolveSingly]
	short  bool  // whether the budget leaves the solvers less than they should have

	puzzles    *cached.Tables // of Lights Out, for small shapes that the tables lack
	puzzleRoom atomic.Int64   // the bytes left for them

	memos *memos
}

// NewSource returns a source for some readers, each of which keeps within about the given bytes,
// so that what is too hard for one does not depend on how many there are. Together they take at
// most half of a budget. Tables may be nil, and memory and budget 0.
func NewSource(ctx context.Context, tables retro.Tables, memory, budget int64, readers int) *Source {
	memory, budget = cmp.Or(memory, defaultMemory), cmp.Or(budget, math.MaxInt64)/int64(readers)
	s := &Source{steps: usualSteps, short: budget/2 < memory}
	memory = max(min(memory, budget/2), leastMemory)
	s.spare = budget - memory
	s.memos = newMemos(s.spare * int64(readers))
	if tables == nil || tables.Store() == nil {
		memory /= 2
		tables = withStore{cmp.Or[retro.Tables](tables, retro.NewMemoryTables(nil)), cgt.NewStore(memory * int64(readers))}
	}
	s.tables, s.memory = tables, memory*3/4
	s.puzzles = cached.NewTables(nil, func(key retro.TableKey) (any, error) { return s.pressTable(ctx, key.Shape) })
	s.puzzleRoom.Store(memory / 4 * int64(readers))
	return s
}

// SetEffort multiplies the steps that a question may take, for the machines that are made afterwards.
func (s *Source) SetEffort(effort float64) { s.steps = int64(math.Ceil(usualSteps * effort)) }

// Tables returns the solved tables, which have a store.
func (s *Source) Tables() retro.Tables { return s.tables }

type withStore struct {
	retro.Tables
	store *cgt.Store
}

func (t withStore) Store() *cgt.Store { return t.store }
