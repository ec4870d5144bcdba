package lang

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"negative/internal/graph"
	"negative/internal/oracle"
	"negative/retro"
)

// A paper holds the letter of each square, by its row and column from 0.
type paper map[[2]int]byte

// write copies a board's squares, with its corner at a row and a column.
func (p paper) write(b retro.Board, row, column int) paper {
	for square, at := range b.Places() {
		p[[2]int{row + at.Row - 1, column + at.Column - 1}] = b.Colours()[square].String()[0]
	}
	return p
}

// read returns the board, of a kind such as "torus:", that has a letter or a gap in each cell.
func read(kind string, height, width int, letter func(row, column int) byte) any {
	rows := make([]string, height)
	for row := range rows {
		for column := range width {
			rows[row] += string(max(letter(row, column), '-'))
		}
	}
	if kind == "" && height*width == 0 {
		return retro.Board{}
	} else if b, err := retro.ParseBoard(kind + strings.Join(rows, "/")); err == nil {
		return b.Trim()
	}
	return nil
}

func (p paper) at(row, column int) byte { return p[[2]int{row, column}] }

// joined is stack or beside.
func joined(name string, boards []any) any {
	p, height, width := paper{}, 0, 0
	for _, arg := range boards {
		switch b := asBoard(arg); {
		case !b.OnGrid():
			return nil
		case b.Squares() == 0:
		case name == "stack" && (width == 0 || width == b.Width()):
			p.write(b, height, 0)
			height, width = height+b.Height(), b.Width()
		case name == "beside" && (height == 0 || height == b.Height()):
			p.write(b, 0, width)
			height, width = b.Height(), width+b.Width()
		default:
			return nil
		}
	}
	return read("", height, width, p.at)
}

// inPlane gives the functions that build boards in two dimensions.
func inPlane(name string, b retro.Board, args []any) any {
	p, height, width := paper{}.write(b, 0, 0), b.Height(), b.Width()
	kind, _, _ := strings.Cut(b.String(), ":")
	switch {
	case name == "transpose" && (kind == "torus" || kind == "king") && !strings.Contains(b.String(), "+"):
		return read(kind+":", width, height, func(row, column int) byte { return p.at(column, row) })
	case !b.OnGrid():
		return nil
	case name == "transpose":
		return read("", width, height, func(row, column int) byte { return p.at(column, row) })
	case name == "tile":
		if down, across := args[1].(int), args[2].(int); down >= 0 && across >= 0 {
			return read("", down*height, across*width, func(row, column int) byte { return p.at(row%height, column%width) })
		}
		return nil
	case name == "crop":
		top, hasRow := element(upTo(height), args[1].(int)).(int)
		left, hasColumn := element(upTo(width), args[2].(int)).(int)
		if rows, columns := args[3].(int), args[4].(int); hasRow && hasColumn && min(rows, columns, height-top-rows, width-left-columns) >= 0 {
			return read("", rows, columns, func(row, column int) byte { return p.at(top+row, left+column) })
		}
		return nil
	}
	return read(name+":", max(height, 1), max(width, 1), p.at)
}

func upTo(n int) []any { return onIntegers("..", 0, n-1, 2).([]any) }

func linesOf(b retro.Board, columns bool) []any {
	p, lines := paper{}.write(b, 0, 0), []any{}
	for i := 0; !columns && i < b.Height(); i++ {
		lines = append(lines, read("", 1, b.Width(), func(_, column int) byte { return p.at(i, column) }))
	}
	for i := 0; columns && i < b.Width(); i++ {
		lines = append(lines, read("", 1, b.Height(), func(_, row int) byte { return p.at(row, i) }))
	}
	return lines
}

// occurrences is count or contains, for a pattern on squared paper.
func occurrences(name string, b, pattern retro.Board) any {
	if strings.Contains(b.String(), "graph") && pattern.Squares() > 1 {
		return nil
	}
	rest, count := paper{}.write(b, 0, 0), 0
	countOn := func(p paper, r retro.Region) {
		for corner := range b.Height() * b.Width() {
			top, left := corner/b.Width(), corner%b.Width()
			fits := top < r.Height && left < r.Width && pattern.Height() <= r.Height && pattern.Width() <= r.Width
			for at, letter := range (paper{}).write(pattern, top, left) {
				if r.Family == retro.Torus {
					at[0] %= r.Height
				}
				if r.Family.Wraps() {
					at[1] %= r.Width
				}
				fits = fits && p[at] == letter
			}
			if fits && pattern.Squares() > 0 {
				count++
			}
		}
	}
	for _, r := range b.Regions() {
		inside := paper{}
		for at, letter := range rest {
			if r.Left <= at[1] && at[1] < r.Left+r.Width {
				inside[[2]int{at[0] - r.Top, at[1] - r.Left}] = letter
				delete(rest, at)
			}
		}
		countOn(inside, r)
	}
	countOn(rest, retro.Region{Height: b.Height(), Width: b.Width()})
	return map[string]any{"count": count, "contains": count > 0 || pattern.Squares() == 0}[name]
}

