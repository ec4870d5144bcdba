package budget

import (
	"context"
	"fmt"
	"math"
	"slices"

	"negative/internal/listing"
	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/rows"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// A sweepGoal is the outcomes, the rows or the values of a sweep.
type sweepGoal struct {
	config.Sweep
	kind  *kinds.Kind // Outcomes, Boards or Values
	arrow bool
	size  int // that is finished
}

func (g *sweepGoal) String() string {
	shapes := fmt.Sprintf("%d shapes", len(g.Shapes))
	if g.Family != nil {
		shapes = g.Family.Plural()
	} else if len(g.Shapes) == 1 {
		shapes = g.Shapes[0].Name()
	}
	return fmt.Sprintf("%s %s of %s", g.Rules, g.kind.Phrase, shapes)
}

// sizeIn returns the field of a sweep that says how far the goal goes.
func (g *sweepGoal) sizeIn(s *config.Sweep) *int {
	switch g.kind {
	case kinds.Boards:
		return &s.RowsUpTo
	case kinds.Values:
		return &s.ValuesUpTo
	}
	return &s.UpTo
}

func (g *sweepGoal) adds(size int) bool {
	if g.Family != nil {
		return listing.Count(*g.Family, size) > 0
	}
	_, listed := slices.BinarySearchFunc(g.Shapes, size, func(s retro.Shape, size int) int { return s.Squares() - size })
	return listed || g.Gaps
}

func (g *sweepGoal) put(settings *config.Settings, size int) {
	switch {
	case size == 0:
	case g.kind == kinds.Outcomes:
		settings.Sweeps = append(settings.Sweeps, g.Lowered(size, 0, 0))
	default:
		*g.sizeIn(&settings.Sweeps[len(settings.Sweeps)-1]) = size
	}
}

// alone returns a sweep of just the goal, with the outcomes that it rests on.
func (g *sweepGoal) alone(size int) config.Sweep {
	s := g.Lowered(size, 0, 0)
	*g.sizeIn(&s) = size
	return s
}

func (g *sweepGoal) price(size int, _ layout.Wants, env work.Env) Price {
	s := g.alone(size)
	price := Price{Memory: listingBytes(s)}
	if size > retro.MaxNumbered {
		price.Disk = math.Inf(1)
	} else if price.Memory <= float64(env.Memory) {
		price = priceOf(workload{Groups: layout.WantsOf(s).Groups(), Arrow: g.arrow}, env)
	}
	return price
}

func (g *sweepGoal) make(ctx context.Context, s *sweep.Sweep, _ *ask.Runner, size int) error {
	wants := layout.WantsOf(g.alone(size))
	return s.Build(ctx, work.Where(s.Files, func(f *layout.File) bool {
		return slices.ContainsFunc(f.Spans, func(span rows.Span) bool { return wants[f.Key][span.Shape].Has(f.Kind) })
	}))
}

// finished returns the largest size that is whole. A smaller one may still be owed, as rows are when their
// values have just been found, and so may one that was finished before.
func (g *sweepGoal) finished(in contents) int {
	ceiling := *g.sizeIn(&g.Sweep)
	var smaller layout.Wants
	if g.size > 0 {
		smaller = layout.WantsOf(g.alone(g.size))
	}
	for size := next(g, g.size, ceiling); size > 0 && len(in.asked) > 0; size = next(g, size, ceiling) {
		wants := layout.WantsOf(g.alone(size))
		added := wants.Without(smaller)
		smaller = wants
		if !in.asked.Covers(added) {
			break
		}
		if in.whole.Covers(added) {
			g.size = size
		}
	}
	return g.size
}
