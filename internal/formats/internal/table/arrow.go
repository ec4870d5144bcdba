package table

import (
	"math"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

func (cs Columns) schema() *arrow.Schema {
	fields := make([]arrow.Field, len(cs))
	for i, c := range cs {
		fields[i] = arrow.Field{Name: c.Name, Type: c.Values.arrowType(), Nullable: c.Nullable}
	}
	return arrow.NewSchema(fields, nil)
}

// record returns the columns as Arrow arrays, which share their memory where they can.
func (cs Columns) record() arrow.Record {
	arrays := make([]arrow.Array, len(cs))
	for i, c := range cs {
		arrays[i] = c.array()
	}
	return array.NewRecord(cs.schema(), arrays, int64(cs.Len()))
}

func (c Column) array() arrow.Array {
	rows, nulls := c.Values.Len(), 0
	buffers := []*memory.Buffer{nil}
	if c.Nullable {
		valid := make([]bool, rows)
		for row := range valid {
			valid[row] = !c.Values.blank(row)
		}
		buffers[0], nulls = memory.NewBufferBytes(appendBits(nil, valid)), array.UnknownNullCount
	}
	for _, data := range c.Values.arrowBuffers() {
		buffers = append(buffers, memory.NewBufferBytes(data))
	}
	return array.MakeFromData(array.NewData(c.Values.arrowType(), rows, buffers, nil, nulls, 0))
}

func (p *Plain[T]) arrowType() arrow.DataType {
	switch any(p).(type) {
	case *Plain[bool]:
		return arrow.FixedWidthTypes.Boolean
	case *Plain[int32]:
		return arrow.PrimitiveTypes.Int32
	case *Plain[int64]:
		return arrow.PrimitiveTypes.Int64
	}
	return arrow.PrimitiveTypes.Float64
}

func (p *Plain[T]) arrowBuffers() [][]byte {
	var data []byte
	switch values := any([]T(*p)).(type) {
	case []bool:
		data = appendBits(nil, values)
	case []int32:
		data = arrow.GetBytes(values)
	case []int64:
		data = arrow.GetBytes(values)
	case []float64:
		data = arrow.GetBytes(values)
	}
	return [][]byte{data}
}

func (p *Plain[T]) appendArrow(from arrow.Array) {
	switch p := any(p).(type) {
	case *Plain[bool]:
		for row, bools := 0, from.(*array.Boolean); row < bools.Len(); row++ {
			*p = append(*p, bools.Value(row))
		}
	case *Plain[int32]:
		*p = appendNumbers(*p, from)
	case *Plain[int64]:
		*p = appendNumbers(*p, from)
	case *Plain[float64]:
		*p = appendNumbers(*p, from)
	}
}

func appendNumbers[T int32 | int64 | float64](to []T, from arrow.Array) []T {
	start := len(to)
	to = append(to, arrow.GetValues[T](from.Data(), 1)[:from.Len()]...)
	if from.NullN() > 0 {
		for row := range from.Len() {
			if from.IsNull(row) {
				to[start+row] = -1
			}
		}
	}
	return to
}

func (t *Texts) arrowType() arrow.DataType { return arrow.BinaryTypes.String }

func (t *Texts) arrowBuffers() [][]byte {
	return [][]byte{arrow.GetBytes(append([]int32{0}, t.Ends...)), t.Data}
}

func (t *Texts) appendArrow(from arrow.Array) {
	for row, texts := 0, from.(*array.String); row < texts.Len(); row++ {
		t.Push(texts.Value(row))
	}
}

// Push adds a row.
func (t *Texts) Push(text string) {
	if len(t.Data)+len(text) > math.MaxInt32 {
		panic("a column has over 2 GiB of text in one batch")
	}
	t.Data = append(t.Data, text...)
	t.Ends = append(t.Ends, int32(len(t.Data)))
}

// Labels are plain strings to Arrow, as every batch of a file would have to share one dictionary.
func (l *Labels) arrowType() arrow.DataType { return arrow.BinaryTypes.String }

func (l *Labels) arrowBuffers() [][]byte {
	size := 0
	for _, id := range l.IDs {
		size += len(l.Names[id])
	}
	t := Texts{make([]byte, 0, size), make([]int32, 1, 1+len(l.IDs))}
	for _, id := range l.IDs {
		t.Push(l.Names[id])
	}
	return [][]byte{arrow.GetBytes(t.Ends), t.Data}
}

func (l *Labels) appendArrow(from arrow.Array) {
	ids, id := map[string]int32{}, int32(-1)
	for row, texts := 0, from.(*array.String); row < texts.Len(); row++ {
		if text := texts.Value(row); id < 0 || l.Names[id] != text {
			var seen bool
			if id, seen = ids[text]; !seen {
				id = l.Add(strings.Clone(text))
				ids[text] = id
			}
		}
		l.IDs = append(l.IDs, id)
	}
}
