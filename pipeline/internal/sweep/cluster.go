package sweep

import (
	"context"
	"fmt"
	"math"

	"negative/internal/solver"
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

	layer solver.LayerCost // that its tasks share, which is empty if it is a single task; no table is split among tasks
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

// Steps returns the steps that make what is missing. An array has the given number of tasks, unless
// the steps would then have more than most in all: the arrays of the smaller layers give way first.
func (s *Sweep) Steps(tasks, most int) ([]Step, error) {
	steps := s.steps()
	if len(steps) > most {
		return nil, work.Refuse("this sweep needs %d jobs, and max_jobs under [slurm] is %d", len(steps), most)
	}
	for bytesPerTask := 1.0; ; bytesPerTask *= 1.05 {
		total := 0
		for i, step := range steps {
			steps[i].Tasks = int(max(min(step.layer.Bytes/bytesPerTask, step.layer.Shapes, float64(tasks)), 1))
			total += steps[i].Tasks
		}
		if total <= most {
			return steps, nil
		}
	}
}

// steps lists the steps, without their numbers of tasks.
func (s *Sweep) steps() (steps []Step) {
	missing, values := s.Missing(), Step{Name: valuesStep, Share: 1}
	for i, job := range s.Groups.Jobs() {
		switch job, owed := layout.Remaining(job, missing); {
		case len(owed) == 0:
		case job.Kind.Layered != nil:
			steps = append(steps, layerSteps(i, job)...)
		default:
			values.Jobs = append(values.Jobs, job)
		}
	}
	if values.Jobs != nil {
		steps = append(steps, values)
	}
	if missing.Rows() > 0 || len(s.Unanswered(s.Questions)) > 0 {
		widest := solver.LayerCost{Shapes: math.Inf(1), Bytes: sharedBytes}
		for _, step := range steps {
			widest.Bytes = max(widest.Bytes, step.layer.Bytes)
		}
		steps = append(steps, Step{Name: RowsStep, layer: widest})
	}
	return append(steps, Step{Name: LastStep})
}

// layerSteps gives each large layer an array, and each run of small ones a single task. The step
// after the top layer only writes that layer's tables.
func layerSteps(index int, job kinds.Job) (steps []Step) {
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
		step := Step{Name: fmt.Sprintf(layersStep, index, first, last), Jobs: []kinds.Job{job}, layer: shared}
		step.Share = bytesIn(sizes[first:min(last+1, len(sizes))]) / bytesIn(sizes)
		steps = append(steps, step)
		first = last + 1
	}
	return steps
}

// RunStep does one task's share of a step. What is done already is not done again.
func (s *Sweep) RunStep(ctx context.Context, name string, share work.Share) error {
	jobs, missing := s.Groups.Jobs(), s.Missing()
	solver := s.Solver(s.Data)
	switch name {
	case valuesStep:
		return solver.Solve(ctx, work.Where(jobs, func(j kinds.Job) bool { return j.Kind.Layered == nil }), missing)
	case RowsStep:
		if err := s.writeShare(ctx, share); err != nil {
			return err
		}
		return s.count(ctx, s.Questions, share)
	case LastStep:
		return s.Report(ctx, true)
	}
	var job, first, last int
	_, err := fmt.Sscanf(name, layersStep, &job, &first, &last)
	if err != nil || job < 0 || job >= len(jobs) || jobs[job].Kind.Layered == nil {
		return work.Refuse("the sweep has no step %q", name)
	}
	return solver.solve(ctx, jobs[job], missing, &kinds.LayerShare{First: first, Last: last, Share: share})
}

func (s *Sweep) writeShare(ctx context.Context, share work.Share) error {
	var rows int64
	ready := make(chan *layout.File, len(s.Files))
	for i, f := range work.Where(s.Files, (*layout.File).IsRows) {
		if share.Owns(i) && !s.Data.Holds(f) {
			ready <- f
			rows += f.Rows()
		}
	}
	close(ready)
	return s.writeRows(ctx, rows, ready)
}
