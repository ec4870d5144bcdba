//go:build !windows

package progress

// allowEscapes does nothing, since a terminal heeds escape codes already.
func allowEscapes(uintptr) error { return nil }
