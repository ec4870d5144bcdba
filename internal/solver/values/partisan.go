package values

import (
	"context"
	"io"

	"negative/retro/cgt"
)

// partisan is the arithmetic of canonical forms.
type partisan struct{ store *cgt.Store }

func (r partisan) add(a, b cgt.Game) cgt.Game {
	if a == 0 {
		return b
	}
	return r.store.Add(a, b)
}

func (r partisan) worker(p *plan[cgt.Game]) func(*node[cgt.Game], int) {
	var b block[cgt.Game]
	return func(n *node[cgt.Game], number int) {
		b.open(p, n, number)
		r.solve(&b)
	}
}

func (partisan) run() int { return 1 }

// solve gives each colouring the value of the game whose options are what its moves leave. Only one
// is worked out of those that a swap of colours, which negates the value, and a mirror make of one
// another.
func (r partisan) solve(b *block[cgt.Game]) {
	if !b.leads() {
		return
	}
	var (
		buffer  [side]uint32
		after   [side][maxSquares]cgt.Sum // by column, and by the bit of the square taken
		options [2][maxSquares]cgt.Sum    // by colour: Alice takes a 0 and Bob takes a 1
	)
	for row := range b.rows {
		columns := b.leaders(buffer[:0], row)
		for bit, windows := range b.moves {
			r.gather(&after, bit, windows, row, columns)
		}
		for _, column := range columns {
			c := b.colouring(row, column)
			var count [2]uint
			for bit, sum := range after[column][:b.squares] {
				colour := c >> (bit % maxSquares) & 1
				options[colour][count[colour]%maxSquares] = sum
				count[colour]++
			}
			g := r.store.FromSums(options[0][:count[0]], options[1][:count[1]])
			negative, image := r.store.Neg(g), b.mirror(c)
			b.values[c], b.values[image] = g, g
			b.values[b.swap(c)], b.values[b.swap(image)] = negative, negative
		}
	}
}

// gather notes what one move leaves in some columns of a row. Parts after the second join it.
func (r partisan) gather(after *[side][maxSquares]cgt.Sum, bit int, windows []window[cgt.Game], row uint32, columns []uint32) {
	bit %= maxSquares
	for i := range max(len(windows), 2) {
		switch {
		case i >= len(windows):
			for _, column := range columns {
				after[column%side][bit][i] = 0
			}
		case i < 2:
			values, base, offsets := windows[i].values, windows[i].row[row], &windows[i].column
			for _, column := range columns {
				after[column%side][bit][i] = values[base^offsets[column%side]]
			}
		default:
			for _, column := range columns {
				sum := &after[column][bit]
				sum[1] = r.store.Add(sum[1], windows[i].at(row, column))
			}
		}
	}
}

func (r partisan) within(ctx context.Context) arithmetic[cgt.Game] {
	return partisan{r.store.WithContext(ctx)}
}

func (partisan) name() string { return "partisan" }

func (r partisan) encode(w io.Writer, values []cgt.Game) error {
	data, err := r.store.Encode(values)
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}

func (r partisan) decode(data []byte) ([]cgt.Game, error) { return r.store.Decode(data) }
