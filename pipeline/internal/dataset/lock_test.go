package dataset

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/moby/sys/mountinfo"

	"negative/internal/testkit"
	"negative/pipeline/internal/work"
)

func TestFileSystemWithoutLocks(t *testing.T) {
	for _, cause := range []error{syscall.ENOSYS, syscall.ENOLCK, syscall.EOPNOTSUPP} {
		lock, try := newLock(Empty(t.TempDir()), false), func() (bool, error) { return false, cause }
		t.Setenv(noLocksVariable, "")
		if err := lock.take(try); !errors.Is(err, work.ErrRefused) || !strings.Contains(err.Error(), "set NEGATIVE_NO_LOCKS=1") {
			t.Errorf("%v gives %v", cause, err)
		}
		t.Setenv(noLocksVariable, "1")
		testkit.Check(t, errors.Join(lock.take(try), lock.Release()))
	}
}

func TestLockOutlastsTheEndOfAnotherRun(t *testing.T) {
	d := Empty(t.TempDir())
	other, lock := newLock(d, false), newLock(d, false)
	testkit.Check(t, other.take(other.file.TryLock))
	ended := false
	testkit.Check(t, lock.take(func() (bool, error) {
		if !ended { // after the work folder was found, and before the file is opened
			ended = true
			testkit.Check(t, other.Release())
		}
		return lock.file.TryLock()
	}))
	if !d.Busy() {
		t.Error("the folder is not locked")
	}
	testkit.Check(t, lock.Release())
	if left := testkit.Must(os.ReadDir(d.Dir)); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func TestLocksThatHoldWithinOneNode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no table of mounts")
	}
	dir := testkit.Must(filepath.EvalSymlinks(t.TempDir()))
	local := &mountinfo.Info{Mountpoint: filepath.Dir(dir), FSType: "lustre", VFSOptions: "rw,localflock,lazystatfs"}
	for name, c := range map[string]struct {
		mounts  []*mountinfo.Info
		refusal string
	}{
		"Lustre":       {[]*mountinfo.Info{{Mountpoint: "/"}, local}, "is mounted with localflock"},
		"NFS":          {[]*mountinfo.Info{{Mountpoint: dir, VFSOptions: "rw,nolock,local_lock=all"}}, "is mounted with local_lock=all"},
		"a nearer one": {[]*mountinfo.Info{{Mountpoint: dir, VFSOptions: "rw,flock"}, local}, ""},
		"a neighbour":  {[]*mountinfo.Info{{Mountpoint: dir[:len(dir)-1], VFSOptions: local.VFSOptions}}, ""},
	} {
		lock := newLock(Empty(dir), false)
		lock.mounts = func(mountinfo.FilterFunc) ([]*mountinfo.Info, error) { return c.mounts, nil }
		if c.refusal != "" {
			t.Setenv(noLocksVariable, "")
			if err := lock.take(lock.file.TryLock); !errors.Is(err, work.ErrRefused) || !strings.Contains(err.Error(), c.refusal) {
				t.Errorf("%s gives %v", name, err)
			}
			t.Setenv(noLocksVariable, "1")
		}
		testkit.Check(t, errors.Join(lock.take(lock.file.TryLock), lock.Release()))
		t.Setenv(noLocksVariable, "")
	}
}
