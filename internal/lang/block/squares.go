package block

import (
	"math/bits"
	"slices"

	"negative/internal/graph"
	"negative/internal/lang/eval"
	"negative/internal/lang/typed"
	"negative/internal/lists"
	"negative/internal/packed"
	"negative/internal/symmetry"
	"negative/retro"
)

// This file compiles the functions of a subgraph's squares, colours and edges.

// A cell is the form of a board that at gives. Its integer is 0 for a gap, 1 for an A and 2 for a B.
type cell struct{ content integer }

// A counted is the form of a list of which only the length is known.
type counted struct{ length integer }

// ofSquares compiles a function of a subgraph that needs no solver. It is nil if that has no form of its own.
func (c *compiler) ofSquares(n *typed.Node, s subgraph, args []form) form {
	measure := func(of func(g graph.Graph, left uint64) int) integer {
		return c.byLane(func(i int) int64 { return int64(of(c.lanes[i].graph, c.left(s))) })
	}
	squares := c.squaresOf(s)
	switch name := n.Function.Name; name {
	case "squares":
		if s.walked == nil {
			return constant{int64(len(squares))}
		}
		return integer(func(Mask) column { return column{base: int64(bits.OnesCount64(c.left(s)))} })
	case "edges":
		return measure(graph.Graph.Edges)
	case "components":
		return counted{measure(graph.Graph.CountComponents)}
	case "is_bipartite":
		c.spend(20)
		return condition(func(wanted Mask) Mask {
			return c.and(wanted, c.lanesWhere(func(g graph.Graph) bool { return g.IsBipartite(c.left(s)) }))
		})
	case "degrees":
		degrees := list{elements: lists.Map(squares, func(v int) form {
			return measure(func(g graph.Graph, left uint64) int { return bits.OnesCount64(g[v] & left) })
		})}
		if s.walked != nil {
			degrees.present = c.eachSquare(s, func(v int) Mask { return c.lanesWhere(func(graph.Graph) bool { return c.left(s)>>v&1 == 1 }) })
		}
		return degrees
	case "lowest":
		if s == (subgraph{}) {
			return c.lowestInLanes()
		}
	case "grade":
		return c.grade(s)
	case "count":
		return c.countIn(s, args[1])
	case "contains":
		if count, ok := c.countIn(s, args[1]).(integer); ok {
			return c.nonZero(count)
		}
	case "options":
		return c.subgraphOptions(s, n.Rules().Takes(retro.Alice))
	case "bob_options":
		return c.subgraphOptions(s, n.Rules().Takes(retro.Bob))
	case "cells", "occupied", "at", "take", "neighbours", "degree":
		return c.ofCells(name, s, args[1:])
	}
	return nil
}

// eachSquare returns a function that gives, for each of a subgraph's squares, some of the wanted cases.
func (c *compiler) eachSquare(s subgraph, cases func(v int) Mask) func(wanted Mask) []Mask {
	squares := c.squaresOf(s)
	c.spend(3 * len(squares))
	return func(wanted Mask) []Mask {
		masks := c.list(len(squares))
		for i, v := range squares {
			masks[i] = c.and(wanted, cases(v))
		}
		return masks
	}
}

func (c *compiler) subgraphOptions(s subgraph, colour retro.Colour) list {
	return list{
		elements: lists.Map(c.squaresOf(s), func(v int) form { return s.without(v) }),
		present:  c.eachSquare(s, func(v int) Mask { return c.hasColour(s, v, colour) }),
		share:    0.5,
	}
}

// countIn compiles the count of a pattern that is one square or, on squared paper, any that is fixed.
func (c *compiler) countIn(s subgraph, of form) form {
	fixed, _ := of.(constant)
	switch pattern, ok := fixed.value.(packed.Board); {
	case !ok || !pattern.OnGrid() || pattern.Squares() == 0:
	case pattern.Squares() == 1:
		return c.countColour(s, retro.Colour(pattern.Colouring()))
	case c.cohort.Family == retro.Polyomino:
		return c.countPattern(s, pattern)
	}
	return nil
}

func (c *compiler) countColour(s subgraph, colour retro.Colour) integer {
	if s == (subgraph{}) { // the colours of x are those of a strip
		return c.count(colourings(packed.StripBoard(c.bits, 0), 0), packed.StripBoard(1, uint64(colour)))
	}
	coloured := c.eachSquare(s, func(v int) Mask { return c.hasColour(s, v, colour) })
	c.spend(4 * c.bits)
	return func(Mask) column { return c.tally(coloured(full)) }
}

// countPattern counts a pattern in the places where it fits x. A square that is gone has neither colour.
func (c *compiler) countPattern(s subgraph, pattern packed.Board) integer {
	colours := pattern.Unpack().Colours()
	placesIn := perShape(c, func(shape int) (places [][]int) {
		for under := range c.cohort.Shapes.Board(shape, 0).Places(pattern) {
			places = append(places, slices.Clone(under))
		}
		return places
	})
	c.spend(cap(c.lanes) * c.bits * (10 + len(colours)))
	return func(Mask) column {
		fits := c.list(c.bits) // by the square on which the pattern's first falls
		for i := range c.lanes {
			lane := c.inLanes(1 << i)
			for _, under := range placesIn(i) {
				cases := lane
				for j, square := range under {
					cases = c.and(cases, c.hasColour(s, c.bits-1-square, colours[j]))
				}
				fits[under[0]] = c.or(fits[under[0]], cases)
			}
		}
		return c.tally(fits)
	}
}

