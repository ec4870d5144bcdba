package ask

import (
	"context"
	"errors"
	"slices"
	"sort"

	"negative/internal/formats"
	"negative/internal/guard"
	"negative/internal/lang"
	"negative/internal/progress"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// A Runner answers questions of any kind, one after another. It serves one goroutine, and must be closed.
type Runner struct {
	work.Env
	Held layout.Wants // the tables that it can read, and need not solve

	data    *dataset.Dataset
	tables  gathered
	results Results // those that were in the dataset when they were first needed
}

// NewRunner returns a runner that reads the held tables from a dataset, which may be [dataset.Empty].
func NewRunner(env work.Env, data *dataset.Dataset, held layout.Wants) *Runner {
	return &Runner{Env: env, Held: held, data: data}
}

// Close gives up the tables that the runner has gathered. It can be used again.
func (r *Runner) Close() {
	if r.tables.reader != nil {
		_ = r.tables.reader.Close() // nothing was written
	}
	r.tables = gathered{}
}

// Quiet returns a new runner like r that logs nothing.
func (r *Runner) Quiet() *Runner {
	quiet := NewRunner(r.Env, r.data, r.Held)
	quiet.Display = progress.Quiet
	return quiet
}

// A counter goes through some cases, with tables and within a share of the memory.
type counter func(retro.Tables, lang.Options) error

// withTables gathers the tables of a question, and gives them to a counter. Every case that the program counts
// goes through here. If the error is [formats.ErrDamaged], a mapped table has changed meanwhile, and nothing
// that was counted stands.
func (r *Runner) withTables(ctx context.Context, q *lang.Question, count counter) error {
	if err := r.gather(ctx, tablesOf(q)); err != nil {
		r.Close()
		return err
	}
	options, price := r.tables.options, q.Price()
	options.Workers, options.Memory = workersFor(price, options.Budget, r.Env), int64(searchMemory(price))
	return r.overBudget(r.tables.reader.Use(func() error { return count(r.tables.MemoryTables, options) }))
}

// run is [Runner.withTables] for a counter that goes through some units, as a task on the display.
func (r *Runner) run(
	ctx context.Context, q *lang.Question, title string, units []lang.Unit, count counter,
) (task *progress.Task, err error) {
	err = r.withTables(ctx, q, func(tables retro.Tables, options lang.Options) error {
		task = r.Display.Start(title, "cases", casesIn(units))
		defer task.Hide()
		options.Progress = func(cases int64) { task.Add(float64(cases)) }
		return count(tables, options)
	})
	return task, err
}

func casesIn(units []lang.Unit) (cases float64) {
	for _, unit := range units {
		cases += float64(unit.Cases())
	}
	return cases
}

func unitsOf(q *lang.Question) ([]lang.Unit, error) {
	units, err := q.Units()
	if err != nil {
		return nil, work.Refuse("%w", err)
	}
	return units, nil
}

// answerBudget is the memory for a verdict's examples. That is nearly all of it, as no table is read.
func (r *Runner) answerBudget() int64 { return max(r.Memory-guard.Idle, leastSpare) }

func (r *Runner) conclude(ctx context.Context, q *lang.Question, tally lang.Tally) (lang.Answer, error) {
	answer, err := q.Answer(ctx, tally, r.answerBudget())
	return answer, r.overBudget(err)
}

// A Wish says what is wanted of a check, beside its answer.
type Wish struct {
	StopAtFirst    bool                        // end at the first counterexample
	Counterexample func(lang.Case) error       // if not nil, it is told of each
	Rows           func(formats.Columns) error // see [lang.Options]
}

// Answer answers a question for someone who is waiting, and keeps nothing. It logs each size as that is
// settled. With an error, a table still has the sizes that were settled, if any were.
func (r *Runner) Answer(ctx context.Context, q *lang.Question, wish Wish) (lang.Answer, error) {
	r.nameSlowParts(q)
	rounds := r.rounds(q)
	if wish.Rows != nil && q.Statement().Each {
		q = q.InFileOrder()
	}
	return r.inRounds(ctx, q, rounds, wish)
}

// List gives a function the rows of a table that has one for each case.
func (r *Runner) List(ctx context.Context, q *lang.Question, rows func(formats.Columns) error) error {
	ordered := q.InFileOrder()
	units, err := unitsOf(ordered)
	if err != nil {
		return err
	}
	_, err = r.run(ctx, q, "rows of "+Title(q), units, func(tables retro.Tables, options lang.Options) error {
		options.Rows = rows
		_, err := ordered.Count(ctx, tables, units, options)
		return err
	})
	return err
}

// rounds splits a long check, so that the small sizes are reported before the large tables are solved. It
// returns the last size of each round. The tables of a round add at most a sixteenth to the next one's time.
func (r *Runner) rounds(q *lang.Question) []int {
	const shortWait, mostAdded = 0.5, 1.0 / 16 // in seconds, and as a share
	_, last := q.Sizes()
	rounds, solving := []int{last}, gatherCost(tablesOf(q), r.Held, r.Env).Seconds
	if solving < 4*shortWait {
		return rounds // pricing and planning more rounds would be much of the wait
	}
	for size := q.Extent().X - 1; size > 0 && solving >= shortWait; size-- {
		next := solving + q.EndingAt(rounds[0]).Price().Seconds/float64(r.Workers)
		if seconds := gatherCost(tablesOf(q.EndingAt(size)), r.Held, r.Env).Seconds; seconds <= mostAdded*next {
			rounds, solving = slices.Insert(rounds, 0, size), seconds
		}
	}
	return rounds
}

func (r *Runner) inRounds(ctx context.Context, q *lang.Question, rounds []int, wish Wish) (partial lang.Answer, _ error) {
	units, err := unitsOf(q)
	if err != nil {
		return partial, err
	}
	var tally lang.Tally
	settled := r.sizeLogger(q)
	for _, last := range rounds {
		end := sort.Search(len(units), func(i int) bool { return units[i].Squares > last })
		_, err := r.run(ctx, q.EndingAt(last), "checking", units[:end], func(tables retro.Tables, options lang.Options) error {
			options.StopAtFirst, options.Counterexample, options.Settled = wish.StopAtFirst, wish.Counterexample, settled
			options.Rows = wish.Rows
			counted, err := q.Count(ctx, tables, units[:end], options)
			tally = append(tally, counted...)
			return err
		})
		r.Close()
		if err != nil {
			if q.Statement().Of != nil && !errors.Is(err, formats.ErrDamaged) {
				partial, _ = q.Answer(ctx, tally, 0) // there is none if no size was settled
			}
			return partial, err
		}
		if wish.StopAtFirst && slices.ContainsFunc(tally, func(p lang.Part) bool { return p.Counterexamples > 0 }) {
			break
		}
		units = units[end:]
	}
	return r.conclude(ctx, q, tally)
}
