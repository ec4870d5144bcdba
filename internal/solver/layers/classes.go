package layers

import (
	"context"
	"slices"

	"negative/internal/graph"
	"negative/internal/packed"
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
	cut     int       // how many of the classes have their moves worked out
	degree  int       // the most neighbours that a square has in those, and so the most parts that it leaves
	parts   []classID // by class, then by the square taken: what is left, padded to degree with noClass
	left    []uint8   // likewise, the squares of those parts, each part in its own order
	origins []origin  // by class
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
	origin     origin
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
func (n *classifier) classify(cs classes, g graph.Graph, part uint64, id *classID, from origin) {
	n.Label(g, part)
	squares := len(n.Order)
	if number, ok := cs[squares].find(n.Key); ok {
		*id = classOf(squares, number)
		return
	}
	n.unlisted = append(n.unlisted, unlisted{id: id, origin: from, squares: squares, start: len(n.keys), end: len(n.keys) + len(n.Key)})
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
		if len(list.origins) < list.len() {
			list.origins = append(list.origins, part.origin)
		}
	}
	n.unlisted, n.keys = n.unlisted[:0], n.keys[:0]
	return nil
}

// cutAll works out the moves of the classes listed so far. That lists more, which it leaves.
func (cs classes) cutAll(ctx context.Context, workers int) error {
	var room [graph.MaxVertices]uint64
	for squares := 1; squares < len(cs); squares++ { // upwards, since new classes are smaller
		list := &cs[squares]
		degree := list.degree
		for number := list.cut; number < list.len(); number++ {
			degree = max(degree, cs.graph(&room, classOf(squares, number)).Degree())
		}
		list.makeRoom(squares, degree)
		for list.cut < list.len() {
			// The moves of a batch are inferred from those of earlier ones, so its size must not depend on the workers.
			batch := min(max(256, list.cut/16), list.len()-list.cut)
			err := graph.Rounds(ctx, workers, batch, 16,
				func(n *classifier, i int) { cs.cutClass(n, classOf(squares, list.cut+i)) },
				func(n *classifier) error { return n.merge(cs) })
			if err != nil {
				return err
			}
			list.cut += batch
		}
	}
	return nil
}

// makeRoom makes room for the moves of all the classes, each with the given number of parts.
func (list *classList) makeRoom(squares, degree int) {
	moves := list.len() * squares
	if degree > list.degree {
		wider := slices.Repeat([]classID{noClass}, moves*degree)
		for move := range list.cut * squares {
			copy(wider[move*degree:], list.parts[move*list.degree:][:list.degree])
		}
		list.parts, list.degree = wider, degree
	}
	list.parts = extend(list.parts, moves*degree)
	list.left = extend(list.left, moves*(squares-1))
}

func extend[T any](s []T, length int) []T { return slices.Grow(s, length-len(s))[:length] }

func (cs classes) cutClass(n *classifier, class classID) {
	var room [graph.MaxVertices]uint64
	g, lineage := cs.graph(&room, class), cs.lineage(class)
	for square, neighbours := range g {
		parts, left := cs.take(class, square)
		count, ok := lineage.infer(cs, square, parts, left)
		if !ok {
			first := 0
			for part := range g.Components(g.All() &^ (1 << square)) {
				n.classify(cs, g, part, &parts[count], origin{class: class, taken: uint8(square), first: uint8(first)})
				first += copy(left[first:], n.Order)
				count++
			}
		}
		for i := count; i < len(parts); i++ {
			parts[i] = noClass
		}
		for i, v := range left {
			left[i] |= uint8(neighbours>>(v%64)&1) * flipped
		}
	}
}

func (cs classes) bytes() (total int) {
	for i := range cs {
		total += cs[i].bytes() + sizeOf(cs[i].parts) + sizeOf(cs[i].left) + sizeOf(cs[i].origins)
	}
	return total
}

// graphOf returns the graph of a shape's neighbours, with each square at its bit of a colouring.
func graphOf(shape retro.Shape) graph.Graph {
	g := make(graph.Graph, shape.Squares())
	packed.Edges(shape, g)
	return g
}
