package plan

import (
	"slices"
	"sync"

	"negative/internal/lang/block"
	"negative/internal/packed"
	"negative/retro"
)

// A Catalogue lists the boards of the families, a size at a time. It is safe for concurrent use.
type Catalogue struct {
	mu     sync.Mutex
	sizes  map[sizeKey]size
	shapes int
}

type sizeKey struct {
	over    Over
	squares int
}

// A size is the boards of one [Over] that have one number of squares: every colouring of some shapes, or one of each.
// If they are given by a file, it lists no shape.
type size struct {
	*packed.List
	oneEach bool
	given   []packed.Board
}

// noShapes returns a size that has only some given boards, if any.
func noShapes(squares int, given []packed.Board) size {
	return size{List: packed.ListShapes(squares, nil, 0), given: given}
}

func (c *Catalogue) size(over Over, squares int) size {
	key := sizeKey{over, squares}
	if known, ok := c.sizes[key]; ok {
		return known
	}
	switch graphs := over.graphs(squares); {
	case over.HasBoards():
		c.sizes[key] = noShapes(squares, over.list.boards[squares])
	case graphs != nil:
		c.sizes[key] = size{List: packed.ListGraphs(squares, graphs, c.shapes)}
	default:
		c.sizes[key] = size{List: packed.ListShapes(squares, over.Shapes(squares), c.shapes)}
	}
	c.shapes += c.sizes[key].Len()
	return c.sizes[key]
}

// sizeOfX returns the boards of x that a range has at its last size.
func (c *Catalogue) sizeOfX(r Range) size {
	switch {
	case r.leavesOut():
		return noShapes(r.X, nil)
	case r.Gathered != 0:
		key := sizeKey{over: r.XOver, squares: -r.X}
		if _, known := c.sizes[key]; !known {
			c.sizes[key] = noShapes(r.X, r.XOver.boardsBetween(r.From, r.X))
		}
		return c.sizes[key]
	}
	x := c.size(r.XOver, r.X)
	x.oneEach = r.Coloured
	return x
}

func (s size) boards() int64 {
	if s.oneEach {
		return int64(s.Len())
	}
	return int64(s.Len())<<s.Squares + int64(len(s.given))
}

// at returns a board, by number and then by its shape's name, or else as a file gives them.
func (s size) at(i int64) packed.Board {
	switch {
	case s.given != nil:
		return s.given[i]
	case s.Squares > retro.MaxNumbered:
		return packed.Pack(s.Shape(int(i)).Board(0))
	case s.Len() == 1:
		return s.Board(0, uint64(i))
	}
	return s.Board(int(i%int64(s.Len())), uint64(i/int64(s.Len())))
}

// A Space is the cases of one size of x. They are ordered by the number of x, then by the name of its
// shape, then by y (its squares, number and shape's name), and then by n. A file's boards keep its order,
// and a sample's cases that of their drawing.
type Space struct {
	x, y          []size // one of x and each of y, if they are varied
	nFrom, nCount int64
	yEnds         []int64 // the number of boards y before each of its sizes, and in all

	lists   bool // see [Range.Lists]
	choice  Choice
	yShares []float64 // in a sample; see [sharesOf]
	colour  func(x, y packed.Board, n int64) packed.Board
}

// Space returns the cases in which x, if it is varied, has the most squares that the bounds allow.
func (c *Catalogue) Space(b Range) *Space {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.sizes == nil {
		c.sizes, c.shapes = map[sizeKey]size{}, max(b.XOver.indexed(), b.YOver.indexed())
	}
	s := &Space{nFrom: int64(b.NFrom), nCount: int64(b.N - b.NFrom + 1), yEnds: []int64{0}, lists: b.Lists(), choice: b.Choice}
	if b.X > 0 {
		s.x = []size{c.sizeOfX(b)}
	}
	for i := range b.Y {
		s.y = append(s.y, c.size(b.YOver, i+1))
		s.yEnds = append(s.yEnds, s.yEnds[i]+s.y[i].boards())
	}
	if b.Sample > 0 {
		s.yShares = sharesOf(s.y)
	}
	return s
}

