package plan

import (
	"math"

	"negative/internal/lang/typed"
	"negative/internal/listing"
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
	bySize map[int][]retro.Shape
	last   int
	layout typed.Layout
}

// OverFamily returns all the shapes of a family.
func OverFamily(f retro.Family) Over { return Over{Family: f} }

// OverList returns some trimmed shapes, at least one, of which none stands twice. The name is plural.
func OverList(name string, shapes []retro.Shape) Over {
	o := Over{shapes[0].Family(), &list{name: name, bySize: map[int][]retro.Shape{}, layout: typed.LayoutOf(shapes...)}}
	for _, s := range shapes {
		squares := s.Squares()
		o.list.bySize[squares] = append(o.list.bySize[squares], s)
		o.list.last = max(o.list.last, squares)
		if o.Family != retro.Graph && s.Family() > o.Family {
			o.Family = s.Family()
		}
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
	return o.list.bySize[squares]
}

// Count is [retro.Family.Count].
func (o Over) Count(squares int) float64 {
	if o.list == nil {
		return listing.Count(o.Family, squares)
	}
	return float64(len(o.list.bySize[squares]))
}

// Largest is [retro.Family.Largest].
func (o Over) Largest() int {
	if o.list == nil {
		return listing.Largest(o.Family)
	}
	return retro.MaxNumbered
}

// Last returns the size of a list's largest shape, or 0 for a family or a series.
func (o Over) Last() int {
	if o.list == nil {
		return 0
	}
	return o.list.last
}

// Boards returns about how many boards there are up to a size, at once however large that is.
func (o Over) Boards(upTo int) (boards float64) {
	const enough = 1e140 // past any check, and the product of two counts and an integer's range is still finite
	for squares := 1; squares <= upTo && boards < enough; squares++ {
		boards += math.Ldexp(o.Count(squares), squares)
	}
	return min(boards, enough)
}

// Layout returns what is known of the boards.
func (o Over) Layout() typed.Layout {
	if o.list != nil {
		return o.list.layout
	}
	graph := o.Family == retro.Tree || o.Family == retro.Graph
	return typed.Layout{Gaps: !graph && listing.Numerous(o.Family), Tall: !graph && !o.Family.Thin(), Holed: !graph}
}
