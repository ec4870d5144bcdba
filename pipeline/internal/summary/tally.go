package summary

import (
	"cmp"
	"slices"
	"strconv"

	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/reports/markdown"
	"negative/retro"
	"negative/retro/values"
)

// ranked is the length of the lists of commonest and hottest values.
const ranked = 15

// An occurrence says how many boards have a value, and which is the smallest.
type occurrence[V values.Value] struct {
	values.Count[V]
	span *layout.Span // of the smallest board
}

func (o occurrence[V]) smallest() retro.Board { return o.span.Shape.Board(o.Smallest) }

// compare orders values by their smallest boards: by squares, then number, then the shape's name.
func (o occurrence[V]) compare(p occurrence[V]) int {
	return cmp.Or(cmp.Compare(o.span.To, p.span.To), cmp.Compare(o.Smallest, p.Smallest), cmp.Compare(o.span.Name, p.span.Name))
}

// tally counts the values in some files. It returns them in the order of their smallest boards,
// with the part of the summary that needs no more than counts.
func tally[V values.Value](files []*layout.File, read func(retro.Shape) ([]V, error)) ([]occurrence[V], markdown.Values, error) {
	var (
		sum   markdown.Values
		all   []occurrence[V]
		index = map[V]int{}
		last  []*layout.File // for each value, the last file that had it
	)
	for _, f := range files {
		size := markdown.SizeValues{Family: f.Group.Family, Squares: f.Group.Squares, Shapes: int64(len(f.Spans))}
		for i, s := range f.Spans {
			table, err := read(s.Shape)
			if err != nil {
				return nil, sum, err
			}
			counts := values.Summarise(table)
			for _, count := range counts {
				o := occurrence[V]{count, &f.Spans[i]}
				at, seen := index[o.Value]
				if !seen {
					at, index[o.Value] = len(all), len(all)
					all, last = append(all, o), append(last, nil)
				} else if all[at].Boards += o.Boards; o.compare(all[at]) < 0 {
					all[at].Smallest, all[at].span = o.Smallest, o.span
				}
				if last[at] != f {
					last[at] = f
					size.Distinct++
				}
			}
			if size.Family != retro.Polyomino && size.Family != retro.Scattered {
				sum.ByShape = append(sum.ByShape, markdown.ShapeValues{Shape: s.Shape, Distinct: int64(len(counts))})
			}
		}
		sum.BySize, sum.Boards = append(sum.BySize, size), sum.Boards+f.Boards()
	}
	slices.SortFunc(all, occurrence[V].compare)
	sum.Distinct = int64(len(all))
	return all, sum, nil
}

// best returns the first few items by an order, with earlier items first among equals.
func best[T any](items []T, compare func(a, b T) int) []T {
	var top []T
	for _, item := range items {
		at := len(top)
		for at > 0 && compare(item, top[at-1]) < 0 {
			at--
		}
		if at < ranked {
			top = slices.Insert(top, at, item)[:min(len(top)+1, ranked)]
		}
	}
	return top
}

func commonest[V values.Value](all []occurrence[V]) []occurrence[V] {
	return best(all, func(a, b occurrence[V]) int { return cmp.Compare(b.Boards, a.Boards) })
}

func grundyValues(reader *dataset.Reader, files []*layout.File) (markdown.Values, error) {
	all, sum, err := tally(layout.OfKind(files, layout.Grundy), func(s retro.Shape) ([]uint8, error) {
		return dataset.Require(reader.Grundy(s))
	})
	for _, o := range commonest(all) {
		sum.Commonest = append(sum.Commonest, markdown.ValueRow{Value: strconv.Itoa(int(o.Value)), Boards: o.Boards, Smallest: o.smallest()})
	}
	return sum, err
}
