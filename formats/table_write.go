package formats

import (
	"io"
	"iter"

	"negative/formats/internal/table"
)

// Outputs say where a table goes, in each format. Either may be nil.
type Outputs struct {
	Parquet, Arrow io.Writer
}

// BatchRows is the best size for a batch. Each becomes a row group in Parquet, which is what a
// filtered read can skip, and a record batch in Arrow.
const BatchRows = 1 << 18

// A BatchWriter streams one of the large tables. It keeps no batch's memory.
type BatchWriter[B Batch] struct{ w *table.Writer }

// NewBatchWriter starts a table.
func NewBatchWriter[B Batch](out Outputs) (*BatchWriter[B], error) {
	w, err := table.NewWriter(columnsOf(new(B)), out.Parquet, out.Arrow)
	if err != nil {
		return nil, err
	}
	return &BatchWriter[B]{w}, nil
}

// Write adds a batch, whose columns must be equally long.
func (w *BatchWriter[B]) Write(batch *B) error { return w.w.Write(columnsOf(batch)) }

// Close ends the table, which may be empty. It does not close the outputs.
func (w *BatchWriter[B]) Close() error { return w.w.Close() }

// A row of values can hold long texts, so these bound what is held at once.
const rowsAtOnce, textAtOnce = 1 << 14, 32 << 20

// WriteRows streams a table, which may be empty, and returns the number of its rows.
func WriteRows[R Row](out Outputs, rows iter.Seq[R]) (int64, error) {
	buffer := newRowBuffer[R]()
	w, err := table.NewWriter(buffer.columns, out.Parquet, out.Arrow)
	if err != nil {
		return 0, err
	}
	var count int64
	for row := range rows {
		buffer.push(row)
		if count++; buffer.columns.Len() == rowsAtOnce || buffer.text > textAtOnce {
			if err := w.Write(buffer.columns); err != nil {
				return 0, err
			}
			buffer.columns.Reset()
			buffer.text = 0
		}
	}
	if err := w.Write(buffer.columns); err != nil {
		return 0, err
	}
	return count, w.Close()
}
