//go:build !unix

package layers

// newArena returns memory for the layers, and a function that gives it back.
func newArena(words int) ([]uint64, func(), error) { return make([]uint64, words), func() {}, nil }
