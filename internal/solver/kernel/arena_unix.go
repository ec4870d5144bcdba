//go:build unix

package kernel

import (
	"context"
	"fmt"
	"unsafe"

	"negative/internal/guard"
	"negative/internal/usertext"

	"golang.org/x/sys/unix"
)

// NewArena returns zeros from outside the Go heap, which would let garbage grow to match them, and
// a function that gives them back.
func NewArena(ctx context.Context, words int) ([]uint64, func(), error) {
	bytes := 8 * int64(words)
	if err := guard.Ask(ctx, bytes); err != nil {
		return nil, nil, err
	}
	mapped, err := unix.Mmap(-1, 0, 8*words, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot get %s of memory for the layers: %w", usertext.Bytes(float64(bytes)), err)
	}
	AskForHugePages(mapped)
	guard.Mapped.Add(bytes)
	free := func() {
		_ = unix.Munmap(mapped)
		guard.Mapped.Add(-bytes)
	}
	return unsafe.Slice((*uint64)(unsafe.Pointer(&mapped[0])), words), free, nil
}
