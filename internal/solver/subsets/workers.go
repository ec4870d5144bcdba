package subsets

import (
	"errors"
	"math"
	"sync"
	"sync/atomic"

	"negative/retro"
)

// A search goes in rounds. A round ends when the table is full, and the next starts from the top with a larger
// one, so an easy board takes little memory. All workers start from the top and share the table. Past the first
// move of a position, each leaves until last the moves that another has begun.

// ErrFull is the error of a search that has outgrown its table many times over.
var ErrFull = errors.New("the table is too small for the search")

// A Budget bounds one call.
type Budget struct {
	Memory  int64 // the most bytes for the tables, or 0
	Workers int
	// Strict ends a call when its table cannot grow, so that a call which succeeds takes the steps that it would with more memory.
	Strict bool
	// Spend is told of positions as they are searched, by one goroutine at a time. Its error ends the call.
	Spend func(positions int64) error
}

const (
	firstBuckets = 1 << 8
	growth       = 4  // of the table, from one round to the next
	partsShare   = 4  // the table of positions is this many times that of parts
	mostOverflow = 32 // how many times a call may fill the largest table that it is allowed
	// A table of slowBuckets is past the processor's caches, and a larger one is slower still. So from there on it grows only
	// when it has been filled several times, which loses little but results that are quickly found again.
	slowBuckets, crowding = 1 << 18, 3
	// longSearch is the number of positions after which symmetries and further workers repay their cost.
	longSearch = 1 << 12
	// Each worker counts its positions, and looks at what the others have found, this often.
	pollPositions = 1 << 10
	// sharedSquares is the size of the smallest core that workers keep out of each other's way for.
	sharedSquares = 16
)

// A round is what its workers share.
type round struct {
	spend  func(positions int64) error
	shared bool                   // whether there are several workers
	begun  [1 << 10]atomic.Uint64 // hashes of large positions that they have entered

	sync.Mutex
	left int64 // positions
	over bool
	err  error
}

// A worker searches from the top. It unwinds by a panic, and stores only finished results.
type worker struct {
	*Search
	round           *round
	frames          []*frame // of the positions on its path, and some spare
	depth           int
	history         history
	recent          [1 << recentBits]valuedPart
	searched, spent int64
	watch           func(p position) // if not nil, is shown each position that is searched
}

type frame struct {
	position position
	moves    []position
}

type unwinding struct{}

// Wins reports whether a player wins a position, moving first.
func (s *Search) Wins(budget Budget, asked Position, mover retro.Player) (won bool, err error) {
	var result atomic.Bool
	err = s.run(budget, func(w *worker) {
		root := w.root(asked, mover)
		result.Store(w.wins(&root))
	})
	return result.Load(), err
}

// Bytes returns the memory that the search holds.
func (s *Search) Bytes() int64 {
	const fixed, perWorker = 20 << 10, 110 << 10
	return int64(len(s.positions)+len(s.parts))*bucketBytes + fixed*int64(1+len(s.symmetries)) + perWorker*int64(len(s.workers))
}

// run gives a job to each worker, round after round, until one of them finishes it.
func (s *Search) run(budget Budget, job func(*worker)) error {
	for {
		positions, isLast := s.makeRoom(budget)
		if positions == 0 {
			return ErrFull
		}
		r := &round{spend: budget.Spend, left: positions}
		workers := 1
		if s.stored >= longSearch {
			workers = max(budget.Workers, 1)
			if s.symmetries == nil {
				s.symmetries = s.findSymmetries()
			}
		}
		if s.play(r, workers, job) {
			return nil
		}
		if r.err != nil {
			return r.err
		}
		if isLast {
			return ErrFull
		}
	}
}

