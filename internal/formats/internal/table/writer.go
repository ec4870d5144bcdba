package table

import (
	"cmp"
	"errors"
	"io"
)

// A Writer writes one table to a file of each format.
type Writer struct {
	outputs []*output
	empty   Columns // of no rows; nil once a batch is written
}

type encoder interface {
	write(Columns) error
	close() error
}

// NewWriter starts a table with the given columns, which are empty. Any file may be nil.
func NewWriter(columns Columns, parquet, arrow, csv io.Writer) (*Writer, error) {
	w := &Writer{empty: columns}
	if parquet != nil {
		w.outputs = append(w.outputs, &output{file: parquet, start: newParquetEncoder})
	}
	if arrow != nil {
		w.outputs = append(w.outputs, &output{file: arrow, start: newIPCEncoder})
	}
	if csv != nil {
		w.outputs = append(w.outputs, &output{file: csv, start: newCSVEncoder})
	}
	return w, w.each(func(o *output) (err error) {
		o.encoder, err = o.start(o, columns)
		return err
	})
}

// Write adds the rows as one row group or record batch.
func (w *Writer) Write(columns Columns) error {
	if err := columns.checkLengths(); err != nil || columns.Len() == 0 {
		return err
	}
	w.empty = nil
	return w.each(func(o *output) error { return o.encoder.write(columns) })
}

// Close ends the files, and does not close them. A table of no rows gets one batch of none, since
// nanoparquet fails on a file that has no row group.
func (w *Writer) Close() error {
	return w.each(func(o *output) error {
		if w.empty != nil {
			if err := o.encoder.write(w.empty); err != nil {
				return err
			}
		}
		return o.encoder.close()
	})
}

// each takes a step in each output. An error of the file's comes before the step's, as it is the cause.
func (w *Writer) each(step func(*output) error) error {
	for _, o := range w.outputs {
		if o.err == nil {
			err := catch(func() error { return step(o) })
			o.err = cmp.Or(o.err, err)
		}
		if o.err != nil {
			return o.err
		}
	}
	return nil
}

// An output is a file that remembers its first error, and writes nothing after it. Arrow's Close
// drops errors, and an early failure makes it panic.
type output struct {
	file    io.Writer
	start   func(*output, Columns) (encoder, error)
	encoder encoder
	bytes   int64
	err     error
}

func (o *output) Write(p []byte) (n int, _ error) {
	if o.err == nil {
		if n, o.err = o.file.Write(p); o.err == nil && n < len(p) {
			o.err = io.ErrShortWrite
		}
	}
	o.bytes += int64(n)
	return n, o.err
}

// Seek says how far the file has come, which is all that Arrow's writer seeks for.
func (o *output) Seek(offset int64, whence int) (int64, error) {
	if offset != 0 || whence != io.SeekCurrent {
		return 0, errors.ErrUnsupported
	}
	return o.bytes, nil
}
