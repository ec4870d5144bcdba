package layers

import (
	"context"
	"slices"

	"negative/retro/internal/graph"
	"negative/retro/internal/kernel"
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

// A cut lists the parts that are left of a class when a square is taken, padded with noClass. A
// square has at most four neighbours.
type cut [4]classID

// flipped marks a square, in the list of those that a cut leaves, as a neighbour of the one taken.
const flipped = 0x80

// A classList holds the classes of one size, and what each move does to them.
type classList struct {
	catalogue[byte]
	cuts []cut   // by class, then by the square taken
	left []uint8 // for each cut, the squares of its parts, each part in its own order
}

// classes holds the classes that a plan has met, by size.
type classes []classList

// take returns the parts and the squares that are left when a square of a class is taken.
func (cs classes) take(class classID, square int) (*cut, []uint8) {
	n := class.squares()
	at := class.number()*n + square
	return &cs[n].cuts[at], cs[n].left[at*(n-1) : (at+1)*(n-1)]
}

// An unnamed part is one whose class was not yet listed when it was met.
type unnamed struct {
	id         *classID
	squares    int
	start, end int // of its key
}

// A namer finds the classes of parts. It changes no list of classes, so several can work at once.
type namer struct {
	graph.Labelling
	unnamed []unnamed
	keys    []byte
}

// name sets id to the class of a connected part of g, at once or when the namer is settled.
func (n *namer) name(cs classes, g graph.Graph, part uint64, id *classID) {
	n.Label(g, part)
	squares := len(n.Order)
	if number, ok := cs[squares].find(n.Key); ok {
		*id = classOf(squares, number)
		return
	}
	n.unnamed = append(n.unnamed, unnamed{id, squares, len(n.keys), len(n.keys) + len(n.Key)})
	n.keys = append(n.keys, n.Key...)
}

// settle lists the new classes that a namer has met.
func (n *namer) settle(cs classes) error {
	for _, part := range n.unnamed {
		list := &cs[part.squares]
		if list.len() == 1<<classBits || list.full() {
			return errTooManyShapes
		}
		*part.id = classOf(part.squares, list.add(n.keys[part.start:part.end]))
	}
	n.unnamed, n.keys = n.unnamed[:0], n.keys[:0]
	return nil
}

// cutAll works out the moves of the classes listed so far. That lists more, which it leaves.
func (cs classes) cutAll(ctx context.Context, workers int) error {
	for squares := 1; squares < len(cs); squares++ { // upwards, since new classes are smaller
		list := &cs[squares]
		done := len(list.cuts) / squares
		list.cuts = extend(list.cuts, list.len()*squares)
		list.left = extend(list.left, list.len()*squares*(squares-1))
		err := survey(ctx, workers, list.len()-done, 16,
			func(n *namer, i int) { cs.cutClass(n, classOf(squares, done+i)) },
			func(n *namer) error { return n.settle(cs) })
		if err != nil {
			return err
		}
	}
	return nil
}

func extend[T any](s []T, length int) []T { return slices.Grow(s, length-len(s))[:length] }

func (cs classes) cutClass(n *namer, class classID) {
	var room [graph.MaxVertices]uint64
	g := graph.Graph(room[:class.squares()])
	g.SetKey(cs[len(g)].key(class.number()))
	for square, neighbours := range g {
		parts, left := cs.take(class, square)
		*parts, left = cut{noClass, noClass, noClass, noClass}, left[:0]
		for i, rest := 0, g.All()&^(1<<square); rest != 0; i++ {
			part := g.Component(rest)
			rest &^= part
			n.name(cs, g, part, &parts[i])
			for _, v := range n.Order {
				left = append(left, v|uint8(neighbours>>v&1)*flipped)
			}
		}
	}
}

func (cs classes) bytes() (total int) {
	for i := range cs {
		total += cs[i].bytes() + sizeOf(cs[i].cuts) + sizeOf(cs[i].left)
	}
	return total
}

// graphOf returns the graph of a shape's neighbours, with each square at its bit of a colouring.
func graphOf(neighbours [][]int) graph.Graph {
	g := make(graph.Graph, len(neighbours))
	for square, around := range neighbours {
		for _, next := range around {
			g[len(g)-1-square] |= 1 << (len(g) - 1 - next)
		}
	}
	return g
}
