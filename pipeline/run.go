package pipeline

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"time"

	"negative/internal/formats"
	"negative/internal/pages"
	"negative/internal/solver/kernel"
	"negative/internal/usertext"
	"negative/pipeline/internal/budget"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/keep"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
	"negative/reports/conjecture"
)

// A Result says what a dataset holds when a run or a report is done.
type Result struct {
	Dir      string
	Complete bool
	Boards   int64         // solved
	Rows     map[int]int64 // in boards/, by the boards' squares
	Verdicts []conjecture.Verdict
	Tables   []conjecture.Table
	Reach    []Reach // of a timed run
}

// Run makes the dataset that a config asks for. It keeps every file in the folder that is still
// right, so the same call carries on after an interruption, and does nothing when all is done.
func Run(ctx context.Context, c *Config, o Options) (_ *Result, err error) {
	env, start := o.env(), time.Now()
	defer env.Display.Close()
	if o.For > 0 {
		return runTimed(ctx, c, env, o, start)
	}
	s, cost, lock, err := claim(c, env, o.Prune)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, lock.Release()) }()

	done, err := s.Inspect(ctx, env)
	if err != nil {
		return nil, err
	}
	var answers pages.Report
	if done {
		env.Display.Logf("%s is finished and intact; there is nothing to do", s.Data.Dir)
		answers, err = s.Answers(ctx, env)
	} else if answers, err = s.Run(ctx, env, cost.Seconds); err == nil {
		err = writeRunRecord(s.Data, env, start)
	}
	if err != nil {
		return nil, carryOn(err)
	}
	warnOfStrays(s, env)
	return result(s, true, answers), nil
}

func carryOn(err error) error {
	return fmt.Errorf("%w\nWhat is finished is kept; the same command carries on", err)
}

func warnOfStrays(s *sweep.Sweep, env work.Env) {
	if strays := s.Strays(); len(strays) > 0 {
		env.Display.Logf("warning: %s is not part of the dataset, and would be read with it; move it elsewhere (%s in all)",
			s.Data.Path(strays[0]), usertext.Plural(len(strays), "such file"))
	}
}

// widen returns a config's settings for its folder. Unless it prunes, it adds what the folder has
// finished, and words that.
func widen(c *Config, data *dataset.Dataset, prune bool) (_ keep.Settings, kept []string, err error) {
	if prune {
		return keep.Settings{Settings: c.settings}, nil, nil
	}
	settings, err := keep.Widen(c.settings, data)
	return settings, append(settings.KeptTables(), settings.Kept...), err
}

// prepare works out a config's sweep in its folder.
func prepare(c *Config, data *dataset.Dataset, prune bool) (s *sweep.Sweep, kept []string, err error) {
	settings, kept, err := widen(c, data, prune)
	if err != nil {
		return nil, nil, err
	}
	if s, err = sweep.New(settings.Covering(settings.Settings), data); err != nil && len(kept) > 0 {
		err = fmt.Errorf("%w\n%s", err, keptNote(data.Dir, kept))
	}
	return s, kept, err
}

// announce says what a sweep keeps that its config does not ask for, and what it deletes.
func announce(s *sweep.Sweep, kept []string, env work.Env) {
	if len(kept) > 0 {
		env.Display.Logf("%s", keptNote(s.Data.Dir, kept))
	}
	if losses := s.Losses(); len(losses) > 0 {
		env.Display.Logf("the config replaces or prunes %s", strings.Join(losses, "; "))
	}
}

func keptNote(dir string, kept []string) string {
	return fmt.Sprintf("%s holds more than the config asks for, and keeps it unless you add --prune: %s", dir, strings.Join(kept, "; "))
}

// claim locks a config's folder, if the sweep fits. A sweep that is refused leaves nothing behind.
func claim(c *Config, env work.Env, prune bool) (*sweep.Sweep, budget.Price, *dataset.Lock, error) {
	if err := budget.FitShapes(c.settings, env); err != nil {
		return nil, budget.Price{}, nil, err
	}
	before, err := c.survey()
	if err != nil {
		return nil, budget.Price{}, nil, err
	}
	s, kept, err := prepare(c, before, prune)
	if err != nil {
		return nil, budget.Price{}, nil, err
	}
	cost := budget.Of(s, env)
	if err := budget.Fit(s, env, cost); err != nil {
		return nil, cost, nil, err
	}
	var lock *dataset.Lock
	if s.Data, lock, err = claimUnchanged(before, env); err != nil {
		return nil, cost, nil, err
	}
	announce(s, kept, env)
	return s, cost, lock, nil
}

