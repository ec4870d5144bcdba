package kinds

import (
	"context"
	"math/bits"

	"negative/internal/formats"
	"negative/internal/solver/search"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/work"
	"negative/retro"
	"negative/retro/cgt"
)

// Whites holds, for each board, a byte: its number of B squares. A test builds it into the program.
var Whites = define(&Kind{
	Order: 14, Name: string(retro.Whites), Phrase: "white squares", AnyRules: true, Bytes: 1, Mark: 64,
	Asked: func(s config.Sweep, _ int) bool { return s.Whites },
	Solve: func(_ context.Context, p *SolverRun) error {
		for _, squares := range p.Sizes {
			if err := p.Yield(solved(p.Kind, squares, countWhites, whole)); err != nil {
				return err
			}
		}
		return nil
	},
	Cost: func(j Job, _ work.Env) Cost {
		return Cost{Count: j.Boards(), Unit: "boards", Memory: j.Bytes(), Seconds: j.Boards() * 1e-9}
	},
	Read: readEach[uint8],
	Entries: func(table any, _ retro.Rules, _ *cgt.Store) Entries {
		return byteEntries(table, func(_ *search.Solver, _ context.Context, b retro.Board) (int, error) {
			return len(b.Moves(retro.Partisan, retro.Bob)), nil
		})
	},
	Columns: byteColumn(func(b *formats.Boards) *[]int32 { return &b.Whites }),
})

func countWhites(s retro.Shape) ([]uint8, error) {
	whites := make([]uint8, 1<<s.Squares())
	for colouring := range whites {
		whites[colouring] = uint8(bits.OnesCount(uint(colouring)))
	}
	return whites, nil
}
