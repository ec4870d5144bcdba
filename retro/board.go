package retro

// MaxNumbered is the most squares that a board with a number can have: a number fits an int64.
const MaxNumbered = 62

// A Board is a position: coloured squares in their places. Boards are values, and == compares
// them cell by cell. The zero Board is empty.
type Board struct{ grid }

// Shape returns the board's squares without their colours, in the same places.
func (b Board) Shape() Shape {
	return Shape{b.recoloured(func(int, Colour) Colour { return A })}
}

// Colours returns the colour of each square.
func (b Board) Colours() []Colour {
	colours := make([]Colour, 0, len(b.cells))
	for at := range len(b.cells) {
		if isSquare(b.cells[at]) {
			colours = append(colours, colourOf(b.cells[at]))
		}
	}
	return colours
}

// Colouring returns the board's index in its shape's table. It panics past [MaxNumbered] squares.
func (b Board) Colouring() uint64 {
	colours := b.Colours()
	if len(colours) > MaxNumbered {
		panic("retro: the board has too many squares to have a number")
	}
	var colouring uint64
	for _, c := range colours {
		colouring = colouring<<1 | uint64(c)
	}
	return colouring
}

// Number returns the colouring with a 1 in front. It panics past [MaxNumbered] squares.
func (b Board) Number() int64 { return 1<<b.Squares() | int64(b.Colouring()) }

// Moves returns the squares that a player may take, and then [Pass] if the rules allow him that.
func (b Board) Moves(rules Rules, p Player) []int {
	var moves []int
	for square, c := range b.Colours() {
		if c == rules.Takes(p) {
			moves = append(moves, square)
		}
	}
	if rules.MayPass(len(moves) > 0) {
		moves = append(moves, Pass)
	}
	return moves
}

// Take removes a square and changes the colour of its neighbours. The rest keep their places. A
// [Pass] leaves the board as it is; see [Rules.After].
func (b Board) Take(square int) Board {
	if square == Pass {
		return b
	}
	cells, at := []byte(b.cells), b.squareCells()[square]
	for _, next := range b.around(make([]int, 0, 8), at) {
		cells[next] ^= cellA ^ cellB
	}
	cells[at] = cellGap
	return Board{b.with(cells)}
}

// Swap changes the colour of every square.
func (b Board) Swap() Board {
	return Board{b.recoloured(func(_ int, was Colour) Colour { return B - was })}
}

// Reverse turns the board half a circle, so that its squares read backwards.
func (b Board) Reverse() Board { return Board{(mirrorColumns | mirrorRows).of(b.grid)} }

// Trim drops the empty rows and columns around the squares, and the gaps in a graph. It cuts a broken
// ring open, and so a torus or a cylinder that is broken enough to lie flat.
func (b Board) Trim() Board { return Board{b.trimmed()} }

// Canonical trims the board and turns it so that its shape is [Shape.Canonical], which is how
// tables and datasets hold it. A board of such a shape is returned as it is.
func (b Board) Canonical() Board { return Board{b.canonical()} }

// Components returns the connected parts of the board, trimmed.
func (b Board) Components() []Board {
	var boards []Board
	for _, part := range b.components() {
		boards = append(boards, Board{part})
	}
	return boards
}

// Sum lays separate boards side by side, with a column of gaps between them.
func Sum(boards ...Board) Board {
	parts := make([]grid, len(boards))
	for i, b := range boards {
		parts[i] = b.grid
	}
	return Board{sideBySide(parts)}
}
