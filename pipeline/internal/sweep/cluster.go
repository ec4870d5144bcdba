package sweep

import (
	"context"
	"fmt"
	"math"
	"slices"

	"negative/internal/lang"
	"negative/internal/solver"
	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
)

// A Step is one job of a sweep on a cluster. Its tasks may start when the step before has ended.
type Step struct {
	Name  string // which is all that a task needs to know of it
	Tasks int

	Jobs  []kinds.Job // that it solves,
	Share float64     // and what share of them
}

// The steps, by name. Layers are those of one job, from first to last.
const (
	layersStep = "layers-%d-%d-%d"
	valuesStep = "values"
	// RowsStep writes the rows, and counts the cases of the questions.
	RowsStep = "rows"
	// LastStep writes the reports and the manifest, and needs the folder to itself.
	LastStep = "reports"
)

// sharedBytes is the size from which a layer is worth a job array of its own.
const sharedBytes = 16 << 20

// A draft is a step with the layer that its tasks share, which is empty if it is a single task. No
// table is split among tasks.
type draft struct {
	Step
	layer solver.LayerCost
}

// Steps returns the steps that make what is missing. An array has the given number of tasks, unless
// the steps would then have more than most in all: the arrays of the smaller layers give way first.
func (s *Sweep) Steps(tasks, most int) ([]Step, error) {
	drafts := s.drafts()
	if len(drafts) > most {
		return nil, work.Refuse("this sweep needs %d jobs, and max_jobs under [slurm] is %d", len(drafts), most)
	}
	for bytesPerTask := 1.0; ; bytesPerTask *= 1.05 {
		steps, total := make([]Step, len(drafts)), 0
		for i, d := range drafts {
			steps[i] = d.Step
			steps[i].Tasks = int(max(min(d.layer.Bytes/bytesPerTask, d.layer.Shapes, float64(tasks)), 1))
			total += steps[i].Tasks
		}
		if total <= most {
			return steps, nil
		}
	}
}

func (s *Sweep) drafts() (drafts []draft) {
	missing, values := s.Data.Missing(s.Files), Step{Name: valuesStep, Share: 1}
	for i, job := range layout.Jobs(s.Groups) {
		switch job, owed := layout.Remaining(job, missing); {
		case len(owed) == 0:
		case job.Kind.Layered != nil:
			drafts = append(drafts, layerDrafts(i, job)...)
		default:
			values.Jobs = append(values.Jobs, job)
		}
	}
	if values.Jobs != nil {
		drafts = append(drafts, draft{Step: values})
	}
	if layout.Rows(missing...) > 0 || slices.ContainsFunc(s.Questions, func(q *lang.Question) bool { return !s.IsAnswered(ask.KeyOf(q)) }) {
		rows := draft{Step: Step{Name: RowsStep}, layer: solver.LayerCost{Shapes: math.Inf(1), Bytes: sharedBytes}} // which is as wide as the widest
		for _, d := range drafts {
			rows.layer.Bytes = max(rows.layer.Bytes, d.layer.Bytes)
		}
		drafts = append(drafts, rows)
	}
	return append(drafts, draft{Step: Step{Name: LastStep}})
}

// layerDrafts gives each large layer an array, and each run of small ones a single task. The step
// after the top layer only writes that layer's tables.
func layerDrafts(index int, job kinds.Job) (drafts []draft) {
	sizes := job.Kind.Layered(job).Layers
	bytesIn := func(some []solver.LayerCost) (bytes float64) {
		for _, size := range some {
			bytes += size.Bytes
		}
		return bytes
	}
	small := func(layer int) bool { return layer == len(sizes) || sizes[layer].Bytes < sharedBytes }
	for first := 1; first <= len(sizes); {
		last, shared := first, solver.LayerCost{}
		if small(first) {
			for last < len(sizes) && small(last+1) {
				last++
			}
		} else {
			shared = sizes[first]
		}
		step := Step{Name: fmt.Sprintf(layersStep, index, first, last), Jobs: []kinds.Job{job}}
		step.Share = bytesIn(sizes[first:min(last+1, len(sizes))]) / bytesIn(sizes)
		drafts = append(drafts, draft{Step: step, layer: shared})
		first = last + 1
	}
	return drafts
}

// RunStep does one task's share of a step. What is done already is not done again.
func (s *Sweep) RunStep(ctx context.Context, env work.Env, name string, share work.Share) error {
	jobs, missing := layout.Jobs(s.Groups), s.Data.Missing(s.Files)
	solver := s.Solver(env, s.Data)
	switch name {
	case valuesStep:
		for _, job := range slices.DeleteFunc(jobs, func(j kinds.Job) bool { return j.Kind.Layered != nil }) {
			if err := solver.Solve(ctx, job, missing, nil); err != nil {
				return err
			}
		}
		return nil
	case RowsStep:
		if err := s.writeShare(ctx, env, share); err != nil {
			return err
		}
		return s.count(ctx, env, s.Questions, share)
	case LastStep:
		_, err := s.Report(ctx, env, true)
		return err
	}
	var job, first, last int
	if _, err := fmt.Sscanf(name, layersStep, &job, &first, &last); err != nil || job < 0 || job >= len(jobs) || jobs[job].Kind.Layered == nil {
		return work.Refuse("the sweep has no step %q", name)
	}
	return solver.Solve(ctx, jobs[job], missing, &kinds.LayerShare{First: first, Last: last, Share: share})
}

func (s *Sweep) writeShare(ctx context.Context, env work.Env, share work.Share) error {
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
	return s.writeRows(ctx, env, layout.Rows(owed...), ready)
}