func (s *Space) yCount() int64 {
	if s.y == nil {
		return 1
	}
	return s.yEnds[len(s.y)]
}

// perX returns the number of cases that have one board for x.
func (s *Space) perX() int64 { return s.yCount() * s.nCount }

// Len returns the number of cases.
func (s *Space) Len() int64 {
	hasBoards := func(s size) bool { return s.Len()+len(s.given) > 0 }
	switch {
	case s.x == nil:
		return s.nCount
	case s.choice.Sample == 0:
		return s.x[0].boards() * s.perX()
	case hasBoards(s.x[0]) && (s.y == nil || slices.ContainsFunc(s.y, hasBoards)):
		return s.choice.Sample
	}
	return 0
}

// At returns the variables of a case. Those that are not varied are zero.
func (s *Space) At(i int64) (x, y packed.Board, n int64) {
	if s.choice.Sample > 0 {
		x, y, n = s.draw(i)
	} else {
		x, y, n = s.inOrder(i)
	}
	if s.colour != nil {
		x = s.colour(x, y, n)
	}
	return x, y, n
}

func (s *Space) inOrder(i int64) (x, y packed.Board, n int64) {
	n = s.nFrom
	if s.nCount > 1 {
		i, n = i/s.nCount, n+i%s.nCount
	}
	if len(s.y) > 0 {
		j := i % s.yCount()
		next, _ := slices.BinarySearch(s.yEnds, j+1)
		i, y = i/s.yCount(), s.y[next-1].at(j-s.yEnds[next-1])
	}
	if s.x != nil {
		x = s.x[0].at(i)
	}
	return x, y, n
}

// A Cohort is the cases of a space in which x and y have given shapes, and n a given value.
type Cohort struct {
	block.Cohort

	// The place of its first case, and how far apart the colourings of x and y are, and a mixed cohort's shapes.
	first, xStride, yStride, shapeStride int64
}

// The most cohorts of a space that goes by the block: whatever their size, and if they are large.
const fewCohorts, manyCohorts, largeCohort = 256, 4096, 4 * block.Size

// cohorts returns a cohort for each choice of shapes, or none if those would be too many or too small.
func (s *Space) cohorts() (cohorts []Cohort) {
	if s.x == nil {
		return nil
	}
	x, count := s.x[0], 0
	for _, y := range s.y {
		count += y.Len()
	}
	count = max(count, 1) * x.Len() * int(s.nCount)
	if count > manyCohorts || count > fewCohorts && s.Len() < int64(count)*largeCohort {
		return nil
	}
	perX := s.perX()
	for i := range x.Len() {
		add := func(y packed.Board, before int64, yShapes int) {
			for n := range s.nCount {
				cohorts = append(cohorts, Cohort{
					Cohort: block.Cohort{Variables: block.Variables{X: x.Board(i, 0), Y: y, N: s.nFrom + n}},
					first:  int64(i)*perX + before*s.nCount + n, xStride: int64(x.Len()) * perX, yStride: int64(yShapes) * s.nCount,
				})
			}
		}
		if s.y == nil {
			add(packed.Board{}, 0, 0)
		}
		for size, y := range s.y {
			for j := range y.Len() {
				add(y.Board(j, 0), s.yEnds[size]+int64(j), y.Len())
			}
		}
	}
	return cohorts
}

// Case returns the place in its space of the case that has a number in the cohort.
func (l Cohort) Case(number uint64) int64 {
	if x := l.X.Squares(); l.Mixed {
		return l.first + int64(number>>x)*l.shapeStride + int64(number&(1<<x-1))*l.xStride
	}
	y := l.Y.Squares()
	return l.first + int64(number>>y)*l.xStride + int64(number&(1<<y-1))*l.yStride
}

// Before returns how many of the cohort's cases come before a place in a unit.
func (l Cohort) Before(place int64) (count uint64) {
	if l.Mixed {
		return uint64(place/l.shapeStride) >> l.Bits() << l.Bits()
	}
	for step := uint64(1) << l.Bits(); step > 0; step /= 2 {
		if count+step <= 1<<l.Bits() && l.Case(count+step-1) < place {
			count += step
		}
	}
	return count
}
