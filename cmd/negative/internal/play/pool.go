package play

import (
	"context"
	"errors"
	"runtime"
	"sync"

	"golang.org/x/sync/semaphore"

	"negative/internal/solver/search"
)

// poolSize is the most searches that run at once.
const poolSize = 4

// A pool gives each search a solver of its own, with an equal share of the memory.
type pool struct {
	options search.Options // of each solver
	free    *semaphore.Weighted

	mu   sync.Mutex
	idle []*search.Solver // the last to be used is lent first, as it is likeliest to know the game
}

func newPool(o search.Options) *pool {
	o.Memory /= poolSize
	o.Workers = runtime.GOMAXPROCS(0)
	return &pool{options: o, free: semaphore.NewWeighted(poolSize)}
}

// lend waits for a solver, and runs a search with it.
func (p *pool) lend(ctx context.Context, find func(*search.Solver) (any, error)) (any, error) {
	if err := p.free.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer p.free.Release(1)
	solver := p.take()
	result, err := find(solver)
	if !errors.Is(err, search.ErrTooHard) { // after which its store of values may be full
		p.mu.Lock()
		defer p.mu.Unlock()
		p.idle = append(p.idle, solver)
	}
	return result, err
}

func (p *pool) take() *search.Solver {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return search.New(p.options)
	}
	last := len(p.idle) - 1
	solver := p.idle[last]
	p.idle[last] = nil
	p.idle = p.idle[:last]
	return solver
}

// close waits for every search to end, and lets no other begin.
func (p *pool) close(ctx context.Context) error { return p.free.Acquire(ctx, poolSize) }
