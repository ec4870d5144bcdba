package values

import (
	"context"
	"io"
	"math/bits"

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

// solve works out only the least colouring of those that a swap of colours, which negates the
// value, and a mirror make of one another.
func (r partisan) solve(b *block[cgt.Game]) {
	all := uint32(len(b.values) - 1)
	var buffers [2][MaxSquares]cgt.Sum
	for i := range b.size {
		c := b.start + i
		image := c
		if b.mirrored {
			image = bits.Reverse32(c) >> (32 - b.squares)
		}
		if c > min(image, c^all, image^all) {
			continue
		}
		var moves [2]int // by colour: Alice takes a 0 and Bob takes a 1
		for bit, windows := range b.moves {
			colour := c >> bit & 1
			buffers[colour][moves[colour]] = r.sum(windows, c)
			moves[colour]++
		}
		g := r.store.FromSums(buffers[0][:moves[0]], buffers[1][:moves[1]])
		negative := r.store.Neg(g)
		b.values[c], b.values[image] = g, g
		b.values[c^all], b.values[image^all] = negative, negative
	}
}

func (r partisan) sum(windows []window[cgt.Game], colouring uint32) (sum cgt.Sum) {
	for i := range windows {
		if g := windows[i].at(colouring); i < len(sum) {
			sum[i] = g
		} else {
			sum[1] = r.store.Add(sum[1], g)
		}
	}
	return sum
}

func (r partisan) within(ctx context.Context) rules[cgt.Game] {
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
