package typed

import (
	"cmp"
	"slices"
	"strings"

	"negative/internal/lang/syntax"
	"negative/internal/packed"
	"negative/retro"
)

// A board has no gap at its edge. So the second row of AA-/-AA is just AA, and has forgotten where its
// squares lay. This file refuses an expression that counts on such a gap, or that numbers the cells of a
// board with gaps as if they were its squares.

// A Layout says what is known, before any case is seen, of a board or of each in a list.
type Layout struct {
	Gaps  bool // it may have a gap
	Tall  bool // it may have several rows
	Holed bool // a move may leave a gap, as it does not in a graph
	Wraps bool // it may be a ring, a torus or a cylinder

	recut   *Node // the call of flip that may have moved where such a board is cut
	trimmed *Node // the string or the call that may have dropped gaps from its edge
	squares *Node // of integers: the count of the squares of a board with gaps, from which they are worked out
	degrees *Node // of a list of integers: the call that gives it, for a board with gaps
}

// LayoutOf returns what is known of the boards of some shapes.
func LayoutOf(shapes ...retro.Shape) (l Layout) {
	for _, s := range shapes {
		regions := s.Regions()
		graph := len(regions) == 1 && regions[0].IsGraph && regions[0].Width == s.Width()
		wraps := slices.ContainsFunc(regions, func(r retro.Region) bool { return r.Family.Wraps() })
		l = l.or(Layout{Gaps: s.Squares() < s.Height()*s.Width(), Tall: s.Height() > 1, Holed: !graph, Wraps: wraps})
	}
	return l
}

func (l Layout) or(m Layout) Layout {
	return Layout{
		Gaps: l.Gaps || m.Gaps, Tall: l.Tall || m.Tall, Holed: l.Holed || m.Holed, Wraps: l.Wraps || m.Wraps,
		recut:   cmp.Or(l.recut, m.recut),
		trimmed: cmp.Or(l.trimmed, m.trimmed), squares: cmp.Or(l.squares, m.squares), degrees: cmp.Or(l.degrees, m.degrees),
	}
}

// played returns the layout after any moves.
func (l Layout) played() Layout {
	return Layout{Gaps: l.Gaps || l.Holed, Tall: l.Tall, Holed: l.Holed, Wraps: l.Wraps && l.Tall}
}

// CheckGaps refuses an expression whose result could be wrong because of a gap in some board.
func (p *Program) CheckGaps(x, y Layout, n *Node) *Error {
	if n == nil {
		return nil
	}
	c := gapChecker{variables: map[*Variable]Layout{p.X: x, p.Y: y}, results: map[*Recursion]Layout{}, grown: true}
	for c.grown {
		c.grown, c.visited = false, map[*Recursion]bool{}
		c.visit(n)
	}
	return c.fault
}

type gapChecker struct {
	variables map[*Variable]Layout
	fault     *Error

	// What is known of the arguments and results of recursions grows with each pass, until it holds of every call.
	results map[*Recursion]Layout
	visited map[*Recursion]bool // in this pass
	grown   bool
}

// recursion returns the layout of a call of a definition.
func (c *gapChecker) recursion(r *Recursion, args []Layout) Layout {
	widened := func(l, by Layout) Layout {
		c.grown = c.grown || l.or(by) != l
		return l.or(by)
	}
	for i, v := range r.Variables {
		c.variables[v] = widened(c.variables[v], args[i])
	}
	if !c.visited[r] {
		c.visited[r] = true
		result := c.visit(r.Body)
		c.results[r] = widened(c.results[r], result)
	}
	return c.results[r]
}

func (c *gapChecker) visit(n *Node) (l Layout) {
	switch n.Kind {
	case Literal:
		return literalLayout(n)
	case Read:
		return c.variables[n.Variable]
	case Let:
		c.variables[n.Variable] = c.visit(n.Variable.Meaning)
	}
	args := make([]Layout, len(n.Args))
	for i, arg := range n.Args {
		if n.Kind == Call && i == 1 && n.Function.Each {
			element := args[0]
			element.degrees = nil
			c.variables[n.Variable] = element
		} else if n.Kind == Call && i == 1 && n.Function.Plays {
			c.variables[n.Variable] = args[0].played()
		}
		args[i] = c.visit(arg)
		if arg.Type.Element() == n.Type.Element() {
			l = l.or(args[i])
		}
	}
	if n.Kind != Call {
		return l
	}
	if n.Recurs() {
		return c.recursion(n.Function.Recursion, args)
	}
	c.fault = cmp.Or(c.fault, lostGap(n, args), miscounted(n, args))
	if !n.Type.IsList() || n.Function.Each {
		l.degrees = nil
	}
	return resultLayout(n, args, l)
}

