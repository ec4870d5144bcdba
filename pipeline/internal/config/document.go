package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"negative/internal/usertext"
	"negative/reports/conjecture"
	"negative/reports/laws"
	"negative/retro"
)

// A document is a config as it is written.
type document struct {
	Output      *string           `toml:"output"`
	Formats     []string          `toml:"formats"`
	Sweeps      []sweepTable      `toml:"sweep"`
	Definitions map[string]string `toml:"definitions"`
	Conjectures []conjecture.Spec `toml:"conjecture"`
	Discover    *discoverTable    `toml:"discover"`
	Slurm       slurmTable        `toml:"slurm"`
}

type discoverTable struct {
	UpTo  int      `toml:"up_to"`
	Rules []string `toml:"rules"`
}

// A keyError is a fault in one key of a table.
type keyError struct {
	key string
	error
}

func badKey(key, format string, args ...any) error {
	return keyError{key, fmt.Errorf(format, args...)}
}

// place puts an error at the key that it names within a table, or else at the table.
func (s source) place(table string, err error) error {
	var bad keyError
	if errors.As(err, &bad) {
		table = join(table, bad.key)
	}
	return s.errorf(table, "%w", err)
}

func (d document) check(src source) (*Config, error) {
	c := &Config{Settings: Settings{Sweeps: []Sweep{}, Definitions: d.Definitions}}
	err := d.readOutput(src, c)
	if err != nil {
		return nil, err
	}
	for _, format := range d.Formats {
		formats := []string{"parquet", "arrow"}
		if format = strings.ToLower(strings.TrimSpace(format)); !slices.Contains(formats, format) {
			return nil, src.errorf("formats", "unknown format %q%s", usertext.Clip(format), usertext.Suggest(format, formats))
		}
		c.Arrow = c.Arrow || format == "arrow"
	}
	for i, table := range d.Sweeps {
		sweep, err := table.check()
		if err != nil {
			return nil, src.place(join("sweep", strconv.Itoa(i)), err)
		}
		c.Sweeps = append(c.Sweeps, sweep)
	}
	if c.Conjectures, err = d.checkConjectures(src); err != nil {
		return nil, err
	}
	if c.Discover, err = d.Discover.check(); err != nil {
		return nil, src.place("discover", err)
	}
	if c.Slurm, err = d.Slurm.check(); err != nil {
		return nil, src.place("slurm", err)
	}
	return c, nil
}

func (d document) readOutput(src source, c *Config) error {
	switch {
	case d.Output == nil:
		base := filepath.Base(src.name)
		c.Output = filepath.Join("out", strings.TrimSuffix(base, filepath.Ext(base)))
		return nil
	case strings.TrimSpace(*d.Output) == "":
		return src.errorf("output", "output is empty; name a folder, or remove the key")
	case strings.ContainsFunc(*d.Output, unicode.IsControl):
		return src.errorf("output", "output %q holds a control character; a path with backslashes goes in single quotes", usertext.Clip(*d.Output))
	}
	var err error
	if c.Output, err = usertext.ExpandPath(*d.Output); err != nil {
		c.Output, c.OutputErr = *d.Output, src.errorf("output", "output %q: %w", usertext.Clip(*d.Output), err)
	}
	return nil
}

func (d document) checkConjectures(src source) ([]conjecture.Spec, error) {
	const longestName = 100
	seen := map[string]bool{}
	specs := slices.Clone(d.Conjectures)
	for i := range specs {
		spec, table := &specs[i], join("conjecture", strconv.Itoa(i))
		if spec.Name = strings.TrimSpace(spec.Name); spec.Name == "" {
			spec.Name = NumberedName(i + 1)
		}
		switch key := strings.ToLower(spec.Name); {
		case len(key) > longestName || strings.ContainsFunc(key, unicode.IsControl):
			return nil, src.errorf(join(table, "name"), "a name is one line of at most %d characters", longestName)
		case seen[key]:
			return nil, src.errorf(join(table, "name"), "an earlier conjecture is also named %q", spec.Name)
		default:
			seen[key] = true
		}
		if err := src.bounds[i].apply(spec); err != nil {
			return nil, src.place(table, err)
		}
		if _, err := conjecture.Compile(*spec, d.Definitions); err != nil {
			return nil, src.errorf(conjectureKey(table, err), "conjecture %q: %w", spec.Name, WithCaret(err))
		}
	}
	return specs, nil
}

// WithCaret adds to an error of compiling the expression, with a caret under the fault.
func WithCaret(err error) error {
	var at *conjecture.Error
	if !errors.As(err, &at) || at.Caret() == "" {
		return err
	}
	return fmt.Errorf("%w\n    %s", err, strings.ReplaceAll(strings.TrimSuffix(at.Caret(), "\n"), "\n", "\n    "))
}

// conjectureKey returns the path of the key that an error of compiling is about.
func conjectureKey(table string, err error) string {
	var at *conjecture.Error
	switch {
	case !errors.As(err, &at):
		return table
	case strings.HasPrefix(at.Field, "definitions."):
		return join("", at.Field)
	}
	return join(table, at.Field)
}

func (t *discoverTable) check() (*Discover, error) {
	if t == nil {
		return nil, nil
	}
	if err := (laws.Options{UpTo: t.UpTo}).Validate(); err != nil {
		return nil, badKey("up_to", "[discover] needs up_to: %w", err)
	}
	d := &Discover{UpTo: t.UpTo}
	for _, name := range t.Rules {
		rules, err := retro.ParseRules(name)
		if err != nil {
			return nil, keyError{"rules", err}
		}
		if rules.Misere() {
			return nil, badKey("rules", "laws are found from values, and %s games have none", rules)
		}
		d.Rules = append(d.Rules, rules)
	}
	if len(d.Rules) == 0 {
		d.Rules = []retro.Rules{retro.Partisan, retro.Impartial}
	}
	slices.Sort(d.Rules)
	d.Rules = slices.Compact(d.Rules)
	return d, nil
}
