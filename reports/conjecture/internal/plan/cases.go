package plan

import (
	"math"
	"slices"
	"sort"
	"strings"
	"sync"

	"negative/internal/packed"
	"negative/retro"
)

// Boards returns about how many boards a family has up to a size, at once however large that is.
func Boards(f retro.Family, upTo int) (boards float64) {
	const enough = 1e140 // past any check, and the product of two counts and an integer's range is still finite
	for squares := 1; squares <= upTo && boards < enough; squares++ {
		boards += math.Ldexp(shapes(f, squares), squares)
	}
	return min(boards, enough)
}

func shapes(f retro.Family, squares int) float64 {
	const listed = 9 // squares
	if !f.Numerous() || squares <= listed {
		return float64(len(f.Shapes(squares)))
	}
	// Polyominoes grow as λ^n / n, where λ is Klarner's constant.
	return shapes(f, listed) * math.Pow(4.06, float64(squares-listed)) * listed / float64(squares)
}

// A Catalogue lists the boards of the families, a size at a time. It is safe for concurrent use.
type Catalogue struct {
	mu     sync.Mutex
	sizes  map[familySize]Size
	shapes int
}

type familySize struct {
	family  retro.Family
	squares int
}

// A Size is the boards of one family that have one number of squares.
type Size struct {
	squares int
	shapes  []packed.Shape // by name
}

// Size lists some boards.
func (c *Catalogue) Size(f retro.Family, squares int) Size {
	c.mu.Lock()
	defer c.mu.Unlock()
	size, known := c.sizes[familySize{f, squares}]
	if !known {
		size = Size{squares, packed.Listed(byName(f.Shapes(squares)), c.shapes)}
		if c.sizes == nil {
			c.sizes = map[familySize]Size{}
		}
		c.sizes[familySize{f, squares}], c.shapes = size, c.shapes+len(size.shapes)
	}
	return size
}

func byName(shapes []retro.Shape) []retro.Shape {
	names := make(map[retro.Shape]string, len(shapes))
	for _, s := range shapes {
		names[s] = s.Name()
	}
	slices.SortFunc(shapes, func(s, t retro.Shape) int { return strings.Compare(names[s], names[t]) })
	return shapes
}

// Len returns the number of boards.
func (s Size) Len() int64 { return int64(len(s.shapes)) << s.squares }

// At returns a board, by number and then by its shape's name.
func (s Size) At(i int64) packed.Board {
	if len(s.shapes) == 1 {
		return s.shapes[0].Board(uint64(i))
	}
	return s.shapes[i%int64(len(s.shapes))].Board(uint64(i / int64(len(s.shapes))))
}

// A Space is the cases of one size of x. They are ordered by the number of x, then by the name of its
// shape, then by y (its squares, number and shape's name), and then by n.
type Space struct {
	x      *Size  // nil if x is not varied
	y      []Size // likewise
	nFrom  int64
	nCount int64 // at least 1

	yEnds []int64 // the number of boards y up to each of its sizes
}

// NewSpace returns every choice of x, of y from any of its sizes, and of n in a range.
func NewSpace(x *Size, y []Size, nFrom, nTo int) *Space {
	s := &Space{x: x, y: y, nFrom: int64(nFrom), nCount: int64(nTo - nFrom + 1)}
	var end int64
	for _, size := range y {
		end += size.Len()
		s.yEnds = append(s.yEnds, end)
	}
	return s
}

func (s *Space) yCount() int64 {
	if len(s.y) == 0 {
		return 1
	}
	return s.yEnds[len(s.y)-1]
}

// Len returns the number of cases.
func (s *Space) Len() int64 {
	if s.x == nil {
		return s.nCount
	}
	return s.x.Len() * s.yCount() * s.nCount
}

// At returns the variables of a case. Those that are not varied are zero.
func (s *Space) At(i int64) (x, y packed.Board, n int64) {
	if n = s.nFrom; s.nCount > 1 {
		i, n = i/s.nCount, n+i%s.nCount
	}
	if len(s.y) > 0 {
		j := i % s.yCount()
		size := sort.Search(len(s.y), func(size int) bool { return s.yEnds[size] > j })
		i, y = i/s.yCount(), s.y[size].At(j-s.yEnds[size]+s.y[size].Len())
	}
	if s.x != nil {
		x = s.x.At(i)
	}
	return x, y, n
}
