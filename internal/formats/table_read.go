package formats

import (
	"errors"
	"fmt"
	"iter"
	"os"

	"negative/internal/formats/internal/table"
)

// A tableFile is an open table whose errors name it.
type tableFile struct {
	file   *os.File
	reader *table.Reader
}

func openTable(path string, columns table.Columns) (tableFile, error) {
	f, err := os.Open(path)
	if err != nil {
		return tableFile{}, err
	}
	r, err := table.NewReader(f, columns)
	if err != nil {
		f.Close()
		return tableFile{}, unreadable(path, err)
	}
	return tableFile{f, r}, nil
}

func (t tableFile) read(columns table.Columns, rows int) (int, error) {
	if err := t.reader.Read(columns, rows); err != nil {
		return 0, unreadable(t.file.Name(), err)
	}
	return columns.Len(), nil
}

// Close closes the file.
func (t tableFile) Close() error { return t.file.Close() }

// unreadable names a file in the error of its reader.
func unreadable(path string, err error) error {
	if errors.As(err, new(table.UnsupportedError)) {
		return unsupportedError{path: path, why: err.Error()}
	}
	return Damaged(path, "%v", err)
}

// An unsupportedError is about a file that may be sound for other programs. It is [ErrDamaged] too,
// since a dataset that has the file is mended in the same way.
type unsupportedError struct{ path, why string }

func (e unsupportedError) Error() string   { return e.path + ": not supported: " + e.why }
func (e unsupportedError) Unwrap() []error { return []error{errors.ErrUnsupported, ErrDamaged} }

// Rewritten returns an error if a file is Parquet that another program wrote, and otherwise nil. The
// error is both [errors.ErrUnsupported] and [ErrDamaged].
func Rewritten(path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	if writer := table.ForeignWriter(f); writer != "" {
		return unsupportedError{path: path, why: fmt.Sprintf("%.80q rewrote it, and a dataset holds only its own files", writer)}
	}
	return nil
}

// A BatchReader streams a file of one of the large tables.
type BatchReader[B Batch] struct{ tableFile }

// OpenBatches opens a Parquet or Arrow file. Columns that its [SchemaVersion] lacks are read as
// null. A file that cannot be read is [ErrDamaged]. If that is for its columns, compression or encodings,
// it is [errors.ErrUnsupported] too.
// Not every byte of either format has a checksum, so only a [Digest] finds all damage.
func OpenBatches[B Batch](path string) (BatchReader[B], error) {
	t, err := openTable(path, columnsOf(new(B)))
	return BatchReader[B]{t}, err
}

// Since returns the version of the schema that added the last column of the file.
func (r BatchReader[B]) Since() int { return r.reader.Since }

// Read replaces the contents of a batch with the next rows, and returns their number, which is less
// than was asked for only at the end of the file.
func (r BatchReader[B]) Read(batch *B, rows int) (int, error) {
	return r.read(columnsOf(batch), rows)
}

// EachRow calls visit with each row of a Parquet or Arrow file, until it returns an error.
func EachRow[R Row](path string, visit func(R) error) error {
	var current R
	columns, cells := bind(&current)
	t, err := openTable(path, columns)
	if err != nil {
		return err
	}
	defer t.Close()
	for {
		n, err := t.read(columns, 1<<12)
		if err != nil || n == 0 {
			return err
		}
		for row := range n {
			for _, c := range cells {
				c.load(row)
			}
			if err := visit(current); err != nil {
				return err
			}
		}
	}
}

// ReadTexts returns the cells of one column of any program's Parquet file. They end at the first error.
func ReadTexts(f *os.File, column string) (iter.Seq2[string, error], error) {
	return table.ReadTexts(f, column)
}

// ReadRows reads the whole of a Parquet or Arrow file.
func ReadRows[R Row](path string) ([]R, error) {
	var rows []R
	if err := EachRow(path, func(row R) error { rows = append(rows, row); return nil }); err != nil {
		return nil, err
	}
	return rows, nil
}
