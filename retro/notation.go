package retro

import (
	"errors"
	"fmt"
	"math/bits"
	"regexp"
	"strconv"
	"strings"

	"negative/internal/graph"
	"negative/internal/usertext"
)

// MaxCells is the most cells, gaps included, that a board or shape read from text can have.
const MaxCells = 4096

// String writes the board as [ParseBoard] reads it. The empty board is "-".
func (b Board) String() string { return b.text() }

// MarshalText writes the board's notation.
func (b Board) MarshalText() ([]byte, error) { return []byte(b.text()), nil }

// UnmarshalText reads what [ParseBoard] does.
func (b *Board) UnmarshalText(text []byte) (err error) {
	*b, err = ParseBoard(string(text))
	return err
}

func (g grid) text() string {
	if g.cells == "" {
		return string(cellGap)
	}
	if g.OnGrid() {
		rows := make([]string, g.Height())
		for row := range rows {
			rows[row] = g.cells[row*g.width : (row+1)*g.width]
		}
		return strings.Join(rows, "/")
	}
	r, _ := firstOf(g.joined)
	right := r.left + r.width
	text := r.prefix() + grid{width: r.width, cells: g.cellsIn(r.top, r.top+r.height, r.left, right)}.text()
	if r.left > 0 {
		text = g.window(0, g.Height(), 0, r.left-1).text() + "+" + text
	}
	if right < g.width {
		text += "+" + g.window(0, g.Height(), right+1, g.width).text()
	}
	return text
}

// ParseBoard reads a board. Squares are A and B, in either case, and a gap is -, _ or a full stop.
// Rows are joined by / or a line break. A number stands for the strip with that number. Rows may
// follow ring:, torus:, cylinder: or king:, and graph:D~{:ABBAA colours the vertices of a graph in
// graph6, as graph:0-1,1-2:AAB does those of one with the given edges. Separate boards are joined by +,
// each in braces or not. Within a row, A^3 is AAA and (AB)^2 is ABAB.
func ParseBoard(text string) (Board, error) {
	g, err := parseSum(text)
	if err != nil {
		return Board{}, fmt.Errorf("board %q: %w", usertext.Clip(text), err)
	}
	return Board{g}, nil
}

// MustParseBoard is [ParseBoard] for text that is known to be right. It panics if it is not.
func MustParseBoard(text string) Board {
	b, err := ParseBoard(text)
	if err != nil {
		panic(err)
	}
	return b
}

var errTooLarge = fmt.Errorf("larger than the limit of %d cells", MaxCells)

func parseSum(text string) (grid, error) {
	const mostBytes = 2 << 20 // which is enough for the edges of any graph
	if len(text) > mostBytes {
		return grid{}, errTooLarge
	}
	terms := strings.Split(usertext.Plain(text), "+")
	parts := make([]grid, len(terms))
	height, width := 0, -1
	for i, term := range terms {
		var err error
		if parts[i], err = parseTerm(term); err != nil {
			if len(terms) > 1 {
				err = fmt.Errorf("part %d of the sum: %w", i+1, err)
			}
			return grid{}, err
		}
		height, width = max(height, parts[i].Height()), width+parts[i].width+1
		if height*width > MaxCells {
			return grid{}, errTooLarge
		}
	}
	return sideBySide(parts), nil
}

func parseTerm(term string) (grid, error) {
	term = strings.TrimSpace(term)
	if inner, braced := strings.CutPrefix(term, "{"); braced {
		if inner, braced = strings.CutSuffix(inner, "}"); !braced {
			return grid{}, fmt.Errorf("the { has no } at the end")
		}
		term = strings.TrimSpace(inner)
	}
	if term != "" && strings.Trim(term, "0123456789") == "" {
		return parseNumber(term)
	}
	return parseCells(term, "AB")
}

