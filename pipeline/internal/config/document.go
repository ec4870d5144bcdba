package config

import (
	"errors"
	"fmt"
	"regexp"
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
	Output      string            `toml:"output"`
	Formats     []string          `toml:"formats"`
	Sweeps      []sweepTable      `toml:"sweep"`
	Definitions map[string]string `toml:"definitions"`
	Conjectures []conjecture.Spec `toml:"conjecture"`
	Discover    *discoverTable    `toml:"discover"`
	Slurm       Slurm             `toml:"slurm"`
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
	var err error
	if c.Output, err = outputFolder(d.Output); err != nil {
		return nil, src.place("output", err)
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

func outputFolder(output string) (string, error) {
	if strings.ContainsFunc(output, unicode.IsControl) {
		return "", fmt.Errorf("output %q holds a control character; a path with backslashes goes in single quotes", output)
	}
	return usertext.ParsePath(output)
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

var (
	slurmName = regexp.MustCompile(`^[\w.,@+-]*$`)
	slurmTime = regexp.MustCompile(`^((\d+-)?\d+(:\d+){0,2})?$`)
)

func (s Slurm) check() (_ Slurm, err error) {
	const mostTasks = 1000 // Slurm's default limit on an array
	if s.Memory != "" {
		if s.MemoryBytes, err = usertext.ParseBytes(s.Memory); err != nil {
			return s, keyError{"memory", err}
		}
	}
	switch {
	case s.Memory != "" && strings.Trim(s.Memory, "0123456789. ") == "": // bytes to us, and megabytes to Slurm
		return s, badKey("memory", `memory needs a unit, as in "4000MiB" or "64GiB"`)
	case !slurmName.MatchString(s.Partition):
		return s, badKey("partition", "%q is not the name of a partition", usertext.Clip(s.Partition))
	case !slurmName.MatchString(s.Account):
		return s, badKey("account", "%q is not the name of an account", usertext.Clip(s.Account))
	case !slurmTime.MatchString(s.Time):
		return s, badKey("time", `%q is not a time such as "90", "4:00:00" or "2-12"`, usertext.Clip(s.Time))
	case s.Tasks < 0 || s.Tasks > mostTasks:
		return s, badKey("tasks", "tasks must be from 1 to %d", mostTasks)
	case s.CPUs < 0:
		return s, badKey("cpus", "cpus must be at least 1")
	}
	if s.Tasks == 0 {
		s.Tasks = 4
	}
	s.CPUs = max(s.CPUs, 1)
	return s, nil
}
