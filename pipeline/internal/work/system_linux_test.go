package work

import (
	"testing"

	"golang.org/x/sys/unix"
)

// Docker Desktop's mounts give these two sizes.
func TestBlocksAreCountedInFragments(t *testing.T) {
	if got := blockSize(&unix.Statfs_t{Bsize: 1 << 20, Frsize: 4096}); got != 4096 {
		t.Errorf("a block has %d bytes", got)
	}
}
