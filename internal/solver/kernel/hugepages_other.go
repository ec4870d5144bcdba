//go:build !linux

package kernel

// AskForHugePages does nothing on this system.
func AskForHugePages([]byte) {}

// Discard says that nothing will read a part of an arena before it is written again.
func Discard([]uint64) {}
