package rows

import (
	"cmp"
	"slices"

	"negative/internal/formats"
	"negative/retro"
)

// A chunk is the part of a span that falls in one batch, with its tables. Its first error stays, and
// a table that cannot be read reads as zeros, so the code that fills columns need not look.
type chunk struct {
	Span
	Source
	squares int
	err     error

	// The memory of windows and outcomes, which the next chunk takes over.
	readWords    []uint64
	readOutcomes []retro.Outcome
}

func (c *chunk) boards() int { return int(c.To - c.From) }

func (c *chunk) fail(err error) { c.err = cmp.Or(c.err, err) }

// bit returns a square's place in a colouring.
func (c *chunk) bit(square int) uint64 { return 1 << (c.squares - 1 - square) }

// takeable returns the squares that a player may take, as bits.
func (c *chunk) takeable(p retro.Player, colouring uint64) uint64 {
	if c.Rules.Takes(p) == retro.B {
		return colouring
	}
	return colouring ^ (1<<c.squares - 1)
}

func (c *chunk) mayPass(p retro.Player, colouring uint64) bool {
	return c.Rules.MayPass(c.takeable(p, colouring) != 0)
}

// entries reads a table's entry for each colouring of the chunk.
func entries[T any](c *chunk, table Array[T]) []T {
	part := make([]T, c.boards())
	c.fail(table.Read(part, int64(c.From)))
	return part
}

// A window is part of a table of bits.
type window struct {
	words []uint64
	first uint64 // the index of words[0] in the table
}

func (w window) at(colouring uint64) uint64 {
	return w.words[colouring>>6-w.first] >> (colouring & 63) & 1
}

// window reads the bits of the colourings from first to last.
func (c *chunk) window(table Array[uint64], first, last uint64) window {
	w := window{words: extend(&c.readWords, int(last>>6-first>>6+1)), first: first >> 6}
	clear(w.words)
	c.fail(table.Read(w.words, int64(w.first)))
	return w
}

// outcomes returns the outcome of each board.
func (c *chunk) outcomes() []retro.Outcome { return c.outcomesIn(c.Outcomes, c.Rules) }

// outcomesAfterPass returns the outcome of each board once a player has passed.
func (c *chunk) outcomesAfterPass() []retro.Outcome {
	return c.outcomesIn(c.AfterPass, c.Rules.After(retro.Pass))
}

func (c *chunk) outcomesIn(table Array[uint64], rules retro.Rules) []retro.Outcome {
	alice := c.window(table, c.From, c.To-1)
	bob, forBob := alice, uint64(0) // what changes in a colouring to give the place of his result
	switch {
	case !rules.Symmetric():
		forBob = 1 << max(c.squares, 6)
		bob = c.window(table, c.From^forBob, (c.To-1)^forBob)
	case !rules.Impartial():
		forBob = 1<<c.squares - 1
		bob = c.window(table, (c.To-1)^forBob, c.From^forBob)
	}
	outcomes := extend(&c.readOutcomes, c.boards())
	for i := range outcomes {
		colouring := c.From + uint64(i)
		outcomes[i] = retro.Outcome(alice.at(colouring)<<retro.Alice | bob.at(colouring^forBob)<<retro.Bob)
	}
	return outcomes
}

// extend lengthens a column by n rows and returns them.
func extend[T any](column *[]T, n int) []T {
	*column = slices.Grow(*column, n)[:len(*column)+n]
	return (*column)[len(*column)-n:]
}

// repeat adds n rows of one value to a column.
func repeat[T any](column *[]T, value T, n int) {
	rows := extend(column, n)
	for done := copy(rows, []T{value}); done < n; {
		done += copy(rows[done:], rows[:done])
	}
}

func repeatLabel(column *formats.Labels, name string, n int) {
	repeat(&column.IDs, column.Add(name), n)
}

// addOutcomeNames returns the id of the first outcome; the rest follow in order.
func addOutcomeNames(column *formats.Labels) int32 {
	for o := range retro.N + 1 {
		column.Add(o.String())
	}
	return int32(len(column.Names)) - int32(retro.N+1)
}

func (c *chunk) addNumbers(column *[]int64) {
	numbers := extend(column, c.boards())
	for i := range numbers {
		numbers[i] = int64(1<<c.squares | c.From + uint64(i))
	}
}
