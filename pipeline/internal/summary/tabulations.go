package summary

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"

	"negative/internal/formats"
	"negative/internal/lang"
	"negative/internal/usertext"
	"negative/retro/cgt"
)

// TabulationPath returns the path of a [[table]]'s rows. Its page has the same name.
func TabulationPath(fileName string) string { return "tabulations/" + fileName + ".parquet" }

// tabulationFile matches such a path, or that of its Arrow twin. For a Parquet file, its group is the table's name.
var tabulationFile = regexp.MustCompile(`^tabulations/([a-z0-9-]+)\.parquet$|^arrow/tabulations/[a-z0-9-]+\.arrow$`)

// writeTabulations leaves out the tables that have a row for each case, which are written as they are answered.
func (w *Writer) writeTabulations(tables []lang.Table) error {
	for i, name := range usertext.FileNames("table", tables, func(t lang.Table) string { return t.Spec.Name }) {
		if tables[i].Each {
			continue
		}
		write := func(out formats.Outputs) (int64, error) { return WriteTabulation(out, tables[i]) }
		if err := w.Data.WriteTable(w.formats(TabulationPath(name)), w.Recipe, write); err != nil {
			return err
		}
	}
	return nil
}

// A column is one of a table's file.
type column struct {
	formats.Field
	cell    func(lang.Row) string
	guarded bool // whether CSV guards its cells against spreadsheets even if none would be misread
}

// WriteTabulation writes the rows of a table, with a column for each expression and two for a number.
func WriteTabulation(out formats.Outputs, t lang.Table) (int64, error) {
	columns := tabulationColumns(t)
	var fields []formats.Field
	var guarded []string
	for _, c := range columns {
		fields = append(fields, c.Field)
		misread := func(row lang.Row) bool { return formats.NeedsGuard(c.cell(row)) }
		if out.CSV != nil && c.Type != formats.FloatField && (c.guarded || slices.ContainsFunc(t.Rows, misread)) {
			guarded = append(guarded, c.Name)
		}
	}
	out.Guarded = &guarded
	return formats.WriteRecords(out, fields, func(yield func([]string) bool) {
		for _, row := range t.Rows {
			cells := make([]string, len(columns))
			for i, c := range columns {
				cells[i] = c.cell(row)
			}
			if !yield(cells) {
				return
			}
		}
	})
}

func tabulationColumns(t lang.Table) []column {
	columns := []column{integers("squares", func(row lang.Row) int64 { return int64(row.Squares) })}
	for i, names := range lang.ColumnNames(t) {
		columns = append(columns, resultColumns(t, i, names)...)
	}
	columns = append(columns,
		integers("cases", func(row lang.Row) int64 { return row.Cases }),
		column{Field: formats.Field{Name: "smallest"}, cell: func(row lang.Row) string { return row.Smallest }, guarded: t.Spec.HasGaps()})
	if t.Spec.Sample > 0 {
		columns = append(columns,
			floats("share", func(row lang.Row) float64 { return row.Share.Share }),
			floats("share_low", func(row lang.Row) float64 { return row.Low }),
			floats("share_high", func(row lang.Row) float64 { return row.High }))
	}
	if len(t.Variables) > 1 {
		columns = append(columns, column{Field: formats.Field{Name: "bindings"}, cell: func(row lang.Row) string {
			bindings, _ := json.Marshal(row.Bindings) // a map of strings always encodes
			return string(bindings)
		}})
	}
	if t.FirstUndecided != nil {
		undecided := map[int]int64{}
		for _, size := range t.BySize {
			undecided[size.Squares] = size.Undecided
		}
		columns = append(columns, integers("undecided", func(row lang.Row) int64 { return undecided[row.Squares] }))
	}
	return columns
}

func integers(name string, of func(lang.Row) int64) column {
	cell := func(row lang.Row) string { return strconv.FormatInt(of(row), 10) }
	return column{Field: formats.Field{Name: name, Type: formats.IntegerField}, cell: cell}
}

func floats(name string, of func(lang.Row) float64) column {
	cell := func(row lang.Row) string { return strconv.FormatFloat(of(row), 'g', -1, 64) }
	return column{Field: formats.Field{Name: name, Type: formats.FloatField}, cell: cell}
}

// resultColumns returns the columns of one expression. A number is a double, with its exact text beside it.
func resultColumns(t lang.Table, expression int, names []string) []column {
	c := column{Field: formats.Field{Name: names[0]}, cell: func(row lang.Row) string { return row.Results[expression] }}
	switch t.Types[expression] {
	case "integer":
		c.Type = formats.IntegerField
	case "condition":
		c.Type = formats.BooleanField
	case "board":
		c.guarded = t.Spec.HasGaps()
	case "value":
		c.guarded = true
	case "number":
		exact := column{Field: formats.Field{Name: names[1]}, cell: c.cell, guarded: true}
		c.Type = formats.FloatField
		c.cell = func(row lang.Row) string { return decimal(exact.cell(row)) }
		return []column{c, exact}
	}
	return []column{c}
}

// decimal returns the double that is nearest to a number. Other text stays, for the writer to refuse.
func decimal(number string) string {
	x, err := cgt.ParseDyadic(number)
	if err != nil {
		return number
	}
	return strconv.FormatFloat(x.Float64(), 'g', -1, 64)
}
