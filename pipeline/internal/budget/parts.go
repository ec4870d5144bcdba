package budget

import (
	"context"
	"fmt"
	"slices"

	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/keep"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
)

// A goal is something that a config asks for up to a size: the outcomes, the values or the rows of a
// sweep, a question, or the laws. Size 0 stands for none of it.
type goal interface {
	// adds reports whether a size has boards or cases.
	adds(size int) bool
	// put adds the goal at a size to settings that have those before it. It never puts less than is finished.
	put(settings *config.Settings, size int)
	// price prices the goal alone, beside some tables that are held.
	price(size int, held layout.Wants, env work.Env) Price
	// make does the goal's own work, in a sweep whose settings have it at a size.
	make(ctx context.Context, s *sweep.Sweep, r *ask.Runner, size int) error
	// finished notes how much of the goal a dataset has, and returns that size.
	finished(in contents) int
}

// The contents of a dataset are the tables and rows that it was asked for, those that are whole, and its results.
type contents struct {
	asked, whole layout.Wants
	results      ask.Results
	runner       *ask.Runner
}

// A part is a goal in a timed run.
type part struct {
	goal
	what    string
	ceiling int
	under   int // the index of a part whose size this cannot pass, or its own

	prices        map[int]Price // by size
	limit         int           // the largest size that is still worth a try
	refusal       string        // why that is less than the ceiling
	priced, taken float64       // the seconds of its work so far
	slowest       float64       // the least pace that its overruns allow
	why           string        // it goes no farther
}

// pace returns the ratio of the part's times to its prices.
func (p *part) pace() float64 {
	const prior = 0.5 // seconds that count as rightly priced
	return max((p.taken+prior)/(p.priced+prior), p.slowest)
}

// next returns the least size above one that adds anything, or 0. The last of them counts as the ceiling.
func next(g goal, size, ceiling int) int {
	found := 0
	for size++; size <= ceiling; size++ {
		if g.adds(size) && found > 0 {
			return found
		} else if g.adds(size) {
			found = size
		}
	}
	if found > 0 {
		return ceiling
	}
	return 0
}

// partsOf returns the parts of some settings, whose questions can read the tables of other sweeps too.
func partsOf(settings keep.Settings) (parts []*part, err error) {
	add := func(g goal, what string, ceiling, under int) {
		if ceiling > 0 {
			parts = append(parts, &part{goal: g, what: what, ceiling: ceiling, limit: ceiling, under: under, prices: map[int]Price{}})
		}
	}
	for _, s := range settings.Sweeps {
		outcomes := len(parts)
		for _, kind := range []*kinds.Kind{kinds.Outcomes, kinds.Values, kinds.Boards} { // rows are made from both tables
			g := &sweepGoal{Sweep: s, kind: kind, arrow: settings.Arrow}
			add(g, g.String(), *g.sizeIn(&s), outcomes)
		}
	}
	settings.DropUnusedRanges()
	swept := layout.Swept(slices.Concat(settings.Sweeps, settings.OtherSweeps))
	for _, stated := range settings.Questions() {
		q, err := ask.Compile(&settings.Settings, stated, swept)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", stated, err)
		}
		g := &questionGoal{whole: q}
		add(g, ask.Title(q), g.ceiling(), len(parts))
	}
	if d := settings.Discover; d != nil {
		add(&lawsGoal{whole: d}, "laws", d.UpTo, len(parts))
	}
	return parts, nil
}
