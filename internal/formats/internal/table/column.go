// Package table moves columns of plain Go values to and from Parquet and Arrow IPC, and to CSV. It is
// the only user of Arrow, and the only place that knows the faults of its version 17.
package table

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/apache/arrow/go/v17/arrow"
)

// A Column is a column's description and some of its values.
type Column struct {
	Name     string
	Nullable bool // the empty string, or a negative number, is stored as null
	Rising   bool // each value is close to the one before
	Guarded  bool // in CSV, each cell starts with an apostrophe
	Since    int  // the version of the schema that added it, or 0
	Values   Values
}

// Values are the cells of a column: [Bools], [Numbers], [Texts], [Labels] or [WithNulls].
type Values interface {
	Len() int
	// At returns a cell as text.
	At(row int) string
	// Match returns how many of the first rows equal those of other, which has the same type.
	Match(other Values, rows int) int

	reset()
	arrowType() arrow.DataType
	arrowBuffers() [][]byte // all but the validity bitmap
	appendArrow(from arrow.Array)
	encode(*chunk)
}

// optional are the Values that a nullable column can have, which are all but Bools.
type optional interface {
	blank(row int) bool // whether the cell stands for null
	allBlank() bool
	withoutNulls(levels []uint32) Values // sets each row's level: 0 for null, or else 1
}

func (c Column) isNull(row int) bool { return c.Nullable && c.Values.(optional).blank(row) }

// Cell returns nil for a null, and otherwise a bool, an int64, a float64 or a string.
func (c Column) Cell(row int) any {
	if c.isNull(row) {
		return nil
	}
	if wrapped, ok := c.Values.(*WithNulls); ok {
		c.Values = wrapped.Values
	}
	switch values := c.Values.(type) {
	case *Bools:
		return (*values)[row]
	case *Numbers[int64]:
		return (*values)[row]
	case *Numbers[float64]:
		return (*values)[row]
	}
	return c.Values.At(row)
}

// Show returns a cell as text for a message.
func (c Column) Show(row int) string {
	if c.isNull(row) {
		return "null"
	}
	if c.Values.arrowType() == arrow.BinaryTypes.String {
		return strconv.Quote(c.Values.At(row))
	}
	return c.Values.At(row)
}

// AddNulls adds some nulls to a nullable column.
func (c Column) AddNulls(rows int) {
	if rows > 0 {
		c.Values.(interface{ addNulls(rows int) }).addNulls(rows)
	}
}

// appendCopies appends copies of a value, doubling them as it goes.
func appendCopies[T any](list []T, value T, count int) []T {
	list = slices.Grow(list, count)[:len(list)+count]
	added := list[len(list)-count:]
	for done := copy(added, []T{value}); done < count; {
		done += copy(added[done:], added[:done])
	}
	return list
}

// Columns are some rows of a table.
type Columns []Column

// Len returns the number of rows.
func (cs Columns) Len() int { return cs[0].Values.Len() }

// Reset empties the columns and keeps their memory.
func (cs Columns) Reset() {
	for _, c := range cs {
		c.Values.reset()
	}
}

func (cs Columns) checkLengths() error {
	for _, c := range cs {
		if c.Values.Len() != cs.Len() {
			return fmt.Errorf("column %s has %d rows but %s has %d", c.Name, c.Values.Len(), cs[0].Name, cs.Len())
		}
	}
	return nil
}

// Bools is a column that has no nulls.
type Bools []bool

// At returns true or false.
func (b *Bools) At(row int) string { return strconv.FormatBool((*b)[row]) }

// Len implements [Values].
func (b *Bools) Len() int { return len(*b) }

// Match implements [Values].
func (b *Bools) Match(other Values, rows int) int { return matchingCells(*b, *other.(*Bools), rows) }

func (b *Bools) reset() { *b = (*b)[:0] }

// Numbers is a column of integers or floats.
type Numbers[T int32 | int64 | float64] []T

// At gives a float a point and no exponent, so that no reader takes a column's first rows for integers.
func (n *Numbers[T]) At(row int) string {
	x, isFloat := any((*n)[row]).(float64)
	switch {
	case !isFloat:
		return fmt.Sprint((*n)[row])
	case x == math.Trunc(x):
		return strconv.FormatFloat(x, 'f', 1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// Len implements [Values].
func (n *Numbers[T]) Len() int { return len(*n) }

// Match implements [Values].
func (n *Numbers[T]) Match(other Values, rows int) int {
	return matchingCells(*n, *other.(*Numbers[T]), rows)
}

func (n *Numbers[T]) reset()             { *n = (*n)[:0] }
func (n *Numbers[T]) blank(row int) bool { return (*n)[row] < 0 }
func (n *Numbers[T]) addNulls(rows int)  { *n = appendCopies(*n, -1, rows) }

// Texts is a column of strings that seldom repeat. Row i is Data[Ends[i-1]:Ends[i]], and the first starts at 0.
type Texts struct {
	Data []byte
	Ends []int32
}

// At returns the string in a row.
func (t *Texts) At(row int) string { return string(t.bytes(row)) }

// bytes returns the string in a row.
func (t *Texts) bytes(row int) []byte {
	if row == 0 {
		return t.Data[:t.Ends[0]]
	}
	return t.Data[t.Ends[row-1]:t.Ends[row]]
}

// Len implements [Values].
func (t *Texts) Len() int { return len(t.Ends) }

// Match implements [Values].
func (t *Texts) Match(other Values, rows int) int {
	u := other.(*Texts)
	return matching(rows, func(row int) bool { return bytes.Equal(t.bytes(row), u.bytes(row)) })
}

func (t *Texts) reset()             { t.Data, t.Ends = t.Data[:0], t.Ends[:0] }
func (t *Texts) blank(row int) bool { return len(t.bytes(row)) == 0 }
func (t *Texts) addNulls(rows int)  { t.Ends = appendCopies(t.Ends, int32(len(t.Data)), rows) }

// Labels is a column of strings that often repeat. Row i is Names[IDs[i]]. Names may stand twice, or go unused.
type Labels struct {
	Names []string
	IDs   []int32
}

// At returns the string in a row.
func (l *Labels) At(row int) string { return l.Names[l.IDs[row]] }

// Add adds a name and returns its id.
func (l *Labels) Add(name string) int32 {
	l.Names = append(l.Names, name)
	return int32(len(l.Names) - 1)
}

// Push adds a row.
func (l *Labels) Push(text string) {
	const recent = 4 // names that are looked through, which saves hashing the same ones again and again
	for id := len(l.Names) - 1; id >= max(len(l.Names)-recent, 0); id-- {
		if l.Names[id] == text {
			l.IDs = append(l.IDs, int32(id))
			return
		}
	}
	l.IDs = append(l.IDs, l.Add(text))
}

// Len implements [Values].
func (l *Labels) Len() int { return len(l.IDs) }

// Match implements [Values].
func (l *Labels) Match(other Values, rows int) int {
	m := other.(*Labels)
	return matching(rows, func(row int) bool { return l.At(row) == m.At(row) })
}

func (l *Labels) reset()             { l.Names, l.IDs = l.Names[:0], l.IDs[:0] }
func (l *Labels) blank(row int) bool { return l.At(row) == "" }
func (l *Labels) addNulls(rows int)  { l.IDs = appendCopies(l.IDs, l.Add(""), rows) }

func matchingCells[T comparable](a, b []T, rows int) int {
	return matching(rows, func(row int) bool { return a[row] == b[row] })
}

func matching(rows int, equal func(row int) bool) int {
	for row := range rows {
		if !equal(row) {
			return row
		}
	}
	return rows
}
