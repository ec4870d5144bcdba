package layers

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"negative/internal/testkit"
	"negative/retro"
)

// A mapStore is a Store in memory that counts what it is asked, and can be made to fail.
type mapStore struct {
	sync.Mutex
	pieces       map[Piece][]uint64
	saves, drops int
	savedTwice   bool
	bytes, peak  int
	failAt       int // the number of the first save to fail, or 0
}

func newMapStore() *mapStore { return &mapStore{pieces: map[Piece][]uint64{}} }

var errStore = errors.New("the store failed")

func (s *mapStore) Has(p Piece) bool {
	s.Lock()
	defer s.Unlock()
	return s.pieces[p] != nil
}

func (s *mapStore) Save(p Piece, words []uint64) error {
	s.Lock()
	defer s.Unlock()
	if s.saves++; s.failAt > 0 && s.saves >= s.failAt {
		return errStore
	}
	s.savedTwice = s.savedTwice || s.pieces[p] != nil
	s.pieces[p] = slices.Clone(words)
	s.bytes += 8 * len(words)
	s.peak = max(s.peak, s.bytes)
	return nil
}

func (s *mapStore) Load(p Piece, into []uint64) error {
	s.Lock()
	defer s.Unlock()
	if len(s.pieces[p]) != len(into) {
		return errStore
	}
	copy(into, s.pieces[p])
	return nil
}

func (s *mapStore) Drop(layer int) error {
	s.Lock()
	defer s.Unlock()
	s.drops++
	maps.DeleteFunc(s.pieces, func(p Piece, words []uint64) bool {
		if p.Layer == layer {
			s.bytes -= 8 * len(words)
		}
		return p.Layer == layer
	})
	return nil
}

// smallPieces plans a job with pieces so small that a quick job has many.
func smallPieces(t *testing.T, job Job) *Plan {
	p := testkit.Must(NewPlan(t.Context(), job, 0))
	p.pieceWords = 200
	return p
}

// results holds all that can be read of a job's shapes.
type results map[retro.Shape][]any

// read returns a yield function that reads a layer's shapes, all at once.
func (r results) read(job Job) func(*Layer) error {
	sizes := job.bySize()
	return func(l *Layer) error {
		shapes := sizes[l.Squares()]
		tables := make([][]any, len(shapes))
		var group errgroup.Group
		for i, shape := range shapes {
			group.Go(func() error {
				switch job.Kind {
				case "places":
					places, err := l.Places(shape)
					tables[i] = []any{places}
					return err
				case "bidding":
					values, err := l.Bidding(shape)
					tables[i] = []any{values}
					return err
				}
				outcomes, err1 := l.Outcomes(shape)
				takes, err2 := l.Takes(shape, l.Squares()/2)
				tables[i] = []any{outcomes, takes}
				if job.Kind == "remoteness" {
					tables[i] = append(tables[i], testkit.Must(l.Remoteness(shape)))
				}
				return errors.Join(err1, err2)
			})
		}
		err := group.Wait()
		for i, shape := range shapes {
			r[shape] = tables[i]
		}
		return err
	}
}

// eachStoreJob runs a test on plans with many pieces, with the results of solving them in memory.
func eachStoreJob(t *testing.T, test func(t *testing.T, job Job, p *Plan, want results)) {
	for _, job := range []Job{
		{retro.Partisan, upTo(testkit.Sized(13, 15, 16), retro.Strip, retro.Ring, retro.Rectangle), "outcomes"},
		{retro.ImpartialMisere, upTo(testkit.Sized(11, 12, 13), retro.Strip, retro.Rectangle), "remoteness"},
		{retro.Button, upTo(11, retro.Strip, retro.Rectangle), "remoteness"},
		{retro.PartisanPass, upTo(13, retro.Strip), "outcomes"},
		{Shapes: upTo(13, retro.Strip), Kind: "places"},
		{Shapes: upTo(10, retro.Strip, retro.Rectangle), Kind: "bidding"},
	} {
		t.Run(fmt.Sprint(job.Rules, "/", job.Kind), func(t *testing.T) {
			want := results{}
			if err := testkit.Must(NewPlan(t.Context(), job, 0)).Solve(t.Context(), Options{}, want.read(job)); err != nil {
				t.Fatal(err)
			}
			test(t, job, smallPieces(t, job), want)
		})
	}
}

