package plan

import (
	"math"
	"slices"
	"sort"
	"sync"

	"negative/internal/graph"
	"negative/internal/lang/typed"
	"negative/internal/listing"
	"negative/internal/lists"
	"negative/internal/packed"
	"negative/retro"
)

// An Over is the shapes over which a variable ranges: a whole family, or a list. The zero Over is the
// strips.
type Over struct {
	Family retro.Family // that holds the shapes
	list   *list        // nil for all of the family
}

type list struct {
	name   string
	bySize map[int]func() []retro.Shape
	graphs map[int][]graph.Graph6 // by size and in order, if the list is of graphs
	last   int
	layout typed.Layout

	// If the list is of boards: those by size, all of them, a digest of their text, and the index after their shapes'.
	boards  map[int][]packed.Board
	inOrder []packed.Board
	digest  string
	indexed int
}

// OverFamily returns all the shapes of a family.
func OverFamily(f retro.Family) Over { return Over{Family: f} }

// OverList returns some trimmed shapes, at least one, which have different sizes. The name is plural.
func OverList(name string, shapes []retro.Shape) Over {
	o := Over{shapes[0].Family(), &list{name: name, bySize: map[int]func() []retro.Shape{}, layout: typed.LayoutOf(shapes...)}}
	for _, s := range shapes {
		o.list.bySize[s.Squares()] = func() []retro.Shape { return []retro.Shape{s} }
		o.list.last = max(o.list.last, s.Squares())
		if o.Family != retro.Graph && s.Family() > o.Family {
			o.Family = s.Family()
		}
	}
	return o
}

// OverGraphs is [OverList] for graphs that are in order. Their shapes are made only if they are asked for.
func OverGraphs(name string, graphs []graph.Graph6) Over {
	o := Over{retro.Tree, &list{name: name, bySize: map[int]func() []retro.Shape{}, graphs: map[int][]graph.Graph6{}}}
	if slices.ContainsFunc(graphs, func(g graph.Graph6) bool { return !g.IsTree() }) {
		o.Family = retro.Graph
	}
	for len(graphs) > 0 {
		size := graphs[0].Vertices()
		count := sort.Search(len(graphs), func(i int) bool { return graphs[i].Vertices() > size })
		ofSize := graphs[:count]
		o.list.graphs[size], o.list.last, graphs = ofSize, size, graphs[count:]
		o.list.bySize[size] = sync.OnceValue(func() []retro.Shape { return lists.Map(ofSize, packed.GraphShape) })
	}
	return o
}

// OverSeries is [OverList] for the first shapes of a list that has no end.
func OverSeries(name string, shapes []retro.Shape) Over {
	o := OverList(name, shapes)
	o.list.last = 0
	return o
}

// Plural names the shapes.
func (o Over) Plural() string {
	if o.list == nil {
		return o.Family.Plural()
	}
	return o.list.name
}

// Shapes returns those of a size. The caller must not change them.
func (o Over) Shapes(squares int) []retro.Shape {
	if o.list == nil {
		return o.Family.Shapes(squares)
	}
	if lister := o.lister(squares); lister != nil {
		return lister()
	}
	return nil
}

// lister returns a function that gives a list's shapes of a size. It is nil if there are none, and for a family.
func (o Over) lister(squares int) func() []retro.Shape {
	if o.list == nil {
		return nil
	}
	return o.list.bySize[squares]
}

// graphs returns a list's graphs of a size, if it is one of graphs.
func (o Over) graphs(squares int) []graph.Graph6 {
	if o.list == nil {
		return nil
	}
	return o.list.graphs[squares]
}

// Count is [retro.Family.Count].
func (o Over) Count(squares int) float64 {
	if o.list == nil {
		return listing.Count(o.Family, squares)
	}
	if graphs := o.graphs(squares); graphs != nil {
		return float64(len(graphs))
	}
	return float64(len(o.Shapes(squares)))
}

// Last returns the size of a list's largest shape, or 0 for a family or a series.
func (o Over) Last() int {
	if o.list == nil {
		return 0
	}
	return o.list.last
}

// countless is past any check, and the product of two such counts and an integer's range is still finite.
const countless = 1e140

// Boards returns about how many boards there are up to a size, at once however large that is.
func (o Over) Boards(upTo int) (boards float64) {
	for squares := 1; squares <= min(upTo, retro.MaxCells) && boards < countless; squares++ {
		boards += o.boardsOf(squares)
	}
	return min(boards, countless)
}

// boardsOf returns about how many boards have just some squares.
func (o Over) boardsOf(squares int) float64 {
	if o.HasBoards() {
		return float64(len(o.list.boards[squares]))
	}
	return min(math.Ldexp(o.Count(squares), squares), countless)
}

// Layout returns what is known of the boards.
func (o Over) Layout() typed.Layout {
	if o.list != nil {
		return o.list.layout
	}
	isGraph := o.Family == retro.Tree || o.Family == retro.Graph
	return typed.Layout{Gaps: !isGraph && listing.Numerous(o.Family), Tall: !isGraph && !o.Family.Thin(), Holed: !isGraph}
}
