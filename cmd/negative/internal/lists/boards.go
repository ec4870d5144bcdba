package lists

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"negative/internal/usertext"
	"negative/retro"
)

// Boards is [Lines] for a list of boards. It also takes away quotes and, above the first board, a
// header row with any title. Under a header with several columns it yields the one called board.
func Boards(r io.Reader) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		done := make(chan struct{})
		defer close(done)
		t := table{lines: newLookahead(rawLines(r), done)}
		for e, ok := t.lines.take(); ok; e, ok = t.lines.take() {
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
	quoted        = regexp.MustCompile(`"[^"]*"`)
	openQuote     = regexp.MustCompile(`(^|[,;\t]) *"([^"]|"")*$`)
	brokenFormula = regexp.MustCompile(`^#[A-Z]+[?!]$`)
)

// A table is what the lines so far have shown of a list's layout.
type table struct {
	lines   *lookahead
	started bool // a board has been read, so no header can follow
	header
}

// A header says where the boards are.
type header struct {
	firm            bool // the boards' column is named by one word, so this is no sentence that speaks of boards
	separator       rune // 0 unless it has several columns
	column, columns int
}

// cell returns the board in the row that starts with a line, or "" if it is not meant to hold one.
func (t *table) cell(line string) (string, error) {
	if ignored(line) {
		return "", nil
	}
	row := t.wholeRow(line)
	text, err := t.choose(row)
	if brokenFormula.MatchString(text) {
		return "", fmt.Errorf("a spreadsheet took the board for a formula and saved %s; format the cell as text", text)
	}
	text = Unquote(uncommented(text))
	if t.started = t.started || isBoard(text); t.started {
		return text, err
	}
	if h, ok := headerOf(row); ok && (h.firm || t.more()) {
		t.header = h
		return "", nil
	}
	if !t.firm && t.headerFollows() {
		return "", nil // a title
	}
	return text, err
}

// ignored reports whether a line is blank, a comment or a fence.
func ignored(line string) bool {
	text := trim(line)
	return text == "" || strings.HasPrefix(text, "#") && !brokenFormula.MatchString(text) || fence.MatchString(text)
}

func isBoard(text string) bool {
	_, err := retro.ParseBoard(text)
	return err == nil && text != ""
}

// wholeRow adds to a line those that a quoted cell in it runs on to. A quote that is never closed
// takes none.
func (t *table) wholeRow(line string) string {
	quotes := strings.Count(line, `"`)
	if quotes%2 == 0 || !openQuote.MatchString(line) {
		return line
	}
	lines := []string{line}
	for count, e := range t.lines.ahead {
		lines, quotes = append(lines, e.Text), quotes+strings.Count(e.Text, `"`)
		if e.Err != nil {
			break
		}
		if quotes%2 == 0 {
			row := strings.Join(lines, "\n")
			if _, err := record(row, cmp.Or(t.separator, separatorOf(row))); err != nil {
				break
			}
			t.lines.skip(count)
			return row
		}
	}
	return line
}

// more reports whether another line is at hand.
func (t *table) more() bool {
	for range t.lines.ahead {
		return true
	}
	return false
}

// headerFollows reports whether a firm header comes before any board.
func (t *table) headerFollows() bool {
	for _, e := range t.lines.ahead {
		if ignored(e.Text) {
			continue
		}
		if h, _ := headerOf(e.Text); h.firm {
			return true
		}
		if text, _ := t.choose(e.Text); isBoard(text) {
			break
		}
	}
	return false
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
	case t.column > 0 && len(cells) > t.columns && strings.Join(cells[t.columns:], "") != "" && !strings.Contains(cells[t.column], " #"):
		return "", fmt.Errorf("it has %d columns and the header has %d; put quotes around a cell that holds %q", len(cells), t.columns, t.separator)
	case t.column < len(cells) && cells[t.column] != "":
		return cells[t.column], nil
	case strings.Join(cells, "") != "":
		return "", fmt.Errorf("it has no board in column %d", t.column+1)
	}
	return "", nil
}

// headerOf reads a row as a header, if it is one. A header is known by its words, so that a mistyped
// first board is never taken for one.
func headerOf(row string) (header, bool) {
	row = uncommented(row)
	separator := separatorOf(row)
	cells := split(row, separator)
	column := slices.IndexFunc(cells, boardColumn.MatchString)
	if column < 0 && !slices.ContainsFunc(cells, boardLike.MatchString) {
		column = slices.IndexFunc(cells, likelyColumn.MatchString)
	}
	switch {
	case column < 0:
		return header{}, otherHeader.MatchString(Unquote(row))
	case len(cells) == 1:
		separator = 0
	}
	return header{!strings.Contains(cells[column], " "), separator, column, len(cells)}, true
}

// separatorOf returns the first separator outside quotes.
func separatorOf(row string) rune {
	row = quoted.ReplaceAllString(trim(row), "")
	if at := strings.IndexAny(row, separators); at >= 0 {
		return rune(row[at])
	}
	return '\t'
}

// split returns the cells of a row, unquoted.
func split(row string, separator rune) []string {
	cells := strings.Split(row, string(separator))
	if len(cells) > 1 && strings.Contains(row, `"`) {
		if strict, err := record(row, separator); err == nil {
			cells = strict
		}
	}
	for i := range cells {
		cells[i] = Unquote(cells[i])
	}
	return cells
}

// record reads a row by the rules of CSV.
func record(row string, separator rune) ([]string, error) {
	reader := csv.NewReader(strings.NewReader(row))
	reader.Comma, reader.TrimLeadingSpace = separator, separator != '\t'
	return reader.Read()
}
