package formats

import (
	"fmt"
	"iter"
	"strconv"

	"negative/internal/formats/internal/table"
)

// A Field is a column of a table whose columns a user chooses.
type Field struct {
	Name string
	Type FieldType
}

// A FieldType says how the cells of a [Field] are stored. None is null.
type FieldType int

// The types of field.
const (
	TextField    FieldType = iota
	IntegerField           // an int64
	BooleanField
	FloatField // a float64
)

// WriteRecords is [WriteRows] for such a table. A record has a cell for each field, as text.
func WriteRecords(out Outputs, fields []Field, records iter.Seq[[]string]) (int64, error) {
	columns := make(table.Columns, len(fields))
	for i, f := range fields {
		columns[i].Name = f.Name
		switch f.Type {
		case IntegerField:
			columns[i].Values = new(table.Numbers[int64])
		case FloatField:
			columns[i].Values = new(table.Numbers[float64])
		case BooleanField:
			columns[i].Values = new(table.Bools)
		default:
			columns[i].Values = new(table.Labels)
		}
	}
	return stream(out, columns, records, func(record []string) (text int, err error) {
		if len(record) != len(fields) {
			return 0, fmt.Errorf("a record has %d cells, and the table %d fields", len(record), len(fields))
		}
		for i, cell := range record {
			text += len(cell)
			if !addCell(columns[i].Values, cell) {
				return 0, fmt.Errorf("column %s cannot hold %q", fields[i].Name, cell)
			}
		}
		return text, nil
	})
}

func addCell(column table.Values, cell string) (fits bool) {
	switch column := column.(type) {
	case *table.Numbers[int64]:
		n, err := strconv.ParseInt(cell, 10, 64)
		*column = append(*column, n)
		return err == nil
	case *table.Numbers[float64]:
		x, err := strconv.ParseFloat(cell, 64)
		*column = append(*column, x)
		return err == nil
	case *table.Bools:
		*column = append(*column, cell == "true")
		return cell == "true" || cell == "false"
	case *table.Labels:
		column.Push(cell)
	}
	return true
}
