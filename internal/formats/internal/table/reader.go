package table

import (
	"errors"
	"fmt"
	"os"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

// A Reader reads a table from a file of either format. Arrow panics on many damaged files, so all
// of its work is done on the caller's goroutine, where a panic can be caught.
type Reader struct {
	Since int // the version of the schema that added the last column of the file

	next   decoder
	arrays []arrow.Array // what next last returned
	used   int           // how many of their rows have been read
}

// A decoder returns the next rows of a file, an array for each column, or nil after the last.
type decoder func() ([]arrow.Array, error)

// NewReader opens a table that must have the given columns.
func NewReader(f *os.File, columns Columns) (*Reader, error) {
	var magic [4]byte
	if _, err := f.ReadAt(magic[:], 0); err != nil {
		return nil, fmt.Errorf("it has no header: %w", err)
	}
	open := openParquet
	switch string(magic[:]) {
	case parquetMagic:
	case "ARRO":
		open = openIPC
	default:
		return nil, errors.New("it is neither Parquet nor Arrow")
	}
	r := new(Reader)
	return r, catch(func() error {
		schema, next, err := open(f)
		if err != nil {
			return err
		}
		if err := columns.checkSchema(schema); err != nil {
			return err
		}
		r.next, r.Since = next, columns[schema.NumFields()-1].Since
		return nil
	})
}

// checkSchema accepts the columns of any version: all of them, or all up to one that was added.
func (cs Columns) checkSchema(schema *arrow.Schema) error {
	n := schema.NumFields()
	if n > len(cs) || n < len(cs) && cs[n].Since == 0 {
		return unsupported("it has %d columns and should have %d", n, len(cs))
	}
	for i, c := range cs[:n] {
		if f, want := schema.Field(i), c.Values.arrowType(); f.Name != c.Name || !arrow.TypeEqual(f.Type, want) {
			return unsupported("column %d is %q (%s) and should be %q (%s)", i+1, f.Name, f.Type, c.Name, want)
		}
	}
	return nil
}

// Read replaces the contents of the columns with the next rows, or all that are left.
func (r *Reader) Read(columns Columns, rows int) error {
	columns.Reset()
	return catch(func() (err error) {
		for columns.Len() < rows {
			if r.arrays == nil || r.used == r.arrays[0].Len() {
				r.used = 0
				if r.arrays, err = r.next(); r.arrays == nil {
					return err
				}
			}
			if err := r.copyRows(columns, min(rows-columns.Len(), r.arrays[0].Len()-r.used)); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r *Reader) copyRows(columns Columns, rows int) error {
	for _, c := range columns[len(r.arrays):] {
		c.AddNulls(rows)
	}
	for i, c := range columns[:len(r.arrays)] {
		if r.arrays[i].Len() != r.arrays[0].Len() {
			return fmt.Errorf("columns %s and %s differ in length", columns[0].Name, c.Name)
		}
		part := array.NewSlice(r.arrays[i], int64(r.used), int64(r.used+rows))
		if !c.Nullable && part.NullN() > 0 {
			return unsupported("column %s has a null", c.Name)
		}
		c.Values.appendArrow(part)
	}
	r.used += rows
	return nil
}

// An UnsupportedError says why a file that may well be valid is not a table that can be read.
type UnsupportedError struct{ Why string }

func (e UnsupportedError) Error() string { return e.Why }

func unsupported(format string, args ...any) error {
	return UnsupportedError{Why: fmt.Sprintf(format, args...)}
}

// catch calls a function and turns its panic into an error.
func catch(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	return f()
}

// boundedMemory refuses the huge buffers that a damaged length asks for.
type boundedMemory struct{}

const maxBuffer = 1 << 29

func (boundedMemory) Allocate(size int) []byte {
	if size > maxBuffer {
		panic(fmt.Sprintf("a buffer claims to be %d bytes long", size))
	}
	return memory.NewGoAllocator().Allocate(size)
}

func (m boundedMemory) Reallocate(size int, old []byte) []byte {
	if size <= cap(old) {
		return old[:size]
	}
	grown := m.Allocate(size)
	copy(grown, old)
	return grown
}

func (boundedMemory) Free([]byte) {}
