package retro

import (
	"fmt"
	"regexp"
	"slices"
)

// A lattice is the topology of a rectangle whose squares have more neighbours than on squared paper.
type lattice struct {
	of                     Family
	word                   string
	wrapsAcross, wrapsDown bool // whether each row is a ring, and each column
	diagonal               bool
}

var (
	torus    = lattice{of: Torus, word: "torus", wrapsAcross: true, wrapsDown: true}
	cylinder = lattice{of: Cylinder, word: "cylinder", wrapsAcross: true}
	king     = lattice{of: King, word: "king", diagonal: true}
)

// join gives a grid the topology, or a plainer one that joins the same squares.
func (l lattice) join(g grid) (grid, error) {
	switch height := g.Height(); {
	case l.wrapsDown && min(height, g.width) < minRing:
		return grid{}, fmt.Errorf("each side of a %s has at least %d squares", l.word, minRing)
	case l.wrapsAcross && g.width < minRing:
		return grid{}, fmt.Errorf("each row of a %s is a ring of at least %d squares", l.word, minRing)
	case l.wrapsAcross && height == 1:
		return g.joinedAs(ring{}), nil
	case min(height, g.width) <= 1:
		return g, nil
	}
	return g.joinedAs(l), nil
}

func (l lattice) define(many, example string) family {
	return family{
		one: l.word, many: many, wraps: l.wrapsAcross, shapes: l.shapes,
		example: example, name: regexp.MustCompile(`(?i)^` + l.word + `\s*(\d+)\s*[x×]\s*(\d+)$`),
		parseName: func(match []string) (s Shape, err error) {
			if s, err = parseRectangle(match[1], match[2]); err == nil {
				s.grid, err = l.join(s.grid)
			}
			return s, err
		},
		parseCells: func(text, letters string) (g grid, err error) {
			if g, err = parseRows(text, letters); err == nil {
				g, err = l.join(g)
			}
			return g, err
		},
	}
}

func (l lattice) shapes(squares int) (list []Shape) {
	for rows := 2; rows < squares; rows++ {
		if squares%rows != 0 {
			continue
		}
		if g, err := l.join(RectangleShape(rows, squares/rows).grid); err == nil && canonicalTurn(g) == 0 {
			list = append(list, Shape{g})
		}
	}
	return list
}

func (l lattice) family() Family                { return l.of }
func (l lattice) prefix() string                { return l.word + ":" }
func (l lattice) name(height, width int) string { return fmt.Sprintf("%s%dx%d", l.word, height, width) }
func (l lattice) mirrored(turn) topology        { return l }

func (l lattice) turns() turn {
	if l.wrapsAcross != l.wrapsDown {
		return transpose
	}
	return turns
}

func (l lattice) neighbours(height, width, cell int) []int {
	list := make([]int, 0, 8)
	for down := -1; down <= 1; down++ {
		for across := -1; across <= 1; across++ {
			row, column := cell/width+down, cell%width+across
			if l.wrapsDown {
				row = (row + height) % height
			}
			if l.wrapsAcross {
				column = (column + width) % width
			}
			beside := (down == 0) != (across == 0) || l.diagonal && down != 0
			if beside && 0 <= row && row < height && 0 <= column && column < width {
				list = append(list, row*width+column)
			}
		}
	}
	return list
}

// flattened unrolls the cells if they can be cut open without parting two neighbours, and no diagonal
// joins two squares.
func (l lattice) flattened(width int, cells string) (string, topology) {
	height := len(cells) / width
	crossedTop, crossedLeft := make([]bool, height), make([]bool, width) // by an edge, for each row and column
	for at := range len(cells) {
		if !isSquare(cells[at]) {
			continue
		}
		for _, next := range l.neighbours(height, width, at) {
			switch row, column := next/width, next%width; {
			case !isSquare(cells[next]):
			case row != at/width && column != at%width:
				return cells, l
			case row == (at/width+1)%height && (row > 0 || l.wrapsDown):
				crossedTop[row] = true
			case column == (at%width+1)%width && (column > 0 || l.wrapsAcross):
				crossedLeft[column] = true
			}
		}
	}
	top, left := slices.Index(crossedTop, false), slices.Index(crossedLeft, false)
	if top < 0 || left < 0 {
		return cells, l
	}
	flat := make([]byte, len(cells))
	for at := range flat {
		flat[at] = cells[(top+at/width)%height*width+(left+at%width)%width]
	}
	return string(flat), nil
}
