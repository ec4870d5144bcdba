package clause

import (
	"slices"

	"negative/retro"
)

// A truth is what would settle a condition: it holds if every clause of holds does, and fails if every
// clause of fails holds. A clause with no inequality never holds.
type truth struct{ holds, fails [][]Inequality }

var (
	never   = [][]Inequality{{}}
	unknown = truth{never, never}
)

func constant(holds bool) truth {
	if holds {
		return truth{nil, never}
	}
	return truth{never, nil}
}

func (a truth) not() truth { return truth{a.fails, a.holds} }

func or(a, b truth) truth {
	either := truth{never, slices.Concat(a.fails, b.fails)}
	if len(either.fails) > maxClauses {
		either.fails = never
	}
	if len(a.holds)*len(b.holds) <= maxClauses {
		either.holds = nil
		for _, p := range a.holds {
			for _, q := range b.holds {
				both := slices.Clone(p)
				for _, next := range q { // one that is left out only makes the clause stronger
					if len(both) < maxAlternatives && !slices.ContainsFunc(both, next.equal) {
						both = append(both, next)
					}
				}
				either.holds = append(either.holds, both)
			}
		}
	}
	return either
}

func and(a, b truth) truth { return or(a.not(), b.not()).not() }

func choice(condition, yes, no truth) truth {
	return truth{
		and(or(condition.not(), yes), or(condition, no)).holds,
		and(or(condition.not(), yes.not()), or(condition, no.not())).holds,
	}
}

func same(a, b truth) truth { return choice(a, b, b.not()) }

func (t *translator) condition(n *tree) truth {
	if !t.visit() {
		return t.skip(n)
	}
	arg := func(i int) truth { return t.condition(n.Args[i]) }
	result, ok := unknown, false
	switch n.Name {
	case "":
		return constant(n.Constant.(bool))
	case "!":
		return arg(0).not()
	case "&&":
		return and(arg(0), arg(1))
	case "||":
		return or(arg(0), arg(1))
	case "implies":
		return or(arg(0).not(), arg(1))
	case "?:":
		return choice(arg(0), arg(1), arg(2))
	case "in":
		result, ok = constant(false), n.Args[1].Name == "list"
		for i := 0; ok && i < len(n.Args[1].Args); i++ {
			var equal truth
			equal, ok = t.compare("==", n.Args[0], n.Args[1].Args[i])
			result = or(result, equal)
		}
		ok = ok && len(n.Args[1].Args) > 0
	case "!=":
		result, ok = t.compare("==", n.Args[0], n.Args[1])
		result = result.not()
	case "==", "<", "<=", ">", ">=", "confused":
		result, ok = t.compare(n.Name, n.Args[0], n.Args[1])
	case "wins_first", "wins_second":
		var sum total
		sum, ok = t.played(n)
		result = t.wins(sum, n.Name == "wins_first")
	case "startsWith", "endsWith":
		result, ok = t.begins(n.Args[0], n.Args[1], n.Name == "endsWith")
	}
	if !ok {
		return t.skip(n)
	}
	return result
}

// wins says that Alice wins a sum moving first, or else second.
func (t *translator) wins(sum total, first bool) truth {
	return truth{t.suffices(sum, first), t.suffices(sum.negative(t.store), !first)}
}

func (t *translator) compare(relation string, a, b *tree) (_ truth, ok bool) {
	switch a.Type {
	case "condition":
		return same(t.condition(a), t.condition(b)), true
	case "outcome":
		p, okP := t.outcome(a)
		q, okQ := t.outcome(b)
		return and(same(p[0], q[0]), same(p[1], q[1])), okP && okQ
	case "board":
		return t.sameStrip(a, b)
	case "integer":
		if relation != "==" || a.Name == "squares" || b.Name == "squares" {
			return t.compareSquares(relation, a, b)
		}
		return t.compareSums(relation, t.grundy, a, b)
	}
	return t.compareSums(relation, t.sum, a, b)
}

