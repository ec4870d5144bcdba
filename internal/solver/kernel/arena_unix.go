//go:build unix

package kernel

import (
	"fmt"
	"unsafe"

	"negative/internal/usertext"

	"golang.org/x/sys/unix"
)

// NewArena returns zeros from outside the Go heap, which would let garbage grow to match them, and
// a function that gives them back.
func NewArena(words int) ([]uint64, func(), error) {
	mapped, err := unix.Mmap(-1, 0, 8*words, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot get %s of memory for the layers: %w", usertext.Bytes(8*float64(words)), err)
	}
	askForHugePages(mapped)
	return unsafe.Slice((*uint64)(unsafe.Pointer(&mapped[0])), words), func() { _ = unix.Munmap(mapped) }, nil
}
