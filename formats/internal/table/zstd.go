package table

import (
	"sync"

	"github.com/apache/arrow/go/v17/parquet/compress"
	"github.com/klauspost/compress/zstd"
)

const zstdLevel = 1

// A pooledZstd is Arrow's codec, but for one thing. For every page Arrow builds an encoder for each
// of the machine's cores; at our level this uses them again. The bytes are the same.
type pooledZstd struct{ compress.Codec }

var zstdEncoders = sync.Pool{New: func() any { return newZstd() }}

func newZstd() *zstd.Encoder {
	e, _ := zstd.NewWriter(nil, zstd.WithZeroFrames(true), zstd.WithEncoderConcurrency(1), // only a bad option fails
		zstd.WithEncoderLevel(zstd.EncoderLevelFromZstd(zstdLevel)))
	return e
}

func (z pooledZstd) EncodeLevel(dst, src []byte, level int) []byte {
	if level != zstdLevel {
		return z.Codec.EncodeLevel(dst, src, level)
	}
	e := zstdEncoders.Get().(*zstd.Encoder)
	defer zstdEncoders.Put(e)
	return e.EncodeAll(src, dst[:0])
}

func init() {
	if codec, err := compress.GetCodec(compress.Codecs.Zstd); err == nil {
		compress.RegisterCodec(compress.Codecs.Zstd, pooledZstd{codec})
	}
}
