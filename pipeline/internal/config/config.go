// Package config reads a sweep's TOML file, and refuses what is wrong in it with the place and the
// cause.
package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"negative/configs"
	"negative/internal/usertext"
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

// New checks settings that were given as Go values, as it would those of a file.
func New(output string, s Settings) (*Config, error) {
	const name = "settings"
	c := &Config{Output: output, Settings: s, Slurm: defaultSlurm}
	c.Definitions = maps.Clone(s.Definitions)
	if output == "" {
		return nil, errors.New(name + ": the output folder is not named")
	}
	return c, c.complete(source{name: name, files: new(graphFiles)})
}

// maxBytes is the length of the longest config.
const maxBytes = 1 << 20

// Load reads a config file or, if there is none of that name, a preset. If its questions are put to a
// dataset, they may range over the graphs in that dataset's settings.
func Load(name string, dataset Settings) (*Config, error) {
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
	c, err := read(name, file, dataset)
	if err == nil && c.IsEmpty() {
		return nil, fmt.Errorf("%s: there is nothing to do; add a [[sweep]] with a family and up_to", name)
	}
	return c, err
}

// fileLike returns the config, in the same folder, whose name is close to that of a missing one, or "".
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
func Read(name string, r io.Reader) (*Config, error) { return read(name, r, Settings{}) }

func read(name string, r io.Reader, dataset Settings) (*Config, error) {
	text, err := usertext.Read(r, maxBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	doc := document{Slurm: slurmTable{Slurm: defaultSlurm}}
	src, err := decode(name, text, &doc)
	if err != nil {
		return nil, err
	}
	src.files = &graphFiles{folder: filepath.Dir(name), dataset: dataset}
	return doc.check(src)
}
