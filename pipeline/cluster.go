package pipeline

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/slurm"
	"negative/pipeline/internal/stage"
	"negative/pipeline/internal/sweep"
)

// A Job is one step of a sweep on Slurm: an array of tasks that starts when the job before it has
// succeeded.
type Job struct {
	Name   string
	Tasks  int
	Script string
	ID     string // Slurm's, once it is submitted
}

var errNoCluster = stage.Refuse("a dataset does not keep the [slurm] section; submit its config")

// clusterEnv prices a sweep for the cluster of a config.
func clusterEnv(c *Config, env stage.Env) stage.Env {
	if c.slurm.Memory > 0 {
		env.Memory = c.slurm.Memory / 10 * 9
	}
	env.Workers, env.SaveEvery = c.slurm.CPUs*c.slurm.Tasks, 0 // every layer goes through the disk
	return env
}

func submission(c *Config, s *sweep.Sweep, program string) (sub slurm.Submission, jobs []Job, err error) {
	sub = slurm.Submission{Slurm: c.slurm, Program: program, Recipe: s.Recipe(true)}
	if sub.Dir, err = filepath.Abs(c.Output); err != nil {
		return sub, nil, err
	}
	if sub.Steps, err = s.Steps(c.slurm.Tasks, c.slurm.MaxJobs); err != nil {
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
	if c.slurm.Tasks == 0 {
		return nil, errNoCluster
	}
	env := clusterEnv(c, o.env())
	defer env.Display.Close()
	data, err := c.survey()
	if err != nil {
		return nil, err
	}
	s, _, err := prepare(c, data, o.Prune)
	if err != nil {
		return nil, err
	}
	if err := s.Fit(env, s.Price(env)); err != nil {
		return nil, err
	}
	_, jobs, err := submission(c, s, program)
	return jobs, err
}

// Submit queues on Slurm the jobs that make what a config's dataset lacks, and returns them. Their
// scripts call program, a negative binary that every node can see, which calls [RunTask].
func Submit(ctx context.Context, c *Config, program string, o Options) ([]Job, error) {
	if _, err := Scripts(c, program, o); err != nil { // so that a refusal leaves nothing behind
		return nil, err
	}
	env := o.env()
	defer env.Display.Close()
	dir, err := filepath.Abs(c.Output)
	if err != nil {
		return nil, err
	}
	if queued, err := slurm.Queue(ctx, dir); err != nil {
		return nil, err
	} else if len(queued) > 0 {
		return nil, stage.Refuse("Slurm still has jobs for %s (%s); wait for them, or cancel them with %s",
			c.Output, strings.Fields(queued[0])[0], slurm.CancelCommand(dir))
	}
	s, _, lock, err := claim(c, clusterEnv(c, env), o.Prune)
	if err != nil {
		return nil, err
	}
	done, err := s.Inspect(ctx, env)
	if err = errors.Join(err, lock.Release()); err != nil || done {
		return nil, err
	}
	sub, jobs, err := submission(c, s, program)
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
		return stage.Refuse("there is no task %d of %d", t.Task, t.Tasks)
	}
	if data, err := dataset.Open(t.Dir); err != nil || data.Complete {
		return err
	}
	data, lock, err := dataset.Claim(t.Dir, t.Job != sweep.LastStep)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Release()) }()
	if err := sweep.FitShapes(data.Settings, env); err != nil {
		return err
	}
	s, err := sweep.Open(data)
	if err != nil {
		return err
	}
	if s.Recipe(true) != t.Recipe {
		return stage.Refuse("the settings of %s, or the program, have changed since this job was submitted; submit it again", t.Dir)
	}
	if err := s.RunStep(ctx, env, t.Job, stage.Share{Task: t.Task, Tasks: t.Tasks}); err != nil {
		return fmt.Errorf("%w\nWhat is finished is kept; submitting again carries on", err)
	}
	if t.Job == sweep.LastStep {
		return writeRunRecord(data, env, start)
	}
	return nil
}
