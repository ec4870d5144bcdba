package search

// A grid is scratch space with a border of gaps, on which boards of squared paper are cut apart.
type grid struct {
	stride  int
	cells   []byte
	squares []square // of the part that was gathered last
}

type square struct {
	at, row, column int
	colour          byte
	degree          uint8
}

// gathered marks the squares of the part that is being gathered.
const gathered = 0x80

func (g *grid) load(cells string, width int) {
	g.stride = width + 1
	g.cells = gaps(g.cells, (len(cells)/width+2)*g.stride+1)
	for row := 0; row*width < len(cells); row++ {
		copy(g.cells[g.at(row, 0):], cells[row*width:(row+1)*width])
	}
}

// gaps returns n gaps, in the buffer if they fit.
func gaps(buffer []byte, n int) []byte {
	const run = "--------------------------------"
	for buffer = buffer[:0]; len(buffer) < n; {
		buffer = append(buffer, run...)
	}
	return buffer[:n]
}

func (g *grid) at(row, column int) int { return (row+1)*g.stride + column + 1 }

func (g *grid) around(at int) [4]int { return [4]int{at - g.stride, at - 1, at + 1, at + g.stride} }

// take removes a square, flips its neighbours and returns the cells around it.
func (g *grid) take(row, column int) [4]int {
	at := g.at(row, column)
	g.cells[at] = gap
	around := g.around(at)
	for _, next := range around {
		if g.cells[next] != gap {
			g.cells[next] ^= flip
		}
	}
	return around
}

// gather lists the squares that are connected to one, with their rows and columns counted from
// it, and reports whether any has more than two neighbours.
func (g *grid) gather(first int) (branches bool) {
	cells := g.cells
	squares := append(g.squares[:0], square{at: first, colour: cells[first]})
	cells[first] |= gathered
	for i := 0; i < len(squares); i++ {
		q := squares[i]
		for side, next := range g.around(q.at) {
			cell := cells[next]
			if cell == gap {
				continue
			}
			q.degree++
			if cell&gathered == 0 {
				cells[next] |= gathered
				squares = append(squares, square{at: next, row: q.row + rowStep[side], column: q.column + columnStep[side], colour: cell})
			}
		}
		squares[i].degree = q.degree
		branches = branches || q.degree > 2
	}
	g.squares = squares
	return branches
}

var rowStep, columnStep = [4]int{-1, 0, 0, 1}, [4]int{0, -1, 1, 0}

// unwind takes a gathered path or cycle off the grid, and appends its colours in order to line.
func (g *grid) unwind(line []byte) (_ []byte, cycle bool) {
	at, cycle := g.squares[0].at, true
	for _, q := range g.squares {
		if q.degree < 2 {
			at, cycle = q.at, false
			break
		}
	}
	for range g.squares {
		line = append(line, g.cells[at]&^gathered)
		g.cells[at] = gap
		for _, next := range g.around(at) {
			if g.cells[next] != gap {
				at = next
			}
		}
	}
	return line, cycle
}

// crop takes the gathered part off the grid, counts its rows and columns from its own corner, and
// returns its size.
func (g *grid) crop() (height, width int) {
	var top, bottom, left, right int
	for _, q := range g.squares {
		g.cells[q.at] = gap
		top, bottom, left, right = min(top, q.row), max(bottom, q.row), min(left, q.column), max(right, q.column)
	}
	for i := range g.squares {
		g.squares[i].row -= top
		g.squares[i].column -= left
	}
	return bottom - top + 1, right - left + 1
}
