package summary

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"negative/internal/listing"
	"negative/internal/pages"
	"negative/internal/solver/values"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/rows"
	"negative/retro"
)

// ranked is the length of a family's lists of commonest and hottest values.
const ranked = 15

// An occurrence says how many boards have a value, and which is the smallest.
type occurrence[V values.Value] struct {
	Value    V
	family   retro.Family // of the smallest board
	Boards   int64
	Smallest uint64     // the colouring of the smallest board
	span     *rows.Span // and its shape
}

func (o occurrence[V]) smallest() retro.Board { return o.span.Shape.Board(o.Smallest) }

// compare orders values by their smallest boards: by squares, then family, number and the shape's name.
func (o occurrence[V]) compare(p occurrence[V]) int {
	if order := cmp.Or(cmp.Compare(o.span.To, p.span.To), cmp.Compare(o.family, p.family), cmp.Compare(o.Smallest, p.Smallest)); order != 0 {
		return order
	}
	return cmp.Compare(o.span.Shape.Name(), p.span.Shape.Name())
}

// Tallied values are listed in the order of their smallest boards.
type tallied[V values.Value] struct {
	byFamily [][]occurrence[V]
	all      []occurrence[V] // with the families pooled
	sum      pages.Values    // as much of it as needs no more than counts
}

// tally counts the values in some files, a family at a time.
func tally[V values.Value](files layout.Files, count func(*counter[V], rows.Span) error) (t tallied[V], _ error) {
	byFamily := map[retro.Family]layout.Files{}
	for _, f := range files {
		byFamily[f.Family] = append(byFamily[f.Family], f)
	}
	for _, family := range slices.Sorted(maps.Keys(byFamily)) {
		c := counter[V]{family: family}
		for _, f := range byFamily[family] {
			c.earlier, c.inFile = c.tables, 0
			for i, s := range f.Spans {
				c.tables, c.span, c.inTable = c.tables+1, &f.Spans[i], 0
				if err := count(&c, s); err != nil {
					return t, err
				}
				if !listing.Numerous(family) {
					t.sum.ByShape = append(t.sum.ByShape, pages.ShapeValues{Shape: s.Shape, Distinct: c.inTable})
				}
			}
			size := pages.SizeValues{Family: family, Squares: f.Squares, Shapes: int64(len(f.Spans)), Distinct: c.inFile}
			t.sum.BySize = append(t.sum.BySize, size)
		}
		for i, o := range c.all {
			c.all[i].Boards = c.seen[o.Value].boards
		}
		slices.SortFunc(c.all, occurrence[V].compare)
		t.byFamily = append(t.byFamily, c.all)
	}
	t.all = pool(t.byFamily)
	t.sum.Boards, t.sum.Distinct = files.Boards(), int64(len(t.all))
	return t, nil
}

// pool lists each value of some families once, with all its boards and the smallest of them.
func pool[V values.Value](families [][]occurrence[V]) []occurrence[V] {
	if len(families) == 1 {
		return families[0]
	}
	each := slices.Concat(families...)
	slices.SortFunc(each, occurrence[V].compare)
	boards := make([]int64, bound(each)) // by value
	for _, o := range each {
		boards[o.Value] += o.Boards
	}
	pooled := each[:0]
	for _, o := range each {
		o.Boards = boards[o.Value]
		if o.Boards > 0 {
			pooled = append(pooled, o)
		}
		boards[o.Value] = 0
	}
	return pooled
}

// bound returns the length of a list that has a place for each of some values.
func bound[V values.Value](all []occurrence[V]) (length int) {
	for _, o := range all {
		length = max(length, int(o.Value)+1)
	}
	return length
}

// A counter counts the values in one family's tables, which it numbers from 1.
type counter[V values.Value] struct {
	all    []occurrence[V]
	seen   []sighting // by value
	tables uint32
	family retro.Family

	span            *rows.Span // of the last table
	earlier         uint32     // the tables before its file's
	inTable, inFile int64      // the distinct values so far in each
}

// A sighting holds what counting a board needs to know of its value. It is small, so that many fit in the cache.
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
	seen := &c.seen[v]
	o := occurrence[V]{Value: v, family: c.family, Smallest: colouring, span: c.span}
	if seen.table == 0 {
		seen.at = uint32(len(c.all))
		c.all = append(c.all, o)
	} else if old := &c.all[seen.at]; o.compare(*old) < 0 {
		old.Smallest, old.span = o.Smallest, o.span
	}
	c.inTable++
	if seen.table <= c.earlier {
		c.inFile++
	}
	seen.table = c.tables
}

// top returns the first few of some items by an order. Earlier items win ties.
func top[T any](items []T, compare func(a, b T) int) (first []T) {
	for _, item := range items {
		at := len(first)
		for at > 0 && compare(item, first[at-1]) < 0 {
			at--
		}
		if at < ranked {
			first = slices.Insert(first, at, item)[:min(len(first)+1, ranked)]
		}
	}
	return first
}

func commoner[V values.Value](a, b occurrence[V]) int { return cmp.Compare(b.Boards, a.Boards) }

func grundyValues(reader *dataset.Reader, files layout.Files) (pages.Values, error) {
	found, err := tally(files.OfKind(kinds.Grundy), func(c *counter[uint8], s rows.Span) error {
		section, err := reader.Section(kinds.Grundy, s)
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
	sum := found.sum
	for _, family := range found.byFamily {
		for _, o := range top(family, commoner) {
			sum.Commonest = append(sum.Commonest, pages.ValueRow{Value: strconv.Itoa(int(o.Value)), Boards: o.Boards, Smallest: o.smallest()})
		}
	}
	return sum, err
}
