package lang

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"negative/internal/usertext"
)

// This file names the columns of a table.

// namedColumn matches NAME=EXPR. No expression starts so, as a comparison is written with ==.
var namedColumn = regexp.MustCompile(`(?s)^\s*([\pL_][\pL\pN_]*)\s*=\s*([^=>].*|)$`)

// cutName returns the name that a user has given to a column, or "", and its expression. It leaves x = "AB" whole,
// for the parser to say that a comparison is meant.
func cutName(column string) (name, expression string) {
	if match := namedColumn.FindStringSubmatch(column); match != nil && !strings.EqualFold(match[1], "x") {
		return match[1], match[2]
	}
	return "", column
}

// Heading returns the name that an expression was given, or else the expression on one line.
func (t Table) Heading(expression int) string {
	return cmp.Or(t.name(expression), strings.Join(strings.Fields(t.Of[expression]), " "))
}

// name returns the name that an expression was given, or "".
func (t Table) name(expression int) string {
	if t.Names == nil {
		return ""
	}
	return t.Names[expression]
}

// Stated returns a table's expressions as they were written, each after any name.
func Stated(t Table) []string {
	stated := slices.Clone(t.Of)
	for i := range stated {
		if t.name(i) != "" {
			stated[i] = t.name(i) + "=" + stated[i]
		}
	}
	return stated
}

// ownColumns returns the names of the columns that a table's file may have beside those of its expressions.
func (t Table) ownColumns() []string {
	if t.Each {
		return append([]string{"rules", "shape_name", "squares", "number", "board", "version"}, t.Variables...)
	}
	columns := []string{"squares", "cases", "smallest", "bindings", "undecided"}
	if t.Spec.Sample > 0 {
		columns = append(columns, "share", "share_low", "share_high")
	}
	return columns
}

// ColumnNames returns, for each expression, the names of its columns in a file. A number has two: one for a
// double, and one for its exact text. A name that is taken gets a number, but never one that the user gave.
func ColumnNames(t Table) [][]string {
	taken := slices.Concat(t.ownColumns(), t.Names)
	claim := func(base string) string {
		name := base
		for n := 2; hasName(taken, name); n++ {
			name = fmt.Sprintf("%s (%d)", base, n)
		}
		taken = append(taken, name)
		return name
	}
	names := make([][]string, len(t.Of))
	for i := range names {
		names[i] = []string{t.name(i)}
		if t.name(i) == "" {
			names[i][0] = claim(t.Heading(i))
		}
		if t.Types[i] == "number" {
			names[i] = append(names[i], claim(t.Heading(i)+"_exact"))
		}
	}
	return names
}

// hasName reports whether a name is among some, in any letter case, as SQL reads them.
func hasName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

// checkNames refuses a name that would stand for two columns, or that looks like a comparison of a variable.
func (t Table) checkNames() *Error {
	for i, name := range t.Names {
		shown := usertext.Clip(name)
		switch {
		case name == "":
		case hasName(t.Variables, name):
			return fieldError("of", "%s is a variable, so it cannot name a column; to compare, write ==", shown)
		case hasName(t.ownColumns(), name):
			return fieldError("of", "the table has a column %s of its own; choose another name", shown)
		case hasName(t.Names[:i], name):
			return fieldError("of", "two columns are named %s", shown)
		}
	}
	return nil
}
