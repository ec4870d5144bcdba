package guard

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

func memoryHigh() (uint64, error) { return fromMemoryHigh(os.DirFS("/")) }

// ulimits is read once, before the heap grows.
var ulimits = sync.OnceValues(func() (uint64, error) { return fromUlimits(os.DirFS("/"), unix.Getrlimit) })

// fromMemoryHigh reads the least memory.high of the process's cgroup and those above it. Past that
// limit a process is not killed, but is slowed almost to a halt.
func fromMemoryHigh(root fs.FS) (uint64, error) {
	groups, err := fs.ReadFile(root, "proc/self/cgroup")
	if err != nil {
		return 0, err
	}
	_, group, _ := strings.Cut("\n"+string(groups), "\n0::") // the line of cgroup v2
	group, _, _ = strings.Cut(group, "\n")
	least := uint64(math.MaxUint64)
	for dir := path.Join("sys/fs/cgroup", group); strings.HasPrefix(dir, "sys/fs/cgroup"); dir = path.Dir(dir) {
		text, _ := fs.ReadFile(root, dir+"/memory.high") // a group without a limit has no file, or "max"
		if high, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 64); err == nil {
			least = min(least, high)
		}
	}
	return least, nil
}

// fromUlimits returns the memory that can be used under ulimit -v and ulimit -d. Both count addresses, of
// which the runtime reserves many at the start and gives none back. So only half of those that are
// left count: the rest are for the gaps in the heap, and for the stacks of threads.
func fromUlimits(root fs.FS, getLimit func(resource int, limit *unix.Rlimit) error) (uint64, error) {
	pages, err := fs.ReadFile(root, "proc/self/statm")
	if err != nil {
		return 0, err
	}
	var all, resident, data, other uint64
	if _, err := fmt.Sscan(string(pages), &all, &resident, &other, &other, &other, &data); err != nil {
		return 0, err
	}
	pageSize := uint64(os.Getpagesize())
	left := uint64(math.MaxUint64)
	for resource, used := range map[int]uint64{unix.RLIMIT_AS: all * pageSize, unix.RLIMIT_DATA: data * pageSize} {
		var limit unix.Rlimit
		if err := getLimit(resource, &limit); err != nil {
			return 0, err
		}
		left = min(left, max(limit.Cur, used)-used)
	}
	return resident*pageSize + left/2, nil
}
