package output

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

	"negative/internal/formats"
	"negative/internal/interrupt"
)

// TempSuffix ends the name of each temporary file of [WriteFile].
const TempSuffix = ".tmp"

// WriteFile makes a file that appears under its name only when it is whole and on the disk.
//
// It gives write a buffered temporary file in tempDir, which must be on path's file system; both
// folders are made if need be. If write returns an error or panics, or ignores a failure of the
// file, path is left as it was. Otherwise beforeRename, unless nil, sees the digest, and an error
// from it also leaves path as it was. Several processes may write one path at once.
func WriteFile(path, tempDir string, write func(io.Writer) error, beforeRename func(formats.Digest) error) error {
	err := replace(path, tempDir, func(f file) error {
		digest, err := writeSynced(f, write)
		if err != nil || beforeRename == nil {
			return err
		}
		return beforeRename(digest)
	})
	if err == nil {
		err = SyncDir(filepath.Dir(path))
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

// WriteUnsynced is [WriteFile] without the buffer, the digest and the wait for the disk.
func WriteUnsynced(path, tempDir string, write func(io.Writer) error) error {
	return replace(path, tempDir, func(f file) error { return write(f) })
}

// A file is the part of [os.File] that tests make fail.
type file interface {
	io.WriteCloser
	Sync() error
	Chmod(fs.FileMode) error
}

// create leaves permissions to the umask, where [os.CreateTemp] would make the file private.
var create = func(path string) (file, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

func writeSynced(f file, write func(io.Writer) error) (formats.Digest, error) {
	digest, err := Digest(f, write)
	if err != nil {
		return digest, err
	}
	return digest, f.Sync()
}

// replace gives a path the temporary file that fill writes, unless that fails.
func replace(path, tempDir string, fill func(file) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return withTemp(tempDir, fill, func(temp string) error { return rename(temp, path) })
}

// withTemp fills and closes a new file in a folder, and then has it named. It leaves no temporary file behind.
func withTemp(dir string, fill func(file) error, name func(temp string) error) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	temp := filepath.Join(dir, rand.Text()+TempSuffix)
	var f file
	var err error
	discard := func() {
		if err == nil {
			_ = f.Close() // Windows cannot delete an open file
			_ = os.Remove(temp)
		}
	}
	defer interrupt.Temporary(func() { f, err = create(temp) }, discard)()
	defer discard()
	if err != nil {
		return err
	}
	if err := cmp.Or(fill(f), f.Close()); err != nil {
		return err
	}
	return name(temp)
}

// rename tries again for a while where a reader can stand in the way, as on Windows.
func rename(from, to string) error {
	return Change(func() error { return robustio.Rename(from, to) })
}

// Change makes each change to the names in a folder. Tests wrap it to see every state that a kill can leave,
// and to stand in for Windows.
var Change = func(change func() error) error { return change() }

// Remove deletes a file, if it is there. Like a rename, it tries again while a reader is in the way.
func Remove(path string) error {
	if info, err := os.Lstat(path); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder, where a file should be; move it elsewhere", path)
	}
	return Change(func() error { return robustio.RemoveAll(path) })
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

// Digest passes on what a function writes, through a buffer, and returns its digest.
// The buffer keeps any error that the function ignores.
func Digest(to io.Writer, write func(io.Writer) error) (_ formats.Digest, err error) {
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
