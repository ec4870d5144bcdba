package pipeline

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"negative/internal/progress"
	"negative/pipeline/internal/budget"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/slurm"
	"negative/pipeline/internal/summary"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/verify"
	"negative/pipeline/internal/work"
	"negative/retro"
	"negative/retro/cgt"
)

// openSweep works out some settings for a dataset, unless their shapes are too many to list.
func openSweep(settings config.Settings, data *dataset.Dataset, env work.Env, purpose sweep.Purpose) (*sweep.Sweep, error) {
	if err := budget.FitShapes(settings, env); err != nil {
		return nil, err
	}
	return sweep.New(settings, data, env, purpose)
}

// OpenTables returns a dataset's tables, with a function that closes them. Each is checked and read
// when it is first asked for, with its values into the given store, and then kept. An incomplete
// dataset is noted in the log. [retro.Kind.Get] reads every kind of table from them.
func OpenTables(dir string, store *cgt.Store, o Options) (tables retro.Tables, closeTables func() error, err error) {
	data, err := dataset.Open(dir)
	if err != nil {
		return nil, nil, err
	}
	if !data.Complete && o.Log != nil {
		fmt.Fprintf(o.Log, "%s is incomplete; negative status says what it lacks\n", dir)
	}
	reader := data.Reader(store)
	return reader.Cached(), reader.Close, nil
}

// A Problem is something wrong in one File of a dataset, and in one Board if that is to blame. Its Message names both.
type Problem = verify.Problem

// A Verification says what [Verify] has Checked, in phrases, and the Problems that it found. Complete says
// whether the dataset's sweep has finished.
type Verification = verify.Result

// Depth says how hard [Verify] looks.
type Depth struct {
	Seed uint64 // of the sample that is solved again from the top down
	Full bool   // also solve everything again, on the portable path
}

// Verify looks for anything wrong in a dataset. If it finds something it leaves a note there, so
// that the next [Run] makes those files again.
func Verify(ctx context.Context, dir string, depth Depth, o Options) (*Verification, error) {
	env := o.env()
	defer env.Display.Close()
	return verify.Run(ctx, env, dir, depth.Full, depth.Seed)
}

// Progress says how far a dataset's sweep has come.
type Progress struct {
	Complete     bool     `json:"complete"`
	Running      bool     `json:"running"` // whether a process is writing to it now
	Boards       int64    `json:"boards"`
	BoardsSolved int64    `json:"boards_solved"`
	Rows         int64    `json:"rows"`
	RowsWritten  int64    `json:"rows_written"`
	Missing      []string `json:"missing"`      // in phrases
	Damaged      []string `json:"damaged"`      // the files that are gone or have another size; only Verify reads them
	SavedLayers  []string `json:"saved_layers"` // the pieces on disk of each layer being solved
	Jobs         []string `json:"jobs"`         // that Slurm has queued or running
}

// Status says how far a dataset's sweep has come, whether it runs here or on a cluster.
func Status(ctx context.Context, dir string) (*Progress, error) {
	data, err := dataset.Open(dir)
	if err != nil {
		return nil, err
	}
	s, err := sweep.New(data.Settings, data, work.Env{Display: progress.Quiet}, sweep.ToRead)
	if err != nil {
		return nil, err
	}
	running, damaged := data.Busy(), []string{}
	if !running { // a run replaces files as we look
		damaged = data.ForgetAltered()
	}
	held, missing := s.HeldFiles(), s.Missing()
	p := &Progress{
		Complete: data.Complete && len(missing)+len(damaged) == 0, Running: running, Missing: summary.Describe(missing), Damaged: damaged,
		Boards: s.Files.OfKind(kinds.Outcomes).Boards(), BoardsSolved: held.OfKind(kinds.Outcomes).Boards(),
		Rows: s.Files.Rows(), RowsWritten: held.Rows(), SavedLayers: data.SavedLayers(), Jobs: []string{},
	}
	abs, _ := filepath.Abs(dir)                                             // the dataset was found from the current folder
	if _, err := os.Stat(slurm.LogDir(abs)); err == nil && !data.Complete { // it has been submitted
		jobs, _ := slurm.Queue(ctx, abs) // there may be no Slurm on this machine
		p.Jobs = append(p.Jobs, jobs...)
	}
	return p, nil
}
