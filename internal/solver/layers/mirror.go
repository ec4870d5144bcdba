package layers

import "negative/internal/solver/kernel"

// A strip plays the same from either end, so the moves in one half of it win exactly the mirror
// images of the colourings that those in the other half win. It is quicker to make half of the
// moves and then add the table's mirror image to itself.

// leastMirrored is the shortest strip for which that pays.
const leastMirrored = 6

// mirrors appends a reflection for each strip among a shape's components that is worth it, and
// returns the set of squares whose moves those make needless.
func (p *Plan) mirrors(list []kernel.Move, shape []classID, squares int) (_ []kernel.Move, needless uint64) {
	first := 0
	for _, class := range shape {
		n := class.squares()
		if n < leastMirrored || first+n > tileBits { // a reflection must stay within a tile
			break
		}
		if p.classes.isStrip(class) {
			m := kernel.Move{Bits: squares, Taken: kernel.None}
			copy(m.To[:], inOrder[:squares])
			for i := range n {
				m.To[first+i] = uint8(first + n - 1 - i)
			}
			list = append(list, m)
			needless |= (1<<(n/2) - 1) << first // the low half, whose moves cost more
		}
		first += n
	}
	return list, needless
}

// isStrip reports whether a class's squares are each joined to the next, and to no others.
func (cs classes) isStrip(class classID) bool {
	for i, square := range cs[class.squares()].key(class.number()) {
		if int(square) != (i+1)/2 {
			return false
		}
	}
	return true
}
