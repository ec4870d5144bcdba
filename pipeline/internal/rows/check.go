package rows

import (
	"context"
	"fmt"

	"negative/internal/formats"
	"negative/retro"
)

// A Mismatch is a fault in a file that one board shows, such as a cell that differs from what the tables say.
// It is [formats.ErrDamaged].
type Mismatch struct {
	Board   retro.Board
	Message string
}

func (m *Mismatch) Error() string { return m.Message }

func (m *Mismatch) Unwrap() error { return formats.ErrDamaged }

func (t table[B]) Check(ctx context.Context, path string, schema int, spans []Span, open Opener) error {
	r, err := formats.OpenBatches[B](path)
	if err != nil {
		return err
	}
	defer r.Close()
	if r.Since() > schema {
		return formats.Damaged(path, "it has a column of version %d of its schema, and the manifest gives version %d", r.Since(), schema)
	}
	var checked int64
	got, want := new(B), new(B)
	err = t.eachChunk(ctx, spans, open, func(c *chunk) error {
		formats.Reset(want)
		if err := t.fill(c, want); err != nil {
			return err
		}
		formats.Downgrade(want, schema)
		numbers := t.number(want)
		boardAt := func(row int) retro.Board { return c.Shape.Board(uint64(numbers[row])) }
		n, err := r.Read(got, len(numbers))
		if err != nil {
			return err
		}
		switch d := t.compare(c, got, want); {
		case c.err != nil:
			return c.err
		case d != nil:
			return &Mismatch{Board: boardAt(d.Row), Message: fmt.Sprintf("%s: row %d, board %s: %s is %s but should be %s",
				path, checked+int64(d.Row)+1, boardAt(d.Row), d.Column, d.Got, d.Want)}
		case n < len(numbers):
			return fmt.Errorf("%s: %w: it ends after %d rows, before board %s", path, formats.ErrDamaged, checked+int64(n), boardAt(n))
		}
		checked += int64(n)
		return nil
	})
	if err != nil {
		return err
	}
	if n, err := r.Read(got, 1); err != nil || n == 0 {
		return err
	}
	return fmt.Errorf("%s: %w: it has more than its %d rows", path, formats.ErrDamaged, checked)
}

func (t table[B]) compare(c *chunk, got, want *B) *formats.Difference {
	var unfit *formats.Difference
	if t.adopt != nil && c.Takes == nil {
		unfit = t.adopt(c, got, want)
	}
	if d := formats.Compare(got, want); d != nil && (unfit == nil || d.Row <= unfit.Row) {
		return d
	}
	return unfit
}

func unfit(row int, column string, got any, o retro.Outcome) *formats.Difference {
	return &formats.Difference{Row: row, Column: column, Got: fmt.Sprint(got), Want: "one that fits the outcome " + o.String()}
}
