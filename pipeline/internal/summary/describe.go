package summary

import (
	"context"
	"iter"
	"slices"
	"sync"

	"negative/formats"
	"negative/retro/cgt"
)

const (
	describerMemory = 256 << 20 // the most that one worker has use for
	batchValues     = 1 << 12
	batchesAhead    = 12 // so that the workers go on while a row group is compressed
)

// A heated value has its temperature.
type heated struct {
	occurrence[cgt.Game]
	temperature cgt.Dyadic
}

// A described value has its row of the table.
type described struct {
	heated
	row formats.ValueRow
}

// describeAll yields the rows of some values in order, a batch at a time. The workers share the
// memory, and take the batches in turn.
func describeAll(ctx context.Context, store *cgt.Store, all []occurrence[cgt.Game], workers int, memory int64) iter.Seq2[[]described, error] {
	type result struct {
		batch []described
		err   error
	}
	return func(yield func([]described, error) bool) {
		var running sync.WaitGroup
		defer running.Wait()
		ctx, stop := context.WithCancel(ctx)
		defer stop()

		batches, results := slices.Collect(slices.Chunk(all, batchValues)), make([]chan result, workers)
		for worker := range results {
			results[worker] = make(chan result, batchesAhead/workers)
			running.Go(func() {
				describer := store.Describer(memory / int64(workers))
				for i := worker; i < len(batches); i += workers {
					batch, err := describe(store, describer, batches[i])
					select {
					case results[worker] <- result{batch, err}:
					case <-ctx.Done():
						return
					}
				}
			})
		}
		for i := range batches {
			var r result
			select {
			case r = <-results[i%workers]:
			case <-ctx.Done():
				r.err = ctx.Err()
			}
			if !yield(r.batch, r.err) || r.err != nil {
				return
			}
		}
	}
}

func describe(store *cgt.Store, d *cgt.Describer, some []occurrence[cgt.Game]) (_ []described, err error) {
	defer cgt.Catch(&err)
	batch := make([]described, len(some))
	for i, o := range some {
		g := o.Value
		left, right := store.Stops(g)
		mean, temperature := d.Mean(g), d.Temperature(g)
		row := formats.ValueRow{
			Value: d.String(g), CGSuite: d.CGSuite(g), Outcome: store.Outcome(g).String(),
			LeftStop: left.String(), RightStop: right.String(), Mean: mean.String(), Temperature: temperature.String(),
			LeftStopFloat: left.Float64(), RightStopFloat: right.Float64(), MeanFloat: mean.Float64(), TemperatureFloat: temperature.Float64(),
			Reduced: d.String(d.Reduced(g)), Birthday: d.Birthday(g), Boards: o.Boards, Smallest: o.smallest().String(),
		}
		if store.IsInfinitesimal(g) && store.IsAllSmall(g) {
			weight, _ := store.AtomicWeight(g) // every all-small game has one
			row.AtomicWeight = d.String(weight)
		}
		batch[i] = described{heated{o, temperature}, row}
	}
	return batch, nil
}
