package summary

import (
	"cmp"
	"slices"
	"strconv"

	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/rows"
	"negative/reports/markdown"
	"negative/retro"
	"negative/retro/values"
)

// ranked is the length of the lists of commonest and hottest values.
const ranked = 15

// An occurrence says how many boards have a value, and which is the smallest.
type occurrence[V values.Value] struct {
	Value    V
	Boards   int64
	Smallest uint64     // the colouring of the smallest board
	span     *rows.Span // and its shape
}

func (o occurrence[V]) smallest() retro.Board { return o.span.Shape.Board(o.Smallest) }

// compare orders values by their smallest boards: by squares, then number, then the shape's name.
func (o occurrence[V]) compare(p occurrence[V]) int {
	if order := cmp.Or(cmp.Compare(o.span.To, p.span.To), cmp.Compare(o.Smallest, p.Smallest)); order != 0 {
		return order
	}
	return cmp.Compare(o.span.Shape.Name(), p.span.Shape.Name())
}

// tally counts the values in some files. It returns them in the order of their smallest boards,
// with the part of the summary that needs no more than counts.
func tally[V values.Value](files []*layout.File, count func(*counter[V], *rows.Span) error) ([]occurrence[V], markdown.Values, error) {
	var (
		sum markdown.Values
		c   counter[V]
	)
	for _, f := range files {
		c.earlier, c.inFile = c.tables, 0
		for i, s := range f.Spans {
			c.tables, c.span, c.inTable = c.tables+1, &f.Spans[i], 0
			if err := count(&c, c.span); err != nil {
				return nil, sum, err
			}
			if !f.Group.Family.Numerous() {
				sum.ByShape = append(sum.ByShape, markdown.ShapeValues{Shape: s.Shape, Distinct: c.inTable})
			}
		}
		size := markdown.SizeValues{Family: f.Group.Family, Squares: f.Group.Squares, Shapes: int64(len(f.Spans)), Distinct: c.inFile}
		sum.BySize, sum.Boards = append(sum.BySize, size), sum.Boards+f.Boards()
	}
	for i, o := range c.all {
		c.all[i].Boards = c.seen[o.Value].boards
	}
	slices.SortFunc(c.all, occurrence[V].compare)
	sum.Distinct = int64(len(c.all))
	return c.all, sum, nil
}

// A counter counts the values in tables, which it numbers from 1.
type counter[V values.Value] struct {
	all    []occurrence[V]
	seen   []sighting // by value
	tables uint32

	span            *rows.Span // of the last table
	earlier         uint32     // the tables before its file's
	inTable, inFile int64      // the distinct values so far in each
}

// A sighting is all that counting a board has to touch.
type sighting struct {
	boards    int64
	at, table uint32 // the value's place in the counter's list, and the last table that had it
}

// count adds a table, a board at a time.
func (c *counter[V]) count(table []V) {
	c.grow(int(slices.Max(table)) + 1)
	for colouring, v := range table {
		seen := &c.seen[v]
		if seen.table != c.tables {
			c.meet(v, uint64(colouring))
		}
		seen.boards++
	}
}

// grow makes room for the values below a bound.
func (c *counter[V]) grow(bound int) {
	c.seen = append(c.seen, make([]sighting, max(bound-len(c.seen), 0))...)
	c.all = slices.Grow(c.all, len(c.seen)-len(c.all))
}

// meet notes the first colouring of the table that has a value.
func (c *counter[V]) meet(v V, colouring uint64) {
	seen, o := &c.seen[v], occurrence[V]{Value: v, Smallest: colouring, span: c.span}
	if seen.table == 0 {
		seen.at, c.all = uint32(len(c.all)), append(c.all, o)
	} else if old := &c.all[seen.at]; o.compare(*old) < 0 {
		old.Smallest, old.span = o.Smallest, o.span
	}
	if c.inTable++; seen.table <= c.earlier {
		c.inFile++
	}
	seen.table = c.tables
}

// rank adds an item to the first few by an order, if it is among them. Earlier items win ties.
func rank[T any](top []T, item T, compare func(a, b T) int) []T {
	at := len(top)
	for at > 0 && compare(item, top[at-1]) < 0 {
		at--
	}
	if at == ranked {
		return top
	}
	return slices.Insert(top, at, item)[:min(len(top)+1, ranked)]
}

func commonest[V values.Value](all []occurrence[V]) (top []occurrence[V]) {
	for _, o := range all {
		top = rank(top, o, func(a, b occurrence[V]) int { return cmp.Compare(b.Boards, a.Boards) })
	}
	return top
}

func grundyValues(reader *dataset.Reader, files []*layout.File) (markdown.Values, error) {
	all, sum, err := tally(layout.OfKind(files, kinds.Grundy), func(c *counter[uint8], s *rows.Span) error {
		section, err := reader.Section(kinds.Grundy, s.Rules, s.Shape)
		if err != nil {
			return err
		}
		counts, err := kinds.CountGrundy(section)
		c.grow(len(counts))
		for heap, count := range counts {
			if count.Boards > 0 {
				c.meet(uint8(heap), uint64(count.First))
				c.seen[heap].boards += count.Boards
			}
		}
		return err
	})
	for _, o := range commonest(all) {
		sum.Commonest = append(sum.Commonest, markdown.ValueRow{Value: strconv.Itoa(int(o.Value)), Boards: o.Boards, Smallest: o.smallest()})
	}
	return sum, err
}
