package pipeline_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"negative/internal/output"
	"negative/internal/testkit"
	"negative/pipeline"
)

func TestStoppedRunBlocksNoOtherConfig(t *testing.T) {
	first := "formats = ['arrow']\n" + strips(2, "values_up_to = 2\nrows_up_to = 0") +
		"[definitions]\ngood = 'value(x) == value(reverse(x))'\n[[conjecture]]\nname = 'mirror'\nclaim = 'good'\n[discover]\nup_to = 12"
	second := strips(2, "values_up_to = 2\nrows_up_to = 0") + "[definitions]\ngood = 'wins_first(x)'"
	unrelated := "[[sweep]]\nfamily = 'rings'\nup_to = 3\nrows_up_to = 0"
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	states := everyState(t, dir, func() {
		if _, err := pipeline.Run(ctx, config(t, first, dir), pipeline.Options{Log: stopAt{"outcomes of strips", cancel}}); !errors.Is(err, context.Canceled) {
			t.Fatalf("the run ended with %v", err)
		}
	})
	want := run(t, second)
	for _, state := range states {
		testkit.SameFiles(t, runIn(t, clone(t, state), second, pipeline.Options{}).Dir, want)
		runIn(t, state, unrelated, pipeline.Options{})
	}
}

func TestShortRunsAtOnceFinishOrAreRefused(t *testing.T) {
	want := run(t, strips(1, ""))
	for range testkit.Sized(3, 10, 100) {
		c := config(t, strips(1, ""), filepath.Join(t.TempDir(), "out"))
		var runs sync.WaitGroup
		for range 3 {
			runs.Go(func() {
				_, err := pipeline.Run(t.Context(), c, pipeline.Options{})
				if err != nil && (!errors.Is(err, pipeline.ErrRefused) || !strings.HasPrefix(err.Error(), "another run")) {
					t.Error(err)
				}
			})
		}
		runs.Wait()
		testkit.SameFiles(t, c.Output, want)
	}
}

func TestLitterIsCleared(t *testing.T) {
	text := "formats = ['arrow']\n" + strips(1, "moves = true")
	dir := run(t, text)
	read := []string{"boards/._x.parquet", "boards/.mine", "moves/._x.parquet"}
	for _, name := range append([]string{".DS_Store", "arrow/boards/.DS_Store", "boards/.DS_Store", "boards/Thumbs.db"}, read...) {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte("Finder"), 0o666))
	}
	for _, want := range [][]string{read, {"boards/.mine"}} {
		var named []string
		for _, p := range problems(t, dir, false) {
			named = append(named, p.File)
		}
		if !slices.Equal(named, want) {
			t.Errorf("verify names %v, want %v", named, want)
		}
		runIn(t, dir, text, pipeline.Options{})
	}
	if _, err := os.Stat(filepath.Join(dir, "boards", ".DS_Store")); err == nil {
		t.Error("the run left boards/.DS_Store")
	}
}

// On Windows no file can take the place of one that a reader has open.
func TestRunOutlastsAReaderOfItsManifest(t *testing.T) {
	dir, step := t.TempDir(), output.Change
	defer func() { output.Change = step }()
	warned, warn := context.WithTimeout(t.Context(), time.Minute)
	defer warn()
	var solving sync.Once
	output.Change = func(change func() error) error {
		if _, err := os.Stat(filepath.Join(dir, "tables")); err != nil || warned.Err() != nil {
			return change()
		}
		err := errors.New("the file is in use") // for the checkpoint, while the first table waits
		solving.Do(func() { err = nil })
		if err != nil {
			return err
		}
		<-warned.Done()
		return change()
	}
	runIn(t, dir, strips(1, "rows_up_to = 0"), pipeline.Options{SaveEvery: time.Second, Log: stopAt{"in use; it will be tried again", warn}})
	if !errors.Is(warned.Err(), context.Canceled) {
		t.Error("no checkpoint failed")
	}
}

func TestRefusalNamesNoSizeOfZero(t *testing.T) {
	c, seen := config(t, strips(20, "values_up_to = 20"), t.TempDir()), false
	for memory := int64(8 << 20); memory < 128<<20; memory += 8 << 20 {
		refusal := must(pipeline.Plan(c, pipeline.Options{Memory: memory, Workers: 2}))(t).Refusal
		if seen = seen || strings.Contains(refusal, "No size fits with rows"); strings.Contains(refusal, " 0 squares") {
			t.Error(refusal)
		}
	}
	if !seen {
		t.Error("no budget has room for outcomes alone")
	}
}
