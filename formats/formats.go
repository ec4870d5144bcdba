// Package formats reads and writes the tables of a dataset that fit one file, in Parquet or Arrow IPC.
// docs/dataset.md describes their columns; a row has a field for each, such as ShapeName for shape_name.
//
// Equal rows give equal bytes. A reader given a damaged file returns an error that names it.
package formats

import (
	"iter"

	"negative/internal/formats"
)

// The rows of the tables.
type (
	// A CensusRow counts the colourings of a shape that have one outcome.
	CensusRow = formats.CensusRow
	// A CoverageRow says how much a dataset holds of one shape under one set of rules.
	CoverageRow = formats.CoverageRow
	// A ValueRow describes one distinct value.
	ValueRow = formats.ValueRow
	// A VerdictRow says how a conjecture fared on the boards of one size.
	VerdictRow = formats.VerdictRow
	// A CounterexampleRow is one case that refutes a conjecture.
	CounterexampleRow = formats.CounterexampleRow
)

// Outputs has a writer for each format: Parquet, Arrow and CSV. Any may be nil.
type Outputs = formats.Outputs

// ErrDamaged is wrapped by the error for a file that is not as it was written.
var ErrDamaged = formats.ErrDamaged

// ReadRows reads the whole of a Parquet or Arrow file.
func ReadRows[R formats.Row](path string) ([]R, error) { return formats.ReadRows[R](path) }

// WriteRows streams a table, which may be empty, and returns the number of its rows.
func WriteRows[R formats.Row](out Outputs, rows iter.Seq[R]) (int64, error) {
	return formats.WriteRows(out, rows)
}
