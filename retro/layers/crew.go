package layers

import (
	"context"

	"negative/retro/internal/kernel"
)

// tileBits sizes the part of a table that takes all its moves while it stays in a core's cache.
const tileBits = 21

// A worker has the scratch space of one goroutine.
type worker struct {
	*kernel.Kernel
	moves    [maxSquares]kernel.Move
	children [maxSquares]int
}

// A crew is the workers that share one table: usually one, and all where tables are few and huge.
type crew []*worker

func newCrew(workers int, portable bool) crew {
	c := make(crew, workers)
	for i := range c {
		c[i] = &worker{Kernel: kernel.New(portable)}
	}
	return c
}

// room returns space for a shape's moves, and an empty list for its children.
func (c crew) room() ([]kernel.Move, []int) { return c[0].moves[:], c[0].children[:0] }

// tiles returns the binary logarithm of the number of tiles in a table.
func tiles(squares int) int { return max(squares-tileBits, 0) }

// apply starts a table and makes moves into it.
func (c crew) apply(ctx context.Context, table []uint64, start start, moves []kernel.Move) error {
	split := tiles(start.squares)
	if split == 0 {
		start.write(table, 0)
		for i := range moves {
			c[0].Apply(table, &moves[i])
		}
		return nil
	}
	const tileWords = 1 << tileBits / 64
	err := parallel(ctx, len(c), 1<<split, func(worker, tile int) error {
		start.write(table[tile*tileWords:][:tileWords], tile*tileWords)
		for i := range moves {
			if moves[i].Local(split) {
				c[worker].ApplyPart(table, &moves[i], split, tile)
			}
		}
		return nil
	})
	for i := 0; err == nil && i < len(moves); i++ {
		if !moves[i].Local(split) {
			err = parallel(ctx, len(c), 1<<split, func(worker, part int) error {
				c[worker].ApplyPart(table, &moves[i], split, part)
				return nil
			})
		}
	}
	return err
}
