package document

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"negative/internal/lists"
	"negative/internal/usertext"
)

// Print writes a document's paragraphs, lists and tables for a terminal. It puts no blank lines between
// them, so an empty paragraph stands where one is wanted. The writer must keep any error.
func (d *Document) Print(w io.Writer) {
	out := bufio.NewWriter(w)
	defer out.Flush()
	for _, b := range d.blocks {
		switch b := b.(type) {
		case List:
			for _, item := range b {
				fmt.Fprintln(out, strings.Repeat("  ", item.depth)+plain(item.text))
			}
		case *Table:
			printTable(out, b)
		default:
			fmt.Fprintln(out, plain(b))
		}
	}
}

// printTable aligns the columns. A cell that is blank, but not nil, says "none".
func printTable(out io.Writer, t *Table) {
	grid := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	line := func(cells []string) { fmt.Fprintln(grid, strings.TrimRight(strings.Join(cells, "\t"), "\t")) }
	if len(t.columns) > 0 {
		line(lists.Map(t.columns, func(c column) string { return plain(c.brief) }))
	}
	for row := range t.allRows() {
		line(lists.Map(row, func(cell Span) string {
			if cell == nil {
				return ""
			}
			return cmp.Or(plain(cell), "none")
		}))
	}
	_ = grid.Flush()
}

var ordinarySpaces = strings.NewReplacer("\u00a0", " ", "\u2003", "  ")

// plain returns a span as a terminal shows it, with code on one line and cut short if it is long.
// It leaves control characters to the program's standard output, which spells them out.
func plain(span Span) string {
	switch s := span.(type) {
	case nil:
		return ""
	case int:
		return usertext.Count(s)
	case int64:
		return usertext.Count(s)
	case Words:
		return ordinarySpaces.Replace(string(s))
	case Code, Result:
		return usertext.Clip(strings.Join(strings.Fields(fmt.Sprint(s)), " "))
	case Text:
		return strings.Join(lists.Map(s, plain), "")
	case Strong:
		return plain(Text(s))
	case Emphasis:
		return plain(Text(s))
	case link:
		return plain(s.label)
	case Image:
		return s.Alt
	}
	return fmt.Sprint(span)
}
