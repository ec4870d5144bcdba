package table

import (
	"encoding/binary"
	"errors"
	"io"
	"os"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/ipc"
	flatbuffers "github.com/google/flatbuffers/go"
)

type ipcEncoder struct {
	file *output
	w    *ipc.FileWriter
}

func newIPCEncoder(file *output, columns Columns) (encoder, error) {
	w, err := ipc.NewFileWriter(file, ipc.WithSchema(columns.schema()), ipc.WithZstd())
	return ipcEncoder{file, w}, err
}

func (e ipcEncoder) write(columns Columns) error { return e.w.Write(columns.record()) }

// close ends the stream within the file, which Arrow neglects to do, and adds the footer.
func (e ipcEncoder) close() error {
	if _, err := io.WriteString(e.file, "\xff\xff\xff\xff\x00\x00\x00\x00"); err != nil {
		return err
	}
	return e.w.Close()
}

func openIPC(f *os.File) (*arrow.Schema, decoder, error) {
	if err := checkIPCFooter(f); err != nil {
		return nil, nil, err
	}
	r, err := ipc.NewFileReader(f, ipc.WithAllocator(boundedMemory{}))
	if err != nil {
		return nil, nil, err
	}
	read := 0
	return r.Schema(), func() ([]arrow.Array, error) {
		if read == r.NumRecords() {
			return nil, nil
		}
		record, err := r.RecordAt(read)
		if err != nil {
			return nil, err
		}
		read++
		return record.Columns(), nil
	}, nil
}

var errFooter = errors.New("its footer is missing or wrong")

// checkIPCFooter bounds the lists in a file's schema. Arrow allocates whatever their lengths say,
// and running out of memory is not a panic that can be caught.
func checkIPCFooter(f *os.File) error {
	const maxFooter, maxList = 1 << 24, 1 << 10
	// Places in the format's Footer, Schema and Field.
	const footerSchema, schemaFields, schemaMetadata, fieldChildren, fieldMetadata = 1, 1, 2, 5, 6

	tail := make([]byte, 4+len(ipc.Magic))
	end, err := f.Seek(-int64(len(tail)), io.SeekEnd)
	if err == nil {
		_, err = f.ReadAt(tail, end)
	}
	size := int64(binary.LittleEndian.Uint32(tail))
	if err != nil || string(tail[4:]) != string(ipc.Magic) || size > min(end, maxFooter) {
		return errFooter
	}
	footer := flatTable{flatbuffers.Table{Bytes: make([]byte, size)}}
	if _, err := f.ReadAt(footer.Bytes, end-size); err != nil {
		return err
	}
	footer = footer.follow(0)
	schema := footer.follow(footer.Pos + footer.slot(footerSchema))
	if schema.listLen(schemaFields) > maxList || schema.listLen(schemaMetadata) > maxList {
		return errFooter
	}
	for i := range schema.listLen(schemaFields) {
		field := schema.follow(schema.Vector(schema.slot(schemaFields)) + flatbuffers.UOffsetT(4*i))
		if field.listLen(fieldMetadata) > maxList {
			return errFooter
		}
		if field.listLen(fieldChildren) > 0 {
			return unsupported("column %d is a list or a struct, and no table has those", i+1)
		}
	}
	return nil
}

// A flatTable panics when it is led outside its bytes.
type flatTable struct{ flatbuffers.Table }

func (t flatTable) slot(place int) flatbuffers.UOffsetT {
	return flatbuffers.UOffsetT(t.Offset(flatbuffers.VOffsetT(4 + 2*place)))
}

func (t flatTable) follow(offset flatbuffers.UOffsetT) flatTable {
	t.Pos = t.Indirect(offset)
	return t
}

func (t flatTable) listLen(place int) int {
	if t.slot(place) == 0 {
		return 0
	}
	return t.VectorLen(t.slot(place))
}
