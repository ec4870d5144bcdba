package block

import "negative/internal/lang/typed"

func (c *compiler) nonZero(of integer) condition {
	return func(wanted Mask) Mask { return c.andNot(wanted, c.equal(wanted, of(wanted), column{})) }
}

func (c *compiler) negation(f form) form {
	if fixed, ok := f.(constant); ok {
		return constant{!fixed.value.(bool)}
	}
	if f == nil {
		return nil
	}
	holds := f.(condition)
	c.spend(1)
	return condition(func(wanted Mask) Mask { return c.andNot(wanted, holds(wanted)) })
}

// both returns the conjunction of two conditions, of which either may be nil. The second is
// evaluated only where the first holds.
func (c *compiler) both(first, second form) form {
	switch {
	case first == nil || second == nil:
		return nil
	case is(first, true) || is(second, false):
		return second
	case is(second, true) || is(first, false):
		return first
	}
	p, q := first.(condition), second.(condition)
	return condition(func(wanted Mask) Mask {
		if wanted = p(wanted); wanted == nil {
			return nil
		}
		return q(wanted)
	})
}

func is(f form, truth bool) bool {
	fixed, ok := f.(constant)
	return ok && fixed.value == any(truth)
}

// connective compiles &&, || or implies, with the cheaper kind of operand first.
func (c *compiler) connective(n *typed.Node) form {
	name, before := n.Function.Name, c.Work
	var operands [2]form
	var costs [2]int
	for i, arg := range n.Args {
		start, weight := c.Work, c.weight
		if i == 1 && costs[0] > 0 {
			c.weight /= 2 // it is reached in only some cases
		}
		operands[i], c.weight = c.compile(arg), weight
		if name == "||" || name == "implies" && i == 1 {
			operands[i] = c.negation(operands[i])
		}
		if operands[i] == nil {
			return nil
		} else if is(operands[i], false) {
			c.Work = before
			return constant{name != "&&"}
		}
		costs[i] = c.kindSince(start)
	}
	if costs[0] > costs[1] {
		operands[0], operands[1] = operands[1], operands[0]
	}
	if name == "&&" {
		return c.both(operands[0], operands[1])
	}
	return c.negation(c.both(operands[0], operands[1]))
}

func (c *compiler) choice(n *typed.Node) form {
	test := c.compile(n.Args[0])
	switch {
	case is(test, true):
		return c.compile(n.Args[1])
	case is(test, false):
		return c.compile(n.Args[2])
	case test == nil || !Columnar(n.Type):
		return nil
	}
	yes, no := c.compile(n.Args[1]), c.compile(n.Args[2])
	if yes == nil || no == nil {
		return nil
	}
	holds, a, b := test.(condition), c.integer(yes), c.integer(no)
	c.spend(10)
	either := integer(func(wanted Mask) column {
		where := holds(wanted)
		return c.bounded(wanted, c.either(where, a(where), b(c.andNot(wanted, where))))
	})
	if n.Type == typed.Condition {
		return c.nonZero(either)
	}
	return either
}
