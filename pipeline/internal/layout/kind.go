package layout

import (
	"fmt"
	"slices"
	"strings"

	"negative/formats"
)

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
	name, phrase string
	want         Want
	perFile      int64 // for rows, the boards in a file
	schema       int   // for rows, the version in which they are written
}{
	Outcomes:   {"outcomes", "outcomes", WantOutcomes, 0, 0},
	Takes:      {"takes", "winning moves", WantRows, 0, 0},
	Remoteness: {"remoteness", "remoteness", WantRemoteness, 0, 0},
	Values:     {"values", "values", WantValues, 0, 0},
	Grundy:     {"grundy", "Grundy values", WantValues, 0, 0},
	Presses:    {"presses", "Lights Out presses", WantPresses, 0, 0},
	Boards:     {"boards", "rows", WantRows, 1 << 22, formats.SchemaVersion[formats.Boards]()},
	Moves:      {"moves", "moves", WantMoves, 1 << 18, formats.SchemaVersion[formats.Moves]()},
	LightsOut:  {"lights_out", "Lights Out rows", WantPressRows, 1 << 23, formats.SchemaVersion[formats.LightsOut]()},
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

// Phrase words what files of this kind hold.
func (k Kind) Phrase() string { return kinds[k].phrase }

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

// IsGroupPath reports whether a path is of the form that the files of groups have.
func IsGroupPath(path string) bool {
	folder, _, _ := strings.Cut(strings.TrimPrefix(path, "arrow/"), "/")
	return folder == "tables" || strings.HasSuffix(path, "."+Takes.String()) ||
		slices.ContainsFunc(Kinds(), func(k Kind) bool { return k.IsRows() && folder == k.String() })
}
