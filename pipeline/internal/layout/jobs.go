package layout

import (
	"slices"

	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/work"
)

// Jobs returns the jobs that make the tables of some groups, in the order of [kinds.All].
func (groups Groups) Jobs() (jobs []kinds.Job) {
	for _, kind := range kinds.All {
		if kind.Solve == nil {
			continue
		}
		made := kind.Made()
		for _, g := range groups {
			if g.any&made == 0 {
				continue
			}
			i := slices.IndexFunc(jobs, func(j kinds.Job) bool { return j.Kind == kind && j.Rules == g.Rules && j.Family == g.Family })
			if i < 0 {
				i = len(jobs)
				jobs = append(jobs, kinds.Job{Kind: kind, Rules: g.Rules, Family: g.Family})
			}
			if g.any&made&^kind.Set() != 0 {
				jobs[i].HostsUpTo = g.Squares
			}
			jobs[i].Shapes = slices.Grow(jobs[i].Shapes, len(g.members))
			for m := range g.wanting(made) {
				jobs[i].Shapes = append(jobs[i].Shapes, m.shape)
			}
		}
	}
	return jobs
}

// Remaining returns the missing files that a job makes, and the job without the sizes above them. Small
// sizes finish first, so the job stays the same, and its saved layers stay good, until the last of
// those files is written.
func Remaining(job kinds.Job, missing Files) (kinds.Job, Files) {
	made := job.Kind.Made()
	owed := work.Where(missing, func(f *File) bool {
		return made.Has(f.Kind) && f.Rules == job.Rules && f.Family == job.Family && job.Has(f.Squares)
	})
	if len(owed) > 0 {
		job.Shapes = job.Between(1, owed[len(owed)-1].Squares)
	}
	return job, owed
}

// Bytes returns the size of the wanted tables.
func (w Wants) Bytes() (bytes float64) {
	for _, job := range w.Groups().Jobs() {
		bytes += job.Bytes()
	}
	return bytes
}