// budgets returns sizes of memory from the least that will do to enough for everything.
func budgets(p *Plan) (sizes []int64) {
	cost := p.Cost()
	most, _ := cost.Peak(0)
	for _, share := range []float64{0, 0.1, 0.3, 0.6, 0.9, 1} {
		sizes = append(sizes, int64(cost.Bytes+share*(most-cost.Bytes)))
	}
	return sizes
}

func TestSpillingChangesNothing(t *testing.T) {
	eachStoreJob(t, func(t *testing.T, job Job, p *Plan, want results) {
		for i, budget := range budgets(p) {
			store, got := newMapStore(), results{}
			var last Progress
			err := p.Solve(t.Context(), Options{Workers: 1 + i%3, Memory: budget, Store: store, SaveEvery: time.Hour, Progress: func(now Progress) {
				if now.Done < last.Done || now.Layer < last.Layer {
					t.Errorf("progress went from %v to %v", last, now)
				}
				last = now
			}}, got.read(job))
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("%d bytes give other results: %v", budget, err)
			}
			memory, disk := p.Cost().Peak(budget)
			if memory > float64(budget) || disk != float64(store.peak) {
				t.Errorf("%d bytes: priced at %v of memory and %v of disk, and used %d of disk", budget, memory, disk, store.peak)
			}
			if fits := i == len(budgets(p))-1; fits != (store.saves+store.drops == 0) || len(store.pieces) > 0 || store.savedTwice {
				t.Errorf("%d bytes: %d saves, %d drops, %d pieces left", budget, store.saves, store.drops, len(store.pieces))
			}
			if last.Done < 0.999*last.Total {
				t.Errorf("progress ended at %v", last)
			}
		}
	})
}

func TestResumingLosesNothing(t *testing.T) {
	eachStoreJob(t, func(t *testing.T, job Job, p *Plan, want results) {
		rng := rand.New(rand.NewPCG(1, 2))
		store, got, from, stops := newMapStore(), results{}, 0, 0
		for ; ; stops++ {
			store.failAt = store.saves + 2 + rng.IntN(12)
			opts := Options{Memory: budgets(p)[rng.IntN(6)], Store: store, SaveEvery: time.Nanosecond, From: from}
			err := p.Solve(t.Context(), opts, func(l *Layer) error {
				if l.Squares() != max(from, 1) {
					t.Fatalf("yielded layer %d, want %d", l.Squares(), from)
				}
				from = l.Squares() + 1
				return got.read(job)(l)
			})
			if err == nil {
				break
			}
			if !errors.Is(err, errStore) || stops > 1000 {
				t.Fatalf("after %d stops: %v", stops, err)
			}
		}
		if !reflect.DeepEqual(got, want) || stops < 3 || store.savedTwice || len(store.pieces) > 0 {
			t.Errorf("after %d stops the results differ, or %d pieces are left", stops, len(store.pieces))
		}
	})
}

// Before the first layer that it yields, a run overwrites children once their parents are solved.
func TestOverwritingChildrenLosesNothing(t *testing.T) {
	wrapped := false
	eachStoreJob(t, func(t *testing.T, job Job, p *Plan, want results) {
		for i, pieceWords := range []int{1, 16, 50, 200} {
			p.pieceWords = pieceWords
			got := results{}
			err := p.Solve(t.Context(), Options{Workers: 1 + i%3, From: p.Squares() - i/2}, func(l *Layer) error {
				g := l.run.ring
				wrapped = wrapped || g != nil && g.starts[l.Squares()] > g.words
				return got.read(job)(l)
			})
			if err != nil || len(got) == 0 {
				t.Fatalf("read %d shapes: %v", len(got), err)
			}
			for shape := range got {
				if !reflect.DeepEqual(got[shape], want[shape]) {
					t.Errorf("with pieces of %d words, %v has other results", pieceWords, shape)
				}
			}
		}
	})
	if !wrapped {
		t.Error("no run went round a ring")
	}
}

