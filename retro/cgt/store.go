package cgt

import (
	"context"
	"math"
)

// maxDepth is the most moves that can be made in a canonical form before it is a number plus ups
// and a nimber. It also bounds nesting in text, and the ups and nimbers whose options can be listed.
const maxDepth = 4096

// A Game is a handle on a value in a [Store], and means nothing to any other store. The zero Game
// is 0 in all of them. The order of handles depends on timing, so never let it reach output.
type Game uint32

// A Store holds games. It only grows: drop it to free them. It is safe for concurrent use.
type Store struct {
	*shared
	ctx       context.Context // nil if nothing can stop an operation
	steps     int64           // see [Store.WithSteps]
	stepsLeft *int64          // nil unless they are counted
	recent    recentOrders    // outside the budget
}

// shared is what the views of a store have in common.
type shared struct {
	forms, games         arena // a run of games is a value and its negative
	formIndex, gameIndex index
	sums, orders         memo
	thermographs         thermographCache
	large                largeNumbers
	budget               budget
}

const (
	minBudget    = 2 << 20
	maxMemoBytes = memoSlotBytes << 24
)

// NewStore returns a store that keeps its games and memos within budget bytes, or 2 MiB if that is
// more. It takes memory only as it needs it. A budget of 0 sets no bound.
func NewStore(budget int64) *Store {
	if budget == 0 {
		budget = math.MaxInt64
	}
	s := &Store{shared: &shared{}}
	s.budget.limit = max(budget, minBudget)
	s.large.codes = map[Dyadic]num{}
	s.forms.reserve(2, &s.budget)
	s.games.reserve(2, &s.budget)
	s.sums.init(min(s.budget.limit/4, maxMemoBytes), &s.budget)
	s.orders.init(min(s.budget.limit/8, maxMemoBytes), &s.budget)
	return s
}

// WithContext returns a view of the same games whose long operations stop, with a [*LimitError],
// once ctx is done. Goroutines run fastest with a view each.
func (s *Store) WithContext(ctx context.Context) *Store {
	return &Store{shared: s.shared, ctx: ctx, steps: s.steps}
}

func (s *Store) poll() {
	if s.ctx != nil && s.ctx.Err() != nil {
		panic(&LimitError{s.ctx.Err()})
	}
}

// Bytes returns how much of its budget the store has used.
func (s *Store) Bytes() int64 { return s.budget.used.Load() }

func (s *Store) value(g Game) value { return *s.games.cell(uint32(g)) }

// game returns the handle on a value.
func (s *Store) game(v value) Game {
	if v == (value{}) {
		return 0
	}
	var odd Game
	negative := v.neg()
	if negative.bits() < v.bits() {
		v, negative, odd = negative, v, 1
	}
	hash := v.hash(0)
	shard := s.gameIndex.shard(hash)
	matches := func(at uint32) bool { return s.value(Game(at)) == v }
	at := shard.find(hash, matches)
	if at == 0 {
		at = shard.insert(hash, &s.budget, matches, func() uint32 {
			at := s.games.reserve(2, &s.budget)
			copy(s.games.from(at), []value{v, negative})
			return at
		})
	}
	return Game(at) | odd
}
