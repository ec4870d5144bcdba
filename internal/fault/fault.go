// Package fault turns a failed read of mapped memory, which would end the program, into an error.
package fault

import (
	"errors"
	"runtime/debug"
)

// ErrUnreadable is the error of work that read a part of a mapped file which was no longer there.
var ErrUnreadable = errors.New("a table that is mapped from the disk can no longer be read")

// Guard returns work that fails with [ErrUnreadable] if it meets a fault, or panics with that error.
// Only its own goroutine is guarded, so each one that may read a mapped table needs a guard.
func Guard(work func() error) func() error {
	return func() (err error) {
		before := debug.SetPanicOnFault(true)
		defer debug.SetPanicOnFault(before)
		defer catch(&err)
		return work()
	}
}

func catch(err *error) {
	cause := recover()
	_, isFault := cause.(interface{ Addr() uintptr })
	passedOn, _ := cause.(error)
	switch {
	case isFault, errors.Is(passedOn, ErrUnreadable):
		*err = ErrUnreadable
	case cause != nil:
		panic(cause)
	}
}