// parseCells is [parseRows], unless the text starts with the name of a family and a colon.
func parseCells(text, letters string) (grid, error) {
	name, rest, found := strings.Cut(text, ":")
	if !found {
		return parseRows(text, letters)
	}
	var names []string
	for _, f := range families {
		if f.parseCells == nil {
			continue
		}
		names = append(names, f.one)
		if strings.EqualFold(strings.TrimSpace(name), f.one) {
			return f.parseCells(rest, letters)
		}
	}
	return grid{}, fmt.Errorf("unknown kind of board %q before the colon%s", usertext.Clip(name), usertext.Suggest(name, names))
}

func parseNumber(digits string) (grid, error) {
	number, err := strconv.ParseInt(digits, 10, 64)
	if err != nil {
		return grid{}, fmt.Errorf("a strip's number is below 2^63; write a longer strip in letters")
	}
	if digits[0] == '0' {
		return grid{}, fmt.Errorf("a strip's number is written in decimal and starts at 1; write squares as A and B")
	}
	return StripShape(bits.Len64(uint64(number)) - 1).Board(uint64(number)).grid, nil
}

var rowBreak = regexp.MustCompile(`\s*[/\r\n]\s*`)

// parseRows reads rows of gaps and squares, where letters[c] stands for a square of Colour c.
func parseRows(text, letters string) (grid, error) {
	if text = strings.TrimSpace(text); text == "" {
		return grid{}, fmt.Errorf("it is empty")
	}
	var cells []byte
	width := 0
	for row, line := range rowBreak.Split(text, -1) {
		longer, err := appendRow(cells, line, letters)
		if errors.Is(err, errTooLarge) {
			return grid{}, err
		} else if err != nil {
			return grid{}, fmt.Errorf("row %d, %w", row+1, err)
		}
		column := len(longer) - len(cells)
		cells = longer
		if column == 0 {
			return grid{}, fmt.Errorf("row %d is empty", row+1)
		}
		if row == 0 {
			width = column
		} else if column != width {
			return grid{}, fmt.Errorf("row %d has %s but row 1 has %d; fill gaps with -",
				row+1, usertext.Plural(column, "cell"), width)
		}
	}
	return grid{width: width, cells: string(cells)}, nil
}

// ParseShape reads a shape's name, such as 3x4, ring12, torus3x4 or graph:D~{, or an outline of # and
// -, such as ##/#-, and returns the canonical shape.
func ParseShape(text string) (Shape, error) {
	if code, ok := strings.CutPrefix(text, graph.Prefix); ok { // a manifest may name a million graphs
		if s, err := parseGraph(code, 0); err == nil {
			return s, nil
		}
	}
	s, err := parseShape(strings.TrimSpace(usertext.Plain(text)))
	if err == nil && s.Squares() == 0 {
		err = fmt.Errorf("it has no squares")
	}
	if err != nil {
		return Shape{}, fmt.Errorf("shape %q: %w", usertext.Clip(text), err)
	}
	return s.Canonical(), nil
}

func parseShape(text string) (Shape, error) {
	var examples []string
	for _, f := range families {
		if f.name == nil {
			continue
		}
		if match := f.name.FindStringSubmatch(text); match != nil {
			return f.parseName(match)
		}
		examples = append(examples, f.example)
	}
	if !strings.Contains(text, "#") {
		return Shape{}, fmt.Errorf("write a name such as %s, or an outline such as ##/#-", strings.Join(examples, ", "))
	}
	if len(text) > MaxCells {
		return Shape{}, errTooLarge
	}
	g, err := parseCells(text, "#")
	return Shape{g}, err
}

// parseRectangle returns the rectangle whose sides are given in digits.
func parseRectangle(rows, columns string) (Shape, error) {
	height, _ := strconv.ParseInt(rows, 10, 16) // too many digits give the largest int16
	width, _ := strconv.ParseInt(columns, 10, 16)
	if height*width > MaxCells {
		return Shape{}, errTooLarge
	}
	return RectangleShape(int(height), int(width)), nil
}
