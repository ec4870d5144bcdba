package formats

import (
	"reflect"

	"negative/internal/formats/internal/table"
)

// A cell moves one field between a row and its column.
type cell struct {
	push func() (text int) // adds the field to the column, and returns its length if it is a string
	load func(row int)
}

// bind returns empty columns for a type of row, and a cell for each field of the given one.
func bind[R Row](row *R) (columns table.Columns, cells []cell) {
	for field, value := range reflect.ValueOf(row).Elem().Fields() {
		place, c := newCell(value.Addr().Interface(), field.Tag.Get("store") == "distinct")
		columns = append(columns, newColumn(field, place))
		cells = append(cells, c)
	}
	return columns, cells
}

func newCell(field any, distinct bool) (column any, _ cell) {
	switch field := field.(type) {
	case *bool:
		return plainCell(field)
	case *int32:
		return plainCell(field)
	case *int64:
		return plainCell(field)
	case *float64:
		return plainCell(field)
	}
	if distinct {
		return textCell(field.(*string), new(Texts))
	}
	return textCell(field.(*string), new(Labels))
}

func plainCell[T any](field *T) (*[]T, cell) {
	column := new([]T)
	return column, cell{
		push: func() int {
			*column = append(*column, *field)
			return 0
		},
		load: func(row int) { *field = (*column)[row] },
	}
}

type textColumn interface {
	Push(string)
	At(row int) string
}

func textCell(field *string, column textColumn) (textColumn, cell) {
	return column, cell{
		push: func() int {
			column.Push(*field)
			return len(*field)
		},
		load: func(row int) { *field = column.At(row) },
	}
}
