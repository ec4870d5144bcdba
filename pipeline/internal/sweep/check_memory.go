package sweep

import (
	"errors"
	"math"
	"slices"
	"sort"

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
const searchMemory = 256 << 20

// idleMemory is what the program holds before it reads or solves anything.
const idleMemory = 40 << 20

// leastSpare lets a check that hardly needs memory run in a budget that is all taken.
const leastSpare = 4 << 20

// share divides the memory that some tables leave: it returns the environment to gather them in,
// whose memory bounds the store of values, and the options for the workers.
func share(env work.Env, tables layout.Wants) (work.Env, lang.Options) {
	jobs, spare := layout.Jobs(tables.Groups()), float64(env.Memory-idleMemory)
	for _, job := range jobs {
		spare -= job.Bytes()
	}
	quarter := int64(max(spare, leastSpare) / 4)
	if !slices.ContainsFunc(jobs, func(job kinds.Job) bool { return job.Kind == kinds.Values }) {
		env.Store = quarter
	}
	workers := max(min(int64(env.Workers), 3*quarter/(2*searchMemory)), 1)
	return env, lang.Options{Workers: int(workers), Memory: searchMemory, Budget: 3 * quarter}
}

// Memory returns about what checking the question holds, apart from its tables.
func (q Question) Memory(env work.Env) float64 {
	const fillSeconds = 10 // about how long a solver takes to fill its budget
	price := q.Price(q.UpTo)
	memory := q.listMemory(q.UpTo) + price.Memory
	if price.Searches {
		_, options := share(env, q.Tables)
		memory += searchMemory * min(float64(options.Workers), price.Seconds/fillSeconds)
	}
	return memory
}

// listMemory returns, without listing them, about what the shapes of a check up to a size take.
func (q Question) listMemory(upTo int) float64 { return q.Shapes(upTo) * listedMemory }

// overBudget turns the error of a check that ran out of memory into a refusal.
func overBudget(err error, env work.Env) error {
	if errors.Is(err, lang.ErrBudget) || errors.Is(err, cgt.ErrMemory) {
		return work.Refuse("%w, which is %s; allow more with --memory", lang.ErrBudget, usertext.Bytes(float64(env.Memory)))
	}
	return err
}

// Fit refuses a check that cannot finish with some tables held, and says how far one can go.
func (q Question) Fit(held layout.Wants, env work.Env) error {
	lacks := func(upTo int) string {
		price, what := Price{Memory: idleMemory + q.listMemory(upTo)}, "its shapes alone"
		if price.Memory <= float64(env.Memory) { // or there are too many shapes even to price
			price, what = priceOf(Work{Held: held, Questions: []Question{q.To(upTo)}}, env), "its boards"
		}
		price.Steps = []kinds.Cost{{What: what, Memory: price.Memory}}
		return price.lacks(env, math.MaxInt64)
	}
	needs := lacks(q.UpTo)
	if needs == "" {
		return nil
	}
	largest := sort.Search(q.UpTo, func(i int) bool { return lacks(i+1) != "" })
	if largest == 0 || q.Price(largest).Cases == 0 {
		return work.Refuse("this check needs about %s.\nNo --up-to fits; allow more with --memory, or lower the other bounds", needs)
	}
	return work.Refuse("this check needs about %s.\nThe largest --up-to that fits is %d", needs, largest)
}
