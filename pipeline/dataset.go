package pipeline

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"negative/pipeline/internal/budget"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/slurm"
	"negative/pipeline/internal/summary"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/verify"
	"negative/pipeline/internal/work"
	"negative/retro"
	"negative/retro/cgt"
)

// open reads a dataset, and says so if it is incomplete.
func open(dir string, env work.Env) (*sweep.Sweep, error) {
	data, err := dataset.Open(dir)
	if err != nil {
		return nil, err
	}
	if err := budget.FitShapes(data.Settings, env); err != nil {
		return nil, err
	}
	s, err := sweep.OpenToRead(data, env.Display)
	if err == nil && !data.Complete {
		lacks := append(summary.Describe(data.Missing(s.Files)), "its final reports")
		env.Display.Logf("%s is incomplete: it lacks %s", dir, strings.Join(lacks, "; "))
	}
	return s, err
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

// A Problem is something wrong in one file of a dataset.
type Problem struct {
	File    string `json:"file"`            // within the dataset
	Board   string `json:"board,omitempty"` // if one board is to blame
	Message string `json:"message"`         // which names both
}

// A Verification says what [Verify] checked and found.
type Verification struct {
	Complete bool      `json:"complete"` // whether the dataset's sweep has finished
	Checked  []string  `json:"checked"`  // in phrases
	Problems []Problem `json:"problems"`
}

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
	r, err := verify.Run(ctx, env, dir, depth.Full, depth.Seed)
	if err != nil {
		return nil, err
	}
	v := &Verification{r.Complete, r.Checked, []Problem{}}
	for _, p := range r.Problems {
		v.Problems = append(v.Problems, Problem(p))
	}
	return v, nil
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
	s, err := sweep.OpenToRead(data, nil)
	if err != nil {
		return nil, err
	}
	running, damaged := data.Busy(), []string{}
	if !running { // a run replaces files as we look
		damaged = data.ForgetAltered()
	}
	held, missing := data.Held(s.Files), data.Missing(s.Files)
	p := &Progress{
		Complete: data.Complete && len(missing)+len(damaged) == 0, Running: running, Missing: summary.Describe(missing), Damaged: damaged,
		Boards: layout.BoardsOf(layout.OfKind(s.Files, kinds.Outcomes)), BoardsSolved: layout.BoardsOf(layout.OfKind(held, kinds.Outcomes)),
		Rows: layout.Rows(s.Files...), RowsWritten: layout.Rows(held...), SavedLayers: data.SavedLayers(), Jobs: []string{},
	}
	if abs, err := filepath.Abs(dir); err == nil && !data.Complete {
		if _, err := os.Stat(slurm.LogDir(abs)); err == nil { // it has been submitted
			jobs, _ := slurm.Queue(ctx, abs) // there may be no Slurm on this machine
			p.Jobs = append(p.Jobs, jobs...)
		}
	}
	return p, nil
}
