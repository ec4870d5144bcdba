package summary

import (
	"context"

	"golang.org/x/sync/errgroup"

	"negative/internal/formats"
	"negative/retro/cgt"
)

const (
	// describingMemory is the most that the table of values has use for, beside the values.
	describingMemory = 512 << 20

	batchValues  = 1 << 10
	batchesAhead = 24 // so that the others go on while a row group is compressed
)

// A draft is the row of a value, but for the texts of the games in it and its birthday.
type draft struct {
	formats.ValueRow
	value, reduced cgt.Game
}

// writeDescriptions writes the row of each value, and returns the temperatures, by value. Values share
// most of their followers, so workers that divided the rows would repeat each other's work. They divide the columns:
//
//	┌▶ measure ─▶ spell ─▶ write ┐
//	└────── empty batches ◀──────┘
func writeDescriptions(ctx context.Context, out formats.Outputs, store *cgt.Store, all []occurrence[cgt.Game],
	memory int64, progress func(rows int)) ([]cgt.Dyadic, error) {
	temperatures := make([]cgt.Dyadic, bound(all))
	g, stop := errgroup.WithContext(ctx)
	empty := make(chan []draft, batchesAhead)
	measured := make(chan []draft, batchesAhead)
	spelt := make(chan []draft, batchesAhead)
	for range batchesAhead {
		empty <- make([]draft, 0, min(batchValues, len(all)))
	}
	heater := store.WithContext(stop).Describer(memory / 3)
	speller := store.WithContext(stop).Describer(memory - memory/3)
	relay(stop, g, empty, measured, func(batch []draft) []draft {
		some := all[:min(batchValues, len(all))]
		batch, all = batch[:0], all[len(some):]
		for _, o := range some {
			row, temperature := measure(store, heater, o)
			batch = append(batch, row)
			temperatures[o.Value] = temperature
		}
		return batch
	})
	relay(stop, g, measured, spelt, func(batch []draft) []draft {
		for i := range batch {
			batch[i].spell(store, speller)
		}
		return batch
	})
	g.Go(func() error {
		defer close(empty) // which ends the first stage, if the writing ends early
		_, err := formats.WriteRows(out, func(yield func(formats.ValueRow) bool) {
			for batch := range spelt {
				for _, row := range batch {
					if !yield(row.ValueRow) {
						return
					}
				}
				progress(len(batch))
				empty <- batch
			}
		})
		return err
	})
	err := g.Wait()
	return temperatures, err
}

// relay starts a stage that passes on what work makes of each batch, until a batch comes out
// empty. Passing a batch on never blocks, as each channel has room for all the batches.
func relay(ctx context.Context, g *errgroup.Group, from <-chan []draft, to chan<- []draft, work func([]draft) []draft) {
	g.Go(func() (err error) {
		defer close(to)
		defer cgt.Catch(&err)
		for batch := range from {
			batch = work(batch)
			if len(batch) == 0 || ctx.Err() != nil {
				break
			}
			to <- batch
		}
		return ctx.Err()
	})
}

func measure(store *cgt.Store, d *cgt.Describer, o occurrence[cgt.Game]) (_ draft, temperature cgt.Dyadic) {
	g := o.Value
	left, right := store.Stops(g)
	mean, temperature := d.Mean(g), d.Temperature(g)
	return draft{value: g, reduced: d.Reduced(g), ValueRow: formats.ValueRow{
		Outcome:  store.Outcome(g).String(),
		LeftStop: left.String(), RightStop: right.String(), Mean: mean.String(), Temperature: temperature.String(),
		LeftStopFloat: left.Float64(), RightStopFloat: right.Float64(), MeanFloat: mean.Float64(), TemperatureFloat: temperature.Float64(),
		Boards: o.Boards, Smallest: o.smallest().String(),
	}}, temperature
}

func (row *draft) spell(store *cgt.Store, d *cgt.Describer) {
	g := row.value
	row.Value = d.String(g)
	row.CGSuite = d.CGSuite(g)
	row.Reduced = d.String(row.reduced)
	row.Birthday = d.Birthday(g)
	if store.IsInfinitesimal(g) && store.IsAllSmall(g) {
		weight, _ := store.AtomicWeight(g) // every all-small game has one
		row.AtomicWeight = d.String(weight)
	}
}
