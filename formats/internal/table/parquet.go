package table

import (
	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/compress"
	"github.com/apache/arrow/go/v17/parquet/pqarrow"

	"negative/formats/internal/guard"
)

type parquetEncoder struct{ w *pqarrow.FileWriter }

func newParquetEncoder(file *guard.Writer, columns Columns) (encoder, error) {
	properties := []parquet.WriterProperty{parquet.WithDataPageSize(1 << 30), parquet.WithCompression(compress.Codecs.Zstd)}
	for _, c := range columns {
		if _, ok := c.Values.(*Texts); ok {
			properties = append(properties, parquet.WithDictionaryFor(c.Name, false), parquet.WithStatsFor(c.Name, false))
		}
	}
	w, err := pqarrow.NewFileWriter(columns.schema(), file, parquet.NewWriterProperties(properties...), pqarrow.DefaultWriterProps())
	return parquetEncoder{w}, err
}

func (e parquetEncoder) write(columns Columns) error { return e.w.Write(columns.record()) }
func (e parquetEncoder) close() error                { return e.w.Close() }
