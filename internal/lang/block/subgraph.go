package block

import (
	"math/bits"
	"slices"

	"negative/internal/graph"
	"negative/internal/lang/eval"
	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/internal/solver/small"
	"negative/retro"
	"negative/retro/cgt"
)

// A subgraph is the form of a board in a mixed cohort. It is what is left of x once some squares have been
// taken, in any order. A square is named by its bit in the colouring of x.
type subgraph struct {
	gone    uint64
	walked  *uint64 // the further squares that a walk has taken by now, if the board is one of its positions
	swapped bool
	beside  packed.Board // a fixed board that is added to it, of which nothing can be asked but who wins
}

// A subgraphValue is the form of a subgraph's value.
type subgraphValue struct {
	subgraph
	rules retro.Rules
}

// taken returns all the squares that are gone now.
func (s subgraph) taken() uint64 {
	if s.walked == nil {
		return s.gone
	}
	return s.gone | *s.walked
}

func (s subgraph) without(square int) subgraph {
	s.gone |= 1 << square
	return s
}

// left returns the squares that are not gone now.
func (c *compiler) left(s subgraph) uint64 { return (1<<c.bits - 1) &^ s.taken() }

// squaresOf returns, in reading order, the squares that a subgraph has, or may have on a walk.
func (c *compiler) squaresOf(s subgraph) (squares []int) {
	for v := c.bits - 1; v >= 0; v-- {
		if s.gone>>v&1 == 0 {
			squares = append(squares, v)
		}
	}
	return squares
}

// hasColour returns the cases in which a square is there and has a colour.
func (c *compiler) hasColour(s subgraph, v int, colour retro.Colour) Mask {
	taken := s.taken()
	if taken>>v&1 == 1 {
		return nil
	}
	if s.swapped {
		colour ^= 1
	}
	flipped := c.lanesWhere(func(g graph.Graph) bool { return bits.OnesCount64(g[v]&taken)%2 == 1 })
	return c.choose(flipped, c.coloured(square{bit: v}, colour^1), c.coloured(square{bit: v}, colour))
}

// subgraphIn returns the board in one case of the block in hand.
func (c *compiler) subgraphIn(s subgraph, at uint64) packed.Board {
	number := c.first + at
	b := c.cohort.Shapes.Board(int(number>>c.bits), number&(1<<c.bits-1))
	for rest := s.taken(); rest != 0; rest &= rest - 1 { // the last square first, so that the others keep their numbers
		b = b.Take(c.bits - 1 - bits.TrailingZeros64(rest))
	}
	if s.swapped {
		return b.Swap()
	}
	return b
}

// extentOf bounds a subgraph, for the price of what goes one case at a time.
func (c *compiler) extentOf(s subgraph) typed.Extent {
	whole := typed.BoardsOf(c.cohort.Family, float64(c.bits))
	if s.gone == 0 && s.walked == nil {
		return whole
	}
	return whole.Played(float64(bits.OnesCount64(s.gone)))
}

// ofSubgraphs compiles a call that has a subgraph, or its value, among its arguments. It is nil for any other.
func (c *compiler) ofSubgraphs(n *typed.Node, args []form) form {
	name, last := n.Function.Name, args[len(args)-1]
	if v, ok := last.(subgraphValue); ok && eval.Relations[name] != nil {
		return c.againstInteger(eval.Mirrored[name], v, args[0])
	}
	if s, ok := last.(subgraph); ok && name == "+" {
		return plus(s, args[0])
	}
	switch first := args[0].(type) {
	case subgraphValue:
		return c.againstInteger(name, first, last)
	case subgraph:
		return c.ofSubgraph(n, first, args)
	}
	return nil
}

func (c *compiler) ofSubgraph(n *typed.Node, s subgraph, args []form) form {
	switch name := n.Function.Name; name {
	case "wins_first", "wins_second", "outcome":
		return c.ofWinner(name, func(mover retro.Player) form { return c.winsSubgraph(s, n.Rules(), mover) })
	case "value":
		return subgraphValue{subgraph: s, rules: n.Rules()}
	case "+":
		return plus(s, args[1])
	case "swap":
		s.swapped, s.beside = !s.swapped, s.beside.Swap()
		return s
	}
	if s.beside.Squares() > 0 {
		return nil
	}
	if f := c.ofSquares(n, s, args); f != nil || !n.Function.OfShape {
		return f
	}
	if _, fixed := constants(args[1:]); fixed {
		return c.byMachine(n)
	}
	return nil
}

