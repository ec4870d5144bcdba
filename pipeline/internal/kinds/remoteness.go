package kinds

import (
	"context"

	"negative/internal/formats"
	"negative/internal/solver/layers"
	"negative/internal/solver/search"
	"negative/pipeline/internal/config"
	"negative/retro"
	"negative/retro/cgt"
)

// Remoteness holds, for each board, a byte: the moves left with Alice to move.
var Remoteness = byLayers((*layers.Layer).Remoteness, &Kind{
	Order: 10, Name: string(retro.Remoteness), Phrase: "remoteness", Bytes: 1, Mark: 8,
	Asked: func(s config.Sweep, squares int) bool { return s.Remoteness && hasRows(s, squares) },
	Entries: func(table any, rules retro.Rules, _ *cgt.Store) Entries {
		return byteEntries(table, func(solver *search.Solver, ctx context.Context, b retro.Board) (int, error) {
			return solver.Remoteness(ctx, rules, b, retro.Alice)
		})
	},
	Columns: byteColumn(func(b *formats.Boards) *[]int32 { return &b.AliceRemoteness }),
})
