package absorb

import (
	"errors"
	"maps"
	"slices"
	"sync"
	"testing"
	"time"

	"negative/internal/solver/layers"
	"negative/internal/testkit"
	"negative/retro"
)

// A memoryStore keeps pieces in a map. It can fail after some saves, as if the program were killed.
type memoryStore struct {
	sync.Mutex
	pieces           map[layers.Piece][]uint64
	saves, savedSize int
	failAt           int
}

var errKilled = errors.New("killed")

func newStore() *memoryStore { return &memoryStore{pieces: map[layers.Piece][]uint64{}} }

func (s *memoryStore) Has(piece layers.Piece) bool {
	s.Lock()
	defer s.Unlock()
	return s.pieces[piece] != nil
}

func (s *memoryStore) Save(piece layers.Piece, words []uint64) error {
	s.Lock()
	defer s.Unlock()
	if s.saves++; s.saves == s.failAt {
		return errKilled
	}
	s.pieces[piece], s.savedSize = slices.Clone(words), s.savedSize+8*len(words)
	return nil
}

func (s *memoryStore) Load(piece layers.Piece, into []uint64) error {
	s.Lock()
	defer s.Unlock()
	if copy(into, s.pieces[piece]) != len(into) {
		return errors.New("no such piece")
	}
	return nil
}

func (s *memoryStore) Drop(layer int) error {
	s.Lock()
	defer s.Unlock()
	maps.DeleteFunc(s.pieces, func(piece layers.Piece, _ []uint64) bool { return piece.Layer == layer })
	return nil
}

// eachPlan tests a job whose largest tables take several steps each.
func eachPlan(t *testing.T, test func(job Job, plan *Plan, want results)) {
	for _, rules := range bothRules {
		job := upTo(rules, 23)
		job.TakesUpTo = 19
		plan := testkit.Must(newPlan(t.Context(), job, 2, fine))
		test(job, plan, solved(t, job, testkit.Must(NewPlan(t.Context(), job, 0)), layers.Options{}))
	}
}

func TestSpilling(t *testing.T) {
	eachPlan(t, func(job Job, plan *Plan, want results) {
		cost := plan.Cost()
		most, _ := cost.Peak(0)
		for _, budget := range []int64{int64(cost.Bytes), int64(cost.Bytes+most+1) / 2} {
			store := newStore()
			solved(t, job, plan, layers.Options{Memory: budget, Store: store}).mustEqual(t, want)
			memory, disk := cost.Peak(budget)
			if memory > float64(budget) || disk == 0 && !job.Rules.Impartial() || disk != float64(store.savedSize) || len(store.pieces) > 0 {
				t.Errorf("with %d bytes: foretold %g of memory and %g of disk; saved %d and left %d pieces", budget, memory, disk, store.savedSize, len(store.pieces))
			}
			if disk > 0 && plan.Solve(t.Context(), layers.Options{Memory: budget}, nil) == nil {
				t.Error("it spilled with no store")
			}
		}
	})
}

func TestResuming(t *testing.T) {
	eachPlan(t, func(job Job, plan *Plan, want results) {
		store, got, kills := newStore(), results{}, 0
		opts := layers.Options{Memory: int64(plan.Cost().Bytes), Store: store, SaveEvery: time.Nanosecond}
		var work []float64
		opts.Progress = func(p layers.Progress) {
			if p.Done == p.Total || len(work) == kills {
				work = append(work[:kills], p.Total)
			}
		}
		for ; ; kills++ {
			store.failAt = store.saves + 9 + plan.allPieces()/12
			work = append(work, 0)[:kills]
			err := plan.Solve(t.Context(), opts, func(l *Layer) error {
				opts.From = l.Squares() + 1
				return got.add(job, l)
			})
			if err == nil {
				break
			} else if !errors.Is(err, errKilled) || kills > 100 {
				t.Fatal(kills, err)
			}
		}
		if got.mustEqual(t, want); kills < 3 || work[len(work)-1] > 0.8*work[0] {
			t.Errorf("the runs had this much to do: %v", work)
		}
	})
}

func TestShares(t *testing.T) {
	eachPlan(t, func(job Job, plan *Plan, want results) {
		const tasks = 3
		store, got := newStore(), results{}
		opts := layers.Options{Store: store, Memory: int64(plan.Cost().Bytes)}
		for n := 1; n <= plan.Squares(); n++ {
			opts.Progress = func(p layers.Progress) {
				if p.Layer != n {
					t.Errorf("a share of layer %d solved layer %d again", n, p.Layer)
				}
			}
			for task := range 2 * tasks { // a task may run twice
				if err := plan.SolveShare(t.Context(), opts, n, task%tasks, tasks); err != nil {
					t.Fatal(err)
				}
			}
			opts.Progress = func(layers.Progress) { t.Errorf("the shares of layer %d left work to do", n) }
			if err := errors.Join(plan.Stored(t.Context(), opts, n, func(l *Layer) error { return got.add(job, l) }), dropLayers(store, plan.Spent(n))); err != nil {
				t.Fatal(err)
			}
		}
		if got.mustEqual(t, want); store.saves != plan.allPieces() {
			t.Errorf("%d saves of %d pieces", store.saves, plan.allPieces())
		}
	})
}

func TestID(t *testing.T) {
	id := func(rules retro.Rules, squares, workers int) string {
		return testkit.Must(NewPlan(t.Context(), upTo(rules, squares), workers)).ID()
	}
	if one := id(retro.Partisan, 22, 1); one != id(retro.Partisan, 22, 4) || one == id(retro.Partisan, 21, 1) || one == id(retro.Impartial, 22, 1) {
		t.Error("the ID must follow the job, and nothing else")
	}
}
