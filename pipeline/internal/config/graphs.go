package config

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"negative/internal/graph"
	"negative/internal/lang"
	"negative/internal/lists"
	"negative/internal/packed"
	"negative/internal/usertext"
	"negative/retro"
)

// A file of graphs or boards is read once, with the config. From then on the settings hold those, so that a
// dataset never needs the file.

// mostGraphBytes limits what all the uses of files add to a manifest.
const mostGraphBytes = 192 << 20

// graphFiles reads the files that one config or question names.
type graphFiles struct {
	folder  string   // of the config, if it has one
	lone    bool     // whether they are those of a question that has no config
	dataset Settings // of the dataset that the questions are put to, if there is one
	read    map[string]contents
	bytes   int
}

// The contents of a file are its graphs, smallest first, or the text of its boards.
type contents struct {
	graphs []retro.Shape
	boards string
}

// graphs returns those in a file, for a sweep.
func (g *graphFiles) graphs(name string) ([]retro.Shape, error) {
	held, err := g.contents(name)
	if held.boards != "" {
		return nil, fmt.Errorf("%s holds boards, and a sweep takes graphs; a [[conjecture]] or a [[table]] can range over it", name)
	}
	return held.graphs, err
}

func (g *graphFiles) contents(name string) (held contents, err error) {
	held, known := g.read[name]
	if !known {
		if held, err = g.readFile(name); err != nil {
			return contents{}, err
		}
		if g.read == nil {
			g.read = map[string]contents{}
		}
		g.read[name] = held
	}
	g.bytes += len(held.boards)
	for _, s := range held.graphs {
		const around = 16 // a name, in the manifest
		g.bytes += len(s.Name()) + around
	}
	if g.bytes > mostGraphBytes {
		return contents{}, fmt.Errorf("a dataset lists a file's graphs or boards once for each sweep or question that has them, "+
			"and these would pass its limit of %s; share them among several datasets", usertext.Bytes(mostGraphBytes))
	}
	return held, nil
}

func (g *graphFiles) readFile(name string) (held contents, _ error) {
	path, err := g.find(name)
	if err != nil {
		return held, err
	}
	if path == lang.StandardInput && !g.lone {
		return held, errors.New("a config cannot take graphs from standard input, since a run may be resumed; save them in a file")
	}
	file, err := openList(context.Background(), path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return held, fmt.Errorf("%w %q", errNoFile, name)
	case err != nil:
		return held, err
	case file.hasBoards:
		held.boards, err = file.boards(context.Background())
		return held, err
	}
	graphs, err := graph.Collect(file.graphs)
	held.graphs = lists.Map(graphs, packed.GraphShape)
	slices.SortStableFunc(held.graphs, retro.Shape.Compare) // which is quick, as only the trees are out of order
	return held, err
}

var errNoFile = errors.New("there is no file of graphs or boards")

// find looks for a file beside the config, and in the current folder.
func (g *graphFiles) find(name string) (string, error) {
	if g.folder == "" {
		return usertext.ParsePath(name) // a shell has had its turn
	}
	path, err := usertext.ExpandPath(name)
	if err != nil || filepath.IsAbs(path) {
		return path, err
	}
	beside := filepath.Join(g.folder, path)
	there, err := os.Stat(beside)
	if err != nil {
		return path, nil
	}
	if here, err := os.Stat(path); err == nil && !os.SameFile(here, there) {
		return "", fmt.Errorf("%q could be %s or the file in the current folder; write its full path", name, beside)
	}
	return beside, nil
}

// addFiles gives a spec the graphs that it ranges over. The dataset supplies them for a file that is
// gone. The word "graphs" stands for those of the config's sweeps or, if they have none, of the dataset's.
func (g *graphFiles) addFiles(spec *lang.Spec, sweeps []Sweep) error {
	for _, name := range spec.FileNames() {
		if _, given := spec.Files[name]; given {
			continue
		}
		text, err := g.text(name, sweeps)
		if errors.Is(err, errNoFile) && !strings.ContainsAny(name, `./\`) {
			continue // a mistyped family, which compiling will report
		} else if err != nil && name == spec.Over {
			return keyError{"over", err}
		} else if err != nil {
			return keyError{"y_over", err}
		}
		giveFile(spec, name, text)
	}
	return nil
}

// giveFile gives a spec the text of a file, and leaves the map that it had as it was.
func giveFile(spec *lang.Spec, name, text string) {
	files := map[string]string{}
	maps.Copy(files, spec.Files)
	files[name], spec.Files = text, files
}

func (g *graphFiles) text(name string, sweeps []Sweep) (string, error) {
	if name == retro.Graph.Plural() {
		if text, err := sweptGraphs(sweeps); err == nil {
			return text, nil
		}
		return sweptGraphs(g.dataset.Sweeps)
	}
	held, err := g.contents(name)
	if errors.Is(err, errNoFile) {
		for _, q := range g.dataset.Questions() {
			if text, ok := q.Spec.Files[name]; ok {
				return text, nil
			}
		}
	}
	return cmp.Or(held.boards, inGraph6(held.graphs)), err
}

func sweptGraphs(sweeps []Sweep) (string, error) {
	var graphs []retro.Shape
	for _, sweep := range sweeps {
		for _, shape := range sweep.Shapes {
			if strings.HasPrefix(shape.Name(), graph.Prefix) {
				graphs = append(graphs, shape)
			}
		}
	}
	if graphs == nil {
		return "", errors.New(`"graphs" stands for those that the dataset's sweeps list, and there are none; ` +
			`name a file in graph6 or sparse6, such as nauty's geng writes`)
	}
	slices.SortFunc(graphs, retro.Shape.Compare)
	return inGraph6(slices.Compact(graphs)), nil
}

func inGraph6(graphs []retro.Shape) string {
	var text strings.Builder
	for _, s := range graphs {
		text.WriteString(strings.TrimPrefix(s.Name(), graph.Prefix) + "\n")
	}
	return text.String()
}

// AddFiles gives the spec of a lone question the graphs that it ranges over, from the files that it
// names or from a dataset's settings.
func AddFiles(spec *lang.Spec, dataset Settings) error {
	files := graphFiles{lone: true, dataset: dataset}
	return files.addFiles(spec, nil)
}
