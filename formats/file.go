package formats

import (
	"bufio"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"negative/formats/internal/guard"
)

// A Digest identifies the contents of a file.
type Digest struct {
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"` // in lower-case hexadecimal
}

// DigestFile reads a file and returns its digest.
func DigestFile(path string) (Digest, error) {
	f, err := os.Open(path)
	if err != nil {
		return Digest{}, err
	}
	defer f.Close()
	hash := sha256.New()
	n, err := io.Copy(hash, f)
	if err != nil {
		return Digest{}, err
	}
	return Digest{n, hex.EncodeToString(hash.Sum(nil))}, nil
}

// TempSuffix ends the name of each temporary file of [WriteFile].
const TempSuffix = ".tmp"

// WriteFile makes a file that appears under its name only when it is whole and on the disk.
//
// It gives write a buffered temporary file in tempDir, which must be on path's file system; both
// folders are made if need be. If write returns an error or panics, or ignores a failure of the
// file, path is left as it was. Otherwise beforeRename, unless nil, sees the digest, and an error
// from it also leaves path as it was. Several processes may write one path at once.
func WriteFile(path, tempDir string, write func(io.Writer) error, beforeRename func(Digest) error) (Digest, error) {
	digest, err := writeFile(path, tempDir, write, beforeRename, createFile)
	if err != nil {
		return Digest{}, fmt.Errorf("writing %s: %w", path, err)
	}
	return digest, nil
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

func writeFile(path, tempDir string, write func(io.Writer) error, beforeRename func(Digest) error,
	create func(string) (tempFile, error)) (Digest, error) {
	for _, dir := range []string{tempDir, filepath.Dir(path)} {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return Digest{}, err
		}
	}
	temp := filepath.Join(tempDir, rand.Text()+TempSuffix)
	f, err := create(temp)
	if err != nil {
		return Digest{}, err
	}
	defer os.Remove(temp)
	digest, err := fill(f, write)
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	if err == nil && beforeRename != nil {
		err = beforeRename(digest)
	}
	if err == nil {
		err = os.Rename(temp, path)
	}
	if err != nil {
		return Digest{}, err
	}
	return digest, syncDir(filepath.Dir(path))
}

// fill writes a file's contents and syncs them.
func fill(f tempFile, write func(io.Writer) error) (Digest, error) {
	hash := sha256.New()
	buffer := bufio.NewWriterSize(io.MultiWriter(f, hash), 256<<10)
	w := &guard.Writer{W: buffer}
	if err := w.Do(func() error { return write(w) }); err != nil {
		return Digest{}, err
	}
	if err := buffer.Flush(); err != nil {
		return Digest{}, err
	}
	return Digest{w.Bytes, hex.EncodeToString(hash.Sum(nil))}, f.Sync()
}

// syncDir makes a rename last. Windows and some network file systems cannot sync a folder.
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