func (t *translator) compareSums(relation string, read func(*tree) (total, bool), a, b *tree) (_ truth, ok bool) {
	atLeast, atMost, ok := t.order(read, a, b)
	return related(relation, atLeast, atMost), ok
}

// order says whether a ≥ b, and whether a ≤ b. One of them may be the greater of a number and its negative.
func (t *translator) order(read func(*tree) (total, bool), a, b *tree) (atLeast, atMost truth, ok bool) {
	isAbsolute := func(n *tree) bool { return t.corollaries && n.Name == "abs" && n.Args[0].Type == "value" && t.visit() }
	switch {
	case isAbsolute(a):
		above, below, ok := t.order(read, a.Args[0], b)
		orAbove, andBelow, okToo := t.order(read, &tree{Name: "-", Type: a.Type, Args: a.Args}, b)
		return or(above, orAbove), and(below, andBelow), ok && okToo
	case isAbsolute(b):
		atMost, atLeast, ok = t.order(read, b, a)
		return atLeast, atMost, ok
	}
	p, okP := read(a)
	q, okQ := read(b)
	difference := p.plus(t.store, q.negative(t.store))
	return t.wins(difference, false), t.wins(difference, true).not(), okP && okQ
}

// related says that a stands in a relation to b, given what says that a ≥ b and that a ≤ b.
func related(relation string, atLeast, atMost truth) truth {
	switch relation {
	case ">=":
		return atLeast
	case "<=":
		return atMost
	case "==":
		return and(atLeast, atMost)
	case ">":
		return and(atLeast, atMost.not())
	case "<":
		return and(atMost, atLeast.not())
	}
	return and(atLeast.not(), atMost.not()) // they are confused
}

// outcome says whether Alice wins moving first, and whether she wins moving second.
func (t *translator) outcome(n *tree) (_ [2]truth, ok bool) {
	if o, fixed := n.Constant.(retro.Outcome); fixed {
		return [2]truth{constant(o.WinsFirst(retro.Alice)), constant(o.WinsSecond(retro.Alice))}, true
	}
	if n.Name != "outcome" {
		return [2]truth{}, false
	}
	sum, ok := t.played(n)
	return [2]truth{t.wins(sum, true), t.wins(sum, false)}, ok
}

// compareSquares compares the length of a strip with a small number.
func (t *translator) compareSquares(relation string, a, b *tree) (_ truth, ok bool) {
	side := int64(1)
	if a.Name == "" {
		a, b, side = b, a, -1
	}
	bound, fixed := b.Constant.(int64)
	if !fixed || a.Name != "squares" {
		return unknown, false
	}
	if t.trustsRings {
		return unknown, true
	}
	w, ok := t.word(a.Args[0])
	if ok && !w.Known() && int64(w.Letters()) <= bound {
		ok = bound <= maxSquares && t.want(w.Start(w.Lead()))
	}
	more := side * (int64(w.Letters()) - max(bound, -1))
	settled := related(relation, constant(more >= 0), constant(more <= 0))
	return constant(len(settled.holds) == 0), ok
}

// begins says whether a strip begins, or ends, with a known one.
func (t *translator) begins(whole, part *tree, backwards bool) (_ truth, ok bool) {
	w, okW := t.word(whole)
	p, okP := t.word(part)
	if !okW || !okP || !p.Known() {
		return unknown, false
	}
	if backwards {
		w, p = w.Reverse(), p.Reverse()
	}
	shown := min(w.Lead(), len(p))
	return constant(shown == len(p) && w[:shown] == p), w[:shown] != p[:shown] || t.shows(w, len(p))
}

// sameStrip says whether a strip is a known one.
func (t *translator) sameStrip(a, b *tree) (_ truth, ok bool) {
	w, okW := t.word(a)
	p, okP := t.word(b)
	if !p.Known() {
		w, p = p, w
	}
	if !okW || !okP || !p.Known() {
		return unknown, false
	}
	shown := min(w.Lead(), len(p))
	return constant(w == p), w[:shown] != p[:shown] || w.Letters() > len(p) || t.shows(w, len(p)+1)
}
