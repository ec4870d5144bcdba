// Package pipeline runs sweeps: it reads a config, solves every board that the config asks for,
// and writes the dataset, the verdicts and the reports.
//
// [LoadConfig] reads a config, and [NewConfig] makes one from Go values. [Run] is the main job, and
// [Plan] prices it. [Check] settles one conjecture with no dataset, and [Tabulate] makes one table.
// [Report], [Verify], [Status] and [OpenTables] work on a dataset that a run has written, and
// [Submit] hands a sweep to Slurm.
package pipeline

import (
	"io"
	"time"

	"negative/internal/graph"
	"negative/internal/guard"
	"negative/internal/progress"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/work"
)

// Version is the version of the program.
const Version = dataset.Version

// ErrRefused matches an error that is the fault of what was asked, and was found before any work
// began: a bad config, a sweep that cannot fit, a folder that is not ours to write in.
var ErrRefused = work.ErrRefused

// Options say how to work. None of them changes the result for a board, and the zero Options will do.
type Options struct {
	Workers   int           // by default, one for each core
	Memory    int64         // in bytes; by default, [DefaultMemory]
	Portable  bool          // do without vector instructions
	SaveEvery time.Duration // how much work a crash may lose; by default, a minute
	Prune     bool          // delete what the dataset holds and the config does not ask for
	Log       io.Writer     // for progress: bars on a terminal, lines elsewhere

	// For has [Run] and [Plan] take the config's sizes as ceilings, and go as far as fits in this time,
	// the memory and the disk. The manifest records the sizes reached.
	For time.Duration

	// LaTeX is a folder, outside the dataset, in which [Report] also writes the reports for a paper.
	LaTeX string

	// Force lets an output replace markdown or LaTeX that the program did not write, or that has been edited.
	Force bool
}

// DefaultMemory returns the memory budget when none is given: nine tenths of the least limit that
// the machine, its cgroup, its Slurm job or ulimit sets.
func DefaultMemory() int64 { return guard.MachineMemory() / 10 * 9 }

// env fills in the defaults. The caller closes the display.
func (o Options) env() work.Env {
	env := work.Env{Memory: o.Memory, Portable: o.Portable, SaveEvery: o.SaveEvery, Display: progress.NewDisplay(o.Log)}
	env.Workers = graph.Workers(o.Workers)
	if env.Memory < 1 {
		env.Memory = DefaultMemory()
	}
	if env.SaveEvery < 1 {
		env.SaveEvery = time.Minute
	}
	return env
}
