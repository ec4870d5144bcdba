package table

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/pqarrow"
)

// parquetRowsAtOnce bounds memory however large a file's row groups are.
const parquetRowsAtOnce = 1 << 13

func openParquet(f *os.File) (*arrow.Schema, decoder, error) {
	raw, err := file.NewParquetReader(f, file.WithReadProps(parquet.NewReaderProperties(boundedMemory{})))
	if err != nil {
		return nil, nil, err
	}
	r, err := pqarrow.NewFileReader(raw, pqarrow.ArrowReadProperties{}, boundedMemory{})
	if err != nil {
		return nil, nil, err
	}
	schema, err := r.Schema()
	if err != nil {
		return nil, nil, err
	}
	var columns []*pqarrow.ColumnReader
	left := raw.NumRows()
	return schema, func() ([]arrow.Array, error) {
		if left == 0 {
			return nil, errEnd
		}
		rows := min(left, parquetRowsAtOnce)
		left -= rows
		arrays := make([]arrow.Array, schema.NumFields())
		for i := range arrays {
			if i == len(columns) { // opened only now that the schema has been checked
				c, err := r.GetColumn(context.Background(), i)
				if err != nil {
					return nil, err
				}
				columns = append(columns, c)
			}
			if arrays[i], err = nextArray(columns[i], rows); err != nil {
				return nil, fmt.Errorf("column %s: %w", schema.Field(i).Name, err)
			}
		}
		return arrays, nil
	}, nil
}

func nextArray(c *pqarrow.ColumnReader, rows int64) (arrow.Array, error) {
	chunks, err := c.NextBatch(rows)
	switch {
	case err != nil:
		return nil, err
	case int64(chunks.Len()) != rows:
		return nil, io.ErrUnexpectedEOF
	case len(chunks.Chunks()) == 1:
		return chunks.Chunk(0), nil
	}
	return array.Concatenate(chunks.Chunks(), boundedMemory{})
}
