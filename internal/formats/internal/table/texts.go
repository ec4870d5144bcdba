package table

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/file"

	"negative/internal/usertext"
)

// ReadTexts returns the cells of one column of any program's Parquet file, which it finds by its name in any letter case.
// They end at the first error, and a null is one.
func ReadTexts(f *os.File, name string) (iter.Seq2[string, error], error) {
	var column *columnReader
	if err := catch(func() (err error) { column, err = openTexts(f, name); return err }); err != nil {
		return nil, err
	}
	return func(yield func(string, error) bool) {
		for left := column.file.NumRows(); left > 0; left -= parquetRowsAtOnce {
			var read arrow.Array
			if err := catch(func() (err error) { read, err = column.next(min(left, parquetRowsAtOnce)); return err }); err != nil {
				yield("", err)
				return
			}
			cells := read.(*array.Binary)
			for row := range cells.Len() {
				if cells.IsNull(row) {
					yield("", fmt.Errorf("its %s is null", name))
					return
				}
				if !yield(cells.ValueString(row), nil) {
					return
				}
			}
		}
	}, nil
}

func openTexts(f *os.File, name string) (*columnReader, error) {
	if info, err := f.Stat(); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("a pipe cannot bring Parquet, which is read from its end; name the file")
	}
	r, err := file.NewParquetReader(f, file.WithReadProps(parquet.NewReaderProperties(boundedMemory{})))
	if err != nil {
		return nil, fmt.Errorf("it is not a whole Parquet file: %w", err)
	}
	schema := r.MetaData().Schema
	var names []string
	for i := range schema.NumColumns() {
		names = append(names, schema.Column(i).Path())
	}
	at := slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(strings.TrimSpace(other), name) })
	switch {
	case at < 0:
		return nil, fmt.Errorf("it has no column %q; its columns are %q", name, usertext.Clip(strings.Join(names, ", ")))
	case schema.Column(at).PhysicalType() != parquet.Types.ByteArray || schema.Column(at).MaxRepetitionLevel() > 0:
		return nil, fmt.Errorf("its column %q does not hold text", names[at])
	}
	return newColumnReader(r, at, arrow.BinaryTypes.Binary), nil
}
