package sweep

import (
	"context"
	"fmt"
	"slices"

	"negative/pipeline/internal/answer"
	"negative/pipeline/internal/export"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/price"
	"negative/pipeline/internal/solve"
	"negative/pipeline/internal/stage"
	"negative/retro/layers"
)

// A Step is one job of a sweep on a cluster. Its tasks may start when the step before has ended.
type Step struct {
	Name  string // which is all that a task needs to know of it
	Tasks int
}

// The steps, by name. Layers are those of one job, from first to last.
const (
	layersStep = "layers-%d-%d-%d"
	valuesStep = "values"
	rowsStep   = "rows"
	// LastStep writes the reports and the manifest, and needs the folder to itself.
	LastStep = "reports"
)

// sharedBytes is the size from which a layer is worth a job array of its own.
const sharedBytes = 16 << 20

// Steps returns the steps that make what is missing, each in at most the given number of tasks.
func (s *Sweep) Steps(tasks int) []Step {
	var steps []Step
	missing, values := s.Data.Missing(s.Files), false
	for i, job := range solve.Jobs(s.Groups) {
		job, _ = job.Owed(missing)
		switch {
		case job == nil:
		case job.Layered():
			steps = append(steps, layerSteps(i, layers.Estimate(job.Layers()), tasks)...)
		default:
			values = true
		}
	}
	if values {
		steps = append(steps, Step{valuesStep, 1})
	}
	if export.Rows(missing...) > 0 || slices.ContainsFunc(s.Questions, func(q answer.Question) bool { return !s.Data.Has(q.Recipe, q.Path()) }) {
		steps = append(steps, Step{rowsStep, tasks})
	}
	return append(steps, Step{LastStep, 1})
}

// layerSteps gives each large layer an array, and each run of small ones a single task. The step
// after the top layer only writes that layer's tables.
func layerSteps(job int, cost layers.Cost, tasks int) (steps []Step) {
	small := func(layer int) bool { return layer == len(cost.Layers) || cost.Layers[layer].Bytes < sharedBytes }
	for first := 1; first <= len(cost.Layers); {
		last, width := first, tasks
		if small(first) {
			for width = 1; last < len(cost.Layers) && small(last+1); {
				last++
			}
		}
		steps, first = append(steps, Step{fmt.Sprintf(layersStep, job, first, last), width}), last+1
	}
	return steps
}

// RunStep does one task's share of a step. What is done already is not done again.
func (s *Sweep) RunStep(ctx context.Context, env stage.Env, name string, share stage.Share) error {
	jobs, missing := solve.Jobs(s.Groups), s.Data.Missing(s.Files)
	w := solve.Writer{Env: env, Data: s.Data}
	w.Memory -= price.Overhead(s.Groups)
	switch name {
	case valuesStep:
		for _, job := range slices.DeleteFunc(jobs, (*solve.Job).Layered) {
			if err := w.Solve(ctx, job, missing); err != nil {
				return err
			}
		}
		return nil
	case rowsStep:
		if err := s.writeShare(ctx, env, share); err != nil {
			return err
		}
		return answer.Count(ctx, env, s.Data, s.Questions, share)
	case LastStep:
		_, err := s.Report(ctx, env, true)
		return err
	}
	var job, first, last int
	if _, err := fmt.Sscanf(name, layersStep, &job, &first, &last); err != nil || job < 0 || job >= len(jobs) || !jobs[job].Layered() {
		return stage.Refuse("the sweep has no step %q", name)
	}
	return w.SolveShare(ctx, jobs[job], missing, first, last, share)
}

func (s *Sweep) writeShare(ctx context.Context, env stage.Env, share stage.Share) error {
	var owed []*layout.File
	for i, f := range slices.DeleteFunc(slices.Clone(s.Files), func(f *layout.File) bool { return !f.Kind.IsRows() }) {
		if share.Owns(i) && !s.Data.Holds(f) {
			owed = append(owed, f)
		}
	}
	ready := make(chan *layout.File, len(owed))
	for _, f := range owed {
		ready <- f
	}
	close(ready)
	return s.writeRows(ctx, env, export.Rows(owed...), ready)
}
