package table

import "slices"

// WithNulls is a nullable column in which every value is possible, so that none can stand for null. It is only written.
type WithNulls struct {
	Values       // [Bools] or [Numbers], with anything in the rows that are null
	Nulls  []int // those rows, in order
}

func (w *WithNulls) reset() {
	w.Values.reset()
	w.Nulls = w.Nulls[:0]
}

func (w *WithNulls) blank(row int) bool {
	_, isNull := slices.BinarySearch(w.Nulls, row)
	return isNull
}

func (w *WithNulls) allBlank() bool { return len(w.Nulls) == w.Len() }

func (w *WithNulls) withoutNulls(levels []uint32) Values {
	appendCopies(levels[:0], 1, len(levels))
	if len(w.Nulls) == 0 {
		return w.Values
	}
	for _, row := range w.Nulls {
		levels[row] = 0
	}
	switch values := w.Values.(type) {
	case *Bools:
		return new(defined(*values, levels))
	case *Numbers[int64]:
		return new(defined(*values, levels))
	}
	return new(defined(*w.Values.(*Numbers[float64]), levels))
}

// defined returns the values whose level is 1.
func defined[S ~[]T, T any](values S, levels []uint32) (kept S) {
	for row, level := range levels {
		if level == 1 {
			kept = append(kept, values[row])
		}
	}
	return kept
}
