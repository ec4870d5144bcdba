package retro

// LatticeShape returns a torus, a cylinder or a king's board, which need not be turned the canonical way.
func LatticeShape(f Family, rows, columns int) Shape {
	return MustParseBoard(f.String() + ":" + RectangleShape(rows, columns).Board(0).String()).Shape()
}
