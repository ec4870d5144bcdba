package work

import "golang.org/x/sys/unix"

// blockSize returns the unit in which a file system counts its blocks. Linux's Bsize is only the best
// size for a write.
func blockSize(stat *unix.Statfs_t) int64 { return int64(stat.Frsize) } //nolint:unconvert // the field's type differs by processor
