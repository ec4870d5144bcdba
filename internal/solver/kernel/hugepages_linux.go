package kernel

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// AskForHugePages saves most page faults and address translations. A refusal only costs time.
func AskForHugePages(mapped []byte) { _ = unix.Madvise(mapped, unix.MADV_HUGEPAGE) }

// Discard gives back the huge pages that lie within a part of an arena. What they held is lost.
func Discard(words []uint64) {
	skip := int(-uintptr(unsafe.Pointer(unsafe.SliceData(words))) / 8 % HugePageWords)
	if pages := (len(words) - skip) / HugePageWords; pages > 0 {
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&words[skip])), 8*pages*HugePageWords), unix.MADV_DONTNEED)
	}
}
