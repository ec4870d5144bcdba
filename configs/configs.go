// Package configs holds the presets: ready sweeps in commented TOML.
package configs

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed *.toml
var files embed.FS

// Names lists the presets.
func Names() []string {
	names, _ := fs.Glob(files, "*.toml") // the pattern is valid
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".toml")
	}
	return names
}

// Preset returns the text of a preset, named in any letter case.
func Preset(name string) (text string, ok bool) {
	data, err := files.ReadFile(strings.ToLower(name) + ".toml")
	return string(data), err == nil
}
