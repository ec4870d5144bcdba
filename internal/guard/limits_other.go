//go:build !linux

package guard

func memoryHigh() (uint64, error) { return 0, nil }
func ulimits() (uint64, error)    { return 0, nil }
