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

	stated config.Config
}

// survey returns what the config's folder holds.
func (c *Config) survey() (*dataset.Dataset, error) {
	if c.stated.OutputErr != nil && c.Output == c.stated.Output {
		return nil, work.Refuse("%w", c.stated.OutputErr)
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
func LoadConfig(name string) (*Config, error) { return LoadConfigFor("", name) }

// LoadConfigFor is [LoadConfig] for a config that [Report] is to add to the dataset in a folder. Its
// conjectures and tables may range over the graphs of that dataset.
func LoadConfigFor(dir, name string) (*Config, error) {
	target, err := openUnlessNone(dir)
	if err != nil {
		return nil, err
	}
	c, err := wrapConfig(config.Load(name, target.Settings))
	if info, missing := os.Stat(name); err == nil || missing != nil || !info.IsDir() {
		return c, err
	}
	data, err := dataset.Open(name)
	if errors.Is(err, formats.ErrDamaged) {
		return nil, work.Refuse("%w\nIts settings are lost with it, so give the config, with --out %s", err, usertext.Shell(name))
	} else if err != nil {
		return nil, err
	}
	return &Config{Output: name, stated: config.Config{Settings: data.Settings}}, nil
}

// openUnlessNone returns the dataset in a folder, or one that holds nothing if that is "".
func openUnlessNone(dir string) (*dataset.Dataset, error) {
	if dir == "" {
		return dataset.Empty(""), nil
	}
	return dataset.Open(dir)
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
	Each bool // whether it has a row for each case instead
}

func (t Table) statement() lang.Statement {
	stated := lang.NewTable(t.Spec, t.Of)
	stated.Each = t.Each
	return stated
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
		settings.Tables = append(settings.Tables, table.statement())
	}
	return wrapConfig(config.New(s.Output, settings))
}

func wrapConfig(c *config.Config, err error) (*Config, error) {
	if err != nil {
		return nil, work.Refuse("%w", err)
	}
	return &Config{Output: c.Output, stated: *c}, nil
}
