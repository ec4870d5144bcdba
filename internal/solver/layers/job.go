package layers

import "negative/retro"

// A Job says what to solve.
type Job struct {
	Rules      retro.Rules
	Shapes     []retro.Shape // of any sizes, in any order
	Remoteness bool          // whether [Layer.Remoteness] is wanted, at k+1 times the cost of layer k
	Play       Play          // only Alternating play heeds Rules and Remoteness
}

// A Play says who takes the turns, and so what a [Layer] can tell.
type Play uint8

// The kinds of play.
const (
	Alternating  Play = iota // Alice and Bob: see [Layer.Outcomes]
	ThreePlayers             // see [Layer.Places]
	Bidding                  // see [Layer.Bidding]
)

// MaxBidding is the most squares of a shape that has a table of [retro.Bidding].
const MaxBidding = 31

// A play is how one kind of [Play] is solved.
type play struct {
	kind        string // of the table that it gives
	mostSquares int
	recurrence  recurrence
}

// otherPlays has all but Alternating, whose recurrence depends on the job.
var otherPlays = map[Play]play{
	ThreePlayers: {string(retro.Places), maxSquares, threePlayers{}},
	Bidding:      {string(retro.Bidding), MaxBidding, bidding{}},
}

func (job Job) play() play {
	if other, ok := otherPlays[job.Play]; ok {
		return other
	}
	return play{string(retro.Outcomes), maxSquares, newTwoPlayers(job.Rules, job.Remoteness)}
}

// JobFor returns the job that gives some shapes' tables of the [retro.Kind] with a name.
func JobFor(kind string, rules retro.Rules, shapes []retro.Shape) Job {
	for name, other := range otherPlays {
		if other.kind == kind {
			return Job{Rules: rules, Shapes: shapes, Play: name}
		}
	}
	return Job{Rules: rules, Shapes: shapes, Remoteness: kind == string(retro.Remoteness)}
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
