package mine

import (
	"cmp"
	"context"
	"fmt"

	"negative/internal/packed"
	"negative/internal/solver/search"
	"negative/retro"
	"negative/retro/cgt"
)

// Values gives the value of any strip: from tables if they reach it, or else from the top down.
// Under impartial rules a value is a nimber. Like the store, it panics with a *cgt.LimitError when it
// cannot go on. It is not safe for concurrent use.
type Values struct {
	*cgt.Store
	Rules retro.Rules

	ctx    context.Context
	tables []func(colouring uint64) cgt.Game // by length
	solver *search.Solver
	solved map[packed.Strip]cgt.Game
}

// NewValues returns values that read no table, in a store of their own.
func NewValues(ctx context.Context, rules retro.Rules) *Values {
	const memory = 1 << 30 // for the values of one search
	return newValues(ctx, retro.NewMemoryTables(cgt.NewStore(memory)), rules)
}

func newValues(ctx context.Context, tables retro.Tables, rules retro.Rules) *Values {
	return &Values{
		Store: tables.Store().WithContext(ctx), Rules: rules, ctx: ctx,
		tables: []func(uint64) cgt.Game{func(uint64) cgt.Game { return 0 }},
		solver: search.New(search.Options{Tables: tables}),
		solved: map[packed.Strip]cgt.Game{},
	}
}

// ReadValues reads the tables of all strips of up to upTo squares, which must be held.
func ReadValues(ctx context.Context, tables retro.Tables, rules retro.Rules, upTo int) (*Values, error) {
	v := newValues(ctx, tables, rules)
	for n := 1; n <= upTo; n++ {
		values, err := retro.Values.Get(tables, rules, retro.StripShape(n))
		held, table := len(values), func(c uint64) cgt.Game { return values[c] }
		if rules.Impartial() {
			var grundy []uint8
			grundy, err = retro.Grundy.Get(tables, rules, retro.StripShape(n))
			held, table = len(grundy), func(c uint64) cgt.Game { return v.Nimber(int(grundy[c])) }
		}
		if err != nil || held != 1<<n {
			return nil, cmp.Or(err, fmt.Errorf("finding laws needs the %s values of strips of %d squares, which the tables do not hold", rules, n))
		}
		v.tables = append(v.tables, table)
	}
	return v, nil
}

// Of returns the value of a strip.
func (v *Values) Of(s packed.Strip) cgt.Game {
	if n := s.Len(); n < len(v.tables) {
		return v.tables[n](s.Colouring())
	}
	value, known := v.solved[s]
	if !known {
		var err error
		if value, err = v.solver.Value(v.ctx, v.Rules, s.Board().Unpack()); err != nil {
			panic(&cgt.LimitError{Err: err})
		}
		v.solved[s] = value
	}
	return value
}

// Negative returns a strip whose value is minus that of s, and stays so as both are extended.
func (v *Values) Negative(s packed.Strip) packed.Strip {
	if v.Rules.Impartial() {
		return s
	}
	return s.Swap()
}

// A Rule says that Prefix·v has the value of Becomes·v plus Plus, for every strip v.
type Rule struct {
	Prefix, Becomes packed.Strip
	Plus            cgt.Game
}

// Obeys reports whether a rule holds for one tail.
func (v *Values) Obeys(r Rule, tail packed.Strip) bool {
	return v.Of(r.Prefix.Then(tail)) == v.Add(v.Of(r.Becomes.Then(tail)), r.Plus)
}

// Swapped returns a partisan rule with its colours swapped, turned so that its Prefix is the greater.
func (v *Values) Swapped(r Rule) Rule {
	p, q := r.Prefix.Swap(), r.Becomes.Swap()
	if p < q {
		return Rule{q, p, r.Plus}
	}
	return Rule{p, q, v.Neg(r.Plus)}
}
