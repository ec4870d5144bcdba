package document

import (
	"iter"
	"slices"
	"strings"
)

// A Table has a cell for each column in each row. One for a terminal may have no columns, and then no headings.
type Table struct {
	// Stream takes the place of Add for rows that may not fit in memory. It is read once, as the table is written.
	Stream iter.Seq[[]Span]
	// Shown, unless it is 0, is about how many rows markdown shows before it folds the rest away.
	Shown int
	// Over, unless it is nil, is a heading that LaTeX sets over all the columns but the first.
	Over Span

	columns []column
	rows    [][]Span
}

type column struct {
	heading Span
	brief   Span // the heading for a terminal
	right   bool
}

// NewTable returns a table with a [Table.Column] for each heading.
func NewTable(headings ...Words) *Table {
	t := new(Table)
	for _, heading := range headings {
		t.Column(heading)
	}
	return t
}

// Column adds a column, whose heading [Textf] makes. If the format starts with >, the column is aligned right.
// A terminal is narrow, so of a heading with no spans it shows only the first word, in lower case.
func (t *Table) Column(format Words, spans ...Span) {
	words, right := strings.CutPrefix(string(format), ">")
	c := column{heading: Textf(Words(words), spans...), right: right}
	c.brief = c.heading
	if len(spans) == 0 {
		c.brief, _, _ = strings.Cut(strings.ToLower(words), " ")
	}
	t.columns = append(t.columns, c)
}

// Add adds a row.
func (t *Table) Add(cells ...Span) { t.rows = append(t.rows, cells) }

// Extend adds a cell to the last row. For the first row, it also adds the cell's [Table.Column].
func (t *Table) Extend(cell Span, heading Words, spans ...Span) {
	last := len(t.rows) - 1
	if last == 0 {
		t.Column(heading, spans...)
	}
	t.rows[last] = append(t.rows[last], cell)
}

// IsEmpty reports whether no row has a cell.
func (t *Table) IsEmpty() bool { return len(t.rows) == 0 || len(t.rows[0]) == 0 }

// DropBlankColumns deletes the columns in which no row has anything, and returns the table.
func (t *Table) DropBlankColumns() *Table {
	for i := range slices.Backward(t.columns) {
		if slices.ContainsFunc(t.rows, func(row []Span) bool { return plain(row[i]) != "" }) {
			continue
		}
		t.columns = slices.Delete(t.columns, i, i+1)
		for j, row := range t.rows {
			t.rows[j] = slices.Delete(row, i, i+1)
		}
	}
	return t
}

func (t *Table) allRows() iter.Seq[[]Span] {
	if t.Stream != nil {
		return t.Stream
	}
	return slices.Values(t.rows)
}
