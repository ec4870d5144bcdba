package rows_test

import (
	"fmt"

	"negative/pipeline/internal/rows"
	"negative/retro"
)

// whole returns the span of all of a shape's colourings.
func whole(rules retro.Rules, shape retro.Shape) rows.Span {
	return rows.Span{Rules: rules, Shape: shape, To: 1 << shape.Squares()}
}

// An inMemory is an [rows.Array] in memory.
type inMemory[T any] []T

// Read implements [rows.Array].
func (s inMemory[T]) Read(dst []T, first int64) error {
	if first+int64(len(dst)) > int64(len(s)) {
		return fmt.Errorf("a table of %d entries is too short", len(s))
	}
	copy(dst, s[first:])
	return nil
}
