package layers

import (
	"context"
	"slices"

	"negative/internal/graph"
	"negative/internal/solver/kernel"
	"negative/retro"
)

// A classID names a class: the connected shapes that are one graph. Larger classes come first.
type classID uint32

const (
	classBits = 26 // of the number of a class among those of its size
	noClass   = ^classID(0)
)

func classOf(squares, number int) classID {
	return classID((kernel.MaxBits-squares)<<classBits | number)
}
func (c classID) squares() int { return kernel.MaxBits - int(c>>classBits) }
func (c classID) number() int  { return int(c % (1 << classBits)) }

// flipped marks a square, in the list of those that a move leaves, as a neighbour of the one taken.
const flipped = 0x80

// A classList holds the classes of one size, and what each move does to them.
type classList struct {
	catalogue[byte]
	cut    int       // how many of the classes have their moves worked out
	degree int       // the most neighbours that a square has in those, and so the most parts that it leaves
	parts  []classID // by class, then by the square taken: what is left, padded to degree with noClass
	left   []uint8   // likewise, the squares of those parts, each part in its own order
}

// classes holds the classes that a plan has met, by size.
type classes []classList

// take returns the parts and the squares that are left when a square of a class is taken.
func (cs classes) take(class classID, square int) (parts []classID, left []uint8) {
	n := class.squares()
	list, at := &cs[n], class.number()*n+square
	return list.parts[at*list.degree:][:list.degree], list.left[at*(n-1):][:n-1]
}

// graph returns the graph of a class, in the given room.
func (cs classes) graph(room *[graph.MaxVertices]uint64, class classID) graph.Graph {
	g := graph.Graph(room[:class.squares()])
	g.SetKey(cs[len(g)].key(class.number()))
	return g
}

// An unlisted part is one whose class was not yet listed when it was met.
type unlisted struct {
	id         *classID
	squares    int
	start, end int // of its key
}

// A classifier finds the classes of parts. It changes no list of classes, so several can work at once.
type classifier struct {
	graph.Labelling
	unlisted []unlisted
	keys     []byte
}

// classify sets id to the class of a connected part of g, at once or at the next merge.
func (n *classifier) classify(cs classes, g graph.Graph, part uint64, id *classID) {
	n.Label(g, part)
	squares := len(n.Order)
	if number, ok := cs[squares].find(n.Key); ok {
		*id = classOf(squares, number)
		return
	}
	n.unlisted = append(n.unlisted, unlisted{id, squares, len(n.keys), len(n.keys) + len(n.Key)})
	n.keys = append(n.keys, n.Key...)
}

// merge lists the new classes that a classifier has met.
func (n *classifier) merge(cs classes) error {
	for _, part := range n.unlisted {
		list := &cs[part.squares]
		if list.len() == 1<<classBits || list.full() {
			return errTooManyShapes
		}
		*part.id = classOf(part.squares, list.add(n.keys[part.start:part.end]))
	}
	n.unlisted, n.keys = n.unlisted[:0], n.keys[:0]
	return nil
}

// cutAll works out the moves of the classes listed so far. That lists more, which it leaves.
func (cs classes) cutAll(ctx context.Context, workers int) error {
	var room [graph.MaxVertices]uint64
	for squares := 1; squares < len(cs); squares++ { // upwards, since new classes are smaller
		list := &cs[squares]
		done := list.cut
		for ; list.cut < list.len(); list.cut++ {
			if degree := cs.graph(&room, classOf(squares, list.cut)).Degree(); degree > list.degree {
				list.degree, done = degree, 0 // every class needs wider padding
			}
		}
		list.parts = extend(list.parts, list.len()*squares*list.degree)
		list.left = extend(list.left, list.len()*squares*(squares-1))
		err := graph.Rounds(ctx, workers, list.len()-done, 16,
			func(n *classifier, i int) { cs.cutClass(n, classOf(squares, done+i)) },
			func(n *classifier) error { return n.merge(cs) })
		if err != nil {
			return err
		}
	}
	return nil
}

func extend[T any](s []T, length int) []T { return slices.Grow(s, length-len(s))[:length] }

func (cs classes) cutClass(n *classifier, class classID) {
	var room [graph.MaxVertices]uint64
	g := cs.graph(&room, class)
	for square, neighbours := range g {
		parts, left := cs.take(class, square)
		for i := range parts {
			parts[i] = noClass
		}
		left = left[:0]
		for part := range g.Components(g.All() &^ (1 << square)) {
			n.classify(cs, g, part, &parts[0])
			parts = parts[1:]
			for _, v := range n.Order {
				left = append(left, v|uint8(neighbours>>v&1)*flipped)
			}
		}
	}
}

func (cs classes) bytes() (total int) {
	for i := range cs {
		total += cs[i].bytes() + sizeOf(cs[i].parts) + sizeOf(cs[i].left)
	}
	return total
}

// graphOf returns the graph of a shape's neighbours, with each square at its bit of a colouring.
func graphOf(shape retro.Shape) graph.Graph { return graph.Of(shape.Neighbours()).Reversed() }
