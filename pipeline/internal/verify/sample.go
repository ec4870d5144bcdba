package verify

import (
	"context"
	"errors"
	"math/rand/v2"

	"negative/pipeline/internal/layout"
	"negative/retro"
	"negative/retro/search"
)

// A sampler solves boards again with the top-down solver, which shares no method with the sweep.
type sampler struct {
	rand            *rand.Rand
	solver          *search.Solver
	solved, tooHard int
}

func (s *sampler) check(ctx context.Context, f *layout.File, b retro.Board, table entries) error {
	right, err := s.entry(ctx, f, b, table)
	if errors.Is(err, search.ErrTooHard) {
		s.tooHard++
		return nil
	} else if err != nil {
		return err
	}
	if s.solved++; table.at(b.Colouring()) != right {
		return wrong(b, "it gives %s for %s, and solving that again gives %s", table.text(table.at(b.Colouring())), b, table.text(right))
	}
	return nil
}

// entry works out what a table should hold for a board.
func (s *sampler) entry(ctx context.Context, f *layout.File, b retro.Board, table entries) (uint32, error) {
	switch rules := f.Group.Rules; f.Kind {
	case layout.Values:
		value, err := s.solver.Value(ctx, rules, b)
		return uint32(value), err
	case layout.Grundy:
		grundy, err := s.solver.Grundy(ctx, b)
		return uint32(grundy), err
	case layout.Remoteness:
		moves, err := s.solver.Remoteness(ctx, rules, b, retro.Alice)
		return uint32(moves), err
	case layout.Presses:
		return pressesFromNeighbours(b, table), nil
	default:
		wins, err := s.solver.WinsFirst(ctx, rules, b, retro.Alice)
		if wins {
			return 1, err
		}
		return 0, err
	}
}

// pressesFromNeighbours gives a board one press more than the best board that a press leads to.
func pressesFromNeighbours(b retro.Board, table entries) uint32 {
	if b.Colouring() == 0 {
		return 0
	}
	var free, white uint32 = retro.Unsolvable, retro.Unsolvable
	for square, colour := range b.Colours() {
		next := table.at(b.Press(square).Colouring())
		if free = min(free, next>>8+1); colour == retro.B {
			white = min(white, next&255+1)
		}
	}
	return free<<8 | white
}
