package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"negative/internal/lang"
	"negative/internal/usertext"
)

// A document is a config as it is written.
type document struct {
	Output      *string           `toml:"output"`
	Formats     []string          `toml:"formats"`
	Sweeps      []sweepTable      `toml:"sweep"`
	Definitions map[string]string `toml:"definitions"`
	Conjectures []lang.Spec       `toml:"conjecture"`
	Tables      []tableTable      `toml:"table"`
	Discover    *Discover         `toml:"discover"`
	Slurm       slurmTable        `toml:"slurm"`
}

// A tableTable is the TOML table of a [[table]].
type tableTable struct {
	lang.Spec
	Of   []string `toml:"of"`
	Each bool     `toml:"each"`
}

// A keyError is a fault in one key of a table.
type keyError struct {
	key string
	error
}

func badKey(key, format string, args ...any) error {
	return keyError{key, fmt.Errorf(format, args...)}
}

// place puts an error, unless it is nil, at the key that it names within a table, or else at the table.
func (s source) place(table string, err error) error {
	if err == nil {
		return nil
	}
	var bad keyError
	if errors.As(err, &bad) {
		table = join(table, bad.key)
	}
	return s.errorf(table, "%w", err)
}

func (d document) check(src source) (*Config, error) {
	c := &Config{Settings: Settings{Definitions: d.Definitions, Conjectures: d.Conjectures, Discover: d.Discover}}
	err := d.readOutput(src, c)
	if err != nil {
		return nil, err
	}
	for _, format := range d.Formats {
		formats := []string{"parquet", "arrow"}
		format = strings.ToLower(strings.TrimSpace(format))
		if !slices.Contains(formats, format) {
			return nil, src.errorf("formats", "unknown format %q%s", usertext.Clip(format), usertext.Suggest(format, formats))
		}
		c.Arrow = c.Arrow || format == "arrow"
	}
	for i, table := range d.Sweeps {
		sweep, err := table.read(src.files)
		if err != nil {
			return nil, src.place(join("sweep", strconv.Itoa(i)), err)
		}
		c.Sweeps = append(c.Sweeps, sweep)
	}
	for _, table := range d.Tables {
		stated := lang.NewTable(table.Spec, table.Of)
		stated.Each = table.Each
		c.Tables = append(c.Tables, stated)
	}
	if err := c.complete(src); err != nil {
		return nil, err
	}
	c.Slurm, err = d.Slurm.check()
	return c, src.place("slurm", err)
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
		return src.errorf("output", "output %q holds a control character; a path with backslashes goes in single quotes",
			usertext.Clip(*d.Output))
	}
	var err error
	if c.Output, err = usertext.ExpandPath(*d.Output); err != nil {
		c.Output = *d.Output
		c.OutputErr = src.errorf("output", "output %q: %w", usertext.Clip(*d.Output), err)
	}
	return nil
}
