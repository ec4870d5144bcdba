// Package packed holds boards in three words, so that a check can go through billions of them
// without allocating.
//
// A board of one row and at most [retro.MaxNumbered] cells is a line: two masks, with the first cell
// in the highest bit. A colouring of a listed [Shape] is a pointer and the colouring. Any other
// board is a pointer to its [retro.Board]. Every board is trimmed. A [Strip] fits in one word.
package packed

import (
	"encoding/binary"
	"math/bits"
	"sync"
	"sync/atomic"

	"negative/internal/symmetry"
	"negative/retro"
)

// A Board is a trimmed position. The zero Board is empty. Compare boards with [Board.Equal].
type Board struct {
	shape   *Shape // nil for a line
	squares uint64 // of a line: the cells that hold a square
	white   uint64 // the B squares
}

// A Shape is what the boards that are not lines point to.
type Shape struct {
	retro.Shape
	Index int // as given to [Listed]; -1 if it stands for one board

	size  int
	line  Board // one of its boards, if they are lines
	split bool  // whether a listed shape has several parts
	joints
	lowest func() func(colouring uint64) bool
	turned func() []uint64 // see [Shape.Turned]
	board  retro.Board     // if it stands for one board

	neighbours atomic.Pointer[[][]int] // once they have been asked for
}

// joints say how the parts of a board are joined, where that is not as on the grid.
type joints struct{ joined, wraps, torus, graphed bool }

func jointsOf(regions []retro.Region) (j joints) {
	for _, r := range regions {
		j = joints{true, j.wraps || r.Family.Wraps(), j.torus || r.Family == retro.Torus, j.graphed || r.IsGraph}
	}
	return j
}

// Listed prepares a trimmed shape for [Shape.Board]. Its index tells it from the other shapes of a check.
func Listed(s retro.Shape, index int) *Shape {
	family := s.Family()
	listed := &Shape{
		Shape: s, Index: index, size: s.Squares(),
		lowest: sync.OnceValue(func() func(uint64) bool { return symmetry.LowestTest(s) }),
		split:  family == retro.Scattered || family == retro.Graph && !s.Connected(), joints: jointsOf(s.Regions()),
	}
	if s != s.Canonical() {
		listed.turned = sync.OnceValue(func() (images []uint64) {
			for bit := range s.Squares() {
				images = append(images, s.Board(1<<bit).Canonical().Colouring())
			}
			return images
		})
	}
	if s.Height() == 1 && s.OnGrid() && s.Width() <= retro.MaxNumbered {
		listed.line = Pack(s.Board(0))
	}
	return listed
}

// Board returns one colouring of a listed shape.
func (s *Shape) Board(colouring uint64) Board {
	if s.line.squares != 0 {
		return s.line.Recolour(colouring)
	}
	return Board{shape: s, white: colouring}
}

// Turned returns a colouring of a listed shape as one of its canonical shape, which tables are of.
func (s *Shape) Turned(colouring uint64) (turned uint64) {
	if s.turned == nil {
		return colouring
	}
	for images := s.turned(); colouring != 0; colouring &= colouring - 1 {
		turned |= images[bits.TrailingZeros64(colouring)]
	}
	return turned
}

// StripBoard returns a strip of at most [retro.MaxNumbered] squares.
func StripBoard(squares int, colouring uint64) Board {
	return Board{squares: 1<<squares - 1, white: colouring}
}

// line returns the line with the given masks, trimmed.
func line(squares, white uint64) Board {
	gaps := bits.TrailingZeros64(squares)
	return Board{squares: squares >> gaps, white: white & squares >> gaps}
}

// Pack trims and packs a board.
func Pack(b retro.Board) Board {
	b = b.Trim()
	if b.Height() <= 1 && b.OnGrid() && b.Width() <= retro.MaxNumbered {
		return fromRow(b.String())
	}
	return Board{shape: &Shape{Index: -1, size: b.Squares(), joints: jointsOf(b.Regions()), board: b}}
}