// grade compiles (squares − 2·whites + 2·edges) mod 4, which needs only the parity of the last two.
func (c *compiler) grade(s subgraph) integer {
	whites := c.countColour(s, retro.B)
	c.spend(6)
	return func(wanted Mask) column {
		left, counted := c.left(s), whites(wanted)
		squares := bits.OnesCount64(left)
		odd := c.lanesWhere(func(g graph.Graph) bool { return (squares/2+int(counted.base)+g.Edges(left))%2 == 1 })
		grade := c.column(int64(squares%2), 2)
		grade.planes[1] = c.xor(odd, counted.plane(0))
		return grade
	}
}

// lowestInLanes compiles whether x is lowest. Each shape has its own symmetries, so it tests each case in turn.
func (c *compiler) lowestInLanes() condition {
	const caseSteps = 5000
	c.spend(caseSteps)
	testOf := perShape(c, func(shape int) func(uint64) bool { return symmetry.LowestTest(c.cohort.Shapes.Shape(shape)) })
	return func(wanted Mask) Mask {
		lowest := c.zero()
		for i, l := range c.lanes {
			for w, word := range c.inLane(wanted, i) {
				isLowest := testOf(i)
				for ; word != 0; word &= word - 1 {
					if isLowest(l.first + uint64(64*w+bits.TrailingZeros64(word))) {
						lowest[i*c.laneWords()+w] |= word & -word
					}
				}
			}
		}
		return lowest
	}
}

// ofCells compiles a function that numbers a subgraph's cells. On squared paper, that is known only of x itself.
func (c *compiler) ofCells(name string, s subgraph, index []form) form {
	onGrid := c.cohort.Family == retro.Polyomino
	if s.walked != nil || onGrid && s.gone != 0 || len(index) > 1 {
		return nil
	}
	squares := c.squaresOf(s)
	var area form = constant{int64(len(squares))}
	cells := make([]form, len(squares))
	for i := range cells {
		cells[i] = constant{int64(i)}
	}
	if onGrid {
		area = c.placesOnGrid(cells)
	}
	if name == "cells" || name == "occupied" {
		return list{elements: cells}
	}
	if name == "take" {
		fixed, _ := index[0].(constant)
		i, isFixed := fixed.value.(int64)
		if at, within := eval.Index(i, len(squares)); isFixed && within && !onGrid {
			return s.without(squares[at])
		}
		return nil
	}
	named := c.named(cells, c.integer(area), c.integer(index[0]), name == "at")
	if name == "at" {
		return c.contentOf(s, named)
	}
	neighbours := c.neighboursOf(s, cells, named)
	if name == "degree" {
		return c.length(neighbours)
	}
	return neighbours
}

// placesOnGrid compiles the cell of each of x's squares, and returns the number of all its cells.
func (c *compiler) placesOnGrid(cells []form) (area form) {
	layoutOf := perShape(c, func(shape int) (cellsThenArea []int64) {
		s := c.cohort.Shapes.Shape(shape)
		for _, place := range s.Places() {
			cellsThenArea = append(cellsThenArea, int64((place.Row-1)*s.Width()+place.Column-1))
		}
		return append(cellsThenArea, int64(s.Height()*s.Width()))
	})
	for square := range cells {
		cells[square] = c.byLane(func(i int) int64 { return layoutOf(i)[square] })
	}
	return c.byLane(func(i int) int64 { return layoutOf(i)[len(cells)] })
}

// named returns a function that gives, for each square, the wanted cases in which an index names its cell.
// It sets aside those in which the index is out of range or, unless that may be, names a gap.
func (c *compiler) named(cells []form, area, index integer, mayBeGap bool) func(wanted Mask) []Mask {
	columns := lists.Map(cells, c.integer)
	c.spend(len(cells))
	return func(wanted Mask) []Mask {
		i, size := index(wanted), area(wanted)
		if fromEnd := c.less(wanted, i, column{}); fromEnd != nil {
			i = c.either(fromEnd, c.add(i, size), i)
		}
		open := c.andNot(c.less(wanted, i, size), c.less(wanted, i, column{}))
		c.setAside(c.andNot(wanted, open))
		masks := c.list(len(cells))
		for square := 0; square < len(masks) && open != nil; square++ {
			masks[square] = c.equal(open, i, columns[square](open))
			open = c.andNot(open, masks[square])
		}
		if !mayBeGap {
			c.setAside(open)
		}
		return masks
	}
}

func (c *compiler) contentOf(s subgraph, named func(Mask) []Mask) cell {
	squares := c.squaresOf(s)
	return cell{func(wanted Mask) column {
		content := c.column(0, 2)
		for i, cases := range named(wanted) {
			if cases != nil {
				black := c.and(cases, c.hasColour(s, squares[i], retro.A))
				content.planes[0] = c.or(content.planes[0], black)
				content.planes[1] = c.or(content.planes[1], c.andNot(cases, black))
			}
		}
		return content
	}}
}

func (c *compiler) neighboursOf(s subgraph, cells []form, named func(Mask) []Mask) list {
	squares := c.squaresOf(s)
	c.spend(3 * len(squares))
	return list{elements: cells, share: 0.5, present: func(wanted Mask) []Mask {
		present := c.list(len(squares))
		for i, cases := range named(wanted) {
			for j := 0; j < len(squares) && cases != nil; j++ {
				joined := c.lanesWhere(func(g graph.Graph) bool { return g[squares[i]]>>squares[j]&1 == 1 })
				present[j] = c.or(present[j], c.and(cases, joined))
			}
		}
		return present
	}}
}

// asContent returns the integer of a cell, or of a fixed board that a cell could be. It is nil for any other form.
func asContent(f form) form {
	if one, ok := f.(cell); ok {
		return one.content
	}
	fixed, _ := f.(constant)
	for content, b := range []packed.Board{{}, packed.A.Board(), packed.B.Board()} {
		if fixed.value == any(b) {
			return constant{int64(content)}
		}
	}
	return nil
}
