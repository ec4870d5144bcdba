package rows

import (
	"context"
	"fmt"
	"math/bits"

	"negative/internal/formats"
)

// A Table is [Boards], [Moves] or [LightsOut].
type Table interface {
	// Schema returns the version in which the rows are written.
	Schema() int

	// Count returns the number of rows that the spans have.
	Count(spans ...Span) int64

	// Write streams the rows of the spans as one whole file of each format. If progress is not nil,
	// it is told the number of rows in each batch written.
	Write(ctx context.Context, out formats.Outputs, spans []Span, open Opener, progress func(rows int)) error

	// Check reads a Parquet or Arrow file that should hold just the rows of the spans, and returns the
	// first wrong cell as a [*Mismatch]. If a source lacks Takes, the columns made from them need only
	// fit the outcome. Columns that the given version of the schema lacks must be null.
	Check(ctx context.Context, path string, schema int, spans []Span, open Opener) error
}

type table[B formats.Batch] struct {
	count        func(Span) int64 // the rows of a span
	mostPerBoard func(Span) int   // the most rows that one of its boards has
	add          func(*chunk, *B) // adds a chunk's rows to the columns that are not optional
	number       func(*B) []int64 // the column of the boards' numbers

	// adopt copies the columns that need Takes from got, which may be short, to want.
	// It returns the first of their cells that cannot be right. It is nil if no column needs Takes.
	adopt func(c *chunk, got, want *B) *formats.Difference
}

// onePerBoard serves a table that has one row for each board.
func onePerBoard(Span) int { return 1 }

func (table[B]) Schema() int { return formats.SchemaVersion[B]() }

// fill adds a chunk's rows to a batch.
func (t table[B]) fill(c *chunk, batch *B) error {
	t.add(c, batch)
	for _, column := range c.Columns {
		column(c, batch)
	}
	formats.FillNulls(batch)
	return c.err
}

func (t table[B]) Count(spans ...Span) (rows int64) {
	for _, s := range spans {
		rows += t.count(s)
	}
	return rows
}

func (t table[B]) Write(ctx context.Context, out formats.Outputs, spans []Span, open Opener, progress func(int)) error {
	w, err := formats.NewBatchWriter[B](out)
	if err != nil {
		return err
	}
	batch := new(B)
	flush := func() error {
		if err := w.Write(batch); err != nil {
			return err
		}
		if progress != nil {
			progress(len(t.number(batch)))
		}
		formats.Reset(batch)
		return nil
	}
	err = t.eachChunk(ctx, spans, open, func(c *chunk) error {
		if t.adopt != nil && c.Takes == nil {
			return fmt.Errorf("the rows of %s need its winning moves", c.Shape)
		}
		if len(t.number(batch))+int(t.count(c.Span)) > formats.BatchRows {
			if err := flush(); err != nil {
				return err
			}
		}
		return t.fill(c, batch)
	})
	if err == nil {
		err = flush()
	}
	if err != nil {
		return err
	}
	return w.Close()
}

// eachChunk cuts the spans at the multiples of a power of two, so that a chunk's rows fit a batch.
func (t table[B]) eachChunk(ctx context.Context, spans []Span, open Opener, visit func(*chunk) error) error {
	c := new(chunk)
	for _, span := range spans {
		source, err := open(span)
		if err != nil {
			return err
		}
		c.Span, c.Source, c.squares = span, source, span.Shape.Squares()
		step := uint64(1) << (bits.Len(uint(formats.BatchRows/t.mostPerBoard(span))) - 1)
		for from := span.From; from < span.To; from += step - from%step {
			if err := ctx.Err(); err != nil {
				return err
			}
			c.From, c.To = from, min(span.To, from+step-from%step)
			c.readWords, c.readOutcomes = c.readWords[:0], c.readOutcomes[:0]
			if err := visit(c); err != nil {
				return err
			}
		}
	}
	return nil
}
