package block

import (
	"math/bits"
	"reflect"
	"regexp"
	"slices"

	"negative/internal/lang/eval"
	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/retro"
)

// function returns the form of a call, of whose arguments some vary. A function that is not named in
// this package is derived from its arguments or goes one case at a time, and is right either way.
func (c *compiler) function(n *typed.Node, args []form) form {
	name := n.Function.Name
	switch t := n.Args[0].Type; {
	case name == "!":
		return c.negation(args[0])
	case t == typed.Value && eval.Relations[name] != nil:
		return c.order(n, args[0], args[1])
	case name == "==" || name == "!=":
		return c.equality(name, t, args)
	case name == "in":
		return c.member(t, args[0], args[1])
	case n.Function.Moves:
		return c.rearranged(n, args)
	case t.IsList():
		return c.ofList(n, args)
	case n.Function.Asks != "":
		return c.result(n, args[0])
	case t == typed.Board:
		return c.ofBoard(n, args)
	case t == typed.Value:
		return c.ofValues(name, args)
	case name == "*" && n.Type == typed.Integer:
		if _, fixed := args[0].(constant); fixed {
			return c.multiple(args[1], args[0])
		}
		return c.multiple(args[0], args[1])
	case t == typed.Integer:
		return c.arithmetic(name, args)
	}
	return nil
}

// equality compiles == or != of two things of one type.
func (c *compiler) equality(name string, t typed.Type, args []form) form {
	same := c.same(t, args[0], args[1])
	if name == "!=" {
		return c.negation(same)
	}
	return same
}

func (c *compiler) same(t typed.Type, a, b form) form {
	switch {
	case Columnar(t):
		p, q := c.integer(a), c.integer(b)
		c.spend(6)
		return condition(func(wanted Mask) Mask { return c.equal(wanted, p(wanted), q(wanted)) })
	case t == typed.Value:
		if difference, ok := c.subtract(a, b); ok {
			return c.relation("==", difference)
		}
	}
	if p, q := asContent(a), asContent(b); p != nil && q != nil {
		return c.same(typed.Integer, p, q)
	}
	if p, q := asBoard(a), asBoard(b); p != nil && q != nil && !p.wraps() && !q.wraps() {
		return c.sameBoard(p, q)
	}
	return nil
}

// doubled returns a column that is doubled some times, unless that is too wide. Its cases are then set aside.
func (c *compiler) doubled(wanted Mask, a column, times int) column {
	if max(a.base, -a.base, a.span) >= widest>>times {
		c.setAside(wanted)
		return column{}
	}
	scaled := c.column(a.base<<times, a.span<<times)
	copy(scaled.planes[min(times, len(scaled.planes)):], a.planes)
	return scaled
}

// multiple compiles the product of an integer and a small positive constant. It is nil for any other factors.
func (c *compiler) multiple(of, factor form) form {
	const mostTimes = 1 << 10
	fixed, _ := factor.(constant)
	times, _ := fixed.value.(int64)
	if times < 1 || times > mostTimes {
		return nil
	}
	term := c.integer(of)
	c.spend(15 * bits.OnesCount64(uint64(times)))
	return integer(func(wanted Mask) (product column) {
		a := term(wanted)
		for rest := uint64(times); rest != 0; rest &= rest - 1 {
			product = c.bounded(wanted, c.add(product, c.doubled(wanted, a, bits.TrailingZeros64(rest))))
		}
		return product
	})
}

func (c *compiler) arithmetic(name string, args []form) form {
	if !slices.Contains([]string{"+", "-", "<", "<=", ">", ">=", "max", "min"}, name) {
		return nil
	}
	if len(args) == 1 {
		args = []form{constant{int64(0)}, args[0]}
	}
	a, b := c.integer(args[0]), c.integer(args[1])
	if name == ">" || name == "<=" {
		a, b = b, a
	}
	c.spend(15)
	switch name {
	case "+":
		return integer(func(wanted Mask) column { return c.bounded(wanted, c.add(a(wanted), b(wanted))) })
	case "-":
		return integer(func(wanted Mask) column { return c.bounded(wanted, c.add(a(wanted), c.negate(b(wanted)))) })
	case "max", "min":
		return integer(func(wanted Mask) column {
			return c.bounded(wanted, c.extreme(name == "max", []column{a(wanted), b(wanted)}, []Mask{wanted, wanted}))
		})
	}
	less := condition(func(wanted Mask) Mask { return c.less(wanted, a(wanted), b(wanted)) })
	if name == "<" || name == ">" {
		return less
	}
	return c.negation(less)
}

