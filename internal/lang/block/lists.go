package block

import (
	"cmp"
	"reflect"
	"slices"

	"negative/internal/lang/eval"
	"negative/internal/lang/syntax"
	"negative/internal/lang/typed"
	"negative/internal/lists"
)

// A list is written out: it has every element that it has in any case.
type list struct {
	elements []form
	// present returns, for each element, those of the wanted cases in which it is there, and sets aside
	// those in which the list is undecided. It is nil if all are always there.
	present func(wanted Mask) []Mask
	share   float64 // of the elements that are there in a typical case; 0 for all
}

// typical returns the share of the elements that are there in a typical case.
func (l list) typical() float64 { return cmp.Or(l.share, 1) }

func asList(f form) (l list, ok bool) {
	fixed, ok := f.(constant)
	if !ok {
		l, ok = f.(list)
		return l, ok
	}
	elements := reflect.ValueOf(fixed.value)
	for i := range min(elements.Len(), maxElements) {
		l.elements = append(l.elements, constant{elements.Index(i).Interface()})
	}
	return l, elements.Len() <= maxElements
}

// presence returns the cases in which each element is there. The caller may change the slice.
func (c *compiler) presence(l list, wanted Mask) []Mask {
	if l.present != nil {
		return l.present(wanted)
	}
	present := c.list(len(l.elements))
	for i := range present {
		present[i] = wanted
	}
	return present
}

// listOf returns a list with new elements, each of which is there when that of another list is.
func (c *compiler) listOf(t typed.Type, like list, length int, element func(i int) form) form {
	l := like
	l.elements = make([]form, length)
	var strict []integer // a list is undecided if any element is, even one that is never read
	for i := range l.elements {
		l.elements[i] = element(i)
		switch l.elements[i].(type) {
		case nil, derived, cell: // of which the last two are undecided only when they are read
			return nil
		}
		if Columnar(t) {
			strict = append(strict, c.integer(l.elements[i]))
		}
	}
	if _, fixed := constants(l.elements); strict != nil && !fixed {
		like.elements = l.elements
		l.present = func(wanted Mask) []Mask {
			present := c.presence(like, wanted)
			for i, evaluate := range strict {
				evaluate(present[i])
			}
			return present
		}
	}
	return l
}

// ofList compiles a function of a list that takes no expression in #.
func (c *compiler) ofList(n *typed.Node, args []form) form {
	if only, ok := args[0].(counted); ok && n.Calls("len", "count") {
		return only.length
	}
	l, ok := asList(args[0])
	if !ok {
		return nil
	}
	switch name := n.Function.Name; name {
	case "len", "count":
		return c.length(l)
	case "sum", "max", "min":
		return c.overElements(name, n.Type, l, l.elements)
	case syntax.Index:
		if at, fixed := args[1].(constant); fixed && l.present == nil {
			if i, ok := eval.Index(at.value.(int64), len(l.elements)); ok {
				return l.elements[i]
			}
		}
	}
	return nil
}

func (c *compiler) length(l list) form {
	if l.present == nil {
		return constant{int64(len(l.elements))}
	}
	return c.overElements("count", typed.Condition, l, slices.Repeat([]form{constant{true}}, len(l.elements)))
}

// member compiles "in".
func (c *compiler) member(t typed.Type, element, in form) form {
	l, ok := asList(in)
	if !ok || len(l.elements) == 0 {
		return nil
	}
	tests := make([]condition, len(l.elements))
	for i, other := range l.elements {
		same := c.same(t, element, other)
		if same == nil {
			return nil
		}
		tests[i] = c.condition(same)
	}
	return condition(func(wanted Mask) (found Mask) {
		for i, there := range c.presence(l, wanted) {
			found = c.or(found, c.and(there, tests[i](wanted)))
		}
		return found
	})
}

