package kinds

import (
	"context"
	"math/bits"

	"negative/internal/formats"
	"negative/internal/solver/layers"
	"negative/internal/solver/search"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/rows"
	"negative/retro"
	"negative/retro/cgt"
)

// Bidding holds, for each board, a uint32 that [retro.BiddingValue] reads.
var Bidding = byLayers((*layers.Layer).Bidding, &Kind{
	Order: 12, Name: string(retro.Bidding), Phrase: "bidding values", AnyRules: true, Bytes: 4, Mark: 32,
	Asked: func(s config.Sweep, _ int) bool { return s.Bidding },
	Entries: func(table any, _ retro.Rules, _ *cgt.Store) Entries {
		entries := table.([]uint32)
		squares := bits.TrailingZeros(uint(len(entries)))
		return Entries{
			At:   func(c uint64) uint32 { return entries[c] },
			Text: func(entry uint32) string { return retro.BiddingValue(entry, squares).String() },
			Again: func(ctx context.Context, solver *search.Solver, b retro.Board) (uint32, error) {
				value, err := solver.Bidding(ctx, b)
				return uint32(value.Numerator() * (2 << squares / value.Denominator())), err
			},
		}
	},
	Columns: func(s Section, source *rows.Source) error {
		squares := s.Shape.Squares()
		text := func(entry uint32) (string, error) { return retro.BiddingValue(entry, squares).String(), nil }
		number := func(entry uint32) float64 { return retro.BiddingValue(entry, squares).Float64() }
		entries, err := open[uint32](s, s.colourings())
		source.Add(rows.Labels(entries, text, func(b *formats.Boards) *formats.Labels { return &b.Bidding }))
		source.Add(rows.Floats(entries, number, func(b *formats.Boards) *[]float64 { return &b.BiddingFloat }))
		return err
	},
})
