package dataset

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"
	"github.com/moby/sys/mountinfo"

	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
)

const lockPath = layout.WorkDir + "/lock"

// noLocksVariable, when it is set, lets a run go on where the file system has no locks, or only local ones.
const noLocksVariable = "NEGATIVE_NO_LOCKS"

// A Lock is the right to write in a folder. The system takes it back when its process dies.
type Lock struct {
	folder *Dataset
	work   string // the folder of the file
	file   *flock.Flock
	shared bool
	mounts func(mountinfo.FilterFunc) ([]*mountinfo.Info, error)
}

func newLock(d *Dataset, shared bool) *Lock {
	file := flock.New(d.Path(lockPath), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	return &Lock{folder: d, work: d.Path(layout.WorkDir), file: file, shared: shared, mounts: mountinfo.GetMounts}
}

// take locks the file. It tries several times, as [Dataset.Busy] holds the lock briefly, and a run that is ending
// deletes the file and its folder.
func (l *Lock) take(try func() (bool, error)) error {
	for range 15 {
		locked := false
		err := os.MkdirAll(l.work, 0o777)
		if err == nil {
			locked, err = try()
		}
		switch {
		case locked && l.isNamed():
			if option := l.localOption(); option != "" {
				return l.unguarded("is mounted with " + option + ", which keeps each lock within one node")
			}
			return nil
		case errors.Is(err, errors.ErrUnsupported), errors.Is(err, syscall.ENOLCK):
			return l.unguarded(fmt.Sprintf("has no file locks (%v)", err))
		case err != nil && !l.wasDeleted(err):
			return fmt.Errorf("locking %s: %w", l.file.Path(), err)
		}
		if err := l.file.Close(); err != nil {
			return err
		}
		time.Sleep(20 * time.Millisecond)
	}
	return work.Refuse("another run is writing to %s; wait for it, or choose another folder with --out", l.folder.Dir)
}

// unguarded refuses a file system whose locks are no guard, unless the user has said to go on.
func (l *Lock) unguarded(cause string) error {
	if os.Getenv(noLocksVariable) != "" {
		return nil
	}
	refusal := work.Refuse("the file system of %s %s, so nothing would stop two runs from writing there at once.\n"+
		"Choose a folder on another with --out or, if no other run will use this one, set %s=1", l.folder.Dir, cause, noLocksVariable)
	return errors.Join(refusal, l.file.Close())
}

// localOptions are those with which Lustre and NFS grant a lock that no other node sees.
var localOptions = []string{"localflock", "local_lock=flock", "local_lock=all"}

// localOption returns the one of [localOptions] with which the folder is mounted, or "".
func (l *Lock) localOption() string {
	dir, _ := filepath.Abs(l.work)
	dir, _ = filepath.EvalSymlinks(dir)
	mounts, _ := l.mounts(nil) // where they cannot be listed, the lock is taken at its word
	var nearest mountinfo.Info
	for _, m := range mounts {
		holdsDir := strings.HasPrefix(dir+"/", strings.TrimSuffix(m.Mountpoint, "/")+"/")
		if holdsDir && len(m.Mountpoint) >= len(nearest.Mountpoint) { // a later mount hides an earlier one
			nearest = *m
		}
	}
	for option := range strings.SplitSeq(nearest.VFSOptions, ",") {
		if slices.Contains(localOptions, option) {
			return option
		}
	}
	return ""
}

// wasDeleted reports whether an error came of another run deleting the work folder while this one was making it.
func (l *Lock) wasDeleted(err error) bool {
	_, missing := os.Stat(l.folder.Dir)
	return missing == nil && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrExist))
}

// isNamed reports whether the locked file is still the one in the folder.
func (l *Lock) isNamed() bool {
	held, _ := l.file.Stat()
	named, err := os.Stat(l.file.Path())
	return err == nil && os.SameFile(held, named)
}

// Release gives up the lock. It leaves no work folder behind unless there is work in it.
func (l *Lock) Release() error {
	if l.shared {
		return l.file.Close()
	}
	_ = os.Remove(l.folder.Path(tempDir)) // only if it is empty
	if len(l.folder.List(layout.WorkDir)) != 1 {
		return l.file.Close()
	}
	stillOpen := os.Remove(l.file.Path()) != nil // Windows cannot delete an open file
	err := l.file.Close()
	if stillOpen {
		_ = os.Remove(l.file.Path())
	}
	_ = os.Remove(l.work) // unless the next run is in it already
	return err
}

// Busy reports whether a process is writing to the dataset now.
func (d *Dataset) Busy() bool {
	file := flock.New(d.Path(lockPath), flock.SetFlag(os.O_RDWR))
	defer file.Close()
	locked, err := file.TryLock()
	return err == nil && !locked
}
