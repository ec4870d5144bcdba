package formats

import (
	"reflect"
	"strconv"

	"negative/internal/formats/internal/table"
)

type (
	// Texts is a column of strings that seldom repeat.
	Texts = table.Texts
	// Labels is a column of strings that often repeat.
	Labels = table.Labels
)

// Len returns the number of rows in a batch.
func Len[B Batch](batch *B) int { return columnsOf(batch).Len() }

// Reset empties a batch and keeps its memory.
func Reset[B Batch](batch *B) { columnsOf(batch).Reset() }

// FillNulls makes each column that may be null as long as the first, by adding nulls.
func FillNulls[B Batch](batch *B) {
	columns := columnsOf(batch)
	for _, c := range columns {
		if c.Nullable {
			c.AddNulls(columns.Len() - c.Values.Len())
		}
	}
}

// SchemaVersion returns the version of the columns and encodings in which a table is written. Files
// of every earlier version can be read.
func SchemaVersion[T Batch | Row]() int {
	version := baseSchema
	for field := range reflect.TypeFor[T]().Fields() {
		version = max(version, since(field))
	}
	return version
}

// Downgrade makes a batch what it would be if read from a file with an earlier [SchemaVersion]: the
// columns that came later are null.
func Downgrade[B Batch](batch *B, version int) {
	for _, c := range columnsOf(batch) {
		if c.Since > version {
			rows := Len(batch)
			table.Columns{c}.Reset()
			c.AddNulls(rows)
		}
	}
}

// A Difference is a cell in which two batches differ.
type Difference struct {
	Row       int
	Column    string
	Got, Want string // as text
}

// Compare returns the first difference, by row and then by column, in the rows that both batches
// have, or nil if there is none.
func Compare[B Batch](got, want *B) *Difference {
	var first *Difference
	rows, wanted := min(Len(got), Len(want)), columnsOf(want)
	for i, c := range columnsOf(got) {
		if row := c.Values.Match(wanted[i].Values, rows); row < rows {
			first, rows = &Difference{Row: row, Column: c.Name, Got: c.Show(row), Want: wanted[i].Show(row)}, row
		}
	}
	return first
}

// columnsOf returns the fields of a batch as columns that share their memory.
func columnsOf[B Batch](batch *B) table.Columns {
	var columns table.Columns
	for field, value := range reflect.ValueOf(batch).Elem().Fields() {
		columns = append(columns, newColumn(field, value.Addr().Interface()))
	}
	return columns
}

// newColumn returns the column that a field's tags describe, held in the given place.
func newColumn(field reflect.StructField, place any) table.Column {
	store := field.Tag.Get("store")
	c := table.Column{Name: field.Tag.Get("column"), Since: since(field), Rising: store == "rising"}
	c.Nullable = c.Since > 0 || store == "null"
	switch place := place.(type) {
	case *[]bool:
		c.Values = (*table.Bools)(place)
	case *[]int32:
		c.Values = (*table.Numbers[int32])(place)
	case *[]int64:
		c.Values = (*table.Numbers[int64])(place)
	case *[]float64:
		c.Values = (*table.Numbers[float64])(place)
	default:
		c.Values = place.(table.Values)
	}
	return c
}

// since returns the version of the schema that added a column, or 0 if it was always there.
func since(field reflect.StructField) int {
	version, _ := strconv.Atoi(field.Tag.Get("since"))
	return version
}
