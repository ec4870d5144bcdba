// Package guard keeps the failures that Arrow drops or panics on.
package guard

import (
	"fmt"
	"io"
)

// A Writer remembers its first error, and writes nothing after it. It has no Close, so Arrow cannot
// close what lies beneath.
type Writer struct {
	W     io.Writer
	Bytes int64
	Err   error
}

func (w *Writer) Write(p []byte) (n int, _ error) {
	if w.Err != nil {
		return 0, w.Err
	}
	if n, w.Err = w.W.Write(p); w.Err == nil && n < len(p) {
		w.Err = io.ErrShortWrite
	}
	w.Bytes += int64(n)
	return n, w.Err
}

// Do calls a function that writes to w. An error of w's own comes before any that the function
// returns or panics with, as it is their cause.
func (w *Writer) Do(write func() error) error {
	err := Call(write)
	if w.Err != nil {
		return w.Err
	}
	return err
}

// Call calls a function and turns its panic into an error.
func Call(f func() error) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case error:
			err = cause
		default:
			err = fmt.Errorf("%v", cause)
		}
	}()
	return f()
}
