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
	"strings"

	"negative/internal/usertext"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/stage"
	"negative/pipeline/internal/sweep"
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
func LogDir(dir string) string { return dir + ".logs" }

// jobName is the same for all the jobs of one folder, which is how they are found again.
func jobName(dir string) string { return "negative-" + layout.Recipe(dir)[:8] }

// Script returns the batch script of one step.
func (s Submission) Script(step sweep.Step) string {
	var b strings.Builder
	option := func(name string, value any) {
		if value != "" {
			fmt.Fprintf(&b, "#SBATCH --%s=%v\n", name, value)
		}
	}
	b.WriteString("#!/bin/sh\n")
	option("job-name", jobName(s.Dir))
	option("comment", step.Name)
	option("output", step.Name+"-%A_%a.log")
	option("array", fmt.Sprint("0-", step.Tasks-1))
	option("cpus-per-task", s.CPUs)
	option("partition", s.Partition)
	option("account", s.Account)
	option("time", s.Time)
	if s.MemoryBytes > 0 {
		option("mem", fmt.Sprint(max(s.MemoryBytes>>20, 1), "M"))
	}
	option("kill-on-invalid-dep", "yes") // or a failed step would leave the rest pending for ever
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
	var ids []string
	for _, step := range s.Steps {
		args := []string{"--parsable", "--chdir=" + LogDir(s.Dir)}
		if len(ids) > 0 {
			args = append(args, "--dependency=afterok:"+ids[len(ids)-1])
		}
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
	out, err := call(ctx, "", "squeue", "--noheader", "--name="+jobName(dir), "--format=%i %k %T")
	return strings.FieldsFunc(out, func(r rune) bool { return r == '\n' }), err
}

// CancelCommand returns the command that cancels a folder's jobs.
func CancelCommand(dir string) string { return "scancel --name=" + jobName(dir) }

func call(ctx context.Context, stdin, program string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	out, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", stage.Refuse("Slurm's %s is not on the PATH; submit from a login node, or see the scripts with --dry-run", program)
	case err != nil:
		return "", fmt.Errorf("%s: %w: %s", program, err, strings.TrimSpace(stderr.String()))
	}
	return strings.TrimSpace(string(out)), nil
}
