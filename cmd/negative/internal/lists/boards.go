package lists

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"negative/internal/usertext"
)

// Boards is [Lines] for a list of boards. It also takes away quotes and, above the first board, a
// header row. Under a header with several columns it yields the one called board.
func Boards(r io.Reader) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		var t table
		for e := range rawLines(r) {
			if e.Err == nil {
				e.Text, e.Err = t.cell(e.Text)
			}
			if (e.Text != "" || e.Err != nil) && !yield(e) {
				return
			}
		}
	}
}

// Unquote returns text without the space and quotes around it, or the apostrophe with which a
// spreadsheet keeps a cell from being a formula.
func Unquote(text string) string {
	text = trim(usertext.Plain(text))
	if len(text) > 1 && text[0] == text[len(text)-1] && strings.ContainsRune("\"'`", rune(text[0])) {
		return trim(text[1 : len(text)-1])
	}
	return strings.TrimPrefix(text, "'")
}

const separators = ",;\t"

var (
	boardColumn   = regexp.MustCompile(`(?i)^boards?$`)
	likelyColumn  = regexp.MustCompile(`(?i)(^|[^a-z])(board|position|strip|game)s?($|[^a-z])`)
	otherHeader   = regexp.MustCompile(`(?i)^(numbers?|x|sep=.?)$`)
	boardLike     = regexp.MustCompile(`(?i)^(ring:)?[-_./+{}ab\d ]+$`)
	fence         = regexp.MustCompile("^```(te?xt|csv|tsv)?$") // of markdown, pasted with the list
	brokenFormula = regexp.MustCompile(`^#[A-Z]+[?!]$`)
)

// A table is what the lines so far have shown of a list's layout.
type table struct {
	started   bool // a board has been read, so no header can follow
	separator rune // 0 unless a header has several columns
	column    int
}

// cell returns the board on a line, or "" if the line is not meant to hold one.
func (t *table) cell(line string) (string, error) {
	if text := trim(line); strings.HasPrefix(text, "#") && !brokenFormula.MatchString(text) || fence.MatchString(text) {
		return "", nil
	}
	if !t.started && t.readHeader(uncommented(line)) {
		return "", nil
	}
	text, err := t.choose(line)
	if brokenFormula.MatchString(text) {
		return "", fmt.Errorf("a spreadsheet took the board for a formula and saved %s; format the cell as text", text)
	}
	text = Unquote(uncommented(text))
	t.started = t.started || boardLike.MatchString(text)
	return text, err
}

func (t *table) choose(line string) (string, error) {
	if t.separator == 0 {
		if text := trim(line); brokenFormula.MatchString(text) {
			return text, nil
		}
		cells := slices.DeleteFunc(split(uncommented(line), separatorOf(line)), func(cell string) bool { return cell == "" })
		if len(cells) > 1 {
			return "", errors.New("it has several columns; give one board a line, or head the boards' column with \"board\"")
		}
		return strings.Join(cells, ""), nil
	}
	cells := split(line, t.separator)
	switch {
	case t.column < len(cells) && cells[t.column] != "":
		return cells[t.column], nil
	case strings.Join(cells, "") != "":
		return "", fmt.Errorf("it has no board in column %d", t.column+1)
	}
	return "", nil
}

// readHeader reports whether a line is a header, and if so learns the layout from it. A header is
// known by its words, so that a mistyped first board is never taken for one.
func (t *table) readHeader(line string) bool {
	separator := separatorOf(line)
	cells := split(line, separator)
	column := slices.IndexFunc(cells, boardColumn.MatchString)
	if column < 0 && !slices.ContainsFunc(cells, boardLike.MatchString) {
		column = slices.IndexFunc(cells, likelyColumn.MatchString)
	}
	if column < 0 {
		return otherHeader.MatchString(Unquote(line))
	}
	if *t = (table{}); len(cells) > 1 {
		*t = table{separator: separator, column: column}
	}
	return true
}

func separatorOf(line string) rune {
	if at := strings.IndexAny(trim(line), separators); at >= 0 {
		return rune(trim(line)[at])
	}
	return '\t'
}

// split returns the cells of a line, unquoted.
func split(line string, separator rune) []string {
	cells := strings.Split(line, string(separator))
	if len(cells) > 1 && strings.Contains(line, `"`) {
		reader := csv.NewReader(strings.NewReader(line))
		reader.Comma, reader.TrimLeadingSpace = separator, separator != '\t'
		if record, err := reader.Read(); err == nil {
			cells = record
		}
	}
	for i := range cells {
		cells[i] = Unquote(cells[i])
	}
	return cells
}
