package summary

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"negative/formats"
	"negative/retro/cgt"
)

const (
	// describingMemory is the most that the table of values has use for, beside the values.
	describingMemory = 512 << 20

	batchValues  = 1 << 10
	batchesAhead = 16 // so that the others go on while a row group is compressed
)

// A heated value has what is left when it is cooled, and when infinitesimals are dropped.
type heated struct {
	occurrence[cgt.Game]
	mean, temperature cgt.Dyadic
	reduced           cgt.Game
}

// writeDescriptions writes the row of each value, and returns the hottest. Values share most of
// their followers, so the work is divided by columns, where rows would repeat it:
//
//	heat ─▶ spell ─▶ write
func writeDescriptions(ctx context.Context, out formats.Outputs, store *cgt.Store, all []occurrence[cgt.Game],
	memory int64, progress func(rows int)) (hottest []heated, _ error) {
	g, stop := errgroup.WithContext(ctx)
	values := make(chan []occurrence[cgt.Game], len(all)/batchValues+1)
	for batch := range slices.Chunk(all, batchValues) {
		values <- batch
	}
	close(values)

	heater, speller := store.Describer(memory/2), store.Describer(memory/2)
	heats := mapBatches(stop, g, values, func(o occurrence[cgt.Game]) heated {
		h := heated{o, heater.Mean(o.Value), heater.Temperature(o.Value), heater.Reduced(o.Value)}
		hottest = rank(hottest, h, func(a, b heated) int { return b.temperature.Cmp(a.temperature) })
		return h
	})
	rows := mapBatches(stop, g, heats, func(h heated) formats.ValueRow { return spell(store, speller, h) })
	g.Go(func() error {
		_, err := formats.WriteRows(out, func(yield func(formats.ValueRow) bool) {
			for batch := range rows {
				for _, row := range batch {
					if !yield(row) {
						return
					}
				}
				progress(len(batch))
			}
		})
		return err
	})
	err := g.Wait()
	return hottest, err
}

// mapBatches starts a stage that applies f to every item of every batch, in order.
func mapBatches[A, B any](ctx context.Context, g *errgroup.Group, from <-chan []A, f func(A) B) <-chan []B {
	to := make(chan []B, batchesAhead)
	g.Go(func() (err error) {
		defer close(to)
		defer cgt.Catch(&err)
		for batch := range from {
			results := make([]B, len(batch))
			for i, item := range batch {
				results[i] = f(item)
			}
			select {
			case to <- results:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	return to
}

func spell(store *cgt.Store, d *cgt.Describer, h heated) formats.ValueRow {
	g := h.Value
	left, right := store.Stops(g)
	row := formats.ValueRow{
		Value: d.String(g), CGSuite: d.CGSuite(g), Outcome: store.Outcome(g).String(),
		LeftStop: left.String(), RightStop: right.String(), Mean: h.mean.String(), Temperature: h.temperature.String(),
		LeftStopFloat: left.Float64(), RightStopFloat: right.Float64(), MeanFloat: h.mean.Float64(), TemperatureFloat: h.temperature.Float64(),
		Reduced: d.String(h.reduced), Birthday: d.Birthday(g), Boards: h.Boards, Smallest: h.smallest().String(),
	}
	if store.IsInfinitesimal(g) && store.IsAllSmall(g) {
		weight, _ := store.AtomicWeight(g) // every all-small game has one
		row.AtomicWeight = d.String(weight)
	}
	return row
}
