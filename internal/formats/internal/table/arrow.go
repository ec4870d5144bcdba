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
		valid, values := make([]bool, rows), c.Values.(optional)
		for row := range valid {
			valid[row] = !values.blank(row)
		}
		buffers[0], nulls = memory.NewBufferBytes(appendBits(nil, valid)), array.UnknownNullCount
	}
	for _, data := range c.Values.arrowBuffers() {
		buffers = append(buffers, memory.NewBufferBytes(data))
	}
	return array.MakeFromData(array.NewData(c.Values.arrowType(), rows, buffers, nil, nulls, 0))
}

func (b *Bools) arrowType() arrow.DataType { return arrow.FixedWidthTypes.Boolean }

func (b *Bools) arrowBuffers() [][]byte { return [][]byte{appendBits(nil, *b)} }

func (b *Bools) appendArrow(from arrow.Array) {
	bools := from.(*array.Boolean)
	for row := range bools.Len() {
		*b = append(*b, bools.Value(row))
	}
}

func (n *Numbers[T]) arrowType() arrow.DataType { return arrow.GetDataType[T]() }

func (n *Numbers[T]) arrowBuffers() [][]byte { return [][]byte{arrow.GetBytes(*n)} }

func (n *Numbers[T]) appendArrow(from arrow.Array) {
	start := len(*n)
	*n = append(*n, arrow.GetValues[T](from.Data(), 1)[:from.Len()]...)
	if from.NullN() > 0 {
		for row := range from.Len() {
			if from.IsNull(row) {
				(*n)[start+row] = -1
			}
		}
	}
}

func (t *Texts) arrowType() arrow.DataType { return arrow.BinaryTypes.String }

func (t *Texts) arrowBuffers() [][]byte {
	return [][]byte{arrow.GetBytes(append([]int32{0}, t.Ends...)), t.Data}
}

func (t *Texts) appendArrow(from arrow.Array) {
	texts := from.(*array.String)
	for row := range texts.Len() {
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
	texts := from.(*array.String)
	for row := range texts.Len() {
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
