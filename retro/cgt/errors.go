package cgt

import (
	"errors"
	"fmt"
)

// The limits that an operation can meet. Test for them with [errors.Is].
var (
	ErrOverflow = errors.New("overflow")
	ErrMemory   = errors.New("the values do not fit the memory budget")
	ErrTooLong  = errors.New("the value is too long to print")
	ErrSteps    = errors.New("the calculation is too hard for the steps allowed")
)

// A LimitError is what an operation panics with when it cannot finish. It wraps [ErrOverflow],
// [ErrMemory], [ErrTooLong], [ErrSteps] or the error of the context given to [Store.WithContext],
// or says that an [Evaluator] has met a position again in one line of play.
type LimitError struct{ Err error }

func (e *LimitError) Error() string { return e.Err.Error() }
func (e *LimitError) Unwrap() error { return e.Err }

// Catch stops a panic with a [*LimitError] and puts it in *err. Defer it. Other panics go on.
func Catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case *LimitError:
		*err = cause
	default:
		panic(cause)
	}
}

// Try runs a calculation and returns the [*LimitError] that ended it, if any.
func Try(calculation func()) (err error) {
	defer Catch(&err)
	calculation()
	return nil
}

func exceeded(limit error, format string, args ...any) *LimitError {
	return &LimitError{fmt.Errorf("%w: %s", limit, fmt.Sprintf(format, args...))}
}
