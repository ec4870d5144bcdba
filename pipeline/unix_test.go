//go:build unix

package pipeline_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"negative/internal/testkit"
	"negative/pipeline"
	"negative/reports/conjecture"
)

// A folder in its place stands for a file that cannot be read just now.
func TestReadErrorKeepsSavedLayers(t *testing.T) {
	text := strips(8, "values_up_to = 5\nrows_up_to = 0")
	dir := t.TempDir()
	o := pipeline.Options{SaveEvery: time.Nanosecond}
	states := everyState(t, dir, func() { runIn(t, dir, text, o) })
	for _, plan := range []string{"[0-9a-f]*", "values-*"} {
		pieces := ".negative-work/layers/" + plan + "/*/*.piece"
		stops := 0
		for _, state := range states {
			if len(must(filepath.Glob(filepath.Join(state, pieces)))(t)) == 0 || stops > 0 {
				continue
			}
			state = clone(t, state)
			saved := must(filepath.Glob(filepath.Join(state, pieces)))(t)
			for _, path := range saved {
				check(t, errors.Join(os.Rename(path, path+".aside"), os.Mkdir(path, 0o777)))
			}
			_, err := pipeline.Run(t.Context(), config(t, text, state), o)
			if err == nil || !errors.Is(err, syscall.EISDIR) || !strings.Contains(err.Error(), "read ") {
				continue // it had no need of them
			}
			for _, path := range saved {
				check(t, errors.Join(os.Remove(path), os.Rename(path+".aside", path)))
			}
			testkit.SameFiles(t, runIn(t, state, text, o).Dir, dir)
			stops++
		}
		if stops == 0 {
			t.Errorf("no run stops at an error in reading %s", pieces)
		}
	}
}

func TestLinkedFolderOfReportsStays(t *testing.T) {
	dir := run(t, claiming(1, holds, holds))
	reports, site := filepath.Join(dir, "reports"), filepath.Join(t.TempDir(), "site")
	check(t, errors.Join(os.Rename(reports, site), os.Symlink(site, reports)))
	runIn(t, dir, claiming(1, fails, holds), pipeline.Options{})
	if index := must(os.ReadFile(filepath.Join(site, "index.md")))(t); !strings.Contains(string(index), "refuted") {
		t.Errorf("the linked index is\n%s", index)
	}
}

func TestNoStepOfASubmissionShowsAnotherClaimsResult(t *testing.T) {
	tools := t.TempDir()
	check(t, os.WriteFile(filepath.Join(tools, "squeue"), []byte("#!/bin/sh\n"), 0o777))
	check(t, os.WriteFile(filepath.Join(tools, "sbatch"), []byte("#!/bin/sh\necho 1\n"), 0o777))
	t.Setenv("PATH", tools)
	noStepIsStale(t, claiming(1, holds, holds), claiming(2, fails, holds)+"[slurm]\ntasks = 1", func(t *testing.T, dir, text string) {
		for _, job := range must(pipeline.Submit(t.Context(), config(t, text, dir), "negative", pipeline.Options{}))(t) {
			recipe := strings.Fields(job.Script[strings.LastIndex(job.Script, " task "):])[2]
			check(t, pipeline.RunTask(t.Context(), pipeline.Task{Dir: dir, Recipe: recipe, Job: job.Name, Tasks: 1}, pipeline.Options{}))
		}
	})
}

func TestStoppedCheckSendsAPipeNoWholeFile(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	check(t, syscall.Mkfifo(pipe, 0o666))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	got := make(chan []byte)
	go func() {
		f, _ := os.Open(pipe)
		defer f.Close()
		cancel()
		data, _ := io.ReadAll(f)
		got <- data
	}()
	question := pipeline.Question{Spec: conjecture.Spec{Claim: "wins_first(x)", UpTo: 22}, Counterexamples: pipe}
	if _, err := pipeline.Check(ctx, question, pipeline.Options{}); !errors.Is(err, context.Canceled) {
		t.Fatalf("the check ended with %v", err)
	}
	if data := <-got; len(data) > 4 && bytes.HasSuffix(data, []byte("PAR1")) {
		t.Errorf("the pipe got a whole file of %d bytes", len(data))
	}
}