// plus compiles the sum of a subgraph and a fixed board.
func plus(s subgraph, other form) form {
	fixed, _ := other.(constant)
	b, ok := fixed.value.(packed.Board)
	if !ok || s.beside.Squares()+b.Squares() > small.MaxSquares {
		return nil
	}
	if s.beside, ok = packed.Sum(s.beside, b); !ok {
		return nil
	}
	return s
}

// againstInteger compiles a comparison of a value with a small integer. That is a question of who wins once
// as many lone squares, of the other colour, stand beside the board.
func (c *compiler) againstInteger(name string, v subgraphValue, other form) form {
	fixed, _ := other.(constant)
	g, ok := fixed.value.(cgt.Game)
	if !ok || eval.Relations[name] == nil {
		return nil
	}
	number, ok := c.m.Store().AsNumber(g)
	if !ok || number.Denominator() != 1 || g != 0 && v.rules.Impartial() {
		return nil
	}
	lone, count := packed.B.Board(), number.Numerator()
	if count < 0 {
		lone, count = packed.A.Board(), -count
	}
	s := v.subgraph
	for range min(count, small.MaxSquares) {
		s.beside, _ = packed.Sum(s.beside, lone) // which is small
	}
	loses := func(mover retro.Player) func() form {
		return func() form { return c.negation(c.winsSubgraph(s, v.rules, mover)) }
	}
	return c.byBounds(name, loses(retro.Bob), loses(retro.Alice))
}

// winsSubgraph compiles whether a player wins a subgraph moving first.
func (c *compiler) winsSubgraph(s subgraph, rules retro.Rules, mover retro.Player) form {
	var byParity [2]condition // of the number of squares that are gone, which says who started
	for parity := range byParity {
		if s.walked == nil && parity != bits.OnesCount64(s.gone)%2 {
			continue
		}
		game := small.Game{Rules: rules, Starter: mover ^ retro.Player(parity), Beside: s.beside.Unpack()}
		if byParity[parity] = c.readGame(s, game); byParity[parity] == nil {
			return nil
		}
	}
	return condition(func(wanted Mask) Mask { return byParity[bits.OnesCount64(s.taken())%2](wanted) })
}

// readGame compiles whether the player to move in a game wins a subgraph. It is nil if nothing can solve that.
func (c *compiler) readGame(s subgraph, game small.Game) condition {
	alone := s.beside.Squares() == 0
	if game.Starter == retro.Bob && (game.Rules.Impartial() || game.Rules.Symmetric() && alone) {
		game.Starter, s.swapped = retro.Alice, s.swapped != !game.Rules.Impartial()
	}
	var read laneReader
	if whole := alone && s.gone == 0 && s.walked == nil; whole && c.cohort.Worth(retro.Outcomes.Key(game.Rules, retro.Shape{})) {
		read = c.tableReader(game)
	} else if read = c.solver(game); read == nil {
		return nil
	}
	c.spend(8)
	width := c.laneWords()
	return func(wanted Mask) Mask {
		m := c.take()
		for i, l := range c.lanes {
			if c.inLane(wanted, i) == nil {
				continue
			}
			wins, first := m[i*width:][:width], l.first
			if s.swapped { // which reverses the order of the colourings
				first = 1<<c.bits - 64*uint64(width) - first
			}
			if !read(i, wins, s.taken(), first) {
				c.setAside(c.and(wanted, c.inLanes(1<<i)))
			}
			if s.swapped {
				reverseBits(wins)
			}
		}
		return c.and(m, wanted)
	}
}

func reverseBits(words []uint64) {
	slices.Reverse(words)
	for w, word := range words {
		words[w] = bits.Reverse64(word)
	}
}
