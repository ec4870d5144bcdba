package block

import (
	"cmp"
	"fmt"
	"slices"

	"negative/internal/lang/eval"
	"negative/internal/lang/typed"
	"negative/internal/lists"
	"negative/retro"
	"negative/retro/cgt"
)

// A sum is the form of a value: that of some connected boards, plus a constant. Every comparison of
// two sums is a question of whether their difference is at least 0, or at most.
type sum struct {
	rules retro.Rules // of the parts
	parts []*board
	plus  cgt.Game

	unknown bool // whether the constant is too costly for a planner to work out
}

func asSum(f form) (s sum, ok bool) {
	if fixed, ok := f.(constant); ok {
		return sum{plus: fixed.value.(cgt.Game)}, true
	}
	s, ok = f.(sum)
	return s, ok
}

// valueOf returns a board's value as a sum, with its fixed parts worked out.
func (c *compiler) valueOf(b *board, rules retro.Rules) (s sum, ok bool) {
	s.rules = rules
	for _, part := range b.components() {
		if !part.fixed() {
			s.parts = append(s.parts, part)
		} else if c.planning {
			s.unknown = true
		} else if g, err := c.m.Value(part.probes[0], rules); err != nil || !c.try(func(store *cgt.Store) { s.plus = store.Add(s.plus, g) }) {
			return s, false
		}
	}
	return s, true
}

// negated returns minus a sum. Under impartial rules a board is its own negative.
func (c *compiler) negated(s sum) sum {
	s.plus, s.parts = c.m.Store().Neg(s.plus), slices.Clone(s.parts)
	for i := 0; i < len(s.parts) && !s.rules.Impartial(); i++ {
		s.parts[i] = s.parts[i].swap()
	}
	return s
}

func (c *compiler) addUp(terms []form) form {
	var total sum
	for _, term := range terms {
		s, ok := asSum(term)
		if len(total.parts) == 0 {
			total.rules = s.rules
		}
		if c.planning && total.plus != 0 && s.plus != 0 && !c.slight(total.plus, s.plus) {
			s.plus, s.unknown = 0, true
		}
		if !ok || len(s.parts) > 0 && s.rules != total.rules || len(total.parts) > maxElements ||
			!c.try(func(store *cgt.Store) { total.plus = store.Add(total.plus, s.plus) }) {
			return nil
		}
		total.parts, total.unknown = append(total.parts, s.parts...), total.unknown || s.unknown
	}
	if len(total.parts) == 0 && !total.unknown {
		return constant{total.plus}
	}
	return total
}

func (c *compiler) subtract(a, b form) (difference sum, ok bool) {
	if difference, ok = asSum(b); !ok {
		return difference, false
	}
	return asSum(c.addUp([]form{a, c.negated(difference)}))
}

// ofValues compiles a function that takes a value.
func (c *compiler) ofValues(name string, args []form) form {
	s, ok := asSum(args[0])
	switch {
	case !ok:
	case name == "+":
		return c.addUp(args)
	case name == "-" && len(args) == 1:
		return c.negated(s)
	case name == "-":
		if difference, ok := c.subtract(s, args[1]); ok {
			return difference
		}
	default:
		return c.ofWinner(name, func(mover retro.Player) form { return c.winsSum(s, mover) })
	}
	return nil
}

// winsSum compiles whether a player wins a sum moving first.
func (c *compiler) winsSum(s sum, mover retro.Player) form {
	if mover == retro.Alice {
		s = c.negated(s)
	}
	return c.negation(c.atLeastZero(s))
}

// relation compiles a comparison of a sum with 0, by tables.
func (c *compiler) relation(name string, s sum) form {
	return c.byBounds(name, func() form { return c.atLeastZero(s) }, func() form { return c.atLeastZero(c.negated(s)) })
}

// byBounds compiles a comparison of two values, from whether the first is at least the second, and at most.
func (c *compiler) byBounds(name string, atLeast, atMost func() form) form {
	switch name {
	case ">=":
		return atLeast()
	case "<=":
		return atMost()
	case "!=":
		return c.negation(c.byBounds("==", atLeast, atMost))
	}
	first, second := atLeast(), atMost()
	if name == "<" || name == "confused" {
		first = c.negation(first)
	}
	if name == ">" || name == "confused" {
		second = c.negation(second)
	}
	return c.both(first, second)
}

