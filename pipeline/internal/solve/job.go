// Package solve runs the solvers: for the tables of a dataset, or for tables in memory.
package solve

import (
	"fmt"
	"slices"

	"negative/pipeline/internal/layout"
	"negative/retro"
	"negative/retro/layers"
)

// A Job is one pass of one solver, which finds one kind of table for a family's shapes of many
// sizes. Families have few positions in common, and apart they take less memory.
type Job struct {
	Kind   layout.Kind // Outcomes, Remoteness, Values, Grundy or Presses
	Rules  retro.Rules
	Family retro.Family
	Groups []*layout.Group
}

// Jobs returns the jobs that some groups need. Outcomes come first, as values are checked against
// them.
func Jobs(groups []*layout.Group) []*Job {
	var jobs []*Job
	for _, kind := range []layout.Kind{layout.Outcomes, layout.Remoteness, layout.Presses, layout.Grundy, layout.Values} {
		for _, g := range groups {
			if len(g.Holding(kind)) == 0 {
				continue
			}
			job := &Job{Kind: kind, Rules: g.Rules, Family: g.Family}
			i := slices.IndexFunc(jobs, func(j *Job) bool { return j.Kind == kind && j.Rules == job.Rules && j.Family == job.Family })
			if i < 0 {
				i, jobs = len(jobs), append(jobs, job)
			}
			jobs[i].Groups = append(jobs[i].Groups, g)
		}
	}
	return jobs
}

// Layered reports whether the job is for the bit solver.
func (j *Job) Layered() bool { return j.Kind == layout.Outcomes || j.Kind == layout.Remoteness }

func (j *Job) String() string {
	what := fmt.Sprintf("%s of %s", j.Kind.Phrase(), j.Family.Plural())
	if j.Layered() {
		return fmt.Sprintf("%s, %s", what, j.Rules)
	}
	return what
}

// Shapes returns the shapes that the job solves.
func (j *Job) Shapes() []retro.Shape {
	var shapes []retro.Shape
	for _, g := range j.Groups {
		for _, m := range g.Holding(j.Kind) {
			shapes = append(shapes, m.Shape)
		}
	}
	return shapes
}

// Squares returns the size of the largest shapes.
func (j *Job) Squares() int { return j.Groups[len(j.Groups)-1].Squares }

// Layers returns the job as the bit solver takes it.
func (j *Job) Layers() layers.Job {
	return layers.Job{Rules: j.Rules, Shapes: j.Shapes(), Remoteness: j.Kind == layout.Remoteness}
}

// Owed returns the missing files that the job makes, and the job without the sizes above them.
// Small sizes finish first, so the job stays the same, and its saved layers stay good, until the
// last of those files is written.
func (j *Job) Owed(missing []*layout.File) (*Job, []*layout.File) {
	owed := slices.DeleteFunc(slices.Clone(missing), func(f *layout.File) bool {
		ours := f.Kind == j.Kind || f.Kind == layout.Takes && j.Kind == layout.Outcomes
		return !ours || !slices.Contains(j.Groups, f.Group)
	})
	if len(owed) == 0 {
		return nil, nil
	}
	cut := *j
	cut.Groups = slices.DeleteFunc(slices.Clone(j.Groups), func(g *layout.Group) bool {
		return g.Squares > owed[len(owed)-1].Group.Squares
	})
	return &cut, owed
}
