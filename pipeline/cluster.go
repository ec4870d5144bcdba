package pipeline

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"negative/internal/usertext"
	"negative/pipeline/internal/budget"
	"negative/pipeline/internal/config"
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

var errNoCluster = work.Refuse("a dataset does not keep the [slurm] section; submit its config")

// A cluster is what a sweep asks of Slurm, and is priced for. It owes nothing to the machine that submits.
type cluster struct {
	config.Slurm
	env work.Env // with the memory of one task, and the workers of an array
}

// clusterFor returns the cluster of a config. If nothing says how much memory a task has, it asks for
// 1 GiB for each CPU, doubled until the sweep fits.
func clusterFor(c *Config, s *sweep.Sweep, env work.Env) cluster {
	const perCPU, most = 1 << 30, 1 << 40
	env.Workers = c.slurm.CPUs * c.slurm.Tasks
	env.SaveEvery = 0 // every layer goes through the disk
	memory, asked := slurm.MemoryAsked(c.slurm)
	within := func(memory int64) work.Env {
		env.Memory = memory / 10 * 9
		return env
	}
	if memory == 0 {
		memory = perCPU * int64(c.slurm.CPUs)
		for memory < most && budget.Of(s, within(memory)).Memory > float64(within(memory).Memory) {
			memory *= 2
		}
	}
	on := cluster{Slurm: c.slurm, env: within(memory)}
	if !asked {
		on.Memory = memory
	}
	return on
}

// fitTime refuses steps of which one is priced at more than a task's time. Slurm would end that task, and
// cancel all the jobs after it.
func (on cluster) fitTime(s *sweep.Sweep, steps []sweep.Step) error {
	text, limit := slurm.TimeLimit(on.Slurm)
	task := on.env
	task.Workers = on.CPUs
	seconds := budget.TaskSeconds(s, task, steps)
	longest := slices.Max(seconds)
	if longest <= limit {
		return nil
	}
	return work.Refuse("a task of the job %s needs about %s, and the time %q allows it %s; raise time under [slurm]",
		steps[slices.Index(seconds, longest)].Name, usertext.Duration(longest), text, usertext.Duration(limit))
}

func (on cluster) submission(s *sweep.Sweep, output, program string) (sub slurm.Submission, jobs []Job, err error) {
	sub = slurm.Submission{Slurm: on.Slurm, Program: program, Recipe: s.Recipe(true)}
	if sub.Dir, err = filepath.Abs(output); err != nil {
		return sub, nil, err
	}
	if sub.Steps, err = s.Steps(on.Tasks, on.MaxJobs); err != nil {
		return sub, nil, err
	}
	if err := on.fitTime(s, sub.Steps); err != nil {
		return sub, nil, err
	}
	for _, step := range sub.Steps {
		jobs = append(jobs, Job{Name: step.Name, Tasks: step.Tasks, Script: sub.Script(step)})
	}
	return sub, jobs, nil
}

// Scripts returns the jobs that [Submit] would queue, or refuses the sweep as it would. It writes
// nothing, and needs no cluster.
func Scripts(c *Config, program string, o Options) ([]Job, error) {
	env := o.env()
	defer env.Display.Close()
	_, jobs, err := rehearse(c, program, env, o.Prune)
	return jobs, err
}

// rehearse is [Scripts], and also returns the cluster that the sweep was priced for.
func rehearse(c *Config, program string, env work.Env, prune bool) (cluster, []Job, error) {
	if c.slurm.Tasks == 0 {
		return cluster{}, nil, errNoCluster
	}
	data, err := c.survey()
	if err != nil {
		return cluster{}, nil, err
	}
	s, _, err := prepare(c, data, prune)
	if err != nil {
		return cluster{}, nil, err
	}
	on := clusterFor(c, s, env)
	price := budget.Of(s, on.env)
	if err := budget.Fit(s, on.env, price); err != nil {
		if price.Memory > float64(on.env.Memory) {
			err = fmt.Errorf("%w\nA task's budget is nine tenths of memory under [slurm], whatever --memory says", err)
		}
		return cluster{}, nil, err
	}
	_, jobs, err := on.submission(s, c.Output, program)
	return on, jobs, err
}

// Submit queues on Slurm the jobs that make what a config's dataset lacks, and returns them. Their
// scripts call program, a negative binary that every node can see, which calls [RunTask].
func Submit(ctx context.Context, c *Config, program string, o Options) ([]Job, error) {
	env := o.env()
	defer env.Display.Close()
	on, _, err := rehearse(c, program, env, o.Prune) // so that a refusal leaves nothing behind
	if err != nil {
		return nil, err
	}
	dir, err := filepath.Abs(c.Output)
	if err != nil {
		return nil, err
	}
	if queued, err := slurm.Queue(ctx, dir); err != nil {
		return nil, err
	} else if len(queued) > 0 {
		return nil, work.Refuse("Slurm still has jobs for %s (%s); wait for them, or cancel them with %s",
			c.Output, strings.Fields(queued[0])[0], slurm.CancelCommand(dir))
	}
	s, _, lock, err := claim(c, on.env, o.Prune)
	if err != nil {
		return nil, err
	}
	done, err := s.Inspect(ctx, env)
	if err = errors.Join(err, lock.Release()); err != nil || done {
		return nil, err
	}
	sub, jobs, err := on.submission(s, c.Output, program)
	if err != nil {
		return nil, err
	}
	ids, err := sub.Submit(ctx)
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
	data, lock, err := dataset.Claim(t.Dir, t.Job != sweep.LastStep)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Release()) }()
	if err := budget.FitShapes(data.Settings, env); err != nil {
		return err
	}
	s, err := sweep.Open(data.Settings, data)
	if err != nil {
		return err
	}
	if s.Recipe(true) != t.Recipe {
		return work.Refuse("the settings of %s, or the program, have changed since this job was submitted; submit it again", t.Dir)
	}
	if err := s.RunStep(ctx, env, t.Job, work.Share{Task: t.Task, Tasks: t.Tasks}); err != nil {
		return fmt.Errorf("%w\nWhat is finished is kept; submitting again carries on", err)
	}
	if t.Job == sweep.LastStep {
		return writeRunRecord(data, env, start)
	}
	return nil
}
