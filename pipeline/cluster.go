package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"negative/internal/usertext"
	"negative/pipeline/internal/budget"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/slurm"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
)

// A Job is one step of a sweep on Slurm: an array of tasks that starts when the job before it has
// succeeded.
type Job struct {
	Name   string
	Tasks  int
	Script string
	ID     string // Slurm's, once it is submitted
}

// A submission is a sweep that is priced for a cluster. That owes nothing to the machine that submits.
type submission struct {
	proposal
	batch slurm.Submission
	task  work.Env // of one task
}

// newSubmission works out a config's sweep, and refuses it unless it fits its cluster. If nothing says how much
// memory a task has, it asks for 1 GiB for each CPU, doubled until the sweep fits.
func newSubmission(c *Config, program string, env work.Env, prune bool) (*submission, error) {
	const perCPU, most = 1 << 30, 1 << 40
	batch := slurm.Submission{Slurm: c.stated.Slurm, Program: program}
	if batch.Tasks == 0 {
		return nil, work.Refuse("a dataset does not keep the [slurm] section; submit its config")
	}
	data, err := c.survey()
	if err != nil {
		return nil, err
	}
	if batch.Dir, err = filepath.Abs(c.Output); err != nil {
		return nil, err
	}
	p, err := propose(context.Background(), c, data, env, Options{Prune: prune})
	if err != nil {
		return nil, err
	}
	batch.Recipe = p.Recipe(true)
	env.Workers, env.SaveEvery = batch.CPUs*batch.Tasks, 0 // every layer goes through the disk
	given, asked := slurm.MemoryAsked(batch.Slurm)
	memory := cmp.Or(given, perCPU*int64(batch.CPUs))
	env.Memory = memory / 10 * 9
	for given == 0 && memory < most && budget.Of(p.Sweep, env).Memory > float64(env.Memory) {
		memory *= 2
		env.Memory = memory / 10 * 9
	}
	if !asked {
		batch.Memory = memory
	}
	price, err := budget.Fit(p.Sweep, env)
	if err != nil && price.Memory > float64(env.Memory) {
		err = fmt.Errorf("%w\nA task's budget is nine tenths of memory under [slurm], whatever --memory says", err)
	}
	env.Workers = batch.CPUs
	return &submission{proposal: p, batch: batch, task: env}, err
}

// jobs divides what is missing into steps, and returns their scripts. It refuses a step that is priced at more
// than a task's time, since Slurm would end that task and cancel all the jobs after it.
func (s *submission) jobs() (jobs []Job, err error) {
	if s.batch.Steps, err = s.Steps(s.batch.Tasks, s.batch.MaxJobs); err != nil {
		return nil, err
	}
	text, limit := slurm.TimeLimit(s.batch.Slurm)
	if name, longest := budget.LongestTask(s.Sweep, s.task, s.batch.Steps); longest > limit {
		return nil, work.Refuse("a task of the job %s needs about %s, and the time %q allows it %s; raise time under [slurm]",
			name, usertext.Duration(longest), text, usertext.Duration(limit))
	}
	for _, step := range s.batch.Steps {
		jobs = append(jobs, Job{Name: step.Name, Tasks: step.Tasks, Script: s.batch.Script(step)})
	}
	return jobs, nil
}

// Scripts returns the jobs that [Submit] would queue, or refuses the sweep as it would. It writes
// nothing, and needs no cluster.
func Scripts(c *Config, program string, o Options) ([]Job, error) {
	env := o.env()
	defer env.Display.Close()
	sub, err := newSubmission(c, program, env, o.Prune)
	if err != nil {
		return nil, err
	}
	return sub.jobs()
}

// Submit queues on Slurm the jobs that make what a config's dataset lacks, and returns them. Their
// scripts call program, a negative binary that every node can see, which calls [RunTask].
func Submit(ctx context.Context, c *Config, program string, o Options) ([]Job, error) {
	env := o.env()
	defer env.Display.Close()
	sub, err := newSubmission(c, program, env, o.Prune)
	if err == nil {
		_, err = sub.jobs() // so that a refusal leaves nothing behind
	}
	if err != nil {
		return nil, err
	}
	dir := sub.batch.Dir
	if queued, err := slurm.Queue(ctx, dir); err != nil {
		return nil, err
	} else if len(queued) > 0 {
		return nil, work.Refuse("Slurm still has jobs for %s (%s); wait for them, or cancel them with %s",
			c.Output, strings.Fields(queued[0])[0], slurm.CancelCommand(dir))
	}
	if err := sub.claim(); err != nil {
		return nil, err
	}
	if err := errors.Join(sub.Inspect(ctx), sub.Data.Lock.Release()); err != nil || sub.Done {
		return nil, err
	}
	jobs, err := sub.jobs()
	if err != nil {
		return nil, err
	}
	ids, err := sub.batch.Submit(ctx)
	if err != nil {
		return nil, err
	}
	for i, id := range ids {
		jobs[i].ID = id
	}
	env.Display.Logf("the tasks' logs go to %s; %s cancels them all", slurm.LogDir(dir), slurm.CancelCommand(dir))
	return jobs, nil
}

// A Task is one task of a [Job], as its script names it.
type Task struct {
	Dir         string
	Recipe      string // of the settings that were submitted
	Job         string
	Task, Tasks int
}

// RunTask does one task of a submitted sweep. A task can safely run twice.
func RunTask(ctx context.Context, t Task, o Options) (err error) {
	env, start := o.env(), time.Now()
	defer env.Display.Close()
	if t.Task < 0 || t.Task >= t.Tasks {
		return work.Refuse("there is no task %d of %d", t.Task, t.Tasks)
	}
	if data, err := dataset.Open(t.Dir); err != nil || data.Complete {
		return err
	}
	data, err := dataset.Claim(t.Dir, t.Job != sweep.LastStep)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, data.Lock.Release()) }()
	s, err := openSweep(data.Settings, data, env, sweep.ToAnswer)
	if err != nil {
		return err
	}
	if s.Recipe(true) != t.Recipe {
		return work.Refuse("the settings of %s, or the program, have changed since this job was submitted; submit it again", t.Dir)
	}
	if err := s.RunStep(ctx, t.Job, work.Share{Task: t.Task, Tasks: t.Tasks}); err != nil {
		return fmt.Errorf("%w\nWhat is finished is kept; submitting again carries on", err)
	}
	if t.Job == sweep.LastStep {
		return writeRunRecord(s, start)
	}
	return nil
}