// Unpack returns the board as the solvers take it.
func (b Board) Unpack() retro.Board {
	switch {
	case b == Board{}:
		return retro.Board{}
	case b.shape == nil:
		if n, colouring, ok := b.AsStrip(); ok {
			return retro.StripShape(n).Board(colouring)
		}
		return retro.MustParseBoard(b.lineText())
	case b.shape.Index >= 0:
		return b.shape.Shape.Board(b.white)
	}
	return b.shape.board
}

func (b Board) String() string { return b.Unpack().String() }

// AsStrip returns the size and colouring of a line that has no gap.
func (b Board) AsStrip() (squares int, colouring uint64, ok bool) {
	return bits.Len64(b.squares), b.white, b.shape == nil && b.squares&(b.squares+1) == 0
}

// AsListed returns the shape and colouring of a board that has a listed shape other than a strip.
func (b Board) AsListed() (shape *Shape, colouring uint64, ok bool) {
	return b.shape, b.white, b.shape != nil && b.shape.Index >= 0
}

// IsLoose reports whether the board is neither a line nor a colouring of a listed shape.
func (b Board) IsLoose() bool { return b.shape != nil && b.shape.Index < 0 }

// LooseBytes returns about how much memory the board points to and does not share.
func (b Board) LooseBytes() int64 {
	const shapeBytes = 96
	if !b.IsLoose() {
		return 0
	}
	return shapeBytes + int64(b.shape.board.Height()*b.shape.board.Width())
}

// Hash returns a word whose high bits tell lines apart.
func (b Board) Hash() (hash uint64, line bool) {
	const golden = 0x9e3779b97f4a7c15
	return (bits.RotateLeft64(b.squares*golden, 32) ^ b.white) * golden, b.shape == nil
}

// A Key is the same for two boards exactly when they are equal.
type Key struct {
	squares, white uint64
	other          retro.Board
}

// Key returns the board as the key of a map.
func (b Board) Key() Key {
	if b.shape == nil {
		return Key{squares: b.squares, white: b.white}
	}
	return Key{other: b.Recut().Unpack()}
}

// AppendKey appends bytes that tell the board from every other, and from its other cuts. No key starts another.
func (b Board) AppendKey(key []byte) []byte {
	if b.shape == nil {
		return binary.AppendUvarint(binary.AppendUvarint(key, b.squares), b.white)
	}
	const noLine = 2 // as the last cell of a line has a square
	return append(append(append(key, noLine), b.String()...), 0)
}

// Equal reports whether two boards have the same squares in the same places, wherever they are cut.
func (b Board) Equal(c Board) bool {
	switch {
	case b == c:
		return true
	case b.shape == nil || c.shape == nil || b.shape == c.shape && !b.Wraps():
		return false
	case b.shape == c.shape && b.isFull():
		return b.Recut() == c.Recut()
	}
	return b.Key() == c.Key()
}

// Squares returns the number of squares.
func (b Board) Squares() int {
	if b.shape == nil {
		return bits.OnesCount64(b.squares)
	}
	return b.shape.size
}

// Size returns the numbers of rows and columns.
func (b Board) Size() (height, width int) {
	switch {
	case b.shape == nil:
		return int(b.squares & 1), bits.Len64(b.squares)
	case b.shape.Index >= 0:
		return b.shape.Height(), b.shape.Width()
	}
	return b.shape.board.Height(), b.shape.board.Width()
}

// isFull reports whether the board has no gaps.
func (b Board) isFull() bool {
	height, width := b.Size()
	return height*width == b.Squares()
}

// Swap changes the colour of every square.
func (b Board) Swap() Board {
	switch {
	case b.shape == nil:
		b.white ^= b.squares
	case b.shape.Index >= 0:
		b.white ^= 1<<b.shape.size - 1
	default:
		return Pack(b.Unpack().Swap())
	}
	return b
}

// Reverse turns the board half a circle.
func (b Board) Reverse() Board {
	_, width := b.Size()
	switch {
	case b.shape == nil:
		return Board{squares: Reversed(b.squares, width), white: Reversed(b.white, width)}
	case b.shape.Index >= 0 && b.isFull() && !b.HasGraph():
		return Board{shape: b.shape, white: Reversed(b.white, b.shape.size)}
	}
	return Pack(b.Unpack().Reverse())
}

