package dataset

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"syscall"

	"github.com/rogpeppe/go-internal/robustio"

	"negative/formats"
)

// TempSuffix ends the name of each temporary file of [WriteFile].
const TempSuffix = ".tmp"

// WriteFile makes a file that appears under its name only when it is whole and on the disk.
//
// It gives write a buffered temporary file in tempDir, which must be on path's file system; both
// folders are made if need be. If write returns an error or panics, or ignores a failure of the
// file, path is left as it was. Otherwise beforeRename, unless nil, sees the digest, and an error
// from it also leaves path as it was. Several processes may write one path at once.
func WriteFile(path, tempDir string, write func(io.Writer) error, beforeRename func(formats.Digest) error) (formats.Digest, error) {
	digest, err := writeWith(path, tempDir, write, beforeRename, createFile)
	if err != nil {
		return formats.Digest{}, fmt.Errorf("writing %s: %w", path, err)
	}
	return digest, nil
}

// WriteThrough writes at a path that a user names. A link is followed, a pipe or a device is written
// into, and anything else is made as by [WriteFile].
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
		_, err = WriteFile(filepath.Join(dir, name), dir, write, nil)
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
	create func(string) (tempFile, error)) (digest formats.Digest, _ error) {
	if err := replace(path, tempDir, create, func(f tempFile) (err error) {
		if digest, err = digestOf(f, write); err == nil {
			err = f.Sync()
		}
		if err == nil && beforeRename != nil {
			err = beforeRename(digest)
		}
		return err
	}); err != nil {
		return digest, err
	}
	return digest, syncDir(filepath.Dir(path))
}

// replace gives a path the temporary file that fill writes, unless that fails. It tries again for a
// while where a reader can stand in the way of a rename, as on Windows.
func replace(path, tempDir string, create func(string) (tempFile, error), fill func(tempFile) error) error {
	if err := cmp.Or(os.MkdirAll(tempDir, 0o777), os.MkdirAll(filepath.Dir(path), 0o777)); err != nil {
		return err
	}
	temp := filepath.Join(tempDir, rand.Text()+TempSuffix)
	f, err := create(temp)
	if err != nil {
		return err
	}
	defer os.Remove(temp)
	if err := cmp.Or(fill(f), f.Close()); err != nil {
		return err
	}
	return Change(func() error { return robustio.Rename(temp, path) })
}

// Change makes each change to the names in a folder. Tests wrap it to see every state that a kill can leave.
var Change = func(change func() error) error { return change() }

// remove deletes a file, if it is there, with the patience of [replace].
func remove(path string) error {
	if info, err := os.Lstat(path); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder, where a file should be; move it elsewhere", path)
	}
	return Change(func() error { return robustio.RemoveAll(path) })
}

// syncDir makes a rename or a removal last. Windows and some network file systems cannot sync a folder.
func syncDir(dir string) error {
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

// digestOf buffers what a function writes. The buffer keeps any error that the function ignores.
func digestOf(to io.Writer, write func(io.Writer) error) (_ formats.Digest, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			if err, _ = cause.(error); err == nil {
				err = fmt.Errorf("%v", cause)
			}
		}
	}()
	w := &digester{to: to, hash: sha256.New()}
	buffer := bufio.NewWriterSize(w, 256<<10)
	if err = write(buffer); err == nil {
		err = buffer.Flush()
	}
	return formats.Digest{Bytes: w.bytes, SHA256: hex.EncodeToString(w.hash.Sum(nil))}, err
}

// A digester hashes bytes on one core while it writes them on another.
type digester struct {
	to    io.Writer
	hash  hash.Hash
	bytes int64
}

func (d *digester) Write(p []byte) (int, error) {
	var hashing sync.WaitGroup
	defer hashing.Wait()
	hashing.Go(func() { d.hash.Write(p) })
	d.bytes += int64(len(p))
	return d.to.Write(p)
}
