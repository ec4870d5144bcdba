package guard

import (
	"fmt"
	"math"
	"os"
	"testing"
	"testing/fstest"

	"golang.org/x/sys/unix"
)

func TestLeastMemoryHighCounts(t *testing.T) {
	for groups, want := range map[string]uint64{
		"0::/user/job/step\n":             300 << 20,
		"4:memory:/other\n0::/user/job\n": 300 << 20,
		"0::/user\n":                      500 << 20,
		"0::/\n":                          math.MaxUint64,
		"10:memory:/user\n":               math.MaxUint64,
	} {
		root := fstest.MapFS{
			"proc/self/cgroup":                        {Data: []byte(groups)},
			"sys/fs/cgroup/user/memory.high":          {Data: fmt.Appendln(nil, 500<<20)},
			"sys/fs/cgroup/user/job/memory.high":      {Data: fmt.Appendln(nil, 300<<20)},
			"sys/fs/cgroup/user/job/step/memory.high": {Data: []byte("max\n")},
		}
		if got, err := fromMemoryHigh(root); got != want || err != nil {
			t.Errorf("in %q: got %d, %v; want %d", groups, got, err, want)
		}
	}
}

func TestUlimitsLeaveWhatIsNotReserved(t *testing.T) {
	const none, mib = unix.RLIM_INFINITY, 1 << 20
	pages := mib / os.Getpagesize()
	root := fstest.MapFS{"proc/self/statm": {Data: fmt.Appendln(nil, 1700*pages, 20*pages, 1, 1, 0, 120*pages, 0)}}
	for _, c := range []struct{ addresses, data, want uint64 }{
		{2300 * mib, none, 320 * mib},
		{none, 240 * mib, 80 * mib},
		{2300 * mib, 240 * mib, 80 * mib},
		{1000 * mib, none, 20 * mib},
	} {
		got, err := fromUlimits(root, func(resource int, limit *unix.Rlimit) error {
			limit.Cur = c.addresses
			if resource == unix.RLIMIT_DATA {
				limit.Cur = c.data
			}
			return nil
		})
		if got != c.want || err != nil {
			t.Errorf("%+v: got %d, %v", c, got, err)
		}
	}
}
