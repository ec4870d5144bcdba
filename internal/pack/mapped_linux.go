package pack

import "golang.org/x/sys/unix"

// giveBack leaves a file's mapped pages to the system's cache, from which they are mapped again on use.
func giveBack(mapped []byte) { _ = unix.Madvise(mapped, unix.MADV_DONTNEED) } // it is only advice
