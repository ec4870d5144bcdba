package summary

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"negative/formats"
	"negative/internal/usertext"
	"negative/reports/conjecture"
)

// tabulationPath returns the path of a [[table]]'s rows. Its page has the same name.
func tabulationPath(fileName string) string { return "tabulations/" + fileName + ".parquet" }

// tabulationFile matches those paths and their Arrow twins', and holds the name of the former.
var tabulationFile = regexp.MustCompile(`^tabulations/([a-z0-9-]+)\.parquet$|^arrow/tabulations/[a-z0-9-]+\.arrow$`)

func (w *Writer) writeTabulations(tables []conjecture.Table) error {
	for i, name := range usertext.FileNames("table", tables, func(t conjecture.Table) string { return t.Spec.Name }) {
		write := func(out formats.Outputs) (int64, error) { return WriteTabulation(out, tables[i]) }
		if err := w.Data.WriteTable(w.formats(tabulationPath(name)), w.Recipe, write); err != nil {
			return err
		}
	}
	return nil
}

var fieldTypes = map[string]formats.FieldType{"integer": formats.IntegerField, "condition": formats.BooleanField}

// WriteTabulation writes the rows of a table, with a column for each expression.
func WriteTabulation(out formats.Outputs, t conjecture.Table) (int64, error) {
	fields := []formats.Field{{Name: "squares", Type: formats.IntegerField}, {Name: "cases", Type: formats.IntegerField},
		{Name: "smallest"}, {Name: "bindings"}, {Name: "undecided", Type: formats.IntegerField}}
	for i, expression := range t.Of {
		fields = slices.Insert(fields, 1+i, formats.Field{Name: freeName(fields, expression), Type: fieldTypes[t.Types[i]]})
	}
	undecided := map[int]int64{}
	for _, size := range t.BySize {
		undecided[size.Squares] = size.Undecided
	}
	var kept []formats.Field
	optional := map[string]bool{"bindings": len(t.Variables) < 2, "undecided": t.FirstUndecided == nil}
	for _, f := range fields {
		if !optional[f.Name] {
			kept = append(kept, f)
		}
	}
	return formats.WriteRecords(out, kept, func(yield func([]string) bool) {
		for _, row := range t.Rows {
			cells := slices.Concat([]string{fmt.Sprint(row.Squares)}, row.Results, []string{fmt.Sprint(row.Cases), row.Smallest})
			if len(t.Variables) > 1 {
				bindings, _ := json.Marshal(row.Bindings) // a map of strings always encodes
				cells = append(cells, string(bindings))
			}
			if t.FirstUndecided != nil {
				cells = append(cells, fmt.Sprint(undecided[row.Squares]))
			}
			if !yield(cells) {
				return
			}
		}
	})
}

// freeName returns an expression on one line, with a number if a field has that name in any letter case.
func freeName(fields []formats.Field, expression string) string {
	base := strings.Join(strings.Fields(expression), " ")
	name := base
	for n := 2; slices.ContainsFunc(fields, func(f formats.Field) bool { return strings.EqualFold(f.Name, name) }); n++ {
		name = fmt.Sprintf("%s (%d)", base, n)
	}
	return name
}

// tabulationViews returns a view of each [[table]] among some files.
func tabulationViews(files []formats.File) (views []view) {
	for _, f := range files {
		if match := tabulationFile.FindStringSubmatch(f.Path); match != nil && match[1] != "" {
			views = append(views, view{name: "table_" + strings.ReplaceAll(match[1], "-", "_"), files: "tabulations/" + match[1] + ".[p]arquet"})
		}
	}
	return views
}
