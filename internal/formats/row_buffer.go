package formats

import (
	"fmt"
	"reflect"

	"negative/internal/formats/internal/table"
)

// A rowBuffer turns rows into columns and back.
type rowBuffer[R Row] struct {
	row     R
	columns table.Columns
	cells   []cell
	text    int // the bytes in the strings of the last row pushed
}

// A cell moves one field between a rowBuffer's row and its column.
type cell struct {
	push func()
	load func(row int)
}

func newRowBuffer[R Row]() *rowBuffer[R] {
	b := new(rowBuffer[R])
	for field, value := range reflect.ValueOf(&b.row).Elem().Fields() {
		place, c := b.newCell(value.Addr().Interface(), tagged(field, "distinct"))
		b.columns, b.cells = append(b.columns, newColumn(field, place)), append(b.cells, c)
	}
	return b
}

func (b *rowBuffer[R]) newCell(field any, distinct bool) (column any, _ cell) {
	switch field := field.(type) {
	case *bool:
		return plainCell(field)
	case *int32:
		return plainCell(field)
	case *int64:
		return plainCell(field)
	case *float64:
		return plainCell(field)
	case *string:
		var texts interface {
			Push(string)
			At(row int) string
		} = new(Labels)
		if distinct {
			texts = new(Texts)
		}
		return texts, cell{
			push: func() {
				texts.Push(*field)
				b.text += len(*field)
			},
			load: func(row int) { *field = texts.At(row) },
		}
	}
	panic(fmt.Sprintf("formats: a row cannot hold a %T", field))
}

func plainCell[T any](field *T) (*[]T, cell) {
	column := new([]T)
	return column, cell{
		push: func() { *column = append(*column, *field) },
		load: func(row int) { *field = (*column)[row] },
	}
}

func (b *rowBuffer[R]) push(row R) (text int) {
	b.row, b.text = row, 0
	for _, c := range b.cells {
		c.push()
	}
	return b.text
}

func (b *rowBuffer[R]) at(row int) R {
	for _, c := range b.cells {
		c.load(row)
	}
	return b.row
}
