package kinds

import (
	"context"
	"slices"
	"sync"

	"negative/internal/graph"
	"negative/internal/listing"
	"negative/internal/pack"
	"negative/internal/packed"
	"negative/internal/solver"
	"negative/internal/solver/absorb"
	"negative/internal/solver/layers"
	"negative/internal/solver/small"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// This file chooses among the solvers of outcomes, and runs the one of internal/solver/small.

// A Solver is one of those that find outcomes. All give the same bytes.
type Solver int

// The solvers, which are the packages layers, absorb and small of internal/solver.
const (
	Cheapest Solver = iota
	ByLayers
	ByAbsorption
	OneByOne
)

// Parts divides a job of outcomes among the solvers, unless it names one. Only the first part can be [OneByOne].
// The choice depends on the job alone, so that a resumed run and every task of a cluster make the same one.
func (j Job) Parts() (parts []Job) {
	if j.Solver == Cheapest && absorb.Solves(j.Rules, j.Family) {
		j.Solver = ByAbsorption
	}
	if j.Solver != Cheapest {
		return []Job{j}
	}
	last := 0
	for last < j.Squares() && j.isCheaperOneByOne(last+1) {
		last++
	}
	first, rest := j, j
	first.Solver, first.Shapes = OneByOne, j.Between(1, last)
	rest.Solver, rest.Shapes = ByLayers, j.Shapes[len(first.Shapes):]
	return work.Where([]Job{first, rest}, func(part Job) bool { return len(part.Shapes) > 0 })
}

func (j Job) isCheaperOneByOne(squares int) bool {
	shapes := j.Between(squares, squares)
	if len(shapes) == 0 {
		return true
	}
	list := func() []retro.Shape { return shapes }
	isListed := j.Family == retro.Polyomino || j.Family == retro.Tree
	if isListed && squares <= small.MaxSquares && float64(len(shapes)) > listing.Count(j.Family, squares)/2 {
		list = nil // they are most of their family
	}
	return small.BeatsLayers(j.Rules, squares, list)
}

// priceOutcomes adds up the parts of a job. They run one after another.
func priceOutcomes(j Job) (cost solver.Cost) {
	parts := j.Parts()
	switch last := parts[len(parts)-1]; last.Solver {
	case ByAbsorption:
		cost = absorb.Estimate(last.absorption())
	case ByLayers:
		cost = layers.Estimate(last.layers())
	default: // nothing is saved, and a cluster gives it all to one task
		cost.Layers = slices.Repeat([]solver.LayerCost{{Shapes: 1, Bytes: 1}}, j.Squares()+1)
		cost.Peak = func(int64) (memory, disk float64) { return 0, 0 }
	}
	if first := parts[0]; first.Solver == OneByOne {
		cost.Positions += first.Boards()
		cost.Bytes = max(cost.Bytes, first.workerBytes())
		for squares := range first.Squares() + 1 {
			each := small.Game{Rules: j.Rules}.Seconds(squares) * first.solutions(squares)
			cost.Seconds += each * float64(len(first.Between(squares, squares)))
		}
	}
	return cost
}

// solutions returns about how many tables of package small a shape of some size needs.
func (j Job) solutions(squares int) float64 {
	tables := 1.0
	if !j.Rules.Symmetric() {
		tables++
	}
	if squares <= j.HostsUpTo {
		tables += 2
	}
	return tables
}

// workerBytes returns the memory of a worker that solves the job's shapes one by one.
func (j Job) workerBytes() float64 {
	return small.Game{Rules: j.Rules}.Bytes(j.Squares()) * j.solutions(j.Squares())
}

// solveOneByOne does a run, or a cluster task's share of it. A shape is solved only when its table is asked for.
func solveOneByOne(ctx context.Context, run *SolverRun, isLast bool) (err error) {
	task := run.start(run.Boards())
	if isLast && run.Share == nil {
		defer task.End(&err)
	} else {
		defer task.Hide()
	}
	fit := int(float64(run.Memory) / 2 / run.workerBytes())
	solvers := make([]*small.Solver, max(min(run.Workers, fit), 1))
	for i := range solvers {
		solvers[i] = small.NewSolver(run.Rules, run.Portable)
	}
	for _, squares := range run.Sizes {
		if share := run.Share; share != nil && (squares+1 < share.First || squares+1 > share.Last) {
			continue // as with layers, the step above a size writes its tables
		}
		outcomes := oneByOne{solvers: solvers, squares: squares, find: (*small.Solver).AppendOutcomes, progress: task.Add}
		takes := oneByOne{solvers: solvers, squares: squares, find: (*small.Solver).AppendTakes, progress: func(float64) {}}
		all := sync.OnceValues(func() (map[retro.Shape]any, error) {
			shapes := run.Between(squares, squares)
			tables := make(map[retro.Shape]any, len(shapes))
			return tables, outcomes.each(ctx, shapes, func(s retro.Shape, words []uint64) error {
				tables[s] = outcomeTable(run.Rules, squares, slices.Clone(words))
				return nil
			})
		})
		table := func(s retro.Shape) (any, error) {
			tables, err := all()
			return tables[s], err
		}
		if err := run.Yield(Solved{Kind: run.Kind, Squares: squares, Table: table, Write: outcomes.writer(ctx)}); err != nil {
			return err
		}
		if err := run.Yield(Solved{Kind: Takes, Squares: squares, Write: takes.writer(ctx)}); err != nil {
			return err
		}
	}
	return nil
}

// oneByOne finds one kind of table for shapes of one size.
type oneByOne struct {
	solvers  []*small.Solver // one for each worker
	squares  int
	find     func(*small.Solver, []uint64, graph.Graph) []uint64
	progress func(boards float64)
}

// each solves shapes a batch at a time, and passes on their tables in order. It reuses the words.
func (o oneByOne) each(ctx context.Context, shapes []retro.Shape, use func(retro.Shape, []uint64) error) error {
	const runBoards, runsEach = 1 << 14, 64 // what a worker takes at once, and how often in a batch
	length := max(runBoards>>max(o.squares, 8), 1)
	tables := make([][]uint64, min(len(shapes), length*runsEach*len(o.solvers)))
	for batch := range slices.Chunk(shapes, len(tables)) {
		err := graph.Parallel(ctx, len(o.solvers), (len(batch)+length-1)/length, func(worker, run int) error {
			g := make(graph.Graph, o.squares)
			for i := run * length; i < min((run+1)*length, len(batch)); i++ {
				packed.Edges(batch[i], g)
				tables[i] = o.find(o.solvers[worker], tables[i][:0], g)
			}
			return nil
		})
		for i := 0; i < len(batch) && err == nil; i++ {
			err = use(batch[i], tables[i])
		}
		if err != nil {
			return err
		}
		o.progress(float64(len(batch)) * colourings(o.squares))
	}
	return nil
}

func (o oneByOne) writer(ctx context.Context) func(*pack.Writer, []retro.Shape) error {
	return func(w *pack.Writer, shapes []retro.Shape) error {
		return o.each(ctx, shapes, func(s retro.Shape, words []uint64) error { return pack.WriteSection(w, s.Name(), words) })
	}
}
