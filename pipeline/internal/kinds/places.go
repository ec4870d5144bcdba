package kinds

import (
	"negative/internal/formats"
	"negative/internal/solver/layers"
	"negative/internal/solver/search"
	"negative/pipeline/internal/config"
	"negative/retro"
	"negative/retro/cgt"
)

// Places holds, for each board, a byte: the place of the first to move among three players.
var Places = byLayers((*layers.Layer).Places, &Kind{
	Order: 11, Name: string(retro.Places), Phrase: "places", AnyRules: true, Bytes: 1, Mark: 16,
	Asked: func(s config.Sweep, _ int) bool { return s.ThreePlayers },
	Entries: func(table any, _ retro.Rules, _ *cgt.Store) Entries {
		return byteEntries(table, (*search.Solver).Place)
	},
	Columns: byteColumn(func(b *formats.Boards) *[]int32 { return &b.Place }),
})
