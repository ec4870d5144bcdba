package pipeline

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"time"

	"negative/internal/pages"
	"negative/internal/solver/kernel"
	"negative/internal/usertext"
	"negative/pipeline/internal/budget"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/keep"
	"negative/pipeline/internal/kinds"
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
	data, err := c.survey()
	if err != nil {
		return nil, err
	}
	p, err := propose(ctx, c, data, env, o)
	if err != nil {
		return nil, err
	}
	price, err := p.fit()
	if err != nil { // a sweep that is refused leaves nothing behind
		return nil, err
	}
	if err := p.claim(); err != nil {
		return nil, err
	}
	s, data := p.Sweep, p.Data
	defer func() { err = errors.Join(err, data.Lock.Release()) }()

	p.Sweep = nil // a timed run works out its own, and the lists may be long
	if p.schedule != nil {
		s, err = p.schedule.Run(ctx, data, start.Add(o.For))
	} else {
		if err := s.Inspect(ctx); err != nil {
			return nil, err
		}
		err = s.Run(ctx, price.Seconds)
	}
	if p.schedule == nil && s.Done {
		env.Display.Logf("%s is finished and intact; there is nothing to do", data.Dir)
	} else if err == nil {
		err = writeRunRecord(s, start)
	}
	if err != nil {
		return nil, fmt.Errorf("%w\nWhat is finished is kept; the same command carries on", err)
	}
	if strays := s.Strays(); len(strays) > 0 {
		env.Display.Logf("warning: %s is not part of the dataset, and would be read with it; move it elsewhere (%s in all)",
			data.Path(strays[0]), usertext.Plural(len(strays), "such file"))
	}
	r := result(s, true)
	if p.schedule != nil {
		r.Reach = p.schedule.Reach(p.schedule.Sizes)
	}
	return r, nil
}

func result(s *sweep.Sweep, complete bool) *Result {
	held := s.HeldFiles()
	r := &Result{
		Dir: s.Data.Dir, Complete: complete, Boards: held.OfKind(kinds.Outcomes).Boards(), Rows: map[int]int64{},
		Verdicts: s.Reported.Verdicts, Tables: s.Reported.Tables,
	}
	for _, f := range held.OfKind(kinds.Boards) {
		r.Rows[f.Squares] += f.Rows()
	}
	return r
}

// writeRunRecord writes run.json, the one file that may differ between two runs of a sweep.
func writeRunRecord(s *sweep.Sweep, start time.Time) error {
	host, _ := os.Hostname() // the record can do without
	return s.Data.WriteUnlisted("run.json", func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(map[string]any{
			"started": start.UTC().Format(time.RFC3339), "seconds": time.Since(start).Seconds(),
			"host": host, "system": runtime.GOOS + "/" + runtime.GOARCH, "workers": s.Workers,
			"vector": kernel.Vectorised && !s.Portable, "memory_budget": s.Memory, "peak_memory": work.PeakMemory(),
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
	if err := o.checkPaperFile(pages.Paper); err != nil {
		return nil, err
	}
	data, err := dataset.Claim(dir, false)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, data.Lock.Release()) }()
	settings := data.Settings
	if more != nil {
		if settings, err = keep.Add(more.stated.Settings, data); err != nil {
			return nil, err
		}
	}
	s, err := openSweep(settings, data, env, sweep.ToAnswer)
	if err == nil {
		err = budget.FitReading(s, false)
	}
	complete := err == nil && len(s.Missing()) == 0
	if complete {
		_, err = budget.Fit(s, env)
	}
	if err != nil {
		return nil, err
	}
	announceLosses(s)
	if err := s.DropDamagedSummary(); err != nil {
		return nil, err
	}
	if err := s.Restate(ctx, complete); err != nil {
		return nil, err
	}
	if err = s.Report(ctx, complete); err == nil && o.LaTeX != "" {
		err = o.writePaper(env.Display, s.Reported)
	}
	if err != nil {
		return nil, err
	}
	if altered := data.ForgetAltered(); len(altered) > 0 { // the reports did not need them
		env.Display.Logf("warning: %s is missing or damaged (%s in all)", data.Path(altered[0]), usertext.Plural(len(altered), "such file"))
		complete = false
	}
	return result(s, complete), nil
}
