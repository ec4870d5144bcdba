package table

import (
	"errors"
	"io"

	"negative/internal/guard"
)

// A Writer writes one table to a file of each format.
type Writer struct {
	outputs []output
	empty   Columns // of no rows; nil once a batch is written
}

// An output is an encoder whose failures are all seen. Arrow's Close drops errors, and an early
// failure makes it panic.
type output struct {
	file *guard.Writer
	encoder
}

type encoder interface {
	write(Columns) error
	close() error
}

// NewWriter starts a table with the given columns, which are empty. Either file may be nil.
func NewWriter(columns Columns, parquet, arrow io.Writer) (*Writer, error) {
	w := &Writer{empty: columns}
	if err := w.start(parquet, columns, newParquetEncoder); err != nil {
		return nil, err
	}
	if err := w.start(arrow, columns, newIPCEncoder); err != nil {
		return nil, err
	}
	return w, nil
}

func (w *Writer) start(file io.Writer, columns Columns, newEncoder func(*guard.Writer, Columns) (encoder, error)) error {
	if file == nil {
		return nil
	}
	o := output{file: &guard.Writer{W: file}}
	return o.file.Do(func() (err error) {
		o.encoder, err = newEncoder(o.file, columns)
		w.outputs = append(w.outputs, o)
		return err
	})
}

// Write adds the rows as one row group or record batch.
func (w *Writer) Write(columns Columns) error {
	if err := columns.checkLengths(); err != nil || columns.Len() == 0 {
		return err
	}
	return w.write(columns)
}

func (w *Writer) write(columns Columns) error {
	w.empty = nil
	return w.each(func(e encoder) error { return e.write(columns) })
}

// Close ends the files, and does not close them. A table of no rows gets one batch of none, since
// nanoparquet fails on a file that has no row group.
func (w *Writer) Close() error {
	if w.empty != nil {
		if err := w.write(w.empty); err != nil {
			return err
		}
	}
	return w.each(encoder.close)
}

func (w *Writer) each(step func(encoder) error) error {
	for _, o := range w.outputs {
		if o.file.Err == nil {
			o.file.Err = o.file.Do(func() error { return step(o.encoder) })
		}
		if o.file.Err != nil {
			return o.file.Err
		}
	}
	return nil
}

// A teller says how far it has come, which is all that Arrow's writers seek for.
type teller struct{ *guard.Writer }

func (t teller) Tell() int64 { return t.Bytes }

func (t teller) Seek(offset int64, whence int) (int64, error) {
	if offset != 0 || whence != io.SeekCurrent {
		return 0, errors.ErrUnsupported
	}
	return t.Bytes, nil
}
