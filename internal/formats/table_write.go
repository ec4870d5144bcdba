package formats

import (
	"io"
	"iter"
	"slices"

	"negative/internal/formats/internal/table"
)

// Outputs say where a table goes, in each format. Any may be nil.
type Outputs struct {
	Parquet, Arrow io.Writer

	// CSV has an apostrophe before every cell of a guarded column but its nulls, and doubles a cell's
	// own. A reader whose escape character is the apostrophe gets each cell back.
	CSV io.Writer

	// Guarded names those columns. If it is nil, they are all the columns of text. A cell that
	// [NeedsGuard] in any other column is an error.
	Guarded *[]string
}

// NeedsGuard reports whether a spreadsheet would misread a cell of CSV, as it would -AB/AAA, 1/2 or an
// integer of 16 digits.
func NeedsGuard(cell string) bool { return table.NeedsGuard(cell) }

// start begins a table in each of the outputs.
func (out Outputs) start(columns table.Columns) (*table.Writer, error) {
	for i, c := range columns {
		switch c.Values.(type) {
		case *table.Texts, *table.Labels:
			columns[i].Guarded = true
		}
		if out.Guarded != nil {
			columns[i].Guarded = slices.Contains(*out.Guarded, c.Name)
		}
	}
	return table.NewWriter(columns, out.Parquet, out.Arrow, out.CSV)
}

// BatchRows is the best size for a batch. Each becomes a row group in Parquet, which is what a
// filtered read can skip, and a record batch in Arrow.
const BatchRows = 1 << 18

// A BatchWriter streams one of the large tables. It keeps no batch's memory. Close ends the table, which
// may be empty, and does not close the outputs.
type BatchWriter[B Batch] struct{ *table.Writer }

// NewBatchWriter starts a table.
func NewBatchWriter[B Batch](out Outputs) (BatchWriter[B], error) {
	w, err := out.start(columnsOf(new(B)))
	return BatchWriter[B]{w}, err
}

// Write adds a batch, whose columns must be equally long.
func (w BatchWriter[B]) Write(batch *B) error { return w.Writer.Write(columnsOf(batch)) }

// A row of values can hold long texts, so these bound what is held at once.
const rowsAtOnce, textAtOnce = 1 << 14, 32 << 20

// WriteRows streams a table, which may be empty, and returns the number of its rows.
func WriteRows[R Row](out Outputs, rows iter.Seq[R]) (int64, error) {
	var current R
	columns, cells := bind(&current)
	return stream(out, columns, rows, func(row R) (text int, _ error) {
		current = row
		for _, c := range cells {
			text += c.push()
		}
		return text, nil
	})
}

// stream writes rows by way of some columns. Push adds one to those, and says how much text it has.
func stream[R any](out Outputs, columns table.Columns, rows iter.Seq[R], push func(R) (int, error)) (count int64, _ error) {
	w, err := out.start(columns)
	if err != nil {
		return 0, err
	}
	held := 0
	for row := range rows {
		text, err := push(row)
		count++
		held += text
		if err == nil && (columns.Len() == rowsAtOnce || held > textAtOnce) {
			err, held = w.Write(columns), 0
			columns.Reset()
		}
		if err != nil {
			return 0, err
		}
	}
	if err := w.Write(columns); err != nil {
		return 0, err
	}
	return count, w.Close()
}
