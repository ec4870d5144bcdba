package budget

import (
	"context"

	"negative/internal/lang"
	"negative/internal/proof"
	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
)

// A questionGoal is a conjecture or a table.
type questionGoal struct {
	whole *lang.Question

	answered *lang.Question // as far as the dataset has its answer, or nil
	size     int            // that stands for
}

// ceiling is at least 1, even where n ends at 0 or below.
func (g *questionGoal) ceiling() int { return max(g.whole.Extent().Size(), 1) }

// at returns the question at a size, or nil. While x is short of its ceiling, so are y and n if they are as large.
func (g *questionGoal) at(size int) *lang.Question {
	if size >= g.ceiling() {
		return g.whole
	} else if size <= g.size {
		return g.answered
	}
	whole, spec := g.whole.Extent(), g.whole.Spec()
	e := whole.EndingAt(size)
	e.Y = min(e.Y, size+max(whole.Y-whole.X, 0))
	if spec.NUpTo == nil {
		e.N = min(e.N, size)
	}
	if g.answered != nil {
		e.Y, e.N = max(e.Y, g.answered.Extent().Y), max(e.N, g.answered.Extent().N)
	}
	return g.whole.Within(e)
}

func (g *questionGoal) adds(size int) bool {
	cases := func(size int) float64 {
		if q := g.at(size); q != nil {
			return q.Cases()
		}
		return 0
	}
	return cases(size) > cases(size-1) || size == g.ceiling() && (cases(size) == 0 || g.answered != nil)
}

func (g *questionGoal) put(settings *config.Settings, size int) {
	if q := g.at(size); q != nil {
		settings.AddQuestion(q.Statement())
	}
}

func (g *questionGoal) price(size int, held layout.Wants, env work.Env) Price {
	return priceQuestion(g.at(size), held, env)
}

func (g *questionGoal) make(ctx context.Context, s *sweep.Sweep, r *ask.Runner, size int) error {
	if err := s.ListRows(ctx, r, g.at(size)); err != nil { // first, since a size that has its answer counts as finished
		return err
	}
	_, _, err := r.KeepWithProof(ctx, g.at(size))
	return err
}

// finished takes in the sizes that are counted, of a check that was cut short.
func (g *questionGoal) finished(in contents) int {
	if result, ok := in.results.Farthest(ask.KeyOf(g.whole)); ok && (g.answered == nil || result.Extent.Covers(g.answered.Extent())) {
		g.answered, g.size = g.whole.Within(result.Extent), min(max(result.Size(), 0), g.ceiling()-1)
		if result.Extent == g.whole.Extent() {
			g.size = g.ceiling()
		}
	}
	for size := next(g, g.size, g.ceiling()); size > 0 && in.runner.IsCounted(g.at(size)); size = next(g, size, g.ceiling()) {
		g.answered, g.size = g.at(size), size
	}
	return g.size
}

// A lawsGoal is a [discover] section.
type lawsGoal struct {
	whole *config.Discover

	found *config.Discover // as much of it as the dataset has, or nil
	size  int              // that stands for
}

func (g *lawsGoal) at(size int) *config.Discover {
	if size <= g.size {
		return g.found
	}
	return &config.Discover{UpTo: size, Rules: g.whole.Rules}
}

func (g *lawsGoal) adds(size int) bool { return size >= proof.MinUpTo }

func (g *lawsGoal) put(settings *config.Settings, size int) { settings.Discover = g.at(size) }

func (g *lawsGoal) price(size int, held layout.Wants, env work.Env) Price {
	return priceOf(workload{Held: held, Searches: ask.SearchesOf(g.at(size))}, env)
}

func (g *lawsGoal) make(ctx context.Context, _ *sweep.Sweep, r *ask.Runner, size int) error {
	for _, search := range ask.SearchesOf(g.at(size)) {
		if _, err := r.KeepLaws(ctx, search); err != nil {
			return err
		}
	}
	return nil
}

func (g *lawsGoal) finished(in contents) int {
	if g.found = in.results.Laws(g.whole); g.found == nil {
		return 0
	}
	g.size = g.found.UpTo
	if len(g.found.Rules) < len(g.whole.Rules) {
		g.size-- // since that size is still owed under other rules
	}
	return g.size
}
