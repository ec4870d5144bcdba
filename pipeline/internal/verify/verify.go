// Package verify looks for anything wrong in a dataset, from a flipped byte to a wrong answer.
package verify

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"negative/internal/formats"
	"negative/internal/output"
	"negative/internal/usertext"
	"negative/pipeline/internal/budget"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
)

// A Problem is something wrong in one file of a dataset.
type Problem struct {
	File    string `json:"file"`            // within the dataset
	Board   string `json:"board,omitempty"` // if one board is to blame
	Message string `json:"message"`         // which names both
}

// A Result says what was checked and what was found.
type Result struct {
	Complete bool      `json:"complete"` // whether the dataset's sweep has finished
	Checked  []string  `json:"checked"`  // in phrases
	Problems []Problem `json:"problems"`
}

type verifier struct {
	*sweep.Sweep
	seed uint64

	mu sync.Mutex
	Result
}

// Run verifies a dataset. Full also solves everything again, on the portable path.
func Run(ctx context.Context, env work.Env, dir string, full bool, seed uint64) (*Result, error) {
	v := &verifier{seed: seed, Result: Result{Checked: []string{}, Problems: []Problem{}}}
	data, err := dataset.Open(dir)
	if errors.Is(err, formats.ErrDamaged) {
		return v.unreadable(err), nil
	} else if err != nil {
		return nil, err
	}
	if data.Busy() {
		return nil, work.Refuse("a run is writing to %s; verify it when that has ended", dir)
	}
	v.Complete = data.Complete
	if err := budget.FitShapes(data.Settings, env); err != nil {
		return nil, err
	}
	if v.Sweep, err = sweep.New(data.Settings, data, env, sweep.ToRead); err != nil {
		return v.unreadable(fmt.Errorf("%s: %w", data.Path(formats.ManifestName), err)), nil
	}
	if err = budget.FitReading(v.Sweep, true); err == nil && full {
		err = budget.FitAgain(v.Sweep)
	}
	if err != nil {
		return nil, err
	}
	checks := []func(context.Context) error{v.manifest, v.checksums, v.results, v.strays, v.tables, v.rows, v.census, v.proofs, v.summary}
	if full {
		checks = append(checks, v.inScratch(v.solveAgain), v.inScratch(v.solveByRivals), v.checkAgain)
	}
	for _, check := range checks {
		if err := check(ctx); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(v.Problems, func(a, b Problem) int { return strings.Compare(a.File, b.File) })
	v.leaveList()
	return &v.Result, nil
}

// unreadable returns the result for a manifest that cannot be used.
func (v *verifier) unreadable(cause error) *Result {
	v.Problems = []Problem{{File: formats.ManifestName, Message: cause.Error()}}
	return &v.Result
}

// blame records a problem that no one board shows.
func (v *verifier) blame(file, format string, args ...any) { v.blameBoard(file, "", format, args...) }

// blameBoard records a file's first problem. The dataset then forgets the file, so that no later check trusts it.
func (v *verifier) blameBoard(file, board, format string, args ...any) {
	message := strings.TrimPrefix(fmt.Sprintf(format, args...), v.Data.Path(file)+": ")
	v.mu.Lock()
	defer v.mu.Unlock()
	if !slices.ContainsFunc(v.Problems, func(p Problem) bool { return p.File == file }) {
		v.Problems = append(v.Problems, Problem{File: file, Board: board, Message: v.Data.Path(file) + ": " + message})
	}
	v.Data.Forget(file)
}

// blameFor turns an error that says a file is damaged into a problem, and passes on any other.
func (v *verifier) blameFor(file string, err error) error {
	if errors.Is(err, formats.ErrDamaged) || errors.Is(err, formats.ErrNewer) || errors.Is(err, formats.ErrNotOurs) {
		v.blame(file, "%v", err)
		return nil
	}
	return err
}

func (v *verifier) checked(format string, args ...any) {
	v.Checked = append(v.Checked, fmt.Sprintf(format, args...))
}

// leaveList tells the next run which files to make again, since some may have checksums that fit.
func (v *verifier) leaveList() {
	var list []byte
	for _, p := range v.Problems {
		list = fmt.Appendln(list, p.File)
	}
	if list != nil {
		_ = output.WriteBytes(v.Data.Path(sweep.DamagedList), list) // a read-only dataset cannot be mended anyway
	}
}

// manifest holds the manifest's list to its settings.
func (v *verifier) manifest(context.Context) error {
	for _, file := range v.Compare(v.Data.SummaryRecipe).Outdated {
		v.blame(formats.ManifestName, "its entry for %s does not fit its settings", file)
	}
	if missing := v.Missing(); v.Complete && len(missing) > 0 {
		v.blame(formats.ManifestName, "it says that the dataset is complete, but has no right entry for %s", missing[0].Path)
	}
	return nil
}

func (v *verifier) checksums(ctx context.Context) error {
	files := slices.DeleteFunc(v.Data.Listed(), func(f formats.File) bool { return v.Data.Withdrawn(f.Path) })
	v.checked("the size and SHA-256 of %s", usertext.Plural(len(files), "file"))
	task := v.Display.Start("checking checksums", "files", float64(len(files)))
	defer task.Hide()
	return work.Each(ctx, v.Workers, files, func(_ context.Context, f formats.File) error {
		defer task.Add(1)
		if path.Ext(f.Path) == ".json" && f.Rows != 0 {
			v.blame(f.Path, "it has no rows, and manifest.json says %d", f.Rows)
			return nil
		}
		return v.blameFor(f.Path, v.Data.Check(f.Path))
	})
}

// results looks for reports and verdicts that answer other questions than the manifest's.
func (v *verifier) results(context.Context) error {
	for _, file := range v.Compare(v.Data.SummaryRecipe).Stale {
		if !v.Data.Withdrawn(file) {
			v.blame(file, "it was not made for the settings in %s, and may show the result of another claim", formats.ManifestName)
		}
	}
	return nil
}

// strays looks for files that a reader of a whole folder of rows would take for ours.
func (v *verifier) strays(context.Context) error {
	for _, name := range v.Strays() {
		switch ending := path.Ext(name); {
		case !dataset.IsLitter(name):
			v.blame(name, "it is not part of the dataset, and would be read with it; move it elsewhere")
		case ending == ".parquet" || ending == ".arrow":
			v.blame(name, "macOS made it, and it would be read with the dataset; the next run deletes it")
		}
	}
	return nil
}
