package table

import (
	"encoding/csv"
	"regexp"
	"strings"
)

// A csvEncoder writes a line of names, and then a line for each row. Null is an empty field.
type csvEncoder struct{ w *csv.Writer }

func newCSVEncoder(file *output, columns Columns) (encoder, error) {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = csvField(c.Name)
	}
	e := csvEncoder{csv.NewWriter(file)}
	return e, e.w.Write(names)
}

func (e csvEncoder) write(columns Columns) error {
	fields := make([]string, len(columns))
	for row := range columns.Len() {
		for i, c := range columns {
			if fields[i] = csvField(c.Values.text(row)); c.Nullable && c.Values.blank(row) {
				fields[i] = ""
			}
		}
		if err := e.w.Write(fields); err != nil {
			return err
		}
	}
	return nil
}

func (e csvEncoder) close() error {
	e.w.Flush()
	return e.w.Error()
}

var (
	misread = regexp.MustCompile(`^(\s*[-+=@]|[\t\r]|\d+/\d|\d{16})`) // as a formula, a date or a rounded number
	integer = regexp.MustCompile(`^-\d{1,15}$`)
)

// csvField puts an apostrophe before what a spreadsheet would misread. It doubles the text's own, so
// that a reader whose escape character is the apostrophe gets the text back.
func csvField(text string) string {
	if text = strings.ReplaceAll(text, "'", "''"); misread.MatchString(text) && !integer.MatchString(text) {
		return "'" + text
	}
	return text
}
