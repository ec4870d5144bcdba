package dataset

import (
	"context"
	"errors"
	"runtime"
	"runtime/metrics"

	"negative/internal/formats"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/rows"
	"negative/pipeline/internal/work"
)

// RowWorkerMemory is what one worker holds while it writes a file of rows, whatever the file's size.
const RowWorkerMemory = 100 << 20

// RowWorkers returns how many files of rows to write at once: one a core, within a third of the memory.
func RowWorkers(env work.Env) int {
	return max(min(env.Workers, int(env.Memory/3/RowWorkerMemory)), 1)
}

// WriteRows makes a file of rows from some tables, in each of its formats.
func (d *Dataset) WriteRows(ctx context.Context, from *Reader, f *layout.File, progress func(rows int)) error {
	count := f.Rows()
	if count >= formats.BatchRows {
		defer collect()
	}
	return d.WriteTable(f.Paths, f.Recipe, func(out formats.Outputs) (int64, error) {
		return count, f.Kind.Rows.Write(ctx, out, f.Spans, from.opener(ctx, f), progress)
	})
}

// CheckRows holds one format of a file of rows to some tables. A wrong cell is a [*rows.Mismatch].
func (d *Dataset) CheckRows(ctx context.Context, from *Reader, f *layout.File, path string) error {
	return f.Kind.Rows.Check(ctx, d.Path(path), f.Schema, f.Spans, from.opener(ctx, f))
}

// opener lets each table that a shape has add its columns to a file of rows.
func (r *Reader) opener(ctx context.Context, f *layout.File) rows.Opener {
	describer := kinds.NewDescriber(ctx, r.Cached(), RowWorkerMemory/8*5)
	return func(span rows.Span) (source rows.Source, _ error) {
		for kind := range f.Wants[span.Shape].All {
			if kind.Columns == nil {
				continue
			}
			section, err := r.Section(kind, span)
			if kind.Host != nil && errors.Is(err, ErrNotHeld) { // as in a finished dataset
				continue
			} else if err == nil {
				section.Describer = describer
				err = kind.Columns(section, &source)
			}
			if err != nil {
				return source, err
			}
		}
		return source, nil
	}
}

// quickScan is as much memory with pointers in it as the collector goes through in a few milliseconds.
const quickScan = 8 << 20

// collect frees a large file's buffers for the next file, if that is quick. Left to itself the
// collector lets the heap double first, and a long run of files would peak higher than a short one.
func collect() {
	scan := []metrics.Sample{{Name: "/gc/scan/total:bytes"}}
	metrics.Read(scan)
	if scan[0].Value.Uint64() <= quickScan {
		runtime.GC()
	}
}
