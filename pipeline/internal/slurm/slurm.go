// Package slurm writes a sweep's steps as batch scripts, and hands them to Slurm, which does all
// the scheduling.
package slurm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"negative/internal/interrupt"
	"negative/internal/output"
	"negative/internal/usertext"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
)

// A Submission is a sweep on its way to a cluster. Its paths are absolute, and must be the same on
// every node.
type Submission struct {
	config.Slurm
	Program string
	Dir     string
	Recipe  string // of the settings, so that a task can tell if they have changed
	Steps   []sweep.Step
}

// LogDir returns the folder of a dataset's logs, which is beside it and not in it.
func LogDir(dir string) string { return output.Resolve(dir) + ".logs" }

// jobName is the same for all the jobs of one folder, which is how they are found again.
func jobName(dir string) string { return "negative-" + layout.Recipe(output.Resolve(dir))[:8] }

// options returns sbatch's options for one step. The user's own come last, so that one which lacks its
// value cannot swallow an option of the sweep's.
func (s Submission) options(step sweep.Step) (options []string) {
	option := func(name string, value any) {
		if value != "" {
			options = append(options, fmt.Sprintf("--%s=%v", name, value))
		}
	}
	option("job-name", jobName(s.Dir))
	option("comment", step.Name)
	option("output", step.Name+"-%A_%a.log")
	option("array", fmt.Sprint("0-", step.Tasks-1))
	option("cpus-per-task", s.CPUs)
	option("partition", s.Partition)
	option("account", s.Account)
	option("qos", s.QOS)
	option("constraint", s.Constraint)
	option("time", s.Time)
	if s.Memory > 0 {
		option("mem", fmt.Sprint(max(s.Memory>>20, 1), "M"))
	}
	option("kill-on-invalid-dep", "yes") // or a failed step would leave the rest pending for ever
	return append(options, s.Options...)
}

// Script returns the batch script of one step.
func (s Submission) Script(step sweep.Step) string {
	var b strings.Builder
	b.WriteString("#!/bin/sh\n")
	for _, option := range s.options(step) {
		if name, value, ok := strings.Cut(option, "="); ok {
			option = name + "=" + usertext.Shell(value) // sbatch reads quotes as a shell does
		}
		fmt.Fprintf(&b, "#SBATCH %s\n", option)
	}
	fmt.Fprintf(&b, "exec %s task %s %s %s \"$SLURM_ARRAY_TASK_ID\" %d --workers %d\n",
		usertext.Shell(s.Program), usertext.Shell(s.Dir), s.Recipe, step.Name, step.Tasks, s.CPUs)
	return b.String()
}

// Submit queues the steps, each to start when the one before has succeeded, and returns their job
// ids. If one is turned down, it cancels those before it.
func (s Submission) Submit(ctx context.Context) ([]string, error) {
	if err := os.MkdirAll(LogDir(s.Dir), 0o777); err != nil {
		return nil, err
	}
	defer interrupt.Hold()() // so that Ctrl-C leaves no part of a sweep in the queue
	var ids []string
	for _, step := range s.Steps {
		args := []string{"--parsable", "--chdir=" + LogDir(s.Dir)}
		if len(ids) > 0 {
			args = append(args, "--dependency=afterok:"+ids[len(ids)-1])
		}
		args = append(args, s.options(step)...) // an SBATCH_ variable beats the script, but not these
		out, err := call(ctx, s.Script(step), "sbatch", args...)
		if err != nil {
			if len(ids) > 0 {
				_, cancelErr := call(context.WithoutCancel(ctx), "", "scancel", ids...)
				err = errors.Join(err, cancelErr)
			}
			return nil, err
		}
		id, _, _ := strings.Cut(out, ";") // a cluster's name may follow
		ids = append(ids, id)
	}
	return ids, nil
}

// Queue returns a line for each of a folder's jobs that Slurm still has.
func Queue(ctx context.Context, dir string) ([]string, error) {
	out, err := call(ctx, "", "squeue", "--all", "--noheader", "--name="+jobName(dir), "--format=%i %k %T")
	isNoJob := func(line string) bool { return line == "" || strings.HasPrefix(line, "CLUSTER: ") }
	return slices.DeleteFunc(strings.Split(out, "\n"), isNoJob), err
}

// CancelCommand returns the command that cancels a folder's jobs.
func CancelCommand(dir string) string { return "scancel --name=" + jobName(dir) }

// environment returns this process's variables for Slurm's commands, without those that would hide
// a job from squeue or scancel, or make sbatch wait. If sbatch is told a cluster, so are the others.
func environment() []string {
	env := slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "SQUEUE_") || strings.HasPrefix(v, "SCANCEL_") || strings.HasPrefix(v, "SBATCH_WAIT=")
	})
	if clusters := os.Getenv("SBATCH_CLUSTERS"); clusters != "" && os.Getenv("SLURM_CLUSTERS") == "" {
		env = append(env, "SLURM_CLUSTERS="+clusters)
	}
	return env
}

func call(ctx context.Context, stdin, program string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdin = strings.NewReader(stdin)
	cmd.Stderr = &stderr
	cmd.Env = environment()
	out, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", work.Refuse("Slurm's %s is not on the PATH; submit from a login node, or see the scripts with --dry-run", program)
	case err != nil:
		return "", fmt.Errorf("%s: %w: %s", program, err, strings.TrimSpace(stderr.String()))
	}
	return strings.TrimSpace(string(out)), nil
}
