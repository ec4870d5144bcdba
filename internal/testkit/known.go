package testkit

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// A Row maps the names of a file's columns to the fields of one line.
type Row map[string]string

// Int returns a field that is an integer.
func (r Row) Int(t testing.TB, column string) int64 {
	t.Helper()
	n, err := strconv.ParseInt(r[column], 10, 64)
	Check(t, err)
	return n
}

// Known reads testdata/known/NAME.tsv: right answers, which separate programs computed.
func Known(t testing.TB, name string) []Row {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(Root(t), "testdata", "known", name+".tsv"))
	Check(t, err)
	lines := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) < 2 {
		t.Fatalf("%s.tsv has no rows", name)
	}
	columns := strings.Split(lines[0], "\t")
	var rows []Row
	for _, line := range lines[1:] {
		row, fields := Row{}, strings.Split(line, "\t")
		if len(fields) != len(columns) {
			t.Fatalf("%s.tsv has %d columns, and this row has %d: %s", name, len(columns), len(fields), line)
		}
		for i, field := range fields {
			row[columns[i]] = field
		}
		rows = append(rows, row)
	}
	return rows
}

var startDir, _ = os.Getwd()

// Root returns the folder of the module under test.
func Root(t testing.TB) string {
	t.Helper()
	for dir := startDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatalf("no go.mod above %s", startDir)
	return ""
}
