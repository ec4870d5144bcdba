package cli

import (
	"errors"
	"fmt"

	"negative/internal/formats"
	"negative/internal/interrupt"
)

// The exit statuses. An error that a command returns unmarked is exitFailed.
const (
	exitDone        = 0
	exitRefuted     = 1 // also a dataset that fails verification
	exitBadInput    = 2
	exitFailed      = 3
	exitUndecided   = 4 // also a vacuous conjecture
	exitInterrupted = interrupt.Status
	exitNoReader    = 141 // as a shell gives for any program whose pipe has closed
)

// An exitError ends the program with a status, after printing its cause if it has one.
type exitError struct {
	status int
	cause  error
}

func (e exitError) Error() string {
	if e.cause == nil {
		return fmt.Sprint("exit status ", e.status)
	}
	return e.cause.Error()
}

func (e exitError) Unwrap() error { return e.cause }

// badInput marks an error as the fault of what the user gave.
func badInput(err error) error {
	if err == nil {
		return nil
	}
	return exitError{status: exitBadInput, cause: err}
}

// withRemedy says what to do about an error, if it is that of a damaged dataset.
func withRemedy(err error) error {
	if errors.Is(err, formats.ErrDamaged) {
		return fmt.Errorf("%w\nRunning the dataset's sweep again mends it", err)
	}
	return err
}
