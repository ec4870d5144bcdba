//go:build unix && !linux

package layers

func askForHugePages([]byte) {}
