package table

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/compress"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/metadata"
)

// parquetRowsAtOnce bounds memory however large a file's row groups are.
const parquetRowsAtOnce = 1 << 13

func openParquet(f *os.File) (*arrow.Schema, decoder, error) {
	r, err := file.NewParquetReader(f, file.WithReadProps(parquet.NewReaderProperties(boundedMemory{})))
	if err != nil {
		return nil, nil, err
	}
	schema, err := arrowSchema(r.MetaData().Schema)
	if err != nil {
		return nil, nil, err
	}
	var columns []*columnReader
	left := r.NumRows()
	return schema, func() (_ []arrow.Array, err error) {
		if left == 0 {
			return nil, nil
		}
		rows := min(left, parquetRowsAtOnce)
		left -= rows
		arrays := make([]arrow.Array, schema.NumFields())
		for i, field := range schema.Fields() {
			if i == len(columns) { // opened only now that the schema has been checked
				columns = append(columns, newColumnReader(r, i, field.Type))
			}
			if arrays[i], err = columns[i].next(rows); err != nil {
				return nil, fmt.Errorf("column %s: %w", field.Name, err)
			}
		}
		return arrays, nil
	}, nil
}

// A columnReader reads one column through all the row groups.
type columnReader struct {
	file           *file.Reader
	column, groups int // the latter counts those begun
	dataType       arrow.DataType
	records        file.RecordReader
}

func newColumnReader(r *file.Reader, column int, dataType arrow.DataType) *columnReader {
	c := r.MetaData().Schema.Column(column)
	levels := file.LevelInfo{NullSlotUsage: 1, DefLevel: c.MaxDefinitionLevel()}
	return &columnReader{r, column, 0, dataType, file.NewRecordReader(c, levels, dataType, boundedMemory{}, r.BufferPool())}
}

func (c *columnReader) next(rows int64) (arrow.Array, error) {
	c.records.Reset()
	if err := c.records.Reserve(rows); err != nil {
		return nil, err
	}
	for left := rows; left > 0; {
		var read int64
		var err error
		if c.groups > 0 {
			read, err = c.records.ReadRecords(left)
		}
		left -= read
		if read == 0 && err == nil {
			err = c.nextGroup()
		}
		if err != nil {
			return nil, err
		}
	}
	if read := c.array(); int64(read.Len()) == rows {
		return read, nil
	}
	return nil, io.ErrUnexpectedEOF
}

func (c *columnReader) nextGroup() error {
	if c.groups == c.file.NumRowGroups() {
		return io.ErrUnexpectedEOF
	}
	group := c.file.RowGroup(c.groups)
	if err := checkStorage(group.MetaData(), c.column); err != nil {
		return err
	}
	pages, err := group.GetColumnPageReader(c.column)
	if err == nil {
		c.records.SetPageReader(pages)
		c.groups++
	}
	return err
}

// checkStorage refuses a column that is compressed or encoded in a way that Arrow cannot undo.
func checkStorage(group *metadata.RowGroupMetaData, column int) error {
	chunk, err := group.ColumnChunk(column)
	if err != nil {
		return err
	}
	if _, err := compress.GetCodec(chunk.Compression()); err != nil {
		return unsupported("it is compressed with %s", chunk.Compression())
	}
	for _, encoding := range chunk.Encodings() {
		if encoding > parquet.Encodings.RLEDict { // those that the format gained later
			return unsupported("it has the encoding %s", encoding)
		}
	}
	return nil
}

// ForeignWriter returns the name of the program that wrote a Parquet file. That is "" if the file is
// ours, or is not Parquet with a whole footer.
func ForeignWriter(f *os.File) (name string) {
	_ = catch(func() error {
		r, err := file.NewParquetReader(f, file.WithReadProps(parquet.NewReaderProperties(boundedMemory{})))
		if err == nil && !strings.HasPrefix(r.MetaData().GetCreatedBy(), "parquet-go ") {
			name = r.MetaData().GetCreatedBy()
		}
		return err
	})
	return name
}

// array returns the rows that have been read.
func (c *columnReader) array() arrow.Array {
	if texts, ok := c.records.(file.BinaryRecordReader); ok {
		return array.MakeFromData(texts.GetBuilderChunks()[0].Data())
	}
	rows, values := c.records.ValuesWritten(), c.records.ReleaseValues()
	if c.dataType.ID() == arrow.BOOL { // which come a byte each
		bools := make([]bool, rows)
		for row, b := range values.Bytes()[:rows] {
			bools[row] = b != 0
		}
		values = memory.NewBufferBytes(appendBits(nil, bools))
	}
	buffers := []*memory.Buffer{c.records.ReleaseValidBits(), values}
	return array.MakeFromData(array.NewData(c.dataType, rows, buffers, nil, int(c.records.NullCount()), 0))
}