// claimUnchanged locks a folder, unless another run has changed its settings since it was surveyed.
func claimUnchanged(before *dataset.Dataset, env work.Env) (*dataset.Dataset, *dataset.Lock, error) {
	data, lock, err := dataset.Claim(before.Dir, false)
	if err != nil {
		return nil, nil, err
	}
	if layout.Recipe(data.Settings) != layout.Recipe(before.Settings) {
		return nil, nil, errors.Join(work.Refuse("another run has just changed %s; try again", data.Dir), lock.Release())
	}
	if data.LostManifest() {
		env.Display.Logf("%s is missing or damaged, so no checksum can be trusted; everything will be made again", data.Path(formats.ManifestName))
	}
	return data, lock, nil
}

func result(s *sweep.Sweep, complete bool, answers pages.Report) *Result {
	held := s.Data.Held(s.Files)
	r := &Result{Dir: s.Data.Dir, Complete: complete, Rows: map[int]int64{}, Verdicts: answers.Verdicts, Tables: answers.Tables}
	r.Boards = layout.BoardsOf(layout.OfKind(held, kinds.Outcomes))
	for _, f := range layout.OfKind(held, kinds.Boards) {
		r.Rows[f.Group.Squares] += layout.Rows(f)
	}
	return r
}

// writeRunRecord writes run.json, the one file that may differ between two runs of a sweep.
func writeRunRecord(data *dataset.Dataset, env work.Env, start time.Time) error {
	host, _ := os.Hostname() // the record can do without
	return data.WriteUnlisted("run.json", func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(map[string]any{
			"started": start.UTC().Format(time.RFC3339), "seconds": time.Since(start).Seconds(),
			"host": host, "system": runtime.GOOS + "/" + runtime.GOARCH, "workers": env.Workers,
			"vector": kernel.Vectorised && !env.Portable, "memory_budget": env.Memory, "peak_memory": work.PeakMemory(),
		})
	})
}

// Report writes a dataset's reports again. If more is not nil, its conjectures, tables and
// [discover] section are first added to the dataset's, and replace those of the same name.
func Report(ctx context.Context, dir string, more *Config, o Options) (_ *Result, err error) {
	env := o.env()
	defer env.Display.Close()
	if _, err := dataset.Open(dir); err != nil {
		return nil, err
	}
	if err := o.checkPaper(); err != nil {
		return nil, err
	}
	data, lock, err := dataset.Claim(dir, false)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, lock.Release()) }()
	settings := data.Settings
	if more != nil {
		if settings, err = keep.Add(more.settings, data); err != nil {
			return nil, err
		}
	}
	if err := budget.FitShapes(settings, env); err != nil {
		return nil, err
	}
	s, err := sweep.Open(settings, data)
	if err == nil {
		err = budget.FitReading(s, env, false)
	}
	if err != nil {
		return nil, err
	}
	complete := len(data.Missing(s.Files)) == 0
	if complete {
		if err := budget.Fit(s, env, budget.Of(s, env)); err != nil {
			return nil, err
		}
	}
	announce(s, nil, env)
	if err := s.DropDamagedSummary(); err != nil {
		return nil, err
	}
	if err := s.Restate(ctx, env, complete); err != nil {
		return nil, err
	}
	answers, err := s.Report(ctx, env, complete)
	if err == nil && o.LaTeX != "" {
		err = o.writePaper(env, answers)
	}
	if err != nil {
		return nil, err
	}
	if altered := data.ForgetAltered(); len(altered) > 0 { // the reports did not need them
		env.Display.Logf("warning: %s is missing or damaged (%s in all)", data.Path(altered[0]), usertext.Plural(len(altered), "such file"))
		complete = false
	}
	return result(s, complete, answers), nil
}
