package layers

import "negative/retro"

// A Job says what to solve.
type Job struct {
	Rules  retro.Rules
	Shapes []retro.Shape // of any sizes, in any order

	// Kind is the name of the [retro.Kind] of table that is wanted, and says what a [Layer] can tell. Places
	// and Bidding heed no rules. Any other gives outcomes, and Remoteness adds to that at k+1 times the cost of layer k.
	Kind string
}

// MaxBidding is the most squares of a shape that has a table of [retro.Bidding].
const MaxBidding = 31

// recurrence returns the induction that gives the job's tables, and its number in [Plan.ID].
func (job Job) recurrence() (_ recurrence, number int) {
	switch job.Kind {
	case string(retro.Places):
		return threePlayers{}, 1
	case string(retro.Bidding):
		return bidding{}, 2
	}
	return newTwoPlayers(job.Rules, job.Kind == string(retro.Remoteness)), 0
}

// bySize returns the job's shapes by their number of squares.
func (job Job) bySize() [][]retro.Shape {
	sizes := make([][]retro.Shape, 1)
	for _, shape := range job.Shapes {
		k := shape.Squares()
		sizes = extend(sizes, max(len(sizes), k+1))
		sizes[k] = append(sizes[k], shape)
	}
	return sizes
}
