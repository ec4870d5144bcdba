package pages

import (
	"slices"
	"strings"
)

// A table has columns named by their headings. One that starts with > is aligned right.
type table struct {
	columns []string
	rows    [][]string
}

func newTable(columns ...string) *table { return &table{columns: columns} }

func (t *table) add(cells ...string) { t.rows = append(t.rows, cells) }

// withoutBlanks drops the columns in which no row has anything.
func (t *table) withoutBlanks() *table {
	kept := &table{rows: make([][]string, len(t.rows))}
	for i, column := range t.columns {
		if !slices.ContainsFunc(t.rows, func(row []string) bool { return row[i] != "" }) {
			continue
		}
		kept.columns = append(kept.columns, column)
		for j, row := range t.rows {
			kept.rows[j] = append(kept.rows[j], row[i])
		}
	}
	return kept
}

func (t *table) markdown() string {
	var headings, rules []string
	for _, column := range t.columns {
		heading, right := strings.CutPrefix(column, ">")
		rule := ":--"
		if right {
			rule = "--:"
		}
		headings, rules = append(headings, heading), append(rules, rule)
	}
	var lines []string
	for _, row := range append([][]string{headings, rules}, t.rows...) {
		lines = append(lines, tableLine(row))
	}
	return strings.Join(lines, "\n")
}

func tableLine(cells []string) string {
	line := "|"
	for _, cell := range cells {
		line += " " + strings.ReplaceAll(cell, "|", `\|`) + " |"
	}
	return line
}
