package output

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"negative/internal/formats"
)

var errFull = errors.New("the disk is full")

// A failingFile fails once its room is used, or else at the named step.
type failingFile struct {
	file
	room int
	step string
}

func (f *failingFile) Write(p []byte) (int, error) {
	if f.room -= len(p); f.room < 0 {
		return 0, errFull
	}
	return f.file.Write(p)
}

func (f *failingFile) failAt(step string, err error) error {
	if f.step == step {
		return errFull
	}
	return err
}

func (f *failingFile) Sync() error  { return f.failAt("sync", nil) }
func (f *failingFile) Close() error { return f.failAt("close", f.file.Close()) }

func writeCarelessly(w io.Writer) error {
	for range 8 {
		_, _ = w.Write(make([]byte, 128<<10))
	}
	return nil
}

func TestWriteFile(t *testing.T) {
	dir := t.TempDir()
	path, temp := filepath.Join(dir, "boards", "a"), filepath.Join(dir, "work")
	want := formats.Digest{Bytes: 3, SHA256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"} // the standard's example
	var hooked formats.Digest
	err := WriteFile(path, temp, func(w io.Writer) error { _, err := io.WriteString(w, "abc"); return err },
		func(d formats.Digest) error {
			if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) > 0 {
				t.Error("the folder has a file before the rename")
			}
			hooked = d
			return nil
		})
	stored, readErr := formats.DigestFile(path)
	if err != nil || readErr != nil || hooked != want || stored != want {
		t.Fatal(hooked, stored, err, readErr)
	}
	ordinary := filepath.Join(dir, "ordinary")
	if err := os.WriteFile(ordinary, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	ours, _ := os.Stat(path)
	if theirs, _ := os.Stat(ordinary); ours.Mode() != theirs.Mode() {
		t.Errorf("mode %v, want %v", ours.Mode(), theirs.Mode())
	}
}

func TestFailedWriteLeavesNothing(t *testing.T) {
	plain := create
	defer func() { create = plain }()
	for name, c := range map[string]struct {
		file  failingFile
		write func(io.Writer) error
		hook  error
	}{
		"first byte": {file: failingFile{room: 0}, write: writeCarelessly},
		"midway":     {file: failingFile{room: 1 << 19}, write: writeCarelessly},
		"last byte":  {file: failingFile{room: 1<<20 - 1}, write: writeCarelessly},
		"sync":       {file: failingFile{room: 1 << 20, step: "sync"}, write: writeCarelessly},
		"close":      {file: failingFile{room: 1 << 20, step: "close"}, write: writeCarelessly},
		"hook":       {file: failingFile{room: 1 << 20}, write: writeCarelessly, hook: errFull},
		"error":      {write: func(io.Writer) error { return errFull }},
		"panic":      {write: func(io.Writer) error { panic(errFull) }},
	} {
		dir := t.TempDir()
		create = func(path string) (_ file, err error) {
			c.file.file, err = plain(path)
			return &c.file, err
		}
		err := WriteFile(filepath.Join(dir, "a"), dir, c.write, func(formats.Digest) error { return c.hook })
		if left, _ := os.ReadDir(dir); !errors.Is(err, errFull) || len(left) > 0 {
			t.Errorf("%s: error %v, files %v", name, err, left)
		}
	}
}
