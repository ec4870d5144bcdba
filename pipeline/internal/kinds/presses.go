package kinds

import (
	"context"
	"fmt"

	"negative/internal/formats"
	"negative/internal/oracle"
	"negative/internal/solver/lightsout"
	"negative/internal/solver/search"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/rows"
	"negative/pipeline/internal/work"
	"negative/retro"
	"negative/retro/cgt"
)

// Presses holds the fewest presses that solve each board of Lights Out: a byte for each board with any
// squares pressed, and then a byte for each with only white ones.
var Presses = define(&Kind{
	Order: 13, Name: string(retro.Presses), Phrase: "Lights Out presses", Puzzle: true, Bytes: 2,
	Asked: isPuzzle, Solve: solvePresses, Cost: pressesCost, Entries: pressEntries,
	Read: func(s Section) (any, error) {
		n := s.colourings()
		both, err := read[uint8](s, 2*n)
		if err != nil {
			return nil, err
		}
		return &retro.PressTable{Free: both[:n:n], White: both[n:]}, nil
	},
	Columns: func(s Section, source *rows.Source) error {
		n := s.colourings()
		both, err := open[uint8](s, 2*n)
		if err == nil {
			source.Add(rows.Bytes(both.Slice(0, n), func(b *formats.LightsOut) *[]int32 { return &b.Presses }))
			source.Add(rows.Bytes(both.Slice(n, 2*n), func(b *formats.LightsOut) *[]int32 { return &b.WhitePresses }))
		}
		return err
	},
})

// LightsOut has a row for each board of the puzzle.
var LightsOut = define(&Kind{
	Order: 102, Name: "lights_out", Phrase: "Lights Out rows", Puzzle: true, Bytes: 0.5,
	Asked: func(s config.Sweep, squares int) bool { return isPuzzle(s, squares) && hasRows(s, squares) },
	Rows:  &Rows{Table: rows.LightsOut, PerFile: 1 << 23, ArrowBytes: 5, CoreSeconds: 0.05e-6},
})

func isPuzzle(s config.Sweep, squares int) bool {
	return s.LightsOut && squares <= lightsout.MaxSquares
}

func solvePresses(ctx context.Context, run *SolverRun) (err error) {
	task := run.Display.Start(run.String(), "boards", run.Boards())
	defer task.End(&err)
	table := func(s retro.Shape) (*retro.PressTable, error) {
		defer task.Add(colourings(s.Squares()))
		return lightsout.Table(ctx, s)
	}
	arrays := func(t *retro.PressTable) [][]uint8 { return [][]uint8{t.Free, t.White} }
	for _, squares := range run.Sizes {
		if err := run.Yield(solved(run.Kind, squares, table, arrays)); err != nil {
			return err
		}
	}
	return nil
}

func pressesCost(j Job, _ work.Env) Cost {
	cost := Cost{Count: j.Boards(), Unit: "boards"}
	for _, s := range j.Shapes {
		table := lightsout.Estimate(s)
		cost.Memory = max(cost.Memory, table.Bytes)
		cost.Seconds += table.Seconds
	}
	return cost
}

func pressEntries(table any, _ retro.Rules, _ *cgt.Store) Entries {
	t := table.(*retro.PressTable)
	return Entries{
		At:   func(c uint64) uint32 { return uint32(t.Free[c])<<8 | uint32(t.White[c]) },
		Text: func(both uint32) string { return fmt.Sprintf("%d presses, %d white-only", both>>8, both&255) },
		// A board takes one press more than the best board that a press leads to.
		Again: func(_ context.Context, _ *search.Solver, b retro.Board) (uint32, error) {
			if b.Colouring() == 0 {
				return 0, nil
			}
			var free, white uint32 = retro.Unsolvable, retro.Unsolvable
			for square, colour := range b.Colours() {
				next := oracle.Press(b, square).Colouring()
				free = min(free, uint32(t.Free[next])+1)
				if colour == retro.B {
					white = min(white, uint32(t.White[next])+1)
				}
			}
			return free<<8 | white, nil
		},
	}
}
