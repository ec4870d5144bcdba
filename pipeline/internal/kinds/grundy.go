package kinds

import (
	"context"

	"negative/formats"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/rows"
	"negative/retro"
	"negative/retro/cgt"
	"negative/retro/search"
	"negative/retro/values"
)

// Grundy holds, for each board, a byte: its value under impartial rules.
var Grundy = &Kind{
	Name: string(retro.Grundy), Phrase: "Grundy values", Bytes: 1, Mark: valuesMark,
	Asked: func(s config.Sweep, squares int) bool { return squares <= s.ValuesUpTo && s.Rules.Impartial() },
	Solve: solveGrundy, Cost: componentsCost, Read: readBytes,
	Signs: func(*cgt.Store) Signs { return grundySigns },
	Entries: func(table any, _ retro.Rules, _ *cgt.Store) Entries {
		return byteEntries(table, func(ctx context.Context, solver *search.Solver, b retro.Board) (int, error) {
			return solver.Grundy(ctx, b)
		})
	},
	Columns: func(s Section, source *rows.Source, d *Describer) error {
		heaps, err := open[uint8](s, s.colourings())
		source.Add(rows.Bytes(heaps, func(b *formats.Boards) *[]int32 { return &b.Grundy }), rows.ValuesAfter(d.after(s)))
		return err
	},
}

// An impartial board is P exactly where its Grundy value is 0.
var grundySigns = signs(func(heap uint8) retro.Outcome { return retro.OutcomeOf(heap != 0, heap != 0) })

func solveGrundy(ctx context.Context, p *Pass) error {
	return solveComponents(ctx, p, values.Grundy, func(squares int, table func(retro.Shape) ([]uint8, error)) Solved {
		tables := solved(p.Kind, squares, table, whole)
		tables.Signs = grundySigns
		return tables
	})
}
