package layout

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash"
)

// WorkDir is the folder, inside a dataset, of all that an unfinished sweep needs to carry on.
const WorkDir = ".negative-work"

// A File is one table or one file of rows.
type File struct {
	Kind   Kind
	Group  *Group
	Paths  []string // one or, for rows that are in Arrow too, two
	Recipe string   // a fingerprint of all that decides the content
	Schema int      // for rows, the version of their schema, which the recipe takes in
	Spans  []Span
	Inputs []*File // for rows, the tables that they are made from
}

// A Span is the colourings of a shape from From up to, but not including, To.
type Span struct {
	Member
	From, To uint64
}

// Boards returns the number of boards that the file covers.
func (f *File) Boards() (boards int64) {
	for _, s := range f.Spans {
		boards += int64(s.To - s.From)
	}
	return boards
}

// Holding returns the members that a kind of file holds.
func (g *Group) Holding(kind Kind) []Member {
	if kind == Values && g.Rules.Impartial() || kind == Grundy && !g.Rules.Impartial() {
		return nil
	}
	return g.Wanting(kind.Want())
}

// Files returns the files of some groups: for each, its tables and then its rows.
func Files(groups []*Group, arrow bool) []*File {
	var files []*File
	for _, g := range groups {
		var tables []*File
		for _, kind := range Kinds() {
			members := g.Holding(kind)
			switch {
			case len(members) == 0:
			case kind.IsRows():
				for part, spans := range cut(members, g.Squares, uint64(kind.BoardsPerFile())) {
					f := newFile(kind, g, fmt.Sprintf("%s/%s-%05d.parquet", kind, g.Key, part), spans)
					if f.Inputs = tables; arrow {
						f.Paths = append(f.Paths, ArrowPath(f.Paths[0]))
					}
					files = append(files, f)
				}
			default:
				f := newFile(kind, g, TablePath(g.Key, kind), whole(members, g.Squares))
				tables, files = append(tables, f), append(files, f)
			}
		}
	}
	return files
}

func whole(members []Member, squares int) []Span {
	spans := make([]Span, len(members))
	for i, m := range members {
		spans[i] = Span{m, 0, 1 << squares}
	}
	return spans
}

// cut divides the colourings of some shapes into parts of perFile boards. Both are powers of two,
// so a part is some whole shapes or a piece of one.
func cut(members []Member, squares int, perFile uint64) [][]Span {
	var parts [][]Span
	step, filled := min(perFile, 1<<squares), perFile
	for _, m := range members {
		for from := uint64(0); from < 1<<squares; from += step {
			if filled == perFile {
				parts, filled = append(parts, nil), 0
			}
			parts[len(parts)-1] = append(parts[len(parts)-1], Span{m, from, from + step})
			filled += step
		}
	}
	return parts
}

func newFile(kind Kind, g *Group, path string, spans []Span) *File {
	var columns Want // the optional columns that this kind of file has
	switch kind {
	case Boards:
		columns = WantValues | WantRemoteness
	case Moves:
		columns = WantValues
	}
	h := sha256.New()
	fmt.Fprintln(h, path)
	for _, s := range spans {
		fmt.Fprintln(h, s.Name, s.From, s.To, s.Want&columns)
	}
	f := &File{Kind: kind, Group: g, Paths: []string{path}, Recipe: fingerprint(h), Spans: spans}
	f.SetSchema(kinds[kind].schema)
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

func fingerprint(h hash.Hash) string { return fmt.Sprintf("%x", h.Sum(nil)[:12]) }
