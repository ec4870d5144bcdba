package values

import (
	"context"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"negative/internal/graph"
	"negative/internal/usertext"
	"negative/retro"
)

// A node is a connected graph, with the value of each colouring. Vertex v of n is bit n−1−v.
type node[V Value] struct {
	key     string
	squares int
	values  []V
}

func (n *node[V]) graph() graph.Graph {
	g := make(graph.Graph, n.squares)
	g.SetKey([]byte(n.key))
	return g
}

// A plan holds the nodes to be solved, by their keys and by their squares.
type plan[V Value] struct {
	nodes  map[string]*node[V]
	layers [maxSquares + 1][]*node[V]
}

// newPlan returns a plan of just the components of the shapes.
func newPlan[V Value](shapes []retro.Shape) (*plan[V], error) {
	p := &plan[V]{nodes: map[string]*node[V]{}}
	var l graph.Labelling
	for _, shape := range shapes {
		if shape.Squares() > maxSquares {
			return nil, fmt.Errorf("%s has %d squares; values are found for at most %d", usertext.Clip(shape.Name()), shape.Squares(), maxSquares)
		}
		g := graph.Of(shape.Neighbours())
		p.include(&l, g, g.All())
	}
	return p, nil
}

// include adds the components of a set of vertices.
func (p *plan[V]) include(l *graph.Labelling, g graph.Graph, set uint64) {
	for component := range g.Components(set) {
		l.Label(g, component)
		if p.nodes[string(l.Key)] == nil {
			n := &node[V]{key: string(l.Key), squares: len(l.Order)}
			p.nodes[n.key] = n
			p.layers[n.squares] = append(p.layers[n.squares], n)
		}
	}
}

// complete adds every node that play can reach, and puts each layer in order. It gives up, and
// returns false, once it has tried the moves of most nodes or ctx is done.
func (p *plan[V]) complete(ctx context.Context, most int) bool {
	var l graph.Labelling
	for squares := maxSquares; squares > 0; squares-- {
		slices.SortFunc(p.layers[squares], func(a, b *node[V]) int { return strings.Compare(a.key, b.key) })
		for _, n := range p.layers[squares] {
			if most--; most < 0 || ctx.Err() != nil {
				return false
			}
			g := n.graph()
			for v := range g {
				p.include(&l, g, g.All()&^(1<<v))
			}
		}
	}
	return true
}

func (p *plan[V]) positions() (total int64) {
	for squares, layer := range p.layers {
		total += int64(len(layer)) << squares
	}
	return total
}

// A part is a component of a position, and says which colouring of its node stands in each
// colouring of the whole.
type part[V Value] struct {
	node  *node[V]
	image [maxSquares]uint32 // what each bit of the whole becomes, if it is in the part
	flip  uint32             // the squares of the part whose colour has changed
}

func (p *part[V]) index(colouring uint32) uint32 {
	index := p.flip
	for ; colouring != 0; colouring &= colouring - 1 {
		index ^= p.image[bits.TrailingZeros32(colouring)%maxSquares]
	}
	return index
}

// parts returns the components of a set of vertices, some of which have changed colour.
func (p *plan[V]) parts(l *graph.Labelling, g graph.Graph, set, flipped uint64) (parts []part[V]) {
	for component := range g.Components(set) {
		l.Label(g, component)
		next := part[V]{node: p.nodes[string(l.Key)]}
		for i, v := range l.Order {
			bit := uint32(1) << (len(l.Order) - 1 - i)
			next.image[len(g)-1-int(v)] = bit
			if flipped>>v&1 != 0 {
				next.flip |= bit
			}
		}
		parts = append(parts, next)
	}
	return parts
}

// take is the rule of the game: the square with the given bit goes, and its neighbours flip.
func (p *plan[V]) take(l *graph.Labelling, g graph.Graph, bit int) []part[V] {
	v := len(g) - 1 - bit
	return p.parts(l, g, g.All()&^(1<<v), g[v])
}
