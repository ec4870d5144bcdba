package cli

import (
	"encoding/json"
	"fmt"
	"strings"
	"text/tabwriter"

	"negative/internal/formats"
)

// A rowPrinter prints the rows of tabulate --each as they come.
type rowPrinter struct {
	*command
	columns *tabwriter.Writer
	printed int
}

func (p *rowPrinter) print(batch formats.Columns) error {
	if p.asJSON {
		p.printObjects(batch)
	} else {
		p.printLines(batch)
	}
	return p.out.err
}

// printLines lines up the columns of some thousands of rows at a time. The caller flushes the last of them.
func (p *rowPrinter) printLines(batch formats.Columns) {
	const aligned = 4096
	cells := make([]string, len(batch))
	if p.printed == 0 {
		for i, column := range batch {
			cells[i] = column.Name
		}
		fmt.Fprintln(p.columns, strings.Join(cells, "\t"))
	}
	for row := range batch.Len() {
		for i, column := range batch {
			cells[i] = "?"
			if column.Cell(row) != nil {
				cells[i] = column.Values.At(row)
			}
		}
		fmt.Fprintln(p.columns, strings.Join(cells, "\t"))
		p.printed++
		if p.printed%aligned == 0 {
			p.columns.Flush()
		}
	}
}

func (p *rowPrinter) printObjects(batch formats.Columns) {
	marshal := func(cell any) []byte {
		text, _ := json.Marshal(cell) // it is plain data
		return text
	}
	names := make([][]byte, len(batch))
	for i, column := range batch {
		names[i] = marshal(column.Name)
	}
	objects := make([]json.RawMessage, batch.Len())
	for row := range objects {
		object := []byte{'{'}
		for i, column := range batch {
			object = fmt.Appendf(object, "%s:%s,", names[i], marshal(column.Cell(row)))
		}
		object[len(object)-1] = '}'
		objects[row] = object
	}
	printJSON(p.command, objects...)
}