// makeRoom grows the tables if they are full and the budget allows. It returns how many positions the next round
// may search, and whether there can be none after it.
func (s *Search) makeRoom(budget Budget) (positions int64, isLast bool) {
	mostBuckets := int64(math.MaxInt64)
	if budget.Memory > 0 {
		// The rest is for the parts, and for the tables from which these grow.
		mostBuckets = budget.Memory / bucketBytes * 5 / 8
	}
	for {
		buckets := int64(len(s.positions))
		capacity := buckets * slots
		if buckets >= slowBuckets {
			capacity *= crowding
		}
		switch {
		case !budget.Strict && 2*buckets > mostBuckets:
			return buckets * slots * mostOverflow, true
		case s.stored < capacity:
			return capacity - s.stored, false
		case budget.Strict && buckets*growth > mostBuckets:
			return 0, true
		}
		buckets = min(buckets*growth, mostBuckets)
		s.positions, s.parts = s.positions.grown(buckets), s.parts.grown(buckets/partsShare)
	}
}

// play plays a round, and reports whether the job was finished.
func (s *Search) play(r *round, workers int, job func(*worker)) bool {
	for len(s.workers) < workers {
		s.workers = append(s.workers, &worker{Search: s})
	}
	r.shared = workers > 1
	var finished atomic.Bool
	work := func(w *worker) {
		w.round = r
		for !w.attempt(job) {
			if w.report(false) {
				return
			}
		}
		finished.Store(true)
		w.report(true)
	}
	var others sync.WaitGroup
	for _, w := range s.workers[1:workers] {
		others.Go(func() { work(w) })
	}
	work(s.workers[0])
	others.Wait()
	return finished.Load()
}

// attempt reports whether a job ran to its end.
func (w *worker) attempt(job func(*worker)) (finished bool) {
	defer func() {
		if cause := recover(); cause != nil && cause != (unwinding{}) {
			panic(cause)
		}
	}()
	w.depth = 0
	job(w)
	return true
}

// report counts the worker's positions, and returns whether the round is over.
func (w *worker) report(finished bool) (over bool) {
	r, positions := w.round, w.searched-w.spent
	w.spent = w.searched
	r.Lock()
	defer r.Unlock()
	w.stored += positions
	r.left -= positions
	if r.err == nil {
		r.err = r.spend(positions)
	}
	r.over = r.over || finished || r.err != nil || r.left <= 0
	return r.over
}

// enter notes that the worker begins to search a position.
func (w *worker) enter(p *position) {
	w.searched++
	if w.searched%pollPositions == 0 && (w.report(false) || w.overtaken()) {
		panic(unwinding{})
	}
	if w.depth == len(w.frames) {
		w.frames = append(w.frames, new(frame))
	}
	w.depth++
	w.frame().position = *p
	if w.isShared(p) {
		mark, hash := w.mark(p)
		mark.Store(hash)
	}
	if w.watch != nil {
		w.watch(*p)
	}
}

func (w *worker) leave() { w.depth-- }

// frame returns that of the position which the worker entered last.
func (w *worker) frame() *frame { return w.frames[w.depth-1] }

func (w *worker) isShared(p *position) bool { return w.round.shared && size(p.core) >= sharedSquares }

// mark returns where it is noted that a position has been begun, and how. A mistake only changes the order of moves.
func (w *worker) mark(p *position) (*atomic.Uint64, uint64) {
	k := w.key(p, p.all, p.beside)
	hash := k.hash() + uint64(p.spare)<<1 + uint64(k.tag)
	return &w.round.begun[hash>>32%uint64(len(w.round.begun))], hash
}

// leavesToOthers ranks a move last if another worker has begun it, unless it has been put off already.
func (w *worker) leavesToOthers(move *position) bool {
	const delay = 1 << 28
	if !w.isShared(move) || move.rank < -delay/2 {
		return false
	}
	if mark, hash := w.mark(move); mark.Load() != hash {
		return false
	}
	move.rank -= delay
	return true
}

// overtaken reports whether another worker has solved a large position on this one's path.
func (w *worker) overtaken() bool {
	for _, f := range w.frames[:w.depth] {
		if w.isShared(&f.position) {
			if _, known := w.recall(&f.position); known {
				return true
			}
		}
	}
	return false
}
