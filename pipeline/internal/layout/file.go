package layout

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash"
	"slices"
	"sync"

	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/rows"
	"negative/retro"
)

// A File is one table or one file of rows, of a group.
type File struct {
	*Group
	Kind   *kinds.Kind
	Path   string   // for rows, that of their Parquet
	Paths  []string // that path and, for rows that are in Arrow too, their twin's
	Recipe string   // a fingerprint of all that decides the content
	Schema int      // for rows, the version of their schema, which the recipe takes in
	Spans  []rows.Span
	Inputs Files // for rows, the tables that they are made from
}

// Rows returns the number of rows in the file, or 0 if it is a table.
func (f *File) Rows() int64 {
	if !f.IsRows() {
		return 0
	}
	return f.Kind.Rows.Count(f.Spans...)
}

// IsRows reports whether the file is Parquet and Arrow, and not a table.
func (f *File) IsRows() bool { return f.Kind.IsRows() }

// Boards returns the number of boards that the file covers.
func (f *File) Boards() (boards int64) {
	for _, s := range f.Spans {
		boards += s.Boards()
	}
	return boards
}

// Shapes returns the shapes that the file covers, in whole or in part.
func (f *File) Shapes() []retro.Shape {
	shapes := make([]retro.Shape, len(f.Spans))
	for i, s := range f.Spans {
		shapes[i] = s.Shape
	}
	return shapes
}

// Files returns the files of some groups: for each, its tables and then its rows.
func (groups Groups) Files(arrow bool) Files {
	var files Files
	for _, g := range groups {
		var tables Files
		for kind := range g.any.All {
			members := slices.AppendSeq(make([]member, 0, int(g.Count(kind))), g.wanting(kind.Set()))
			if !kind.IsRows() {
				f := g.file(kind, TablePath(g.Key, kind), members, 0, 1<<g.Squares)
				tables = append(tables, f)
				files = append(files, f)
				continue
			}
			// Both sizes are powers of two, so a file has some whole shapes or a piece of one.
			part, boards := 0, uint64(1)<<g.Squares
			step := min(kind.Rows.PerFile, boards)
			for some := range slices.Chunk(members, int(kind.Rows.PerFile/step)) {
				for from := uint64(0); from < boards; from, part = from+step, part+1 {
					f := g.file(kind, fmt.Sprintf("%s/%s-%05d.parquet", kind.Name, g.Key, part), some, from, from+step)
					f.Inputs = tables
					if arrow {
						f.Paths = append(f.Paths, ArrowPath(f.Path))
					}
					files = append(files, f)
				}
			}
		}
	}
	files.Upgrade()
	return files
}

// file returns the file that has a run of the colourings of some members.
func (g *Group) file(kind *kinds.Kind, path string, members []member, from, to uint64) *File {
	f := &File{Kind: kind, Group: g, Path: path, Paths: []string{path}}
	h := sha256.New()
	fmt.Fprintln(h, path)
	f.Spans = make([]rows.Span, 0, len(members))
	var line, ending []byte
	for i, m := range members {
		if i == 0 || m.wants != members[i-1].wants {
			ending = fmt.Appendln(nil, "", from, to, kind.Marks(m.wants))
		}
		f.Spans = append(f.Spans, rows.Span{Rules: g.Rules, Shape: m.shape, From: from, To: to})
		line = append(append(line[:0], m.name...), ending...)
		h.Write(line)
	}
	f.Recipe = fingerprint(h)
	return f
}

// Recipe returns a fingerprint of some plain data.
func Recipe(parts ...any) string {
	h := sha256.New()
	if err := json.NewEncoder(h).Encode(parts); err != nil {
		panic(err) // the parts are not plain data
	}
	return fingerprint(h)
}

// SummaryRecipe returns a function that gives the [Recipe] of a version, some settings and whether their dataset is
// complete. It finds each only once, as the settings may list a million graphs.
func SummaryRecipe(version string, settings json.RawMessage) func(complete bool) string {
	complete := sync.OnceValue(func() string { return Recipe(version, settings, true) })
	incomplete := sync.OnceValue(func() string { return Recipe(version, settings, false) })
	return func(isComplete bool) string {
		if isComplete {
			return complete()
		}
		return incomplete()
	}
}

func fingerprint(h hash.Hash) string { return fmt.Sprintf("%x", h.Sum(nil)[:12]) }
