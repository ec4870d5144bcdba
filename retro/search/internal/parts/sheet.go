package parts

// A sheet is a grid with a border of gaps, on which parts are cut apart.
type sheet struct {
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

func (s *sheet) load(cells string, width int) {
	s.stride = width + 1
	s.cells = gaps(s.cells, (len(cells)/width+2)*s.stride+1)
	for row := 0; row*width < len(cells); row++ {
		copy(s.cells[s.at(row, 0):], cells[row*width:(row+1)*width])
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

func (s *sheet) at(row, column int) int { return (row+1)*s.stride + column + 1 }

func (s *sheet) around(at int) [4]int { return [4]int{at - s.stride, at - 1, at + 1, at + s.stride} }

// take removes a square, flips its neighbours and returns the cells around it.
func (s *sheet) take(row, column int) [4]int {
	at := s.at(row, column)
	s.cells[at] = gap
	around := s.around(at)
	for _, next := range around {
		if s.cells[next] != gap {
			s.cells[next] ^= flip
		}
	}
	return around
}

// gather lists the squares that are connected to one, with their rows and columns counted from
// it, and reports whether any has more than two neighbours.
func (s *sheet) gather(first int) (branches bool) {
	cells := s.cells
	squares := append(s.squares[:0], square{at: first, colour: cells[first]})
	cells[first] |= gathered
	for i := 0; i < len(squares); i++ {
		q := squares[i]
		for side, next := range s.around(q.at) {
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
	s.squares = squares
	return branches
}

var rowStep, columnStep = [4]int{-1, 0, 0, 1}, [4]int{0, -1, 1, 0}

// unwind takes a gathered chain or loop off the sheet, and appends its colours in order to line.
func (s *sheet) unwind(line []byte) (_ []byte, loop bool) {
	at, loop := s.squares[0].at, true
	for _, q := range s.squares {
		if q.degree < 2 {
			at, loop = q.at, false
			break
		}
	}
	for range s.squares {
		line = append(line, s.cells[at]&^gathered)
		s.cells[at] = gap
		for _, next := range s.around(at) {
			if s.cells[next] != gap {
				at = next
			}
		}
	}
	return line, loop
}

// crop takes the gathered part off the sheet, counts its rows and columns from its own corner, and
// returns its size.
func (s *sheet) crop() (height, width int) {
	var top, bottom, left, right int
	for _, q := range s.squares {
		s.cells[q.at] = gap
		top, bottom, left, right = min(top, q.row), max(bottom, q.row), min(left, q.column), max(right, q.column)
	}
	for i := range s.squares {
		s.squares[i].row -= top
		s.squares[i].column -= left
	}
	return bottom - top + 1, right - left + 1
}
