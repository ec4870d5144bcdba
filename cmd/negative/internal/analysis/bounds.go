package analysis

import (
	"context"
	"fmt"
	"math"
	"slices"

	"negative/internal/proof"
	"negative/internal/usertext"
	"negative/retro"
	"negative/retro/cgt"
)

// Bounds are two numbers between which a value lies, strictly.
//
// By the cut theorem, each cut changes the value of a strip by at most a constant. The stops of the sum
// of the blocks are no further from the sum of their means than the greatest of their temperatures, and a
// game lies between any numbers that are beyond its stops.
type Bounds struct {
	Lower  cgt.Dyadic `json:"lower"`
	Upper  cgt.Dyadic `json:"upper"`
	Blocks []int      `json:"blocks"` // the squares of each block whose value was solved
}

func (b Bounds) String() string {
	return fmt.Sprintf("%s < value < %s, proved by the cut theorem from the values of %s",
		b.Lower, b.Upper, usertext.Plural(len(b.Blocks), "block"))
}

// An Unsolved is the error of a board whose outcome is out of reach, but whose value has bounds.
type Unsolved struct {
	Board   retro.Board    `json:"board"`
	Rules   retro.Rules    `json:"rules"`
	Outcome *retro.Outcome `json:"outcome"` // nil
	Bounds  Bounds         `json:"bounds"`
	error                  // the limit that the search met
}

func (u *Unsolved) Unwrap() error { return u.error }

// Text lays out what is known for reading.
func (u *Unsolved) Text() string {
	var p labelledText
	p.line("Board", u.Board)
	p.line("Rules", u.Rules)
	p.line("Outcome", "not known")
	p.line("Bounds", u.Bounds)
	return p.String()
}

// SolveOrBound is [Analyser.Solve], with bounds on a value of strips that is out of reach. If the
// search finds no outcome, the bounds may give it. If they do not, the error is an [*Unsolved].
func (a *Analyser) SolveOrBound(ctx context.Context, b retro.Board) (*Board, error) {
	solved, cause := a.Solve(ctx, b)
	isUnsolvedValue := func(o Omission) bool { return o.What == "value" && o.Reason != "length" }
	lacksValue := outOfReach(cause) || cause == nil && slices.ContainsFunc(solved.LeftOut, isUnsolvedValue)
	isNoStrip := func(part retro.Board) bool { return part.Shape().Family() != retro.Strip }
	if !lacksValue || a.Rules != retro.Partisan || slices.ContainsFunc(b.Components(), isNoStrip) {
		return solved, cause
	}
	bounds, err := a.bounds(ctx, b.Components())
	switch {
	case outOfReach(err):
		return solved, cause
	case err != nil:
		return nil, err
	case cause == nil:
		solved.Bounds = &bounds
		return solved, nil
	}
	solved = &Board{Board: b, Rules: a.Rules, Bounds: &bounds}
	switch {
	case bounds.Lower.Sign() >= 0:
		solved.Outcome = retro.L
	case bounds.Upper.Sign() <= 0:
		solved.Outcome = retro.R
	default:
		return nil, &Unsolved{Board: b, Rules: a.Rules, Bounds: bounds, error: cause}
	}
	s := solving{inquiry: a.inquire(ctx), answer: solved}
	s.givenUp = cause
	return s.details()
}

// blockSquares is the length of the longest block that is tried at an effort of 1, and blockSteps is
// what one is allowed. A block that needs more is tried again shorter.
const blockSquares, blockSteps = 56, 1e6

// bounds cuts some strips into as few blocks as it can solve, and bounds the value of their sum.
func (a *Analyser) bounds(ctx context.Context, strips []retro.Board) (b Bounds, err error) {
	longest := int(min(max(blockSquares+4*math.Log2(a.Effort), 1), 2*blockSquares))
	var mean, hottest cgt.Dyadic
	for _, strip := range strips {
		for rest := strip.Colours(); len(rest) > 0; {
			blocks := (len(rest) + longest - 1) / longest
			squares := (len(rest) + blocks - 1) / blocks
			walls, err := a.thermographOf(ctx, retro.StripShape(squares).Paint(rest))
			if outOfReach(err) && squares > 1 {
				longest = squares * 3 / 4
				continue
			} else if err != nil {
				return b, err
			}
			mean = mean.Add(walls.Mean)
			if walls.Temperature.Cmp(hottest) > 0 {
				hottest = walls.Temperature
			}
			b.Blocks = append(b.Blocks, squares)
			rest = rest[squares:]
		}
	}
	if a.cutBound == 0 {
		if a.cutBound, err = proof.CutBound(ctx); err != nil {
			a.cutBound = 0
			return b, err
		}
	}
	margin := hottest.Add(cgt.Int(int64(a.cutBound * (len(b.Blocks) - len(strips)))))
	b.Lower = nextQuarter(margin.Sub(mean)).Neg()
	b.Upper = nextQuarter(mean.Add(margin))
	return b, nil
}

func (a *Analyser) thermographOf(ctx context.Context, block retro.Board) (cgt.Thermograph, error) {
	return withRetry(a, func() (walls cgt.Thermograph, err error) {
		defer cgt.Catch(&err)
		value, err := a.allow(blockSteps).Value(ctx, a.Rules, block)
		if err == nil {
			walls = a.store.WithContext(ctx).Thermograph(value)
		}
		return walls, err
	})
}

// nextQuarter returns the least multiple of 1/4 that is above a number.
func nextQuarter(x cgt.Dyadic) cgt.Dyadic {
	twice := x.Add(x)
	return cgt.NewDyadic(twice.Add(twice).Floor()+1, 2)
}