func literalLayout(n *Node) (l Layout) {
	b, isBoard := n.Constant.(packed.Board)
	if !isBoard {
		return l
	}
	l = LayoutOf(b.Unpack().Shape())
	height, width := b.Size()
	written, err := retro.ParseBoard(n.Syntax.Text)
	if err == nil && b.OnGrid() && written.Height()*written.Width() > max(height*width, 1) { // "-" is the empty board
		l.trimmed = n
	}
	return l
}

// resultLayout returns the layout of a call, given that of all its arguments that have the result's type.
func resultLayout(n *Node, args []Layout, l Layout) Layout {
	cut := func(losesGaps, tall bool) Layout {
		piece := Layout{Gaps: l.Gaps, Tall: tall, Holed: true, trimmed: l.trimmed}
		if losesGaps {
			piece.trimmed = n
		}
		return piece
	}
	switch n.Function.Name {
	case "rows":
		return cut(l.Gaps && l.Tall, false)
	case "columns", syntax.Slice:
		return cut(l.Gaps, false)
	case "crop":
		return cut(l.Gaps, l.Tall)
	case "stack", "tile", "transpose":
		l.Tall = true
	case "options", "bob_options", "take", "remove", "reachable", "turns":
		return l.played()
	case "ring", "cylinder", "torus":
		l.Wraps = true
	case "flip":
		if l.Wraps {
			l.recut = n
		}
	case "graph", "complement", "add_edge", "remove_edge", "join", "product":
		return Layout{}
	case "+":
		l.Gaps = n.Type == Board
	case "components":
		return Layout{Gaps: l.Gaps && l.Tall, Tall: l.Tall, Holed: l.Holed, Wraps: l.Wraps}
	case "at", "strip":
		return Layout{Holed: true}
	case syntax.Index:
		if n.Args[0].Type == Board {
			return Layout{Holed: true}
		}
		return args[0]
	case "map":
		args[1].degrees = args[0].degrees
		return args[1]
	case "flat_map":
		return args[1]
	case "len", "count":
		return Layout{squares: args[0].degrees}
	case "squares":
		if args[0].Gaps {
			l.squares = n
		}
	case "degrees":
		if args[0].Gaps {
			l.degrees = n
		}
	}
	return l
}

var indexers = []string{
	syntax.Index, syntax.Slice, "at", "take", "neighbours", "crop",
	"degree", "flip", "remove", "distance", "add_edge", "remove_edge",
}

// lostGap refuses a call to which it matters that one of its boards has lost gaps from its edge.
func lostGap(n *Node, args []Layout) *Error {
	isJoined := n.Type == Board && n.Calls("concat", "repeat", "stack", "beside", "tile", "ring", "cylinder", "torus")
	for i, arg := range n.Args {
		source := args[i].trimmed
		isPattern := i == 1 && arg.Type == Board && n.Calls("count", "contains", "startsWith", "endsWith")
		isPlaced := isJoined || arg.Type == Board && n.Calls(indexers...)
		switch {
		case isPattern && (source != nil && source.Kind == Literal || isLoneGap(arg)):
			return cmp.Or(source, arg).Errorf("a board has no gap at its edge, so this pattern's would be lost; " +
				`in matches(b, "^.A") a full stop is any cell and - is a gap`)
		case !isPlaced || source == nil:
		case source.Kind != Literal:
			return source.Errorf("%s is cut from a board that may have gaps, and a gap at its edge would be lost, which matters to %s; "+
				"at(b, row, column) reads a cell of the whole board", source.Syntax, n.Syntax)
		case source != arg || !n.Calls("concat"): // which knows at which of its ends a gap does no harm
			return source.Errorf("a board has no empty row or column at its edge, so this one's would be lost; write the whole board in quotes")
		}
	}
	return nil
}

// isLoneGap reports whether a node is the empty board, written as a gap.
func isLoneGap(n *Node) bool {
	return n.Constant == packed.Board{} && strings.ContainsAny(n.Syntax.Text, "-_.")
}

// miscounted refuses an index that mixes up the squares of a board with its cells, or one cut with another.
func miscounted(n *Node, args []Layout) *Error {
	const advice = "cells(b) lists the cells that hold a square, and degree(b, i) is the degree of one"
	if !n.Calls(indexers...) {
		return nil
	}
	if flip := args[0].recut; flip != nil && n.Args[0].Type == Board {
		return n.Errorf("the cells of a ring, a torus or a cylinder are numbered from its least cut, which %s may move; "+
			"graph(b) is the same board, with cells that keep their numbers", flip.Syntax)
	}
	if list := args[0].degrees; list != nil {
		return n.Errorf("%s passes over gaps, which this board may have, but an index of a board counts them; %s", list.Syntax, advice)
	}
	for _, index := range args[1:] {
		if args[0].Gaps && n.Args[0].Type == Board && index.squares != nil {
			return n.Errorf("an index counts gaps, which this board may have, but %s does not; %s", index.squares.Syntax, advice)
		}
	}
	return nil
}
