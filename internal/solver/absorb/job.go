package absorb

import (
	"context"
	"errors"
	"fmt"

	"negative/internal/solver/layers"
	"negative/retro"
	"negative/retro/cgt"
)

// A Job says what to solve. All that is asked in one job shares its work.
type Job struct {
	Rules     retro.Rules
	Shapes    []retro.Shape // strips and rings of any sizes, in any order
	TakesUpTo int           // the most squares for which [Layer.Takes] is wanted
	Sums      []Sum
	Store     *cgt.Store // that the values of the sums are in
}

// A Sum stands for every strip of some length, each beside a game.
type Sum struct {
	Squares int
	Plus    cgt.Game // a nimber, under impartial rules
}

// Solves reports whether a job can have a family's shapes under some rules.
func Solves(rules retro.Rules, family retro.Family) bool { return rules.HasValues() && family.Thin() }

// maxSquares bounds a plan so that sizes in bytes cannot overflow. Memory runs out long before.
const maxSquares = 48

func (job Job) check() error {
	if !job.Rules.HasValues() {
		return fmt.Errorf("boards have no values to absorb under %s rules", job.Rules)
	}
	for _, shape := range job.Shapes {
		if !shape.Family().Thin() {
			return fmt.Errorf("%v is neither a strip nor a ring", shape)
		}
	}
	for _, sum := range job.Sums {
		if sum.Squares < 1 {
			return fmt.Errorf("a strip cannot have %d squares", sum.Squares)
		}
		if job.Store == nil {
			return errors.New("the job has sums, and no store for their values")
		}
		if _, nimber := job.Store.AsNimber(sum.Plus); job.Rules.Impartial() && !nimber {
			return fmt.Errorf("under %s rules only a nimber can be added to a strip", job.Rules)
		}
	}
	if job.squares() > maxSquares {
		return fmt.Errorf("cannot solve every colouring of %d squares; the limit is %d", job.squares(), maxSquares)
	}
	return nil
}

// squares returns the size of the job's largest boards.
func (job Job) squares() int {
	most := job.longest()
	for _, shape := range job.Shapes {
		most = max(most, shape.Squares())
	}
	return most
}

// longest returns the length of the longest strips that the job needs. Any move opens a ring.
func (job Job) longest() (most int) {
	for _, shape := range job.Shapes {
		if shape.Family().Wraps() {
			most = max(most, shape.Squares()-1)
		} else {
			most = max(most, shape.Squares())
		}
	}
	for _, sum := range job.Sums {
		most = max(most, sum.Squares)
	}
	return most
}

// addedIn copies the values of the sums to another store.
func (job Job) addedIn(store *cgt.Store) ([]cgt.Game, error) {
	if len(job.Sums) == 0 {
		return nil, nil
	}
	added := make([]cgt.Game, len(job.Sums))
	for i, sum := range job.Sums {
		added[i] = sum.Plus
	}
	encoded, err := job.Store.Encode(added)
	if err != nil {
		return nil, err
	}
	return store.Decode(encoded)
}

// AtLeastZero solves a job, and returns [Layer.AtLeastZero] for each of its sums.
func AtLeastZero(ctx context.Context, job Job, opts layers.Options) ([]retro.Bits, error) {
	plan, err := NewPlan(ctx, job, opts.Workers)
	if err != nil {
		return nil, err
	}
	tables := make([]retro.Bits, len(job.Sums))
	opts.From = 0
	err = plan.Solve(ctx, opts, func(l *Layer) (err error) {
		for i, sum := range job.Sums {
			if sum.Squares == l.Squares() && err == nil {
				tables[i], err = l.AtLeastZero(sum.Plus)
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return tables, nil
}
