package layers

import (
	"iter"

	"negative/internal/solver/kernel"
	"negative/retro"
)

// childrenOf returns the number of the shape that each move leaves, by the index bit of its square.
func (p *Plan) childrenOf(k, shape int) []uint32 { return p.children[k][shape*k:][:k] }

// leaves yields the index bit of each square, and the shape that taking it leaves. It reuses the slice.
func (p *Plan) leaves(shape []classID) iter.Seq2[int, []classID] {
	return func(yield func(int, []classID) bool) {
		var room [maxSquares]classID
		bit := 0
		for component, class := range shape {
			for square := range class.squares() {
				parts, _ := p.classes.take(class, square)
				child := append(append(room[:0], shape[:component]...), shape[component+1:]...)
				for _, part := range parts {
					if part != noClass {
						child = insert(child, part, part, func(id classID) classID { return id })
					}
				}
				if !yield(bit, child) {
					return
				}
				bit++
			}
		}
	}
}

// insert adds an item of the given class to a list that is in order of class, after its equals.
func insert[T any](list []T, item T, class classID, classOf func(T) classID) []T {
	list = append(list, item)
	i := len(list) - 1
	for ; i > 0 && classOf(list[i-1]) > class; i-- {
		list[i] = list[i-1]
	}
	list[i] = item
	return list
}

// A component is a part of a child, with the places of its squares in the parent.
type component struct {
	class   classID
	first   uint8   // the parent's first index bit for the component that this is, or is cut from
	squares []uint8 // counted from there; see classList.left
}

var inOrder = func() (squares [maxSquares]uint8) {
	for i := range squares {
		squares[i] = uint8(i)
	}
	return squares
}()

// take describes the move that takes the square at an index bit of a shape, when the square has the
// given colour. m.From is for the caller to fill.
func (p *Plan) take(m *kernel.Move, shape []classID, taken int, colour retro.Colour) {
	var room [maxSquares / 2]component
	parts, first := room[:0], 0
	add := func(c component) { parts = insert(parts, c, c.class, func(c component) classID { return c.class }) }
	for _, class := range shape {
		if square := taken - first; square < 0 || square >= class.squares() {
			add(component{class, uint8(first), inOrder[:class.squares()]})
		} else {
			cut, left := p.classes.take(class, square)
			for i := 0; len(left) > 0; i++ {
				add(component{cut[i], uint8(first), left[:cut[i].squares()]})
				left = left[cut[i].squares():]
			}
		}
		first += class.squares()
	}

	to, flip := m.To[:0], uint64(colour)<<taken
	for _, part := range parts {
		for _, square := range part.squares {
			bit := part.first + square&^flipped
			to = append(to, bit)
			flip |= uint64(square/flipped) << (bit % 64)
		}
	}
	m.Bits, m.Taken, m.Flip = len(to), taken, flip
}