// ofBoard compiles a function whose first argument is a board. A board that wraps can be cut in several
// ways, between which its colours choose, so less can be done with it.
func (c *compiler) ofBoard(n *typed.Node, args []form) form {
	name, b := n.Function.Name, asBoard(args[0])
	if b == nil {
		return nil
	}
	last, fixed := args[len(args)-1].(constant)
	pattern, _ := last.value.(packed.Board)
	if n.Function.OfShape {
		if values, fixed := constants(args[1:]); fixed {
			return fold(c.apply(n, slices.Insert(values, 0, any(b.probes[0]))))
		}
		return nil
	}
	switch name {
	case "grade": // which depends only on the shape and on how many squares are white
		whites := c.count(b, packed.B.Board())
		return c.tabulated(derived{[]integer{whites}, func(tuple []int64) (any, error) {
			return c.apply(n, []any{b.probes[0].Recolour(1<<min(int(tuple[0]), len(b.squares)) - 1)})
		}})
	case "lowest":
		return c.lowest(b)
	case "options":
		return c.options(b, n.Rules().Takes(retro.Alice))
	case "bob_options":
		return c.options(b, n.Rules().Takes(retro.Bob))
	case "count", "contains":
		isPlain := fixed && pattern.OnGrid() && pattern.Squares() > 0
		if !isPlain || b.probes[0].HasGraph() && pattern.Squares() > 1 {
			return nil
		} else if name == "count" {
			return c.count(b, pattern)
		}
		return c.nonZero(c.count(b, pattern))
	}
	if b.wraps() || b.probes[0].HasGraph() {
		return nil
	}
	switch name {
	case "matches":
		return c.matches(b, last.value.(*regexp.Regexp))
	case "startsWith", "endsWith":
		return c.endsIn(b, asBoard(args[1]), name == "endsWith")
	}
	return nil
}

// rearranged compiles a function that makes a board, or a list of them, with no heed to colours.
func (c *compiler) rearranged(n *typed.Node, args []form) form {
	var results [probes]any
	for i := range results {
		values := make([]any, len(args))
		for j, arg := range args {
			if values[j] = probe(arg, i); values[j] == nil {
				return nil
			}
			if b, varies := arg.(*board); varies && i == 0 && n.Function.Unless != nil && n.Function.Unless(b.probes[0]) {
				return nil
			}
		}
		result, ok := fold(c.apply(n, values)).(constant)
		if !ok {
			return nil
		}
		results[i] = result.value
	}
	if !n.Type.IsList() {
		return boardForm(newBoard(func(i int) packed.Board { return results[i].(packed.Board) }))
	}
	return c.listOf(typed.Board, list{}, reflect.ValueOf(results[0]).Len(), func(element int) form {
		return boardForm(newBoard(func(i int) packed.Board { return results[i].([]packed.Board)[element] }))
	})
}

// probe returns what an argument is in one of the probes, or nil if more than its colours vary.
func probe(arg form, i int) any {
	switch f := arg.(type) {
	case constant:
		return f.value
	case *board:
		return f.probes[i]
	case list:
		boards := make([]packed.Board, len(f.elements))
		for j, element := range f.elements {
			b, isBoard := probe(element, i).(packed.Board)
			boards[j] = b
			if !isBoard {
				return nil
			}
		}
		if f.present == nil {
			return boards
		}
	}
	return nil
}

// endsIn compiles startsWith or endsWith.
func (c *compiler) endsIn(b, end *board, last bool) form {
	if end == nil || !b.probes[0].IsRow() || !end.probes[0].OnGrid() {
		return nil
	}
	_, width := b.probes[0].Size()
	_, length := end.probes[0].Size()
	from, to := 0, min(length, width)
	if last {
		from, to = width-to, width
	}
	if length == 0 {
		return constant{true}
	}
	part := b.changed(func(p packed.Board) packed.Board { return p.Slice(from, to) })
	for place := range part.outline().Places(end.outline()) { // of which there is at most one
		under := make([]square, len(place))
		for i, at := range place {
			under[i] = part.squares[at]
		}
		return c.compare(under, end.squares, false, true)
	}
	return constant{false}
}

// options lists what taking each square leaves, in the cases in which it has a colour.
func (c *compiler) options(b *board, colour retro.Colour) form {
	var options list
	var taken []square
	if b = b.recutByGaps(); b.probes[0].IsBroken() && b.probes[0].CutByColours() {
		return nil // where it falls open depends on its colours
	}
	for i, s := range b.squares {
		if s.bit < 0 && s.colour != colour {
			continue
		}
		left := b.take(i)
		if left.probes[0].CutByColours() {
			return nil
		}
		options.elements, taken = append(options.elements, boardForm(left)), append(taken, s)
	}
	c.spend(len(taken))
	options.share, options.present = 0.5, func(wanted Mask) []Mask {
		present := c.list(len(taken))
		for i, s := range taken {
			present[i] = c.and(wanted, c.coloured(s, colour))
		}
		return present
	}
	return options
}
