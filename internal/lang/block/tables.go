package block

import (
	"context"
	"maps"
	"math"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"negative/internal/fault"
	"negative/internal/solver/absorb"
	"negative/internal/solver/layers"
	"negative/retro"
	"negative/retro/cgt"
)

// Sums is the kind of the tables that say whether x + g ≥ 0, for each strip x and some values g.
const Sums = "sums"

// Tables holds what the evaluators of one check make from its solved tables. It is safe for
// concurrent use.
type Tables struct {
	ctx      context.Context
	solved   retro.Tables
	workers  int
	portable bool // whether to use no vector instructions
	readers  atomic.Int64

	mu         sync.Mutex // held while a table is made, which all the workers then wait for
	made       map[any]any
	size       int      // the most squares of x so far
	inductions sync.Map // *typed.Node → *induction
}

// NewTables returns tables that are made from some solved ones, on a number of goroutines.
func NewTables(ctx context.Context, solved retro.Tables, workers int, portable bool) *Tables {
	return &Tables{ctx: ctx, solved: solved, workers: workers, portable: portable, made: map[any]any{}}
}

func tableBytes(squares int) float64 { return math.Ldexp(1, squares-3) }

func isNil(table any) bool { return reflect.ValueOf(table).IsNil() }

// enter takes the lock, for a cohort. The first cohort of a size drops the large tables of those before.
func (t *Tables) enter(l Cohort) {
	t.mu.Lock()
	if size := l.X.Squares(); size > t.size {
		t.size = size
		maps.DeleteFunc(t.made, func(_ any, table any) bool {
			bits, isBits := table.(retro.Bits)
			return isBits && len(bits) > 1<<(heldStrip-6)
		})
	}
}

// remembered returns a table, which it makes if need be. The caller holds the lock.
func remembered[T any](t *Tables, key any, build func() T) T {
	if _, ok := t.made[key]; !ok {
		t.made[key] = build()
	}
	return t.made[key].(T)
}

type mirrorOf struct{ key any }

func (t *Tables) mirror(key any, l Cohort, table retro.Bits, squares int) retro.Bits {
	t.enter(l)
	defer t.mu.Unlock()
	return remembered(t, mirrorOf{key}, func() retro.Bits { return mirror(table, squares, t.workers) })
}

// A sumKey names the table of whether some parts, with the largest last, and a constant add up to at
// least 0. Its entries are the parts' colourings in a row. So it is a run of tables of the largest
// part alone, one for each colouring of the others, whose values are added to the constant.
type sumKey struct {
	rules   retro.Rules
	shapes  []retro.Shape
	plus    cgt.Game
	name    string // which stands for those three
	absorbs bool   // whether the largest part is solved by package absorb, and not compared by its values
}

func (k sumKey) largest() retro.Shape { return k.shapes[len(k.shapes)-1] }

// sum returns the table of a sum. It makes those of a batch with it, since they share their work.
func (t *Tables) sum(l Cohort, key sumKey, batch []sumKey) (_ retro.Bits, err error) {
	t.enter(l)
	defer t.mu.Unlock()
	if table, ok := t.made[key.name]; ok {
		return table.(retro.Bits), nil
	}
	defer cgt.Catch(&err)
	store := t.solved.Store().WithContext(t.ctx)
	absorbed := map[absorb.Sum]retro.Bits{}
	batch = slices.DeleteFunc(slices.Clone(batch), func(k sumKey) bool {
		return t.made[k.name] != nil || k.name != key.name && (!key.absorbs || !k.absorbs || k.rules != key.rules)
	})
	addends := make([][]cgt.Game, len(batch))
	for i, k := range batch {
		addends[i] = t.addends(store, k)
		if k.absorbs {
			for _, g := range addends[i] {
				absorbed[absorb.Sum{Squares: k.largest().Squares(), Plus: g}] = nil
			}
		}
	}
	if len(absorbed) > 0 {
		job := absorb.Job{Rules: key.rules, Store: store, Sums: slices.Collect(maps.Keys(absorbed))}
		tables, err := absorb.AtLeastZero(t.ctx, job, layers.Options{Workers: t.workers})
		if err != nil {
			return nil, err
		}
		for i, s := range job.Sums {
			absorbed[s] = tables[i]
		}
	}
	for i, k := range batch {
		remembered(t, k.name, func() retro.Bits {
			return join(k.largest().Squares(), len(addends[i]), func(run int) retro.Bits {
				if k.absorbs {
					return absorbed[absorb.Sum{Squares: k.largest().Squares(), Plus: addends[i][run]}]
				}
				return t.compared(store, k.rules, k.largest(), addends[i][run])
			})
		})
	}
	return t.made[key.name].(retro.Bits), nil
}

