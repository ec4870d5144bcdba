package layers

import (
	"bytes"

	"negative/internal/graph"
)

// Labelling a graph is the dearest part of a plan, and about half of the moves need none. If a class was met by taking
// square a of a larger one, then taking b from it leaves what is left by taking b from the larger one and
// then a. Often both of those moves are known already.

// An origin is the move by which a class was first met.
type origin struct {
	class        classID // noClass for a part of one of the job's own shapes
	taken, first uint8   // the square, and the place of this part's squares among those left
}

// A lineage relates the squares of a class to those of its origin.
type lineage struct {
	origin   classID
	inOrigin []uint8                  // by square of the class; see classList.left
	inClass  [graph.MaxVertices]uint8 // by square of the origin
}

// What a square of the origin may be, if it is not in the class.
const (
	inOtherPart = 0xfe
	wasTaken    = 0xff
)

func (cs classes) lineage(class classID) lineage {
	from := cs[class.squares()].origins[class.number()]
	l := lineage{origin: from.class}
	if from.class == noClass {
		return l
	}
	_, left := cs.take(from.class, int(from.taken))
	for _, square := range left {
		l.inClass[square&^flipped] = inOtherPart
	}
	l.inClass[from.taken], l.inOrigin = wasTaken, left[from.first:][:class.squares()]
	for i, square := range l.inOrigin {
		l.inClass[square&^flipped] = uint8(i)
	}
	return l
}

// infer fills in the parts and the squares that taking a square of the class leaves, and returns the
// number of parts. It fails, with no parts, if it needs a move that is not yet worked out.
func (l *lineage) infer(cs classes, square int, parts []classID, left []uint8) (count int, ok bool) {
	if l.origin == noClass {
		return 0, false
	}
	var room [graph.MaxVertices]uint8
	siblings, rest := cs.take(l.origin, int(l.inOrigin[square]&^flipped))
	rest = rename(room[:], rest, &l.inClass)
	for i := 0; len(rest) > 0; i++ {
		sibling, own := siblings[i], rest[:siblings[i].squares()]
		rest = rest[len(own):]
		taken := bytes.IndexByte(own, wasTaken)
		if taken < 0 { // this part lies within the class
			parts[count], left = sibling, left[copy(left, own):]
			count++
			continue
		}
		if sibling.number() >= cs[len(own)].cut {
			return 0, false
		}
		var names, renamed [graph.MaxVertices]uint8
		copy(names[:], own)
		cut, squares := cs.take(sibling, taken)
		squares = rename(renamed[:], squares, &names)
		for j := 0; len(squares) > 0; j++ {
			n := cut[j].squares()
			if squares[0] != inOtherPart {
				parts[count], left = cut[j], left[copy(left, squares[:n]):]
				count++
			}
			squares = squares[n:]
		}
	}
	return count, true
}

// rename returns the names of some squares, flipped or not, in the given room.
func rename(room, squares []uint8, names *[graph.MaxVertices]uint8) []uint8 {
	room = room[:len(squares)]
	for i, square := range squares {
		room[i] = names[square%graph.MaxVertices]
	}
	return room
}