// everyCut returns a notation with its rings, tori and cylinders cut in every way.
func everyCut(text string) (cuts []string) {
	term, rest, isSum := strings.Cut(text, "+")
	kind, cells, _ := strings.Cut(term, ":")
	rows, downs, terms := strings.Split(cells, "/"), 0, []string{term}
	switch kind {
	case "ring", "cylinder":
		downs, terms = 1, nil
	case "torus":
		downs, terms = len(rows), nil
	}
	for down := range downs {
		for across := range rows[0] {
			moved := slices.Concat(rows[down:], rows[:down])
			for i, row := range moved {
				moved[i] = row[across:] + row[:across]
			}
			terms = append(terms, kind+":"+strings.Join(moved, "/"))
		}
	}
	if !isSum {
		return terms
	}
	for _, term := range terms {
		for _, rest := range everyCut(rest) {
			cuts = append(cuts, term+"+"+rest)
		}
	}
	return cuts
}

// matchesAtSomeCut is matches, for a board with no graph.
func matchesAtSomeCut(b retro.Board, pattern *regexp.Regexp) bool {
	if b.Squares() == 0 {
		return pattern.MatchString("")
	}
	unnamed := strings.NewReplacer("ring:", "", "torus:", "", "cylinder:", "", "king:", "")
	return slices.ContainsFunc(everyCut(b.String()), func(text string) bool { return pattern.MatchString(unnamed.Replace(text)) })
}

// fitsAtEnd is startsWith or endsWith, for the text of a row.
func fitsAtEnd(text string, pattern retro.Board, last bool) any {
	if strings.Contains(pattern.String(), "graph") {
		return nil
	}
	cells := strings.Trim(pattern.String(), "-")
	expression := strings.ReplaceAll(regexp.QuoteMeta(cells), "-", ".")
	if last {
		return regexp.MustCompile(expression + "$").MatchString(text)
	}
	return regexp.MustCompile("^" + expression).MatchString(text)
}

// equalBoards is ==.
func equalBoards(b, c retro.Board) any {
	if strings.Contains(b.String(), "graph") == strings.Contains(c.String(), "graph") {
		return recut(b) == recut(c)
	}
	isRow := func(b retro.Board) bool { return b.OnGrid() && b.Height() == 1 }
	degrees := func(b retro.Board) map[any]int {
		counts := map[any]int{}
		for _, degree := range ofGraph("degrees", b).([]any) {
			counts[degree]++
		}
		return counts
	}
	switch {
	case !maps.Equal(degrees(b), degrees(c)):
		return false
	case (isRow(b) || isRow(c)) && graph.Encode(b.Neighbours()) == graph.Encode(c.Neighbours()):
		return b.Colouring() == c.Colouring()
	}
	return nil
}

// recut returns the cut of a board that has its gaps first, and then the least number.
func recut(b retro.Board) retro.Board {
	rank := func(b retro.Board) string { return b.Shape().Board(0).String() + b.String() }
	for _, r := range b.Regions() {
		written := b
		for i := 1; r.Family.Wraps() && i < r.Height*r.Width && (i < r.Width || r.Family == retro.Torus); i++ {
			if other := written.CutAt(r, i/r.Width, i%r.Width); rank(other) < rank(b) {
				b = other
			}
		}
	}
	return b
}

// cellNamed returns the cell that an index names, or a row and a column. It is nil if they are out of range.
func cellNamed(b retro.Board, index []any) any {
	if len(index) == 1 {
		return element(upTo(b.Height()*b.Width()), index[0].(int))
	}
	row, column := element(upTo(b.Height()), index[0].(int)), element(upTo(b.Width()), index[1].(int))
	if row == nil || column == nil {
		return nil
	}
	return row.(int)*b.Width() + column.(int)
}

// atCell gives the functions of a board and a cell.
func atCell(name string, b retro.Board, index []any) any {
	cell := cellNamed(b, index)
	var cells []any
	for _, at := range b.Places() {
		cells = append(cells, (at.Row-1)*b.Width()+at.Column-1)
	}
	square := slices.Index(cells, cell)
	switch {
	case square < 0 && cell != nil && name == "at":
		return retro.Board{}
	case square < 0:
		return nil
	case name == "at":
		return asBoard(b.Colours()[square].String())
	case name == "take":
		return b.Take(square).Trim()
	}
	flipped := []any{}
	for other, colour := range oracle.Press(b, square).Colours() {
		if other != square && colour != b.Colours()[other] {
			flipped = append(flipped, cells[other])
		}
	}
	return flipped
}

// ofGraph gives the functions of a board's edges.
func ofGraph(name string, b retro.Board) any {
	var edges [][2]int
	degrees := []any{}
	for square, neighbours := range b.Neighbours() {
		degrees = append(degrees, len(neighbours))
		for _, other := range neighbours {
			if other > square {
				edges = append(edges, [2]int{square, other})
			}
		}
	}
	switch name {
	case "degrees":
		return degrees
	case "edges":
		return len(edges)
	case "cells", "occupied":
		return slices.DeleteFunc(upTo(b.Height()*b.Width()), func(cell any) bool { return atCell("at", b, []any{cell}) == retro.Board{} })
	}
	// A graph is bipartite unless a walk of odd length ends where it began.
	for start := range degrees {
		reached := map[[2]int]bool{{start, 0}: true}
		for before := 0; len(reached) > before; {
			before = len(reached)
			for _, e := range edges {
				for parity := range 2 {
					if p, q := [2]int{e[0], parity}, [2]int{e[1], 1 - parity}; reached[p] || reached[q] {
						reached[p], reached[q] = true, true
					}
				}
			}
		}
		if reached[[2]int{start, 1}] {
			return false
		}
	}
	return true
}
