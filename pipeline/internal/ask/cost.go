package ask

import (
	"errors"
	"slices"

	"negative/internal/formats"
	"negative/internal/guard"
	"negative/internal/lang"
	"negative/internal/usertext"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/retro/cgt"
)

// searchMemory is the budget of each worker's top-down solver in a check, apart from the tables. It
// does not follow the machine, so that every machine leaves the same boards undecided: a check that
// has less is refused if it meets a board that is too hard.
// It follows the effort, within bounds.
func searchMemory(price lang.Price) float64 {
	const usual, mostTimes = 256 << 20, 8
	return usual * min(max(price.Effort, 1), mostTimes)
}

// leastSpare lets a check that hardly needs memory run in a budget that is all taken.
const leastSpare = 4 << 20

// leastWorker is the memory of a worker that has no need of the top-down solver.
const leastWorker = 32 << 20

// ListedMemory is what a shape takes in the lists of a sweep or a question that is only being priced.
const ListedMemory = 500

// share divides the memory that some tables leave: it returns the environment to gather them in,
// whose memory bounds the store of values, and the options for the workers.
func share(env work.Env, tables layout.Wants) (work.Env, lang.Options) {
	jobs, spare := tables.Groups().Jobs(), float64(env.Memory-guard.Idle)
	for _, job := range jobs {
		spare -= job.Bytes()
	}
	quarter := int64(max(spare, leastSpare) / 4)
	if !slices.ContainsFunc(jobs, func(job kinds.Job) bool { return job.Kind == kinds.Values }) {
		env.Store = quarter
	}
	return env, lang.Options{Budget: 3 * quarter, Portable: env.Portable}
}

// workersFor returns as many workers as a question has room for in a budget, or else one.
func workersFor(price lang.Price, budget int64, env work.Env) int {
	each := price.Scratch + leastWorker
	if price.Searches {
		each = price.Scratch + 2*searchMemory(price)
	}
	return max(min(env.Workers, int(float64(budget)/each)), 1)
}

// Cost prices a question, with the tables that it reads from those held or solves for itself.
func Cost(q *lang.Question, held layout.Wants, env work.Env) kinds.Cost {
	const (
		mostResident = 64 << 20 // of the mapped tables, for each worker
		fillSeconds  = 10       // about how long a top-down solver takes to fill its budget
	)
	price, tables := q.Price(), tablesOf(q)
	mapped := toMap(tables, env).Where(held.Has)

	cost := gatherCost(tables.Without(mapped), held, env)
	cost.What, cost.Count, cost.Unit = Title(q), price.Cases, "cases"
	cost.Seconds += price.Seconds / float64(env.Workers)
	cost.Memory += min(mapped.Bytes(), mostResident*float64(env.Workers))
	cost.Memory += q.Shapes()*ListedMemory + price.Memory
	_, options := share(env, tables)
	workers := float64(workersFor(price, options.Budget, env))
	cost.Memory += price.Scratch * workers
	if price.Searches {
		cost.Memory += searchMemory(price) * min(workers, price.Seconds/fillSeconds)
	}
	if q.Statement().Each {
		rows := listingCost(q)
		cost.Seconds += price.Seconds/float64(env.Workers) + rows.Seconds // the cases are counted, and then listed
		cost.Memory, cost.Disk = cost.Memory+rows.Memory, rows.Disk
	}
	return cost
}

// listingCost prices writing a row for each case. Where a hypothesis chooses the cases, their number is not
// known, and is taken to be small.
func listingCost(q *lang.Question) kinds.Cost {
	const (
		rowSeconds, cellSeconds = 60e-9, 10e-9 // on one core, since one file is written
		rowBytes, cellBytes     = 1.5, 0.5     // in Parquet: measured on strips, with outcomes and small integers
		rowMemory, cellMemory   = 200, 30      // in the batch that is held, in its pages and in the chunks that wait
	)
	rows, cells := q.Cases(), float64(len(q.Statement().Of))
	cost := kinds.Cost{Memory: min(rows, formats.BatchRows) * (rowMemory + cells*cellMemory)}
	if q.Spec().Given == "" {
		cost.Seconds, cost.Disk = rows*(rowSeconds+cells*cellSeconds), rows*(rowBytes+cells*cellBytes)
	}
	return cost
}

// gatherCost prices having some tables in memory, and solving those that are not held.
func gatherCost(wanted, held layout.Wants, env work.Env) (cost kinds.Cost) {
	unheld := wanted.Without(wanted.Where(held.Has)).Groups()
	for _, job := range unheld.Jobs() {
		solving := job.Cost(env, false)
		cost.Memory, cost.Seconds = max(cost.Memory, solving.Memory), cost.Seconds+solving.Seconds
	}
	cost.Memory += unheld.Shapes() * layout.ShapeMemory
	for _, job := range wanted.Groups().Jobs() {
		cost.Memory += job.Bytes() + job.Boards()*job.Kind.ReadBytes
	}
	return cost
}

// overBudget turns the error of a check that ran out of memory into a refusal.
func (r *Runner) overBudget(err error) error {
	if errors.Is(err, lang.ErrBudget) || errors.Is(err, cgt.ErrMemory) {
		return work.Refuse("%w, which is %s; allow more with --memory", lang.ErrBudget, usertext.Bytes(float64(r.Memory)))
	}
	return err
}
