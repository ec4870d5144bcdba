package kernel

import "unsafe"

// NewTable returns zeros on the Go heap, in huge pages if they fill several.
func NewTable[T ~uint8 | ~uint32](length int) []T {
	table := make([]T, length)
	if size := length * int(unsafe.Sizeof(table[0])); size >= 4*8*HugePageWords {
		AskForHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&table[0])), size))
	}
	return table
}
