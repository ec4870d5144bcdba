package dataset

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"negative/formats"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/packs"
	"negative/pipeline/internal/stage"
)

const lockPath = layout.WorkDir + "/lock"

// clutter is what systems put in a folder that its owner thinks of as empty.
var clutter = []string{".DS_Store", "Thumbs.db", "desktop.ini", "lost+found", layout.WorkDir}

// Survey opens a folder that a sweep is to write in, and writes nothing. The folder must be new,
// empty or a dataset. A dataset whose manifest is damaged opens with no files.
func Survey(dir string) (*Dataset, error) {
	d := empty(dir)
	err := d.readManifest()
	switch {
	case err == nil, errors.Is(err, formats.ErrDamaged) && d.looksOurs():
	case errors.Is(err, formats.ErrNewer):
		return nil, stage.Refuse("%w", err)
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, formats.ErrNotOurs), errors.Is(err, formats.ErrDamaged):
		entries, err := os.ReadDir(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, entry := range entries {
			if !slices.Contains(clutter, entry.Name()) && !d.looksOurs() {
				return nil, stage.Refuse("%s is neither empty nor a dataset (it holds %s); choose another folder with --out", dir, entry.Name())
			}
		}
	default:
		return nil, err
	}
	d.readReceipts()
	return d, nil
}

// LostManifest reports whether the folder was a dataset, and has no manifest that can be read.
func (d *Dataset) LostManifest() bool { return d.Version == "" && d.looksOurs() }

// looksOurs tells a dataset that has lost its manifest, by a table that only we can have written.
func (d *Dataset) looksOurs() bool {
	entries, _ := os.ReadDir(d.Path("tables")) // no folder, no tables
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		pack, err := packs.Open(d.Path("tables/" + entry.Name()))
		return err == nil && pack.Close() == nil
	})
}

// A Lock is the right to write in a folder. The system takes it back when its process dies.
type Lock struct {
	folder *Dataset
	file   *flock.Flock
}

// Claim locks a folder and surveys it. The tasks of a cluster job share their lock; a run does not.
func Claim(dir string, shared bool) (*Dataset, *Lock, error) {
	d, err := Survey(dir)
	if err != nil {
		return nil, nil, err
	}
	lock := &Lock{d, flock.New(d.Path(lockPath), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))}
	if err := lock.take(shared); err != nil {
		return nil, nil, err
	}
	if d, err = Survey(dir); err == nil && !shared { // the last holder may have added files meanwhile
		err = os.RemoveAll(d.Path(tempDir))
	}
	if err != nil {
		return nil, nil, errors.Join(err, lock.Release())
	}
	return d, lock, nil
}

func (l *Lock) take(shared bool) error {
	if err := os.MkdirAll(l.folder.Path(layout.WorkDir), 0o777); err != nil {
		return err
	}
	try := l.file.TryLockContext
	if shared {
		try = l.file.TryRLockContext
	}
	ctx, cancel := context.WithTimeout(context.Background(), 300*time.Millisecond) // Busy holds it for a moment
	defer cancel()
	locked, err := try(ctx, 20*time.Millisecond)
	if err != nil && ctx.Err() == nil {
		return fmt.Errorf("locking %s: %w", l.file.Path(), err)
	}
	if locked { // a run that has just finished may have deleted the file that is now locked
		held, _ := l.file.Stat()
		if named, err := os.Stat(l.file.Path()); err == nil && os.SameFile(held, named) {
			return nil
		}
	}
	return errors.Join(stage.Refuse("another run is writing to %s; wait for it, or choose another folder with --out", l.folder.Dir), l.file.Close())
}

// Release gives up the lock. It leaves no work folder behind unless there is work in it.
func (l *Lock) Release() error {
	if l.file.RLocked() {
		return l.file.Close()
	}
	_ = os.Remove(l.folder.Path(tempDir)) // only if it is empty
	if entries, _ := os.ReadDir(l.folder.Path(layout.WorkDir)); len(entries) != 1 {
		return l.file.Close()
	}
	stillOpen := os.Remove(l.file.Path()) != nil // Windows cannot delete an open file
	err := l.file.Close()
	if stillOpen {
		_ = os.Remove(l.file.Path())
	}
	_ = os.Remove(l.folder.Path(layout.WorkDir)) // unless the next run is in it already
	return err
}

// Busy reports whether a process is writing to the dataset now.
func (d *Dataset) Busy() bool {
	file := flock.New(d.Path(lockPath), flock.SetFlag(os.O_RDWR))
	defer file.Close()
	locked, err := file.TryLock()
	return err == nil && !locked
}

// ClearWork deletes all that was kept for carrying on, once the manifest lists every file.
func (d *Dataset) ClearWork() error {
	entries, err := os.ReadDir(d.Path(layout.WorkDir))
	for _, entry := range entries {
		if path := layout.WorkDir + "/" + entry.Name(); path != lockPath {
			err = errors.Join(err, os.RemoveAll(d.Path(path)))
		}
	}
	return err
}
