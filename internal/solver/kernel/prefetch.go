//go:build amd64 || arm64

package kernel

import "unsafe"

// Prefetch starts to read a line of memory into the cache, and does not wait for it.
//
//go:noescape
func Prefetch(address unsafe.Pointer)
