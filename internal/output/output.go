// Package output writes every file that the program makes, so that it is whole or not there at all.
//
// A dataset's files go through [WriteFile]. A file that a user names goes through [Check] before the
// work starts, and then through [Write].
package output

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"
)

// Write makes a file that a user has named. A link is followed, and a pipe or a device is written into.
// Anything else is made as by [WriteFile], with the permissions of the file that it replaces. Markdown
// and LaTeX end in a seal.
//
// If the finished file cannot take its name, as on Windows while a spreadsheet has the old one open,
// it is kept under another, which the error gives.
func Write(path string, write func(io.Writer) error) error {
	write = sealed(path, write)
	old, err := os.Stat(path)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
	case StandardStream(old) != nil:
		_, err = Digest(StandardStream(old), write)
	case err == nil && !old.Mode().IsRegular():
		err = writeInto(path, write)
	default:
		err = writeOver(Resolve(path), old, write)
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

// WriteBytes is [Write] for a small file.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// StandardStream returns standard output or standard error, whichever goes to the given file, or else nil.
func StandardStream(file fs.FileInfo) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(info, file) {
			return stream
		}
	}
	return nil
}

func writeInto(pipe string, write func(io.Writer) error) error {
	f, err := os.OpenFile(pipe, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = Digest(f, write)
	return errors.Join(err, f.Close())
}

// writeOver replaces an old file, which may be nil.
func writeOver(path string, old fs.FileInfo, write func(io.Writer) error) error {
	dir := filepath.Dir(path)
	fill := func(f file) error {
		if old != nil {
			_ = f.Chmod(old.Mode().Perm()) // some file systems have no permissions
		}
		_, err := writeSynced(f, write)
		return err
	}
	return withTemp(dir, fill, func(temp string) error {
		err := rename(temp, path)
		if err == nil {
			return SyncDir(dir)
		}
		other := freeName(path)
		if robustio.Rename(temp, other) != nil {
			return err
		}
		return fmt.Errorf("it cannot be replaced, perhaps because another program has it open (%w); the result is in %s", cause(err), other)
	})
}

// freeName returns a name like table-2.csv that no file has.
func freeName(path string) string {
	ending := filepath.Ext(path)
	for n := 2; ; n++ {
		name := fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, ending), n, ending)
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}

// cause strips from an error of the file system the paths that it names.
func cause(err error) error { return cmp.Or(errors.Unwrap(err), err) }

// Resolve returns a path with every link followed, even where the file or its folder is still to be made.
func Resolve(path string) string {
	const mostLinks = 40
	return follow(path, mostLinks)
}

func follow(path string, links int) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	dir, name := filepath.Split(strings.TrimRight(filepath.FromSlash(path), string(filepath.Separator)))
	if name == "" {
		return path
	}
	dir = follow(dir, links)
	path = filepath.Join(dir, name)
	target, err := os.Readlink(path)
	if err != nil || links == 0 { // it is no link, or one of a loop
		return path
	}
	if !filepath.IsAbs(target) {
		target = filepath.Clean(dir) + string(filepath.Separator) + target // Join would undo a ".." that follows a link
	}
	return follow(target, links-1)
}
