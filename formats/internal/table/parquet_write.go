package table

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"github.com/apache/arrow/go/v17/arrow/memory"
	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/compress"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/metadata"
	"github.com/apache/arrow/go/v17/parquet/pqarrow"
	"github.com/klauspost/compress/zstd"

	"negative/internal/guard"
)

const parquetMagic = "PAR1"

// A parquetEncoder leaves the schema, the page headers, compression and the footer to Arrow, and
// gives it each [chunk] ready encoded. That is several times as fast as Arrow's column writers, and
// goes round their faults: wrong bytes past the first page, wrong bounds and wrong counts of nulls.
type parquetEncoder struct {
	file       teller
	footer     *metadata.FileMetaDataBuilder
	groups     int16
	chunk      chunk
	zstd       *zstd.Encoder // for pages of data: in the pool, every encoder would grow to their size
	compressed []byte
}

func newParquetEncoder(w *guard.Writer, columns Columns) (encoder, error) {
	options := []parquet.WriterProperty{parquet.WithCompression(compress.Codecs.Zstd)}
	for _, c := range columns {
		options = append(options, parquet.WithEncodingFor(c.Name, c.encoding()))
	}
	properties := parquet.NewWriterProperties(options...)
	schema, err := pqarrow.ToParquet(columns.schema(), properties, pqarrow.DefaultWriterProps())
	if err != nil {
		return nil, err
	}
	_, err = io.WriteString(w, parquetMagic)
	return &parquetEncoder{file: teller{w}, footer: metadata.NewFileMetadataBuilder(schema, properties, nil), zstd: newZstd()}, err
}

func (e *parquetEncoder) write(columns Columns) error {
	if e.groups == math.MaxInt16 {
		return fmt.Errorf("a Parquet file has room for only %d row groups", e.groups)
	}
	group := e.footer.AppendRowGroup()
	group.SetNumRows(columns.Len())
	size := 0
	for i, c := range columns {
		e.chunk.encode(c)
		size += len(e.chunk.dictionary) + len(e.chunk.data)
		if err := e.writeChunk(group.NextColumnChunk(), int16(i), columns.Len()); err != nil {
			return fmt.Errorf("column %s: %w", c.Name, err)
		}
	}
	e.groups++
	return group.Finish(int64(size), e.groups-1)
}

func (e *parquetEncoder) writeChunk(meta *metadata.ColumnChunkMetaDataBuilder, column int16, rows int) error {
	k := &e.chunk
	if max(len(k.data), len(k.dictionary)) > maxBuffer {
		return fmt.Errorf("%d rows are too many for one page", rows)
	}
	pages, err := file.NewPageWriter(e.file, compress.Codecs.Zstd, zstdLevel, meta, e.groups, column, memory.DefaultAllocator, false, nil, nil)
	if err != nil {
		return err
	}
	if k.entries > 0 {
		dictionary := file.NewDictionaryPage(memory.NewBufferBytes(k.dictionary), int32(k.entries), parquet.Encodings.Plain)
		if _, err := pages.WriteDictionaryPage(dictionary); err != nil {
			return err
		}
	}
	e.compressed = e.zstd.EncodeAll(k.data, e.compressed[:0])
	data := memory.NewBufferBytes(e.compressed)
	levels := parquet.Encodings.RLE
	if _, err := pages.WriteDataPage(file.NewDataPageV1(data, int32(rows), k.encoding, levels, levels, int32(len(k.data)))); err != nil {
		return err
	}
	meta.SetStats(k.statistics)
	return pages.Close(k.entries > 0, false)
}

func (e *parquetEncoder) close() error {
	footer, err := e.footer.Finish()
	if err != nil {
		return err
	}
	size, err := footer.WriteTo(e.file, nil)
	if err != nil {
		return err
	}
	_, err = e.file.Write(append(binary.LittleEndian.AppendUint32(nil, uint32(size)), parquetMagic...))
	return err
}
