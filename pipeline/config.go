package pipeline

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"negative/internal/formats"
	"negative/internal/lang"
	"negative/internal/output"
	"negative/internal/usertext"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/work"
	"negative/reports/conjecture"
)

// A Config is a checked config, as docs/config.md describes it.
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
		return nil, work.Refuse("%w", c.outputErr)
	}
	data, err := dataset.Survey(c.Output)
	if err != nil || data.Version != "" || data.LostManifest() {
		return data, err
	}
	above, _ := filepath.Abs(filepath.Join(c.Output, "..")) // the survey has found the current folder
	if err := output.OutsideDatasets(above); err != nil {
		return nil, work.Refuse("cannot make the dataset %s: %w", c.Output, err)
	}
	return data, nil
}

// LoadConfig reads a config file or, if there is none of that name, a preset. Failing both, a
// dataset's folder stands for the settings that it was last run with.
func LoadConfig(name string) (*Config, error) { return loadConfig(name, config.Settings{}) }

// LoadConfigFor is [LoadConfig] for a config that [Report] is to add to the dataset in a folder. Its
// conjectures and tables may range over the graphs of that dataset.
func LoadConfigFor(dir, name string) (*Config, error) {
	settings, err := settingsIn(dir)
	if err != nil {
		return nil, err
	}
	return loadConfig(name, settings)
}

// settingsIn returns the settings of the dataset in a folder, or none if that is "".
func settingsIn(dir string) (config.Settings, error) {
	if dir == "" {
		return config.Settings{}, nil
	}
	data, err := dataset.Open(dir)
	if err != nil {
		return config.Settings{}, err
	}
	return data.Settings, nil
}

func loadConfig(name string, target config.Settings) (*Config, error) {
	c, err := wrapConfig(config.Load(name, target))
	if info, missing := os.Stat(name); err == nil || missing != nil || !info.IsDir() {
		return c, err
	}
	data, err := dataset.Open(name)
	if errors.Is(err, formats.ErrDamaged) {
		return nil, work.Refuse("%w\nIts settings are lost with it, so give the config, with --out %s", err, usertext.Shell(name))
	} else if err != nil {
		return nil, err
	}
	return &Config{Output: name, settings: data.Settings}, nil
}

// ReadConfig reads a config. Its name starts each error, and gives the default output folder.
func ReadConfig(name string, r io.Reader) (*Config, error) { return wrapConfig(config.Read(name, r)) }

// A Sweep is a [[sweep]] of a config. Its fields are the keys in Go's spelling: Family (a pointer) or
// Shapes, Rules, UpTo, RowsUpTo, ValuesUpTo, Gaps, Remoteness, Moves, LightsOut, ThreePlayers and Bidding.
// They have the types of package retro, and differ from the keys in one way: there are no rows unless
// RowsUpTo is set.
type Sweep config.Sweep

// Discover is the [discover] section of a config, with the fields UpTo and Rules.
type Discover config.Discover

// A Table is a [[table]] of a config: it counts the cases of a spec, which has no claim, total or terms,
// by the results of some expressions.
type Table struct {
	Spec conjecture.Spec
	Of   []string
}

// Settings state a config as Go values.
type Settings struct {
	Output      string // the folder of the dataset
	Arrow       bool   // whether to write Arrow files beside the Parquet
	Sweeps      []Sweep
	Definitions map[string]string
	Conjectures []conjecture.Spec
	Discover    *Discover
	Tables      []Table
}

// NewConfig checks some settings, as [ReadConfig] does a file.
func NewConfig(s Settings) (*Config, error) {
	settings := config.Settings{Arrow: s.Arrow, Definitions: s.Definitions, Conjectures: s.Conjectures}
	settings.Discover = (*config.Discover)(s.Discover)
	for _, sweep := range s.Sweeps {
		settings.Sweeps = append(settings.Sweeps, config.Sweep(sweep))
	}
	for _, table := range s.Tables {
		settings.Tables = append(settings.Tables, lang.NewTable(table.Spec, table.Of))
	}
	return wrapConfig(config.New(s.Output, settings))
}

func wrapConfig(c *config.Config, err error) (*Config, error) {
	if err != nil {
		return nil, work.Refuse("%w", err)
	}
	return &Config{Output: c.Output, settings: c.Settings, slurm: c.Slurm, badOutput: c.Output, outputErr: c.OutputErr}, nil
}
