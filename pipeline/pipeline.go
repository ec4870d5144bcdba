// Package pipeline runs sweeps: it reads a config, solves every board that the config asks for,
// and writes the dataset, the verdicts and the reports.
package pipeline

import (
	"errors"

	"negative/pipeline/internal/machine"
)

// Version is the version of the program.
const Version = "1.0.0"

// ErrRefused matches an error that is the fault of what was asked, and was found before any work
// began: a bad config, a sweep that cannot fit, a folder that is not ours to write in.
var ErrRefused = errors.New("refused")

// DefaultMemory returns the memory budget when none is given: nine tenths of the least limit that
// the machine, its cgroup or its Slurm job sets.
func DefaultMemory() int64 { return machine.Memory() / 10 * 9 }
