package table

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"sync"

	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/compress"
	"github.com/apache/arrow/go/v17/parquet/metadata"
	"github.com/klauspost/compress/zstd"
)

const parquetMagic = "PAR1"

// A parquetEncoder leaves the schema and the footer to Arrow, and writes the pages of each [chunk]
// itself. That is several times as fast as Arrow's column writers, and goes round their faults:
// wrong bytes past the first page, wrong bounds and wrong counts of nulls.
type parquetEncoder struct {
	file   *output
	footer *metadata.FileMetaDataBuilder
	groups int16
}

// pageMemory is what it takes to encode and compress a page. Each row group borrows it.
type pageMemory struct {
	chunk      chunk
	zstd       *zstd.Encoder
	compressed []byte
}

var sparePageMemory = sync.Pool{New: func() any {
	// Only a bad option fails.
	compressor, _ := zstd.NewWriter(nil, zstd.WithZeroFrames(true), zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest))
	return &pageMemory{zstd: compressor}
}}

func newParquetEncoder(w *output, columns Columns) (encoder, error) {
	options := []parquet.WriterProperty{parquet.WithCompression(compress.Codecs.Zstd)}
	for _, c := range columns {
		options = append(options, parquet.WithEncodingFor(c.Name, c.encoding()))
	}
	properties := parquet.NewWriterProperties(options...)
	schema, err := columns.parquetSchema(properties)
	if err != nil {
		return nil, err
	}
	_, err = io.WriteString(w, parquetMagic)
	return &parquetEncoder{file: w, footer: metadata.NewFileMetadataBuilder(schema, properties, nil)}, err
}

func (e *parquetEncoder) write(columns Columns) error {
	if e.groups == math.MaxInt16 {
		return fmt.Errorf("a Parquet file has room for only %d row groups", e.groups)
	}
	m := sparePageMemory.Get().(*pageMemory)
	defer sparePageMemory.Put(m)
	group := e.footer.AppendRowGroup()
	group.SetNumRows(columns.Len())
	size := 0
	for _, c := range columns {
		m.chunk.encode(c)
		size += len(m.chunk.dictionary) + len(m.chunk.data)
		if err := e.writeChunk(m, group.NextColumnChunk(), c); err != nil {
			return fmt.Errorf("column %s: %w", c.Name, err)
		}
	}
	e.groups++
	return group.Finish(int64(size), e.groups-1)
}

func (e *parquetEncoder) writeChunk(m *pageMemory, meta *metadata.ColumnChunkMetaDataBuilder, c Column) error {
	k, rows := &m.chunk, c.Values.Len()
	if max(len(k.data), len(k.dictionary)) > maxBuffer {
		return fmt.Errorf("%d rows are too many for one page", rows)
	}
	info := metadata.ChunkMetaInfo{NumValues: int64(rows), IndexPageOffset: -1}
	pages := metadata.EncodingStats{DataEncodingStats: map[parquet.Encoding]int32{k.encoding: 1}}
	if k.entries > 0 {
		info.DictPageOffset, pages.DictEncodingStats = e.file.bytes, map[parquet.Encoding]int32{parquet.Encodings.Plain: 1}
		e.writePage(m, &info, k.dictionary, dictionaryPage, k.entries, int(parquet.Encodings.Plain))
	}
	info.DataPageOffset = e.file.bytes
	levels := int(parquet.Encodings.RLE)
	e.writePage(m, &info, k.data, dataPage, rows, int(k.encoding), levels, levels)
	meta.SetStats(k.statistics)
	fellBack := k.entries == 0 && k.encoding != c.encoding()
	return meta.Finish(info, k.entries > 0, fellBack, pages, nil)
}

// A pageKind has a page's PageType, and the field of the PageHeader that describes such a page.
type pageKind struct{ pageType, field int }

var dataPage, dictionaryPage = pageKind{0, 5}, pageKind{2, 7}

// writePage compresses a page and writes it after its PageHeader, which is in Thrift's compact
// protocol. Details are the fields of the struct for its kind. The file remembers any error.
func (e *parquetEncoder) writePage(m *pageMemory, info *metadata.ChunkMetaInfo, page []byte, kind pageKind, details ...int) {
	const i32, structure, stop = 5, 12, 0 // a field's type, below the step from the last field's number
	fields := func(dst []byte, values ...int) []byte {
		for _, v := range values {
			dst = binary.AppendVarint(append(dst, 1<<4|i32), int64(v))
		}
		return dst
	}
	m.compressed = m.zstd.EncodeAll(page, m.compressed[:0])
	header := fields(nil, kind.pageType, len(page), len(m.compressed))
	header = append(fields(append(header, byte(kind.field-3)<<4|structure), details...), stop, stop)
	_, _ = e.file.Write(header)
	_, _ = e.file.Write(m.compressed)
	info.UncompressedSize += int64(len(header) + len(page))
	info.CompressedSize += int64(len(header) + len(m.compressed))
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
