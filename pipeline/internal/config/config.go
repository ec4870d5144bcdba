// Package config reads a sweep's TOML file, and refuses what is wrong in it with the place and the
// cause.
package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"negative/configs"
	"negative/internal/usertext"
	"negative/reports/conjecture"
	"negative/retro"
)

// A Config is a checked config file.
type Config struct {
	Output string
	// OutputErr says why Output, which is then as it was written, names no folder in this environment.
	// It matters only to a command that goes on to use that folder.
	OutputErr error
	Settings
	Slurm Slurm
}

// Settings are the parts of a config that decide what a dataset holds. The manifest keeps them, so
// their JSON is part of the format.
type Settings struct {
	Arrow       bool              `json:"arrow"`
	Sweeps      []Sweep           `json:"sweeps"`
	Definitions map[string]string `json:"definitions,omitempty"`
	Conjectures []conjecture.Spec `json:"conjectures,omitempty"`
	Discover    *Discover         `json:"discover,omitempty"`
}

// Check refuses settings that no config could have given, as a damaged manifest may hold.
func (s Settings) Check() error {
	for _, sweep := range s.Sweeps {
		if err := sweep.checkLimits(); err != nil {
			return err
		}
	}
	if d := s.Discover; d != nil && (d.UpTo < 2 || d.UpTo > retro.MaxNumbered) {
		return fmt.Errorf("discover has up_to = %d", d.UpTo)
	}
	return nil
}

// Discover asks for laws, found from the values of strips.
type Discover struct {
	UpTo  int           `json:"up_to"`
	Rules []retro.Rules `json:"rules"`
}

// maxBytes is the length of the longest config.
const maxBytes = 1 << 20

// Load reads a config file or, if there is none of that name, a preset.
func Load(name string) (*Config, error) {
	c, err := load(name)
	if err == nil && len(c.Sweeps) == 0 && len(c.Conjectures) == 0 && c.Discover == nil {
		return nil, fmt.Errorf("%s: there is nothing to do; add a [[sweep]] with a family and up_to", name)
	}
	return c, err
}

func load(name string) (*Config, error) {
	info, err := os.Stat(name)
	if preset, ok := configs.Preset(name); ok && (err != nil || info.IsDir()) {
		return Read(strings.ToLower(name), strings.NewReader(preset))
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		hint := usertext.Suggest(name, configs.Names())
		if file := fileLike(name); file != "" {
			hint = fmt.Sprintf("; did you mean %q?", file)
		}
		return nil, fmt.Errorf("there is no file or preset %q%s", name, hint)
	case err == nil && info.IsDir():
		return nil, fmt.Errorf("%s is a folder, not a config file", name)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(name, file)
}

// fileLike returns a config beside a missing one that it may be a slip for, or "".
func fileLike(name string) string {
	folder, base := filepath.Split(name)
	entries, _ := os.ReadDir(filepath.Clean(folder)) // no folder, no files
	for _, entry := range entries {
		stem, isConfig := strings.CutSuffix(strings.TrimSuffix(entry.Name(), ".txt"), ".toml") // Notepad adds .txt
		if isConfig && usertext.Nearest(strings.TrimSuffix(base, ".toml"), []string{stem}) != "" {
			return folder + entry.Name()
		}
	}
	return ""
}

// Read reads a config. Its name starts each error, and gives the default output folder.
func Read(name string, r io.Reader) (*Config, error) {
	text, err := usertext.Read(r, maxBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var doc document
	src, err := decode(name, text, &doc)
	if err != nil {
		return nil, err
	}
	return doc.check(src)
}
