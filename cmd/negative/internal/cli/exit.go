package cli

import (
	"errors"
	"fmt"

	"negative/internal/formats"
	"negative/internal/interrupt"
	"negative/pipeline"
	"negative/reports/conjecture"
)

// An ExitStatus is how the program ends. A command that has nothing more to say returns one as its error.
type ExitStatus int

const (
	exitDone        ExitStatus = 0
	exitRefuted     ExitStatus = 1 // also a dataset that fails verification
	exitBadInput    ExitStatus = 2
	exitFailed      ExitStatus = 3
	exitUndecided   ExitStatus = 4 // also a vacuous conjecture
	exitInterrupted ExitStatus = interrupt.Status
	exitNoReader    ExitStatus = 141 // as a shell gives for any program whose pipe has closed
)

func (s ExitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// exitFor returns nil for a conjecture that holds or that a sample leaves unrefuted, and otherwise its exit status.
func exitFor(status conjecture.Status) error {
	switch status {
	case conjecture.Holds, conjecture.Unrefuted:
		return nil
	case conjecture.Refuted:
		return exitRefuted
	}
	return exitUndecided
}

// An inputError is the fault of what the user gave. It matches [pipeline.ErrRefused].
type inputError struct{ error }

func (e inputError) Unwrap() []error { return []error{e.error, pipeline.ErrRefused} }

// badInput marks an error, unless it is nil, as an [inputError].
func badInput(err error) error {
	if err == nil {
		return nil
	}
	return inputError{err}
}

// refuse is [fmt.Errorf] for an [inputError].
func refuse(format string, args ...any) error { return inputError{fmt.Errorf(format, args...)} }

// withRemedy says what to do about an error, if it is that of a damaged dataset.
func withRemedy(err error) error {
	if errors.Is(err, formats.ErrDamaged) {
		return fmt.Errorf("%w\nRunning the dataset's sweep again mends it", err)
	}
	return err
}
