package cgt_test

import (
	"fmt"
	"strings"

	"negative/retro/cgt"
)

// A grid is rows of cells, joined by |. An empty cell is a dot.
type grid string

func emptyGrid(rows, columns int) grid {
	return grid(strings.Repeat("|"+strings.Repeat(".", columns), rows)[1:])
}

// down returns the step from a cell to the one below.
func (g grid) down() int { return strings.Index(string(g)+"|", "|") + 1 }

// replace returns the grid with a run of cells changed, if they read as before.
func (g grid) replace(at, step int, before, after string) (grid, bool) {
	for i := range len(before) {
		if cell := at + i*step; cell < 0 || cell >= len(g) || g[cell] != before[i] {
			return g, false
		}
	}
	cells := []byte(g)
	for i := range len(after) {
		cells[at+i*step] = after[i]
	}
	return grid(cells), true
}

// moves returns every way to make a replacement in the given directions.
func (g grid) moves(before, after string, steps ...int) (moves []grid) {
	for _, step := range steps {
		for at := range len(g) {
			if next, ok := g.replace(at, step, before, after); ok {
				moves = append(moves, next)
			}
		}
	}
	return moves
}

func (g grid) allWays() []int { return []int{1, -1, g.down(), -g.down()} }

// In Domineering, Left places dominoes upright and Right places them flat.
type domineering struct{}

func (domineering) Moves(g grid) (left, right []grid) {
	return g.moves("..", "##", g.down()), g.moves("..", "##", 1)
}

// Components returns each empty region alone on the grid.
func (domineering) Components(g grid) (parts []grid) {
	rest := []byte(g)
	for at := range rest {
		if rest[at] != '.' {
			continue
		}
		part := []byte(strings.ReplaceAll(string(g), ".", "#"))
		for queue := []int{at}; len(queue) > 0; queue = queue[1:] {
			if cell := queue[0]; cell >= 0 && cell < len(rest) && rest[cell] == '.' {
				rest[cell], part[cell] = '#', '.'
				queue = append(queue, cell-1, cell+1, cell-g.down(), cell+g.down())
			}
		}
		parts = append(parts, grid(part))
	}
	return parts
}

// In Cram, both players place dominoes either way.
type cram struct{ domineering }

func (cram) Moves(g grid) (left, right []grid) {
	moves := g.moves("..", "##", 1, g.down())
	return moves, moves
}

// In Kōnane, a stone jumps over one or more enemy stones in a straight line, and takes them.
type konane struct{}

func (konane) Moves(g grid) (left, right []grid) {
	for jumps := 1; 2*jumps < len(g); jumps++ {
		cleared := strings.Repeat("..", jumps)
		left = append(left, g.moves("x"+strings.Repeat("o.", jumps), cleared+"x", g.allWays()...)...)
		right = append(right, g.moves("o"+strings.Repeat("x.", jumps), cleared+"o", g.allWays()...)...)
	}
	return left, right
}

// In Clobber, a stone steps onto an enemy stone next to it.
type clobber struct{}

func (clobber) Moves(g grid) (left, right []grid) {
	return g.moves("xo", ".x", g.allWays()...), g.moves("ox", ".o", g.allWays()...)
}

// In Toads and Frogs, each walks its own way, or hops over one of the others.
type toadsAndFrogs struct{}

func (toadsAndFrogs) Moves(g grid) (left, right []grid) {
	return append(g.moves("t.", ".t", 1), g.moves("tf.", ".ft", 1)...),
		append(g.moves("f.", ".f", -1), g.moves("ft.", ".tf", -1)...)
}

var gridGames = map[string]cgt.Ruleset[grid]{
	"domineering": domineering{}, "konane": konane{}, "clobber": clobber{}, "toadsandfrogs": toadsAndFrogs{},
}

// A bar of chocolate is the length of each row. The first square of the first row is poisoned.
type bar [12]uint8

// In Chomp, a player eats a square with all that lie beyond it, but never the poisoned one.
type chomp struct{}

func (chomp) Moves(b bar) (left, right []bar) {
	for row, length := range b {
		for column := range length {
			next := b
			for r := row; r < len(b); r++ {
				next[r] = min(next[r], column)
			}
			if next[0] > 0 {
				left = append(left, next)
			}
		}
	}
	return left, left
}

func ExampleEvaluator() {
	s := cgt.NewStore(0)
	boards := cgt.NewEvaluator(s, domineering{})
	for _, g := range []grid{"..|..", "...|...", "....|....|....|...."} {
		value, err := boards.Value(g)
		fmt.Println(s.String(value), err)
	}
	// Output:
	// +-1 <nil>
	// {2|-1/2} <nil>
	// +-{0,{{2|0},2Tiny(2)|{2|0},Miny(2)}} <nil>
}
