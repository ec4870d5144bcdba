//go:build !unix

package kernel

// NewArena returns zeros, and a function that gives them back.
func NewArena(words int) ([]uint64, func(), error) { return make([]uint64, words), func() {}, nil }
