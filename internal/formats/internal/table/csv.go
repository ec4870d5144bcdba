package table

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"strings"
)

// A csvEncoder writes a line of names, and then a line for each row. Null is an empty field.
//
// A column is guarded in every cell or in none. If only some cells were, a join by a reader that knows
// nothing of the guard would match the others, and seem to have worked.
type csvEncoder struct {
	w      *csv.Writer
	header Columns // as the table began, which says which are guarded
}

func newCSVEncoder(file *output, columns Columns) (encoder, error) {
	e := csvEncoder{w: csv.NewWriter(file), header: columns}
	var names []string
	for _, c := range columns {
		names = append(names, csvField(c.Name, NeedsGuard(c.Name)))
	}
	return e, e.w.Write(names)
}

func (e csvEncoder) write(columns Columns) error {
	fields := make([]string, len(columns))
	for row := range columns.Len() {
		for i, c := range columns {
			switch text := c.Values.At(row); {
			case c.isNull(row):
				fields[i] = ""
			case !e.header[i].Guarded && NeedsGuard(text):
				return fmt.Errorf("column %s is not guarded, and a spreadsheet would misread %q; write Parquet instead", c.Name, text)
			default:
				fields[i] = csvField(text, e.header[i].Guarded)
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
	misread = regexp.MustCompile(`^(\s*[-+=@]|[\t\r]|\d+/\d|\d{16})`)
	decimal = regexp.MustCompile(`^-?(\d{1,15}|\d+\.\d+)$`)
)

// NeedsGuard reports whether a spreadsheet would take a cell for a formula or a date, or round an integer.
func NeedsGuard(text string) bool { return misread.MatchString(text) && !decimal.MatchString(text) }

// csvField doubles the text's own apostrophes, so that a reader whose escape character is the
// apostrophe gets the text back.
func csvField(text string, guarded bool) string {
	text = strings.ReplaceAll(text, "'", "''")
	if guarded {
		return "'" + text
	}
	return text
}
