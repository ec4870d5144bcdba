package absorb

import (
	"context"
	"slices"

	"negative/internal/graph"
	"negative/internal/packed"
	"negative/internal/solver/kernel"
)

// A comparison says whether Alice wins x + h moving first, for the value x of each short strip of one
// length, and each h of a list. Followers of both are included, since
//
//	wins(x, h) = some option x' has not wins(−x', −h), or some option h' has not wins(−x, −h').
//
// The moves in h are made for 64 x at once, and those in x for 64 h, with a transposition between.
type comparison struct {
	*forms
	xs, width int      // the number of x, and the words that hold a bit for each
	rows      []uint64 // a bit for each x, for each h
	rowOf     []int32  // by pair of forms, counted from 1; the negative's row is the next
}

func (c *comparison) row(h form) []uint64 {
	return c.rows[(2*int(c.rowOf[h/2]-1)+int(h%2))*c.width:][:c.width]
}

func (c *comparison) wins(x, h form) bool { return c.row(h)[x/64]>>(x%64)&1 != 0 }

// compare fills a comparison, whose memory it reuses.
func (c *comparison) compare(ctx context.Context, workers, squares int, added []form) error {
	c.xs = c.strips[squares]
	c.width = (c.xs + 63) / 64
	c.rowOf = resized(c.rowOf, len(c.depths))
	clear(c.rowOf)
	for _, h := range added {
		c.rowOf[h/2] = 1
	}
	var byDepth [][]form
	rows := int32(0)
	for h := form(c.len()); h > 0; {
		if h -= 2; c.rowOf[h/2] == 0 {
			continue
		}
		for _, option := range c.replies[c.ends[h]:c.ends[h+2]] {
			c.rowOf[option/2] = 1
		}
		depth := int(c.depths[h/2])
		byDepth = append(byDepth, make([][]form, max(depth+1-len(byDepth), 0))...)
		rows++
		c.rowOf[h/2], byDepth[depth] = rows, append(byDepth[depth], h, h+1)
	}
	c.rows = resized(c.rows, 2*int(rows)*c.width)
	scratch := make([][]uint64, workers)
	for _, hs := range byDepth {
		if err := graph.Parallel(ctx, workers, (len(hs)+63)/64, func(worker, i int) error {
			scratch[worker] = resized(scratch[worker], 64*c.width)
			c.fill(hs[64*i:min(64*i+64, len(hs))], scratch[worker])
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}

func resized[T any](list []T, n int) []T { return slices.Grow(list[:0], n)[:n] }

// negated swaps the bits of forms with those of their negatives.
func negated(set uint64) uint64 {
	const even = 0x5555555555555555
	return set>>1&even | set&even<<1
}

// fill finds the rows of up to 64 h, in pairs with their negatives, from the rows of their options.
func (c *comparison) fill(hs []form, byX []uint64) {
	var rows [64][]uint64
	for i, h := range hs {
		row := c.row(h)
		for w := range row {
			row[w] = ^uint64(0)
		}
		for _, reply := range c.after(h) {
			for w, won := range c.row(reply)[:len(row)] {
				row[w] &= won
			}
		}
		rows[i] = row
	}
	for w := range c.width {
		var square [64]uint64
		for i, row := range rows[:len(hs)] {
			square[i] = row[w]
		}
		packed.Transpose(&square)
		for x := 64 * w; x < min(64*w+64, c.xs); x++ {
			answered := ^uint64(0)
			for _, reply := range c.after(form(x)) {
				answered &= byX[reply]
			}
			byX[x] = ^(square[(x^1)%64] & negated(answered))
		}
		square = [64]uint64(byX[64*w:])
		packed.Transpose(&square)
		for i, row := range rows[:len(hs)] {
			row[w] = square[i]
		}
	}
}

// solveShort solves tables of short strips, by looking up the value of each strip in a comparison.
func (r *run) solveShort(ctx context.Context, n int, tables []int32) error {
	c, added := &r.comparison, make([]form, len(tables))
	for i, table := range tables {
		added[i] = r.layers[n].added[table]
	}
	if err := c.compare(ctx, len(r.workers), n, added); err != nil {
		return err
	}
	return graph.Parallel(ctx, len(r.workers), (len(tables)+63)/64, func(worker, i int) error {
		first, w := 64*i, r.workers[worker]
		count := min(64, len(tables)-first)
		var rows, to [64][]uint64
		for j := range count {
			rows[j], to[j] = c.row(added[first+j]), r.table(n, tables[first+j], 0, kernel.Words(n))
		}
		w.scratch = resized(w.scratch, 64*c.width)
		for word := range c.width {
			square := (*[64]uint64)(w.scratch[64*word:])
			for j, row := range rows[:count] {
				square[j] = row[word]
			}
			packed.Transpose(square)
		}
		gather(to[:count], r.strips[n], w.scratch)
		return nil
	})
}

// gather fills up to 64 tables, given a word for each value with a bit for each table. It writes a
// line at a time, since the same word of every table falls in one set of the cache.
func gather(tables [][]uint64, strips []form, byX []uint64) {
	var squares [lineWords][64]uint64
	for first := 0; first < len(tables[0]); first += lineWords {
		words := min(lineWords, len(tables[0]))
		for i := range words {
			for j, x := range strips[64*(first+i):][:min(64, len(strips))] {
				squares[i][j&63] = byX[x]
			}
			packed.Transpose(&squares[i])
		}
		for j, table := range tables {
			for i := range table[first:][:words] {
				table[first+i] = squares[i][j]
			}
		}
	}
}