// A save that falls due while children are overwritten must leave a whole layer to resume from.
func TestASaveWaitsForALayerThatOverwrites(t *testing.T) {
	const layer = 12
	p, store := smallPieces(t, Job{Shapes: parseShapes("3x5")}), newMapStore()
	r := testkit.Must(p.newRun(t.Context(), Options{Workers: 1, From: 15, Store: store, SaveEvery: time.Hour}, p.sizing().mostHeld()))
	defer r.free()
	r.dropsLayers, r.ring = true, r.newRing(0)
	for k := 1; k <= layer; k++ {
		if k == layer {
			r.savedAt = time.Time{}
		}
		if err := r.solvePieces(t.Context(), k, 0, p.Pieces(k)); err != nil {
			t.Fatal(err)
		}
	}
	if !r.ring.overwrites[layer] || p.Pieces(layer) <= r.batchSize() || len(store.pieces) != p.Pieces(layer) || !r.allStored(layer) {
		t.Errorf("the store has %d pieces, and the layer %d", len(store.pieces), p.Pieces(layer))
	}
}

// A run in a ring can start from any stored layer, and from a part of the next.
func TestARingResumesFromAnyLayer(t *testing.T) {
	job := Job{Shapes: parseShapes("3x5")}
	p, want := smallPieces(t, job), results{}
	if err := p.Solve(t.Context(), Options{}, want.read(job)); err != nil {
		t.Fatal(err)
	}
	for layer := 1; layer < p.Squares(); layer++ {
		store, got := newMapStore(), results{}
		opts := Options{Workers: 1, From: p.Squares(), Store: store}
		var err error
		for k := 1; k <= layer; k++ {
			err = errors.Join(err, p.SolveShare(t.Context(), opts, k, 0, 1))
		}
		err = errors.Join(err, p.SolveShare(t.Context(), opts, layer+1, 1, 3), p.Solve(t.Context(), opts, got.read(job)))
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("resuming from layer %d gives other results: %v", layer, err)
		}
	}
}

func TestSharesMakeTheSameLayers(t *testing.T) {
	eachStoreJob(t, func(t *testing.T, job Job, p *Plan, want results) {
		const tasks = 3
		store, got := newMapStore(), results{}
		for k := 1; k <= p.Squares(); k++ {
			for i, task := range []int{2, 0, 1, 0} {
				if err := p.SolveShare(t.Context(), Options{Store: store, Memory: budgets(p)[(k+i)%6]}, k, task, tasks); err != nil {
					t.Fatal(err)
				}
			}
			if err := p.Stored(t.Context(), Options{Store: store, Memory: budgets(p)[k%6]}, k, got.read(job)); err != nil {
				t.Fatal(err)
			}
		}
		if !reflect.DeepEqual(got, want) || store.savedTwice || store.drops > 0 {
			t.Error("shares give other results, or repeat or drop work")
		}
	})
}

func TestADamagedPieceStopsTheRun(t *testing.T) {
	p, store := smallPieces(t, Job{Shapes: parseShapes("1x14")}), newMapStore()
	for k := 1; k <= 12; k++ {
		if err := p.SolveShare(t.Context(), Options{Store: store}, k, 0, 1); err != nil {
			t.Fatal(err)
		}
	}
	store.pieces[Piece{12, 1}] = []uint64{0}
	if err := p.Solve(t.Context(), Options{Store: store, From: 14}, nil); !errors.Is(err, errStore) {
		t.Errorf("got %v, want the store's error", err)
	}
}

func TestCancellingStopsWithinALayer(t *testing.T) {
	job := Job{Shapes: parseShapes("1x18")}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := smallPieces(t, job).Solve(ctx, Options{Workers: 1, Progress: func(now Progress) {
		if now.Layer == 14 {
			cancel()
		}
	}}, func(l *Layer) error {
		if l.Squares() >= 14 {
			t.Errorf("layer %d was finished", l.Squares())
		}
		return nil
	})
	if _, planErr := NewPlan(ctx, job, 0); !errors.Is(err, context.Canceled) || !errors.Is(planErr, context.Canceled) {
		t.Errorf("got %v and %v", err, planErr)
	}
}
