// Package wholefile writes files that appear whole or not at all.
package wholefile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/rogpeppe/go-internal/robustio"

	"negative/formats"
	"negative/internal/guard"
)

// TempSuffix ends the name of each temporary file of [Write].
const TempSuffix = ".tmp"

// Write makes a file that appears under its name only when it is whole and on the disk.
//
// It gives write a buffered temporary file in tempDir, which must be on path's file system; both
// folders are made if need be. If write returns an error or panics, or ignores a failure of the
// file, path is left as it was. Otherwise beforeRename, unless nil, sees the digest, and an error
// from it also leaves path as it was. Several processes may write one path at once.
func Write(path, tempDir string, write func(io.Writer) error, beforeRename func(formats.Digest) error) (formats.Digest, error) {
	digest, err := writeWith(path, tempDir, write, beforeRename, createFile)
	if err != nil {
		return formats.Digest{}, fmt.Errorf("writing %s: %w", path, err)
	}
	return digest, nil
}

// WriteThrough writes at a path that a user names. A link is followed, a pipe or a device is written
// into, and anything else is made as by [Write].
func WriteThrough(path string, write func(io.Writer) error) error {
	if info, err := os.Stat(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	} else if err == nil && !info.Mode().IsRegular() {
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		_, err = digestOf(f, write)
		return errors.Join(err, f.Close())
	}
	dir, name := filepath.Split(path)
	if resolved, err := filepath.EvalSymlinks(cmp.Or(dir, ".")); err == nil {
		dir = resolved
	}
	target, err := os.Readlink(path)
	if err != nil { // it is no link
		_, err = Write(filepath.Join(dir, name), dir, write, nil)
		return err
	}
	if !filepath.IsAbs(target) {
		target = dir + string(filepath.Separator) + target // Join would undo a ".." that follows a link
	}
	return WriteThrough(target, write)
}

// A tempFile is the part of [os.File] that tests make fail.
type tempFile interface {
	io.WriteCloser
	Sync() error
}

// createFile leaves permissions to the umask, where [os.CreateTemp] would make the file private.
func createFile(path string) (tempFile, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

func writeWith(path, tempDir string, write func(io.Writer) error, beforeRename func(formats.Digest) error,
	create func(string) (tempFile, error)) (formats.Digest, error) {
	for _, dir := range []string{tempDir, filepath.Dir(path)} {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return formats.Digest{}, err
		}
	}
	temp := filepath.Join(tempDir, rand.Text()+TempSuffix)
	f, err := create(temp)
	if err != nil {
		return formats.Digest{}, err
	}
	defer os.Remove(temp)
	digest, err := digestOf(f, write)
	if err == nil {
		err = f.Sync()
	}
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	if err == nil && beforeRename != nil {
		err = beforeRename(digest)
	}
	if err == nil {
		err = Rename(temp, path)
	}
	if err != nil {
		return formats.Digest{}, err
	}
	return digest, SyncDir(filepath.Dir(path))
}

// Step makes each change to the names in a folder. Tests wrap it to see every state that a kill can leave.
var Step = func(change func() error) error { return change() }

// Rename renames a file. It tries again for a while where a reader can stand in the way, as on Windows.
func Rename(from, to string) error {
	return Step(func() error { return robustio.Rename(from, to) })
}

// Remove deletes a file, if it is there, with the patience of [Rename].
func Remove(path string) error {
	if info, err := os.Lstat(path); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder, where a file should be; move it elsewhere", path)
	}
	return Step(func() error { return robustio.RemoveAll(path) })
}

// SyncDir makes a rename or a removal last. Windows and some network file systems cannot sync a folder.
func SyncDir(dir string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	f, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer f.Close()
	if err := f.Sync(); !errors.Is(err, errors.ErrUnsupported) && !errors.Is(err, syscall.EINVAL) {
		return err
	}
	return nil
}

// Digest returns the digest of the file that [Write] would make, and makes none.
func Digest(write func(io.Writer) error) (formats.Digest, error) { return digestOf(io.Discard, write) }

func digestOf(to io.Writer, write func(io.Writer) error) (formats.Digest, error) {
	hash := sha256.New()
	buffer := bufio.NewWriterSize(io.MultiWriter(to, hash), 256<<10)
	w := &guard.Writer{W: buffer}
	if err := w.Do(func() error { return write(w) }); err != nil {
		return formats.Digest{}, err
	}
	err := buffer.Flush()
	return formats.Digest{Bytes: w.Bytes, SHA256: hex.EncodeToString(hash.Sum(nil))}, err
}
