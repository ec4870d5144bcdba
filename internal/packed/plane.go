package packed

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"negative/internal/usertext"
	"negative/retro"
)

// This file builds boards in two dimensions, and takes them apart. A board counts as the rectangle
// around its squares, gaps included.

// ErrTooLarge says that a board would pass [retro.MaxCells].
var ErrTooLarge = fmt.Errorf("a board passes the limit of %s cells", usertext.Count(retro.MaxCells))

var (
	errOffGrid   = errors.New("a ring, a torus, a cylinder, a king's board or a graph stands where a board must lie on squared paper")
	errWidths    = errors.New("boards that are stacked differ in width")
	errHeights   = errors.New("boards that are joined side by side differ in height")
	errTranspose = errors.New("a board off squared paper has no transpose unless it is one torus or one king's board")
)

// text returns the board's cells, a string for each row.
func (b Board) text() []string {
	if b.shape == nil {
		return strings.Fields(b.lineText())
	}
	whole := b.Unpack()
	width, colours := whole.Width(), whole.Colours()
	cells := []byte(strings.Repeat("-", whole.Height()*width))
	for square, place := range whole.Places() {
		cells[(place.Row-1)*width+place.Column-1] = 'A' + byte(colours[square])
	}
	rows := make([]string, 0, whole.Height())
	for row := range slices.Chunk(cells, width) {
		rows = append(rows, string(row))
	}
	return rows
}

// fromText packs rows of equal length.
func fromText(rows []string) Board {
	switch {
	case len(rows) == 0 || rows[0] == "":
		return Board{}
	case len(rows) == 1:
		return fromRow(rows[0])
	}
	return Pack(retro.MustParseBoard(strings.Join(rows, "/")))
}

func transposed(rows []string) []string {
	if len(rows) == 0 {
		return nil
	}
	columns, cells := make([]string, len(rows[0])), make([]byte, len(rows))
	for j := range columns {
		for i, row := range rows {
			cells[i] = row[j]
		}
		columns[j] = string(cells)
	}
	return columns
}

// Stack puts boards of one width each under the one before, so that they touch. It passes over empty ones.
func Stack(boards []Board) (Board, error) {
	rows, err := pile(boards, Board.text, errWidths)
	return fromText(rows), err
}

// Beside is [Stack] from left to right, for boards of one height.
func Beside(boards []Board) (Board, error) {
	columns, err := pile(boards, func(b Board) []string { return transposed(b.text()) }, errHeights)
	return fromText(transposed(columns)), err
}

// pile returns the rows, or the columns, of all the boards.
func pile(boards []Board, lines func(Board) []string, unequal error) (all []string, err error) {
	for _, b := range boards {
		switch all = append(all, lines(b)...); {
		case !b.OnGrid():
			return nil, errOffGrid
		case len(all) == 0:
		case len(all[len(all)-1]) != len(all[0]):
			return nil, unequal
		case len(all)*len(all[0]) > retro.MaxCells:
			return nil, ErrTooLarge
		}
	}
	return all, nil
}

// Tile joins copies of the board, some down and some across. Neither count is negative.
func (b Board) Tile(down, across int64) (Board, error) {
	height, width := b.Size()
	switch {
	case !b.OnGrid():
		return Board{}, errOffGrid
	case width == 0 || down == 0 || across == 0:
		return Board{}, nil
	case down > int64(retro.MaxCells/(height*width))/across:
		return Board{}, ErrTooLarge
	}
	rows := b.text()
	for i, row := range rows {
		rows[i] = strings.Repeat(row, int(across))
	}
	return fromText(slices.Repeat(rows, int(down))), nil
}

// Transpose returns the board whose rows are this one's columns.
func (b Board) Transpose() (Board, error) {
	columns := transposed(b.text())
	if b.OnGrid() {
		return fromText(columns), nil
	}
	if r := b.Unpack().Regions()[0]; r.Width == len(columns) && (r.Family == retro.Torus || r.Family == retro.King) {
		return joinAs(r.Family, columns)
	}
	return Board{}, errTranspose
}

// Crop returns a rectangle of cells that lies within the board.
func (b Board) Crop(top, left, height, width int) (Board, error) {
	if !b.OnGrid() {
		return Board{}, errOffGrid
	}
	rows := b.text()[top : top+height]
	for i, row := range rows {
		rows[i] = row[left : left+width]
	}
	return fromText(rows), nil
}

// At returns what a cell of [Board.Recut] holds, as a board of one square or none.
func (b Board) At(cell int) Board {
	if b.shape == nil {
		own := b.mask(cell)
		return line(b.squares&own, b.white)
	}
	b = b.Recut()
	square, ok := b.SquareAt(cell)
	switch {
	case !ok:
		return Board{}
	case b.IsLoose():
		return StripBoard(1, uint64(b.shape.board.Colours()[square]))
	}
	return StripBoard(1, b.Colouring()>>(b.Squares()-1-square)&1)
}

// JoinAs returns the ring, torus, cylinder or king's board that has the board's rows.
func (b Board) JoinAs(f retro.Family) (Board, error) {
	if !b.OnGrid() {
		return Board{}, errOffGrid
	}
	return joinAs(f, b.text())
}

func joinAs(f retro.Family, rows []string) (Board, error) {
	if len(rows) == 0 {
		rows = []string{"-"}
	}
	joined, err := retro.ParseBoard(f.String() + ":" + strings.Join(rows, "/"))
	return Pack(joined), errors.Unwrap(err)
}
