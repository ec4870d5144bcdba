package layout

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash"
	"slices"
	"strings"
)

// WorkDir is the folder, inside a dataset, of all that an unfinished sweep needs to carry on.
const WorkDir = ".negative-work"

// A Kind is a kind of file that a group can have.
type Kind uint8

// The kinds of table, which the solvers write, and then those of rows, which are made from tables.
const (
	Outcomes Kind = iota
	Takes         // which moves win; kept only until the rows are written
	Remoteness
	Values
	Grundy
	Presses
	Boards
	Moves
	LightsOut
)

var kinds = [...]struct {
	name    string
	want    Want
	perFile int64 // for rows, the boards in a file
}{
	Outcomes:   {name: "outcomes", want: WantOutcomes},
	Takes:      {name: "takes", want: WantRows},
	Remoteness: {name: "remoteness", want: WantRemoteness},
	Values:     {name: "values", want: WantValues},
	Grundy:     {name: "grundy", want: WantValues},
	Presses:    {name: "presses", want: WantPresses},
	Boards:     {"boards", WantRows, 1 << 22},
	Moves:      {"moves", WantMoves, 1 << 18},
	LightsOut:  {"lights_out", WantPressRows, 1 << 23},
}

// Kinds lists every kind, tables first.
func Kinds() []Kind {
	all := make([]Kind, len(kinds))
	for k := range all {
		all[k] = Kind(k)
	}
	return all
}

func (k Kind) String() string { return kinds[k].name }

// Want returns what a shape must want to be in a file of this kind.
func (k Kind) Want() Want { return kinds[k].want }

// IsRows reports whether files of this kind are Parquet or Arrow.
func (k Kind) IsRows() bool { return k >= Boards }

// BoardsPerFile returns the most boards that one file of rows covers.
func (k Kind) BoardsPerFile() int64 { return kinds[k].perFile }

// TablePath returns the path of a group's table of one kind.
func TablePath(key Key, kind Kind) string {
	if kind == Takes {
		return fmt.Sprintf("%s/%s.%s", WorkDir, key, kind)
	}
	return fmt.Sprintf("tables/%s.%s", key, kind)
}

// ArrowPath returns the path of the Arrow IPC twin of a Parquet file.
func ArrowPath(parquet string) string {
	return "arrow/" + strings.TrimSuffix(parquet, ".parquet") + ".arrow"
}

// A File is one table or one file of rows.
type File struct {
	Kind   Kind
	Group  *Group
	Paths  []string // one or, for rows that are in Arrow too, two
	Recipe string   // a fingerprint of all that decides the content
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
	return &File{Kind: kind, Group: g, Paths: []string{path}, Recipe: fingerprint(h), Spans: spans}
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

// OfKind returns the files of one kind.
func OfKind(files []*File, kind Kind) []*File {
	return slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return f.Kind != kind })
}

// Contents returns what some files hold, or hold a part of.
func Contents(files []*File) Wants {
	wants := Wants{}
	for _, f := range files {
		for _, s := range f.Spans {
			if f.Kind != Takes {
				wants.Add(f.Group.Key, s.Shape, f.Kind.Want())
			}
		}
	}
	return wants
}

// BoardsOf returns the number of boards that some files cover.
func BoardsOf(files []*File) (boards int64) {
	for _, f := range files {
		boards += f.Boards()
	}
	return boards
}