// addends returns what is added to a sum's largest part, for each colouring of the others.
func (t *Tables) addends(store *cgt.Store, k sumKey) []cgt.Game {
	addends := []cgt.Game{k.plus}
	for _, s := range k.shapes[:len(k.shapes)-1] {
		values, next := t.values(store, k.rules, s), make([]cgt.Game, 0, len(addends)<<s.Squares())
		for _, g := range addends {
			for _, i := range values.of {
				next = append(next, store.Add(g, values.distinct[i]))
			}
		}
		addends = next
	}
	return addends
}

// join puts tables of some squares end to end.
func join(squares, count int, table func(i int) retro.Bits) retro.Bits {
	if count == 1 {
		return table(0)
	}
	whole := make(retro.Bits, (count<<squares+63)/64)
	for i := range count {
		if at := i << squares; squares < 6 {
			whole[at/64] |= table(i)[0] << (at % 64)
		} else {
			copy(whole[at/64:], table(i))
		}
	}
	return whole
}

// values are a shape's: those that are distinct, and which of them each colouring has.
type values struct {
	distinct []cgt.Game
	of       []uint32
}

func (t *Tables) values(store *cgt.Store, rules retro.Rules, s retro.Shape) values {
	return remembered(t, retro.Values.Key(rules, s), func() values {
		games, _ := retro.Values.Get(t.solved, rules, s) // the compiler found one of the two held
		grundy, _ := retro.Grundy.Get(t.solved, rules, s)
		v, places := values{of: make([]uint32, 1<<s.Squares())}, map[cgt.Game]uint32{}
		for colouring := range v.of {
			var g cgt.Game
			if rules.Impartial() {
				g = store.Nimber(int(grundy[colouring]))
			} else {
				g = games[colouring]
			}
			place, known := places[g]
			if !known {
				place, v.distinct = uint32(len(v.distinct)), append(v.distinct, g)
				places[g] = place
			}
			v.of[colouring] = place
		}
		return v
	})
}

// compared returns whether x + g ≥ 0 for each colouring x of a shape, with one comparison for each
// distinct value.
func (t *Tables) compared(store *cgt.Store, rules retro.Rules, s retro.Shape, g cgt.Game) retro.Bits {
	type comparison struct {
		rules retro.Rules
		shape retro.Shape
		plus  cgt.Game
	}
	return remembered(t, comparison{rules, s, g}, func() retro.Bits {
		v, negative, table := t.values(store, rules, s), store.Neg(g), retro.NewBits(s.Squares())
		atLeast := make([]uint8, len(v.distinct))
		for i, x := range v.distinct {
			if store.LessEq(negative, x) {
				atLeast[i] = 1
			}
		}
		for colouring, i := range v.of {
			table[colouring/64] |= uint64(atLeast[i]) << (colouring % 64)
		}
		return table
	})
}

// inParallel shares out the integers below a count.
func inParallel(workers, count int, do func(from, to int)) {
	var group errgroup.Group
	for i := range workers {
		group.Go(fault.Guard(func() error {
			do(i*count/workers, (i+1)*count/workers)
			return nil
		}))
	}
	if err := group.Wait(); err != nil {
		panic(err) // for the guard of the worker, as if the fault were its own
	}
}
