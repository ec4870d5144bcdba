package plan

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/retro"
)

// A BoardReader reads the boards of a file. Those of one shape share it, as the colourings of a listed shape do.
type BoardReader struct {
	Index int // of the next new shape; see [packed.Listed]

	shapes   []retro.Shape
	listed   map[retro.Shape]*packed.Shape // nil for a shape whose boards have no numbers
	outlines map[string]*packed.Shape      // by the text of the board that is all A
	outline  []byte
}

// IsPlain reports whether a board is written as nothing but rows of cells.
func IsPlain(text string) bool { return strings.Trim(text, "AB/-") == "" }

// Read reads a board. It parses a plain one only if it is the first of its shape.
func (r *BoardReader) Read(text string) (packed.Board, error) {
	if r.listed == nil {
		r.listed, r.outlines = map[retro.Shape]*packed.Shape{}, map[string]*packed.Shape{}
	}
	r.outline = append(r.outline[:0], text...)
	var colouring uint64
	for i, cell := range r.outline {
		if colour := cell - 'A'; colour <= 1 {
			r.outline[i], colouring = 'A', colouring<<1|uint64(colour)
		}
	}
	if shape := r.outlines[string(r.outline)]; shape != nil {
		return shape.Board(colouring), nil
	}
	b, err := retro.ParseBoard(text)
	if err != nil {
		return packed.Board{}, err
	}
	if b = b.Trim(); b.Squares() == 0 {
		return packed.Board{}, errors.New("the board is empty, and the sizes of a range start at 1 square")
	}
	shape := r.list(b.Shape())
	if shape == nil {
		return packed.Pack(b), nil
	}
	if IsPlain(text) {
		r.outlines[string(r.outline)] = shape
	}
	return shape.Board(b.Colouring()), nil
}

func (r *BoardReader) list(s retro.Shape) *packed.Shape {
	shape, known := r.listed[s]
	if !known {
		if s.Squares() <= retro.MaxNumbered {
			shape = packed.Listed(s, r.Index)
			r.Index++
		}
		r.listed[s], r.shapes = shape, append(r.shapes, s)
	}
	return shape
}

// OverBoards returns the boards on the lines of a text. It numbers their shapes after those of another list, which may be the zero Over.
func OverBoards(name, text string, after Over) (Over, error) {
	l := &list{name: name, bySize: map[int]func() []retro.Shape{}, boards: map[int][]packed.Board{}}
	l.inOrder = make([]packed.Board, 0, strings.Count(text, "\n"))
	reader := BoardReader{Index: after.indexed()}
	for line := range strings.Lines(text) {
		b, err := reader.Read(strings.TrimSuffix(line, "\n"))
		if err != nil {
			return Over{}, err
		}
		l.inOrder, l.boards[b.Squares()] = append(l.inOrder, b), append(l.boards[b.Squares()], b)
	}
	o, bySize := Over{list: l}, map[int][]retro.Shape{}
	for _, s := range reader.shapes {
		squares := s.Squares()
		bySize[squares] = append(bySize[squares], s)
		l.bySize[squares] = func() []retro.Shape { return bySize[squares] }
		o.Family, l.last = max(o.Family, s.Family()), max(l.last, squares)
	}
	l.layout, l.indexed = typed.LayoutOf(reader.shapes...), reader.Index
	l.digest = fmt.Sprintf("%x", sha256.Sum256([]byte(text)))
	return o, nil
}

// HasBoards reports whether the list is of boards, and not of shapes.
func (o Over) HasBoards() bool { return o.list != nil && o.list.boards != nil }

// indexed returns the first index that is free for a shape.
func (o Over) indexed() int {
	if o.list == nil {
		return 0
	}
	return o.list.indexed
}

// boardsBetween returns the boards of a file that have from some squares to some more, in its order.
func (o Over) boardsBetween(from, to int) (boards []packed.Board) {
	for _, b := range o.list.inOrder {
		if from <= b.Squares() && b.Squares() <= to {
			boards = append(boards, b)
		}
	}
	return boards
}
