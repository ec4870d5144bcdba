package userlist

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
func Boards(r io.Reader) iter.Seq[usertext.Line] {
	return func(yield func(usertext.Line) bool) {
		done := make(chan struct{})
		defer close(done)
		t := listLayout{lookahead: lookahead{source: InBackground(rawLines(r), linesAtHand, done)}}
		for e, ok := t.take(); ok; e, ok = t.take() {
			if e.Err == nil {
				e.Text, e.Err = t.cell(e.Text)
			}
			if (e.Text != "" || e.Err != nil) && !yield(e) {
				return
			}
		}
	}
}

// linesAtHand is how far reading goes on ahead, so that a long file does not wake a goroutine for each line.
const linesAtHand = 256

// Unquote returns text without the space and quotes around it, or the apostrophe with which a
// spreadsheet keeps a cell from being a formula.
func Unquote(text string) string {
	text = trimInvisible(usertext.Plain(text))
	if len(text) > 1 && text[0] == text[len(text)-1] && strings.ContainsRune("\"'`", rune(text[0])) {
		return trimInvisible(text[1 : len(text)-1])
	}
	return strings.TrimPrefix(text, "'")
}

const separators = ",;\t"

// errorCell matches what a spreadsheet saves for a formula that fails. It is no comment.
const errorCell = `#([A-Z]+[?!]|DIV/0!|N/A)`

var (
	boardColumn     = regexp.MustCompile(`(?i)^boards?$`)
	likelyColumn    = regexp.MustCompile(`(?i)(^|[^a-z])(board|position|strip|game)s?($|[^a-z])`)
	otherHeader     = regexp.MustCompile(`(?i)^(numbers?|x|sep=.?)$`)
	boardLetters    = regexp.MustCompile(`(?i)^[-_./+{}()^ab\d ]+$`)
	fence           = regexp.MustCompile("^```(te?xt|csv|tsv)?$") // of markdown, pasted with the list
	quoted          = regexp.MustCompile(`"[^"]*"`)
	openQuote       = regexp.MustCompile(`(^|[,;\t]) *"([^"]|"")*$`)
	brokenFormula   = regexp.MustCompile(`^` + errorCell + `$`)
	startsWithError = regexp.MustCompile(`^` + errorCell + `($|[,;\t])`)
)

// A listLayout is what the lines so far have shown of a list's layout.
type listLayout struct {
	lookahead
	started bool // a board has been read, so no header can follow
	header
}

// A header says where the boards are.
type header struct {
	firm            bool // whether the boards' column is named by one word; if not, the row may be a title
	separator       rune // 0 unless it has several columns
	column, columns int
}

// cell returns the board in the row that starts with a line, or "" if it is not meant to hold one.
func (t *listLayout) cell(line string) (string, error) {
	if t.started && t.separator == 0 && strings.Trim(line, "AB/") == "" {
		return line, nil // which has nothing to take away
	}
	if ignoredLine(line) {
		return "", nil
	}
	row := t.wholeRow(line)
	text, err := t.choose(row)
	if brokenFormula.MatchString(text) {
		return "", fmt.Errorf("a spreadsheet took the board for a formula and saved %s; format the cell as text", text)
	}
	text = Unquote(uncommented(text))
	t.started = t.started || isBoard(text)
	if t.started {
		return text, err
	}
	if h, ok := headerOf(row); ok && (h.firm || t.has(1)) {
		t.header = h
		return "", nil
	}
	if !t.firm && t.headerFollows() {
		return "", nil // a title
	}
	return text, err
}

// ignoredLine reports whether a line is blank, a comment or a fence.
func ignoredLine(line string) bool {
	text := trimInvisible(line)
	return text == "" || strings.HasPrefix(text, "#") && !startsWithError.MatchString(text) || fence.MatchString(text)
}

func isBoard(text string) bool {
	_, err := retro.ParseBoard(text)
	return err == nil && text != ""
}

// wholeRow adds to a line those that a quoted cell in it runs on to. A quote that is never closed
// takes none.
func (t *listLayout) wholeRow(line string) string {
	quotes := strings.Count(line, `"`)
	if quotes%2 == 0 || !openQuote.MatchString(line) {
		return line
	}
	lines := []string{line}
	for e := range t.ahead {
		lines = append(lines, e.Text)
		quotes += strings.Count(e.Text, `"`)
		if e.Err != nil {
			break
		}
		if quotes%2 == 0 {
			row := strings.Join(lines, "\n")
			if _, err := csvRecord(row, cmp.Or(t.separator, separatorOf(row))); err != nil {
				break
			}
			t.seen = t.seen[len(lines)-1:]
			return row
		}
	}
	return line
}

// headerFollows reports whether a firm header comes before any board.
func (t *listLayout) headerFollows() bool {
	for e := range t.ahead {
		if ignoredLine(e.Text) {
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

// choose returns the cell of a row that should hold the board.
func (t *listLayout) choose(line string) (string, error) {
	if t.separator == 0 {
		if text := trimInvisible(line); brokenFormula.MatchString(text) {
			return text, nil
		}
		if text := uncommented(line); strings.Contains(text, ":") && isBoard(text) {
			return text, nil // whose commas part the edges of a graph
		}
		cells := slices.DeleteFunc(splitCells(uncommented(line), separatorOf(line)), func(cell string) bool { return cell == "" })
		if len(cells) > 1 {
			return "", errors.New("it has several columns; give one board a line, or head the boards' column with \"board\"")
		}
		return strings.Join(cells, ""), nil
	}
	cells := splitCells(line, t.separator)
	hasExtraCells := len(cells) > t.columns && strings.Join(cells[t.columns:], "") != ""
	switch {
	case t.column > 0 && hasExtraCells && !strings.Contains(cells[t.column], " #"): // a comment may hold separators
		return "", fmt.Errorf("it has %d columns and the header has %d; put quotes around a cell that holds %q",
			len(cells), t.columns, t.separator)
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
	cells := splitCells(row, separator)
	column := slices.IndexFunc(cells, boardColumn.MatchString)
	if column < 0 && !slices.ContainsFunc(cells, func(cell string) bool { return boardLetters.MatchString(cell) || isBoard(cell) }) {
		column = slices.IndexFunc(cells, likelyColumn.MatchString)
	}
	switch {
	case column < 0:
		return header{}, otherHeader.MatchString(Unquote(row))
	case len(cells) == 1:
		separator = 0
	}
	return header{firm: !strings.Contains(cells[column], " "), separator: separator, column: column, columns: len(cells)}, true
}

// separatorOf returns the first separator outside quotes.
func separatorOf(row string) rune {
	row = quoted.ReplaceAllString(trimInvisible(row), "")
	if at := strings.IndexAny(row, separators); at >= 0 {
		return rune(row[at])
	}
	return '\t'
}

// splitCells returns the cells of a row, unquoted.
func splitCells(row string, separator rune) []string {
	cells := strings.Split(row, string(separator))
	if len(cells) > 1 && strings.Contains(row, `"`) {
		if strict, err := csvRecord(row, separator); err == nil {
			cells = strict
		}
	}
	for i := range cells {
		cells[i] = Unquote(cells[i])
	}
	return cells
}

// csvRecord reads a row by the rules of CSV.
func csvRecord(row string, separator rune) ([]string, error) {
	reader := csv.NewReader(strings.NewReader(row))
	reader.Comma, reader.TrimLeadingSpace = separator, separator != '\t'
	return reader.Read()
}
