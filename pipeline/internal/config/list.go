package config

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"negative/internal/formats"
	"negative/internal/graph"
	"negative/internal/lang"
	"negative/internal/userlist"
	"negative/internal/usertext"
	"negative/retro"
)

// A listFile is an open file of graphs or of boards, or standard input. Text may be gzipped. Reading it closes it.
type listFile struct {
	name                 string
	file                 *os.File
	text                 *bufio.Reader
	hasBoards, isParquet bool
}

// startBytes is how much of a text says whether it has graphs or boards.
const startBytes = 16 << 10

// openList opens a file, and finds what it holds. An error names the file.
func openList(ctx context.Context, path string) (*listFile, error) {
	return unlessDone(ctx, func() (_ *listFile, err error) {
		f := &listFile{name: "standard input", file: os.Stdin}
		if path != lang.StandardInput {
			f.name = path
			if f.file, err = os.Open(path); err != nil {
				return nil, err
			}
		}
		f.text = bufio.NewReaderSize(f.file, startBytes)
		start, _ := f.text.Peek(startBytes) // any fault comes again when the text is read
		if bytes.HasPrefix(start, []byte("\x1f\x8b")) {
			unzipped, err := gzip.NewReader(f.text)
			if err != nil {
				return nil, f.end(err)
			}
			f.text = bufio.NewReaderSize(unzipped, startBytes)
			start, _ = f.text.Peek(startBytes)
		} else {
			f.isParquet = bytes.HasPrefix(start, []byte("PAR1"))
		}
		f.hasBoards = f.isParquet || startsBoards(start, path)
		return f, nil
	})
}

// unlessDone does some reading, but does not wait for it once a context has ended.
func unlessDone[T any](ctx context.Context, read func() (T, error)) (none T, _ error) {
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// startsBoards reports whether the start of a text is that of a list of boards. Whatever starts with a graph or an edge is
// not. Nor is a text with no board in it, unless it is named as a table, so that a faulty graph is reported as one.
func startsBoards(start []byte, path string) bool {
	if len(start) == startBytes {
		start = start[:bytes.LastIndexAny(start, "\r\n")+1] // since its last line is cut short
	}
	for _, err := range graph.Read(bytes.NewReader(start)) {
		if err == nil || errors.Is(err, graph.ErrEdges) {
			return false
		}
	}
	for line := range userlist.Boards(bytes.NewReader(start)) {
		if _, err := retro.ParseBoard(line.Text); err == nil {
			return true
		}
	}
	return slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(filepath.Ext(path)))
}

// graphs yields the file's graphs.
func (f *listFile) graphs(yield func(graph.Graph6, error) bool) {
	var g graph.Graph6
	var err error
	for g, err = range graph.Read(f.text) {
		if err != nil || !yield(g, nil) {
			break
		}
	}
	if err = f.end(err); err != nil {
		yield("", err)
	}
}

// boards returns the file's boards, as a spec holds them.
func (f *listFile) boards(ctx context.Context) (string, error) {
	return unlessDone(ctx, func() (string, error) {
		entries, word := userlist.Boards(f.text), "line"
		if f.isParquet {
			column, err := formats.ReadTexts(f.file, "board")
			if err != nil {
				return "", f.end(err)
			}
			entries, word = rowsOf(column), "row"
		}
		text, err := lang.BoardFile(entries, word)
		return text, f.end(err)
	})
}

// rowsOf numbers the cells of a column, from 1.
func rowsOf(column iter.Seq2[string, error]) iter.Seq[usertext.Line] {
	return func(yield func(usertext.Line) bool) {
		number := 0
		for text, err := range column {
			number++
			if !yield(usertext.Line{Number: number, Text: text, Err: err}) {
				return
			}
		}
	}
}

// end closes the file, and names it in the error of its reading, if there was one.
func (f *listFile) end(err error) error {
	if f.file != os.Stdin {
		_ = f.file.Close() // nothing was written
	}
	switch {
	case err == nil:
		return nil
	case slices.Contains([]string{".zip", ".bz2", ".xz", ".zst"}, filepath.Ext(f.name)):
		return fmt.Errorf("%s is compressed, and not by gzip; unpack it first", f.name)
	case slices.Contains([]string{".xlsx", ".xls", ".ods", ".arrow", ".feather"}, filepath.Ext(f.name)):
		return fmt.Errorf("%s is not text, CSV or Parquet; save it as one of those", f.name)
	case errors.Is(err, io.ErrUnexpectedEOF) && !f.isParquet:
		return fmt.Errorf("%s: %w; the gzipped file is cut short", f.name, err)
	}
	return fmt.Errorf("%s: %w", f.name, err)
}
