package formats

import (
	"os"

	"negative/formats/internal/table"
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
		return tableFile{}, damaged(path, "%v", err)
	}
	return tableFile{f, r}, nil
}

func (t tableFile) read(columns table.Columns, rows int) (int, error) {
	if err := t.reader.Read(columns, rows); err != nil {
		return 0, damaged(t.file.Name(), "%v", err)
	}
	return columns.Len(), nil
}

// A BatchReader streams a file of one of the large tables.
type BatchReader[B Batch] struct{ table tableFile }

// OpenBatches opens a Parquet or Arrow file. Columns that its [SchemaVersion] lacks are read as
// null, and a file with other columns than B's is [ErrDamaged].
// Not every byte of either format has a checksum, so only a [Digest] finds all damage.
func OpenBatches[B Batch](path string) (*BatchReader[B], error) {
	t, err := openTable(path, columnsOf(new(B)))
	if err != nil {
		return nil, err
	}
	return &BatchReader[B]{t}, nil
}

// Read replaces the contents of a batch with the next rows, and returns their number, which is less
// than was asked for only at the end of the file.
func (r *BatchReader[B]) Read(batch *B, rows int) (int, error) {
	return r.table.read(columnsOf(batch), rows)
}

// Close closes the file.
func (r *BatchReader[B]) Close() error { return r.table.file.Close() }

// EachRow calls visit with each row of a Parquet or Arrow file, until it returns an error.
func EachRow[R Row](path string, visit func(R) error) error {
	buffer := newRowBuffer[R]()
	t, err := openTable(path, buffer.columns)
	if err != nil {
		return err
	}
	defer t.file.Close()
	for {
		n, err := t.read(buffer.columns, 1<<12)
		if err != nil || n == 0 {
			return err
		}
		for row := range n {
			if err := visit(buffer.at(row)); err != nil {
				return err
			}
		}
	}
}

// ReadRows reads the whole of a Parquet or Arrow file.
func ReadRows[R Row](path string) ([]R, error) {
	var rows []R
	if err := EachRow(path, func(row R) error { rows = append(rows, row); return nil }); err != nil {
		return nil, err
	}
	return rows, nil
}
