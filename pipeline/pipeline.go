// Package pipeline runs sweeps: it reads a config, solves every board that the config asks for,
// and writes the dataset, the verdicts and the reports.
//
// [Run] is the main job, and [Plan] prices it. [Check] settles one conjecture with no dataset.
// [Report], [Verify], [Status] and [OpenTables] work on a dataset that a run has written, and
// [Submit] hands a sweep to Slurm.
package pipeline

import (
	"errors"
	"io"
	"os"
	"runtime"
	"time"

	"negative/formats"
	"negative/internal/usertext"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/machine"
	"negative/pipeline/internal/progress"
	"negative/pipeline/internal/stage"
)

// Version is the version of the program.
const Version = dataset.Version

// ErrRefused matches an error that is the fault of what was asked, and was found before any work
// began: a bad config, a sweep that cannot fit, a folder that is not ours to write in.
var ErrRefused = stage.ErrRefused

// A Config is a checked config file, as docs/config.md describes it.
type Config struct {
	// Output is the folder of the dataset. It may be changed.
	Output string

	settings config.Settings
	slurm    config.Slurm

	badOutput string // the config's own output, if outputErr says that it names no folder
	outputErr error
}

// survey returns what the config's folder holds.
func (c *Config) survey() (*dataset.Dataset, error) {
	if c.outputErr != nil && c.Output == c.badOutput {
		return nil, stage.Refuse("%w", c.outputErr)
	}
	return dataset.Survey(c.Output)
}

// LoadConfig reads a config file or, if there is none of that name, a preset. Failing both, a
// dataset's folder stands for the settings that it was last run with.
func LoadConfig(name string) (*Config, error) {
	c, err := wrapConfig(config.Load(name))
	if info, missing := os.Stat(name); err == nil || missing != nil || !info.IsDir() {
		return c, err
	}
	data, err := dataset.Open(name)
	if errors.Is(err, formats.ErrDamaged) {
		return nil, stage.Refuse("%w\nIts settings are lost with it, so give the config, with --out %s", err, usertext.Shell(name))
	} else if err != nil {
		return nil, err
	}
	return &Config{Output: name, settings: data.Settings}, nil
}

// ReadConfig reads a config. Its name starts each error, and gives the default output folder.
func ReadConfig(name string, r io.Reader) (*Config, error) { return wrapConfig(config.Read(name, r)) }

func wrapConfig(c *config.Config, err error) (*Config, error) {
	if err != nil {
		return nil, stage.Refuse("%w", err)
	}
	return &Config{Output: c.Output, settings: c.Settings, slurm: c.Slurm, badOutput: c.Output, outputErr: c.OutputErr}, nil
}

// Options say how to work. None of them changes a result, and the zero Options will do.
type Options struct {
	Workers   int           // by default, one for each core
	Memory    int64         // in bytes; by default, [DefaultMemory]
	Portable  bool          // do without vector instructions
	SaveEvery time.Duration // how much work a crash may lose; by default, a minute
	Prune     bool          // delete what the dataset holds and the config does not ask for
	Log       io.Writer     // for progress: bars on a terminal, lines elsewhere
}

// DefaultMemory returns the memory budget when none is given: nine tenths of the least limit that
// the machine, its cgroup or its Slurm job sets.
func DefaultMemory() int64 { return machine.Memory() / 10 * 9 }

// env fills in the defaults. The caller closes the display.
func (o Options) env() stage.Env {
	env := stage.Env{Workers: o.Workers, Memory: o.Memory, Portable: o.Portable, SaveEvery: o.SaveEvery, Display: progress.New(o.Log)}
	if env.Workers < 1 {
		env.Workers = runtime.GOMAXPROCS(0)
	}
	if env.Memory < 1 {
		env.Memory = DefaultMemory()
	}
	if env.SaveEvery < 1 {
		env.SaveEvery = time.Minute
	}
	return env
}
