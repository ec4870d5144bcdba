package rows

import (
	"fmt"

	"negative/internal/formats"
	"negative/retro"
)

// A Column adds a chunk's rows to one optional column of a batch. It leaves the batches of other
// tables alone.
type Column func(c *chunk, batch any)

func column[B formats.Batch](fill func(*chunk, *B)) Column {
	return func(c *chunk, batch any) {
		if b, ours := batch.(*B); ours {
			fill(c, b)
		}
	}
}

// Bytes fills a column from a byte for each board, of which [retro.Unsolvable] stands for null.
func Bytes[B formats.Batch](table Array[uint8], field func(*B) *[]int32) Column {
	return column(func(c *chunk, b *B) {
		rows := extend(field(b), c.boards())
		for i, entry := range entries(c, table) {
			rows[i] = int32(entry)
			if entry == retro.Unsolvable {
				rows[i] = formats.Null
			}
		}
	})
}

// Floats fills a column with the number that each board's entry stands for.
func Floats[B formats.Batch](table Array[uint32], number func(entry uint32) float64, field func(*B) *[]float64) Column {
	return column(func(c *chunk, b *B) {
		rows := extend(field(b), c.boards())
		for i, entry := range entries(c, table) {
			rows[i] = number(entry)
		}
	})
}

// Labels fills a column from an id for each board. It asks once a batch for the text of each id.
func Labels[B formats.Batch](table Array[uint32], text func(id uint32) (string, error), field func(*B) *formats.Labels) Column {
	return column(func(c *chunk, b *B) {
		rows := extend(&field(b).IDs, c.boards())
		labels := map[uint32]int32{}
		for i, id := range entries(c, table) {
			label, seen := labels[id]
			if !seen && c.err == nil {
				name, err := text(id)
				if err != nil {
					c.fail(fmt.Errorf("the value of %s: %w", c.Shape.Board(c.From+uint64(i)), err))
				}
				label = field(b).Add(name)
				labels[id] = label
			}
			rows[i] = label
		}
	})
}

// ValuesAfter fills the column of moves/ that has the value of the position left by taking a square.
func ValuesAfter(after func(colouring uint64, square int) (string, error)) Column {
	return column(func(c *chunk, b *formats.Moves) {
		rows := extend(&b.ValueAfter.IDs, int(countMoves(c.Span)))
		labels := map[string]int32{}
		for i, m := range c.moves() {
			text, err := after(m.colouring, m.square)
			if err != nil {
				c.fail(fmt.Errorf("the value of %s: %w", c.Shape.Board(m.colouring).Take(m.square), err))
				return
			}
			label, seen := labels[text]
			if !seen {
				label = b.ValueAfter.Add(text)
				labels[text] = label
			}
			rows[i] = label
		}
	})
}
