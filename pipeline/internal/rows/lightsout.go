package rows

import "negative/internal/formats"

// LightsOut makes the rows of lights_out/.
var LightsOut Table = table[formats.LightsOut]{
	count:        Span.Boards,
	mostPerBoard: onePerBoard,
	add:          addLightsOut,
	number:       func(l *formats.LightsOut) []int64 { return l.Number },
}

func addLightsOut(c *chunk, b *formats.LightsOut) {
	repeatLabel(&b.ShapeName, c.Shape.Name(), c.boards())
	repeat(&b.Squares, int32(c.squares), c.boards())
	c.addNumbers(&b.Number)
}