// overList compiles a function of a list and of an expression in #.
func (c *compiler) overList(n *typed.Node) form {
	q, quantifies := typed.Quantifiers[n.Function.Name]
	if quantifies && n.Args[0].Calls("reachable", "turns") && n.TestsOnlyElement() {
		return c.overWalk(n, q)
	}
	l, ok := asList(c.compile(n.Args[0]))
	if !ok {
		return nil
	}
	weight, results := c.weight, make([]form, len(l.elements))
	c.weight *= l.typical()
	for i := 0; i < len(results) && ok; i++ {
		c.forms[n.Variable] = l.elements[i]
		results[i] = c.compile(n.Args[1])
		ok = results[i] != nil
	}
	c.weight = weight
	if !ok {
		return nil
	}
	return c.overElements(n.Function.Name, n.Args[1].Type, l, results)
}

// overElements compiles a function of a list, given the result, of some type, for each element.
func (c *compiler) overElements(name string, t typed.Type, l list, results []form) form {
	switch {
	case name == "map":
		return c.listOf(t, l, len(results), func(i int) form { return results[i] })
	case t == typed.Value && name == "sum" && l.present == nil:
		return c.addUp(results)
	case t == typed.Condition:
		return c.overTests(name, l, lists.Map(results, c.condition))
	case t == typed.Integer:
		return c.overKeys(name, l, lists.Map(results, c.integer))
	}
	return nil
}

func (c *compiler) overTests(name string, l list, tests []condition) form {
	c.spend(3 * len(tests))
	if q, ok := typed.Quantifiers[name]; ok {
		none := condition(func(open Mask) Mask {
			for i, there := range c.presence(l, open) {
				used := c.used
				if there = c.and(there, open); there != nil && q.Wanted {
					open = c.andNot(open, tests[i](there))
				} else if there != nil {
					open = c.andNot(open, c.andNot(there, tests[i](there)))
				}
				open = c.rewind(used, open)
			}
			return open
		})
		if q.Found {
			return c.negation(none)
		}
		return none
	}
	passing := func(wanted Mask) []Mask {
		present := c.presence(l, wanted)
		for i, there := range present {
			if used := c.used; there != nil {
				present[i] = c.rewind(used, tests[i](there))
			}
		}
		return present
	}
	switch name {
	case "filter":
		return list{l.elements, passing, l.typical() * 0.5}
	case "count":
		c.spend(4 * len(tests))
		return integer(func(wanted Mask) column { return c.tally(passing(wanted)) })
	}
	return nil
}

// tally returns the number of the masks that hold each case. It uses them up.
func (c *compiler) tally(masks []Mask) column {
	masks = slices.DeleteFunc(masks, func(m Mask) bool { return m == nil })
	total := c.column(0, int64(len(masks)))
	for digit := range total.planes { // each adder takes two masks, and carries one to the next digit
		carries := masks[:0]
		for i := 0; i < len(masks); i += 2 {
			p, q, sum := masks[i], Mask(nil), total.planes[digit]
			if i+1 < len(masks) {
				q = masks[i+1]
			}
			odd := c.xor(p, q)
			total.planes[digit], carries = c.xor(sum, odd), append(carries, c.choose(odd, sum, p))
		}
		masks = carries
	}
	return total
}

func (c *compiler) overKeys(name string, l list, keys []integer) form {
	c.spend(20 * len(keys))
	columns := make([]column, len(keys))
	evaluate := func(wanted Mask) []Mask {
		present := c.presence(l, wanted)
		for i, there := range present {
			columns[i] = column{}
			if there != nil {
				columns[i] = keys[i](there)
			}
		}
		return present
	}
	switch name {
	case "best", "worst":
		return list{l.elements, func(wanted Mask) []Mask {
			present := evaluate(wanted)
			c.extreme(name == "best", columns, present)
			return present
		}, l.typical() * 0.3}
	case "max", "min":
		return integer(func(wanted Mask) column {
			present, empty := evaluate(wanted), wanted
			for _, there := range present {
				empty = c.andNot(empty, there)
			}
			c.setAside(empty)
			return c.bounded(wanted, c.extreme(name == "max", columns, present))
		})
	case "sum":
		return integer(func(wanted Mask) (sum column) {
			for i, there := range evaluate(wanted) {
				sum = c.bounded(wanted, c.add(sum, c.either(there, columns[i], column{})))
			}
			return sum
		})
	}
	return nil
}
