package kinds

import (
	"context"

	"negative/formats"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/rows"
	"negative/pipeline/internal/stage"
	"negative/retro"
	"negative/retro/cgt"
	"negative/retro/layers"
	"negative/retro/search"
)

// Remoteness holds, for each board, a byte: the moves left with Alice to move.
var Remoteness = &Kind{
	Name: string(retro.Remoteness), Phrase: "remoteness", Bytes: 1, Mark: 8,
	Asked: func(s config.Sweep, squares int) bool { return s.Remoteness && hasRows(s, squares) },
	Solve: func(ctx context.Context, p *Pass) error {
		return solveLayers(ctx, p, p.layers(true), func(layer *layers.Layer) error {
			return p.Yield(solved(p.Kind, layer.Squares(), layer.Remoteness, whole))
		})
	},
	Cost:   func(j Job, env stage.Env, spills bool) Cost { return layersCost(j.layers(true), env, spills) },
	Layers: func(j Job) []layers.LayerCost { return layers.Estimate(j.layers(true)).Layers },
	Read:   readBytes, Mappable: true,
	Entries: func(table any, rules retro.Rules, _ *cgt.Store) Entries {
		return byteEntries(table, func(ctx context.Context, solver *search.Solver, b retro.Board) (int, error) {
			return solver.Remoteness(ctx, rules, b, retro.Alice)
		})
	},
	Columns: func(s Section, source *rows.Source, _ *Describer) error {
		moves, err := open[uint8](s, s.colourings())
		source.Add(rows.Bytes(moves, func(b *formats.Boards) *[]int32 { return &b.AliceRemoteness }))
		return err
	},
}
