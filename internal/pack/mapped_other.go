//go:build !linux

package pack

// giveBack does nothing: the system takes a file's mapped pages back when it needs them.
func giveBack([]byte) {}
