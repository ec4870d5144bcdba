package lang

import (
	"slices"

	"negative/internal/formats"
	"negative/internal/packed"
	"negative/retro"
	"negative/retro/cgt"
)

// This file sets out the cases of a chunk and their results as the columns of a file.

// columns returns the collector's rows. They share no memory with it.
func (c *eachCollector) columns() formats.Columns {
	rows := len(c.places)
	rules := &formats.Labels{Names: []string{c.program.Rules.String()}, IDs: make([]int32, rows)}
	columns := append(formats.Columns{{Name: "rules", Values: rules}}, c.variableColumns()...)
	t := c.blankTable()
	for i, names := range ColumnNames(*t) {
		columns = append(columns, c.results[i].columns(t.Types[i], names)...)
	}
	return columns
}

// variableColumns says which case each row is.
func (c *eachCollector) variableColumns() (columns formats.Columns) {
	var y formats.Labels
	var n formats.Integers
	x := newBoardColumns(len(c.places))
	for _, at := range c.places {
		xBoard, yBoard, integer := c.chunk.space.At(at)
		if c.x {
			x.add(xBoard)
		}
		if c.y {
			y.Push(yBoard.String())
		}
		if c.n {
			n = append(n, integer)
		}
	}
	if c.x {
		const sixteenDigits = 49 // the fewest squares of a board whose number can have so many
		hasGaps := c.xOver.Layout().Gaps
		columns = formats.Columns{
			{Name: "shape_name", Values: &x.shapeNames, Nullable: true, Guarded: hasGaps},
			{Name: "squares", Values: &x.squares},
			{Name: "number", Values: &x.numbers, Nullable: true, Guarded: c.cases.X >= sixteenDigits},
			{Name: "board", Values: &x.texts, Guarded: hasGaps},
		}
	}
	if c.y {
		columns = append(columns, formats.Column{Name: "y", Values: &y, Guarded: c.yOver.Layout().Gaps})
	}
	if c.n {
		columns = append(columns, formats.Column{Name: "n", Values: &n})
	}
	return columns
}

// columns returns the results, which are of a type that [Table] names, under their [ColumnNames].
func (l resultList) columns(kind string, names []string) formats.Columns {
	column := formats.Column{Name: names[0], Nullable: true}
	switch kind {
	case "integer":
		column.Values = &formats.WithNulls{Values: new(formats.Integers(slices.Clone(l.cells))), Nulls: l.undecided}
	case "condition":
		holds := make(formats.Bools, len(l.cells))
		for row, cell := range l.cells {
			holds[row] = cell != 0
		}
		column.Values = &formats.WithNulls{Values: &holds, Nulls: l.undecided}
	case "outcome":
		column.Values = l.labels([]string{retro.P: "P", retro.L: "L", retro.R: "R", retro.N: "N"})
	case "number":
		exact := l.labels(l.texts)
		column.Values = &formats.WithNulls{Values: doubles(exact), Nulls: l.undecided}
		return formats.Columns{column, {Name: names[1], Values: exact, Nullable: true, Guarded: true}}
	default:
		column.Values, column.Guarded = l.labels(l.texts), true
	}
	return formats.Columns{column}
}

// labels returns the results as text, given that of each cell.
func (l resultList) labels(texts []string) *formats.Labels {
	labels := &formats.Labels{Names: texts, IDs: make([]int32, len(l.cells))}
	for row, cell := range l.cells {
		labels.IDs[row] = int32(cell)
	}
	null := labels.Add("")
	for _, row := range l.undecided {
		labels.IDs[row] = null
	}
	return labels
}

// doubles returns the double that is nearest to each of some numbers.
func doubles(exact *formats.Labels) *formats.Floats {
	byID := make([]float64, len(exact.Names))
	for id, text := range exact.Names {
		number, _ := cgt.ParseDyadic(text) // only a null is no number
		byID[id] = number.Float64()
	}
	nearest := make(formats.Floats, len(exact.IDs))
	for row, id := range exact.IDs {
		nearest[row] = byID[id]
	}
	return &nearest
}

// boardColumns name some boards as the dataset's table of boards does.
type boardColumns struct {
	shapeNames       formats.Labels
	squares, numbers formats.Integers
	texts            formats.Texts

	shapes map[packed.Board]*knownShape // by the board that is all A
	last   *knownShape
}

// A knownShape is what the rows of one shape share.
type knownShape struct {
	allA    packed.Board
	squares int
	name    int32 // among the labels
	*packed.Speller
}

func newBoardColumns(rows int) *boardColumns {
	return &boardColumns{
		shapeNames: formats.Labels{IDs: make([]int32, 0, rows)},
		squares:    make(formats.Integers, 0, rows),
		numbers:    make(formats.Integers, 0, rows),
		texts:      formats.Texts{Ends: make([]int32, 0, rows)},
		shapes:     map[packed.Board]*knownShape{},
	}
}

func (c *boardColumns) add(b packed.Board) {
	_, colouring, isStrip := b.AsStrip()
	canonical := colouring
	if listed, _, isListed := b.AsListed(); isListed {
		canonical = listed.Turned(colouring)
	} else if !isStrip {
		c.addAny(b.Unpack())
		return
	}
	shape := c.shapeOf(b.Recolour(0))
	text := shape.Spell(colouring)
	if c.texts.Data == nil {
		c.texts.Data = make([]byte, 0, len(text)*cap(c.numbers))
	}
	c.shapeNames.IDs = append(c.shapeNames.IDs, shape.name)
	c.squares = append(c.squares, int64(shape.squares))
	c.numbers = append(c.numbers, int64(1<<shape.squares|canonical))
	c.texts.Data = append(c.texts.Data, text...)
	c.texts.Ends = append(c.texts.Ends, int32(len(c.texts.Data)))
}

func (c *boardColumns) shapeOf(allA packed.Board) *knownShape {
	if c.last == nil || c.last.allA != allA {
		c.last = c.shapes[allA]
	}
	if c.last == nil {
		shape := allA.Unpack().Shape()
		c.last = &knownShape{allA: allA, squares: shape.Squares(), name: c.shapeNames.Add(shape.Name()), Speller: packed.NewSpeller(shape)}
		c.shapes[allA] = c.last
	}
	return c.last
}

// addAny is the plain way to add a board. One that is too large to have a number has no key.
func (c *boardColumns) addAny(b retro.Board) {
	name, number := "", int64(formats.Null)
	if b.Squares() <= retro.MaxNumbered {
		name, number = b.Shape().Name(), b.Canonical().Number()
	}
	c.shapeNames.Push(name)
	c.squares = append(c.squares, int64(b.Squares()))
	c.numbers = append(c.numbers, number)
	c.texts.Push(b.String())
}
