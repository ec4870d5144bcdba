//go:build !linux

package kernel

func askForHugePages([]byte) {}

// Discard says that nothing will read a part of an arena before it is written again.
func Discard([]uint64) {}
