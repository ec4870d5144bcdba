package block

import "negative/internal/lang/typed"

// A derived form is any function of a few integers. It is worked out once for each tuple of them.
type derived struct {
	inputs []integer
	at     func(tuple []int64) (any, error)
}

// derive compiles any function whose arguments depend only on a few integers.
func (c *compiler) derive(n *typed.Node, args []form) form {
	var whole derived
	parts := make([]derived, len(args))
	for i, arg := range args {
		switch f := arg.(type) {
		case constant:
			parts[i].at = func([]int64) (any, error) { return f.value, nil }
		case derived:
			parts[i] = f
		case condition, integer:
			parts[i] = derived{[]integer{c.integer(f)}, func(tuple []int64) (any, error) { return Decode(n.Args[i].Type, tuple[0]), nil }}
		default:
			return nil
		}
		whole.inputs = append(whole.inputs, parts[i].inputs...)
	}
	whole.at = func(tuple []int64) (_ any, err error) {
		values := make([]any, len(parts))
		for i, part := range parts {
			if values[i], err = part.at(tuple); err != nil {
				return nil, err
			}
			tuple = tuple[len(part.inputs):]
		}
		return c.apply(n, values)
	}
	switch {
	case len(whole.inputs) > maxInputs || n.Type.IsList():
		return nil
	case n.Type == typed.Condition:
		return c.nonZero(c.tabulated(whole))
	case n.Type == typed.Integer || n.Type == typed.Outcome:
		return c.tabulated(whole)
	}
	return whole
}

// tabulated returns the integers that a derived form gives.
func (c *compiler) tabulated(d derived) integer {
	type result struct {
		value   int64
		decided bool
	}
	var tuple [maxInputs]int64
	known, columns := map[[maxInputs]int64]result{}, make([]column, len(d.inputs))
	c.spend(30 << (2 * len(d.inputs)) / 4)
	return func(wanted Mask) column {
		for i, input := range d.inputs {
			columns[i] = input(wanted)
		}
		var planes [64][words]uint64 // in two's complement
		var least, most int64
		c.split(wanted, columns, tuple[:], func(m Mask) {
			r, ok := known[tuple]
			if !ok {
				value, err := d.at(tuple[:])
				if err == nil {
					r.value = encode(value)
				}
				r.decided = err == nil && -widest/4 < r.value && r.value < widest/4
				if len(known) < maxTuples {
					known[tuple] = r
				}
			}
			if !r.decided {
				c.setAside(m)
				return
			}
			least, most = min(least, r.value), max(most, r.value)
			for digit := 0; digit < 64 && r.value>>digit != 0; digit++ {
				for w := 0; w < words && r.value>>digit&1 == 1; w++ {
					planes[digit][w] |= m[w]
				}
			}
		})
		return c.fromTwosComplement(&planes, least, most)
	}
}
