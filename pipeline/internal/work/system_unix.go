//go:build unix

package work

import (
	"runtime"

	"golang.org/x/sys/unix"
)

func freeDisk(dir string) (int64, error) {
	var stat unix.Statfs_t
	err := unix.Statfs(dir, &stat)
	return int64(stat.Bavail) * blockSize(&stat), err
}

// PeakMemory returns the most bytes that this process has had resident, or 0 if that is not known.
func PeakMemory() int64 {
	var usage unix.Rusage
	if unix.Getrusage(unix.RUSAGE_SELF, &usage) != nil {
		return 0
	}
	peak := int64(usage.Maxrss) //nolint:unconvert // the field's type differs by system
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}
