//go:build unix

package layers

import (
	"fmt"
	"unsafe"

	"negative/internal/usertext"

	"golang.org/x/sys/unix"
)

// newArena returns memory from outside the Go heap, which would let garbage grow to match it, and
// a function that gives it back.
func newArena(words int) ([]uint64, func(), error) {
	mapped, err := unix.Mmap(-1, 0, 8*words, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot get %s of memory for the layers: %w", usertext.Bytes(8*float64(words)), err)
	}
	askForHugePages(mapped)
	return unsafe.Slice((*uint64)(unsafe.Pointer(&mapped[0])), words), func() { _ = unix.Munmap(mapped) }, nil
}
