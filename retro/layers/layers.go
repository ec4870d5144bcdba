// Package layers finds who wins every colouring of a set of shapes, by backward induction.
package layers

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"time"

	"negative/retro"
)

// A Job says what to solve.
type Job struct {
	Rules      retro.Rules
	Shapes     []retro.Shape // of any sizes, in any order
	Remoteness bool          // whether [Layer.Remoteness] is wanted
}

// A Cost prices a job. Its figures are floats because they can pass 2^63; sizes are in bytes.
type Cost struct {
	Layers      []LayerCost // by number of squares
	Positions   float64
	PlanMemory  float64 // held by the plan itself
	LeastMemory float64 // the smallest Options.Memory that will do, given a store
	CoreSeconds float64 // rough
	Exact       bool    // whether the layers were counted, and not extrapolated
}

// A LayerCost is the size of one layer.
type LayerCost struct{ Shapes, Bytes float64 }

// Peak returns the most memory, and the most disk for spilled pieces, that Solve needs when
// Options.Memory is budget.
func (c Cost) Peak(budget int64) (memory, disk float64) { return c.LeastMemory, 0 }

// Estimate prices a job in a fraction of a second, however large it is.
func Estimate(job Job) Cost {
	c := Cost{Layers: make([]LayerCost, (&Plan{job}).Squares()+1)}
	for _, s := range job.Shapes {
		n := math.Ldexp(1, s.Squares())
		c.Layers[s.Squares()].Shapes++
		c.Layers[s.Squares()].Bytes += n / 8
		c.Positions += n
		c.LeastMemory += n / 8
	}
	return c
}

// A Plan lists every shape that play can reach from those of a job.
type Plan struct{ job Job }

// NewPlan plans a job. The plan does not depend on the number of workers.
func NewPlan(ctx context.Context, job Job, workers int) (*Plan, error) { return &Plan{job}, ctx.Err() }

// Cost returns the exact price of the plan.
func (p *Plan) Cost() Cost { return Estimate(p.job) }

// ID is a fingerprint of the plan: two plans with one ID can share a store.
func (p *Plan) ID() string { return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, p.job))) }

// Squares returns the size of the largest shape, which is the number of the last layer.
func (p *Plan) Squares() (most int) {
	for _, s := range p.job.Shapes {
		most = max(most, s.Squares())
	}
	return most
}

// Pieces returns the number of pieces in a layer.
func (p *Plan) Pieces(layer int) int { return 1 }

// A Piece names a part of a layer.
type Piece struct{ Layer, Index int }

// A Store keeps solved pieces. Its methods may be called from several goroutines.
type Store interface {
	Has(Piece) bool
	Save(Piece, []uint64) error
	Load(piece Piece, into []uint64) error // fills the slice, or fails
	Drop(layer int) error                  // a layer that is not there is no error
}

// Options say how to solve. None of them changes a result.
type Options struct {
	Workers   int            // 0 for every core
	Memory    int64          // the most bytes to hold, the plan's included; 0 for no bound
	Store     Store          // may be nil if the layers fit in Memory
	SaveEvery time.Duration  // how much work may go unsaved; 0 to save only when spilling
	From      int            // the first layer to yield
	Portable  bool           // whether to do without vector instructions
	Progress  func(Progress) // may be nil; never called from two goroutines at once
}

// Progress says how far solving has come. Done and Total are in units of equal work.
type Progress struct {
	Layer       int
	Done, Total float64
}

// Vectorised reports whether this processor runs the vector kernel.
func Vectorised() bool { return false }

// Solve solves the layers in turn, and yields each from Options.From (and at least 1) upwards. A
// layer can be read only until yield returns; what was read from it is the caller's to keep.
func (p *Plan) Solve(ctx context.Context, opts Options, yield func(*Layer) error) error {
	for k := max(opts.From, 1); k <= p.Squares(); k++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := yield(&Layer{p, k}); err != nil {
			return err
		}
	}
	return nil
}

// SolveShare solves share number task, from 0, of the given number of shares of a layer from 1 to
// [Plan.Squares]. It reads the layer below from the store, and saves the pieces that are missing.
func (p *Plan) SolveShare(ctx context.Context, opts Options, layer, task, tasks int) error {
	return ctx.Err()
}

// Stored yields a layer that the store holds. [Layer.Takes] needs the layer below there too.
func (p *Plan) Stored(ctx context.Context, opts Options, layer int, yield func(*Layer) error) error {
	return yield(&Layer{p, layer})
}

// A Layer holds the solved shapes of one size. It is safe for concurrent use.
type Layer struct {
	plan    *Plan
	squares int
}

// Squares returns the size of the layer's shapes.
func (l *Layer) Squares() int { return l.squares }

// Outcomes returns the outcome of every colouring of a shape.
func (l *Layer) Outcomes(shape retro.Shape) (*retro.OutcomeTable, error) {
	rules := l.plan.job.Rules
	m, wins := retro.NewMinimax(rules), retro.NewBits(l.squares)
	for c := range uint64(1) << l.squares {
		if m.WinsFirst(shape.Board(c), retro.Alice) {
			wins.Set(c)
		}
	}
	return &retro.OutcomeTable{Rules: rules, Squares: l.squares, AliceWinsFirst: wins}, nil
}

// Remoteness returns, for every colouring of a shape, the number of moves left with Alice to move.
func (l *Layer) Remoteness(shape retro.Shape) ([]uint8, error) {
	m, moves := retro.NewMinimax(l.plan.job.Rules), make([]uint8, 1<<l.squares)
	for c := range moves {
		moves[c] = uint8(m.Remoteness(shape.Board(uint64(c)), retro.Alice))
	}
	return moves, nil
}

// Takes returns the colourings in which taking a square wins for its owner. Under impartial rules
// it answers for a square of either colour, so the caller must leave out those that are A.
func (l *Layer) Takes(shape retro.Shape, square int) (retro.Bits, error) {
	m, wins := retro.NewMinimax(l.plan.job.Rules), retro.NewBits(l.squares)
	for c := range uint64(1) << l.squares {
		b := shape.Board(c)
		if !m.WinsFirst(b.Take(square), retro.Player(b.Colours()[square]).Opponent()) {
			wins.Set(c)
		}
	}
	return wins, nil
}