// Reversed returns the low n bits of a word in the opposite order.
func Reversed(word uint64, n int) uint64 { return bits.Reverse64(word) >> (64 - n) }

// Lowest is [retro.Board.Lowest].
func (b Board) Lowest() bool {
	switch {
	case b.shape == nil:
		mirror := b.Reverse()
		return mirror.squares != b.squares || b.white <= mirror.white
	case b.shape.Index >= 0:
		return b.shape.lowest()(b.white)
	}
	return symmetry.Lowest(b.Unpack())
}

// Number is [retro.Board.Number], for a board that has one.
func (b Board) Number() (number int64, ok bool) {
	if n := b.Squares(); n <= retro.MaxNumbered {
		return int64(1<<n | b.Colouring()), true
	}
	return 0, false
}

// Colouring is [retro.Board.Colouring].
func (b Board) Colouring() uint64 {
	if b.IsLoose() {
		return b.shape.board.Colouring()
	}
	for rest := b.squares; rest&(rest+1) != 0; { // close the last gap
		before := (rest ^ (rest + 1)) >> 1
		rest, b.white = rest&before|rest&^before>>1, b.white&before|b.white&^before>>1
	}
	return b.white
}

// Recolour returns another colouring of the board's shape.
func (b Board) Recolour(colouring uint64) Board {
	if b.IsLoose() {
		return Pack(b.shape.board.Shape().Board(colouring))
	}
	for gaps := ^b.squares & (1<<bits.Len64(b.squares) - 1); gaps != 0; gaps &= gaps - 1 { // open each, from the last
		before := gaps&-gaps - 1
		colouring = colouring&before | colouring&^before<<1
	}
	b.white = colouring
	return b
}

// Take is [retro.Board.Take].
func (b Board) Take(square int) Board {
	if b.shape != nil {
		return Pack(b.Unpack().Take(square))
	}
	return b.without(b.Recolour(1 << (b.Squares() - 1 - square)).white)
}

// without takes from a line the square that is in a mask.
func (b Board) without(taken uint64) Board { return line(b.squares^taken, b.white^taken<<1^taken>>1) }

// Options appends the board left by taking each square of a colour, in the reading order of
// [Board.Recut]. Each is recut too.
func (b Board) Options(to []Board, colour retro.Colour) []Board {
	if b.shape != nil {
		whole := b.Recut().Unpack()
		for square, c := range whole.Colours() {
			if c == colour {
				to = append(to, Pack(whole.Take(square)).Recut())
			}
		}
		return to
	}
	own := b.white
	if colour == retro.A {
		own ^= b.squares
	}
	for own != 0 {
		taken := uint64(1) << (bits.Len64(own) - 1)
		own ^= taken
		to = append(to, b.without(taken))
	}
	return to
}

// Components appends the connected parts, in the order of their first squares.
func (b Board) Components(to []Board) []Board {
	if b.shape != nil {
		if b.shape.Index >= 0 && !b.shape.split {
			return append(to, b)
		}
		for _, part := range b.Unpack().Components() {
			to = append(to, Pack(part))
		}
		return to
	}
	for rest := b.squares; rest != 0; {
		end := bits.Len64(rest)
		after := rest & (1<<bits.Len64(^rest&(1<<end-1)) - 1)
		to = append(to, line(rest^after, b.white))
		rest = after
	}
	return to
}

// Sum is [retro.Sum]. It fails if the result would pass [retro.MaxCells].
func Sum(b, c Board) (Board, bool) {
	h1, w1 := b.Size()
	h2, w2 := c.Size()
	switch {
	case w1 == 0:
		return c, true
	case w2 == 0:
		return b, true
	case b.shape == nil && c.shape == nil && w1+1+w2 <= retro.MaxNumbered:
		return Board{squares: b.squares<<(w2+1) | c.squares, white: b.white<<(w2+1) | c.white}, true
	case max(h1, h2)*(w1+1+w2) > retro.MaxCells:
		return Board{}, false
	}
	return Pack(retro.Sum(b.Unpack(), c.Unpack())), true
}
