package layers

import "golang.org/x/sys/unix"

// askForHugePages saves most page faults and address translations. A refusal only costs time.
func askForHugePages(mapped []byte) { _ = unix.Madvise(mapped, unix.MADV_HUGEPAGE) }