// order compiles a comparison of two values. Where no table holds their difference, it goes one case
// at a time, with the largest part alone on one side: comparing two values is far cheaper than
// subtracting them.
func (c *compiler) order(n *typed.Node, a, b form) form {
	difference, ok := c.subtract(a, b)
	if !ok {
		return nil
	}
	before := c.Work
	if f := c.relation(n.Function.Name, difference); f != nil {
		return f
	}
	c.Work = before
	slices.SortStableFunc(difference.parts, bySize)
	last := len(difference.parts) - 1
	if last < 0 {
		return nil
	}
	left := c.inCase(difference.parts[last])
	difference.parts = difference.parts[:last]
	rest := c.negated(difference)
	right := lists.Map(rest.parts, c.inCase)
	store, name, holds := c.m.Store(), n.Function.Name, eval.Relations[n.Function.Name]
	againstFixed := len(right) == 0 || !n.Args[0].Solves() || !n.Args[1].Solves()
	compare := func(at uint64) (_ bool, err error) {
		defer cgt.Catch(&err)
		h := rest.plus
		for i := 0; i < len(right) && err == nil; i++ {
			var term cgt.Game
			term, err = c.m.Value(right[i](at), rest.rules)
			h = store.Add(h, term)
		}
		if err != nil {
			return false, err
		}
		if againstFixed {
			order, err := c.m.Compare(left(at), rest.rules, h)
			return slices.Contains(holds, order), err
		}
		g, err := c.m.Value(left(at), rest.rules)
		switch name {
		case "==", "!=":
			return (g == h) == (name == "=="), err
		case ">=":
			return store.LessEq(h, g), err
		case "<=":
			return store.LessEq(g, h), err
		}
		return slices.Contains(holds, store.Compare(g, h)), err
	}
	return c.eachCase(n, func(at uint64) (bool, error) {
		holds, err := compare(at)
		return holds, c.m.Report(err)
	})
}

func bySize(a, b *board) int { return cmp.Compare(len(a.squares), len(b.squares)) }

// The most squares of a sum that has a table: in all, and beyond the bits of a case's number.
const maxSum, maxExtra = 36, 4

// atLeastZero compiles whether a sum is at least 0, which is whether Bob loses it moving first.
func (c *compiler) atLeastZero(s sum) form {
	if len(s.parts) == 0 {
		var holds bool
		if s.unknown || !c.try(func(store *cgt.Store) { holds = store.LessEq(0, s.plus) }) {
			return nil
		}
		return constant{holds}
	}
	if len(s.parts) == 1 && s.plus == 0 && !s.unknown {
		if wins := c.winsByTable(s.parts[0], s.rules, retro.Bob); wins != nil {
			return c.negation(wins)
		}
	}
	key, forwards := arrange(s, s.parts)
	if len(forwards) > min(max(c.bits+maxExtra, lowBits), maxSum) || !c.canSolve(&key) {
		return nil
	}
	backwards := forwards
	if len(s.parts) > 1 && !slices.ContainsFunc(key.shapes, func(s retro.Shape) bool { return s.Family() != retro.Strip }) {
		turned := lists.Map(s.parts, (*board).reverse)
		slices.Reverse(turned)
		_, backwards = arrange(s, turned)
	}
	key.name = fmt.Sprint(key.rules, key.shapes, key.plus)
	c.sums, c.Made = append(c.sums, key), append(c.Made, Made{key.name, tableBytes(len(forwards))})
	return c.read(key.name, func() (retro.Bits, error) { return c.tables.sum(c.cohort, key, c.sums) }, forwards, backwards)
}

// arrange returns the table of a sum, and the squares of its parts in the order of that table.
func arrange(s sum, parts []*board) (key sumKey, squares []square) {
	key = sumKey{rules: s.rules, plus: s.plus}
	for _, part := range slices.SortedStableFunc(slices.Values(parts), bySize) {
		part = part.canonical()
		key.shapes, squares = append(key.shapes, part.shape()), append(squares, part.squares...)
	}
	return key, squares
}

// The most squares of a sum's largest part that is compared by its value: if it is a strip whose
// values would have to be solved for that, if it is any other strip, and otherwise.
const shortStrip, heldStrip, heldShape = 16, 20, 28

// canSolve reports whether the table of a sum can be made, and chooses how.
func (c *compiler) canSolve(key *sumKey) bool {
	last := len(key.shapes) - 1
	if slices.ContainsFunc(key.shapes[:last], func(s retro.Shape) bool { return !c.hasValues(key.rules, s) }) {
		return false
	}
	largest := key.shapes[last]
	_, nimber := c.m.Store().AsNimber(key.plus)
	sums := retro.TableKey{Kind: Sums, Rules: key.rules, Shape: largest}
	absorbs := largest.Family() == retro.Strip && (nimber || !key.rules.Impartial()) && c.cohort.Worth(sums)
	most := heldShape
	if absorbs && c.planning && !c.walks {
		most = shortStrip
	} else if absorbs {
		most = heldStrip
	}
	if largest.Squares() <= most && c.hasValues(key.rules, largest) {
		return true
	}
	if key.absorbs = absorbs && largest.Squares() > shortStrip; key.absorbs {
		c.Reads = append(c.Reads, sums)
	}
	return key.absorbs
}

func (c *compiler) hasValues(rules retro.Rules, s retro.Shape) (held bool) {
	if rules.Impartial() {
		_, held = lookUp(c, retro.Grundy, retro.Grundy.Key(rules, s))
	} else {
		_, held = lookUp(c, retro.Values, retro.Values.Key(rules, s))
	}
	return held
}
