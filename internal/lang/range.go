package lang

import (
	"cmp"

	"negative/internal/lang/plan"
	"negative/internal/usertext"
)

// An Extent says how far the variables of a question go.
type Extent = plan.Extent

// maxN bounds the integer variable on both sides.
const maxN = 10_000

// UpTo returns the question with another up_to. The bounds that its spec leaves out follow that, so
// this is where a range gets its defaults.
func (c *Question) UpTo(upTo int) *Question {
	spec, cases := c.spec, plan.Range{XOver: c.xOver, YOver: c.yOver}
	spec.UpTo = upTo
	if c.x {
		cases.X = upTo
	}
	if c.y {
		cases.Y = cmp.Or(spec.YUpTo, upTo)
	}
	if c.n {
		cases.NFrom, cases.N = spec.firstN(), spec.lastN()
	}
	return &Question{expressions: c.expressions, spec: spec, cases: cases}
}

// Within returns the question with another extent, and a spec that states it.
func (c *Question) Within(e Extent) *Question {
	within := *c
	spec := &within.spec
	switch {
	case !c.x && e.N >= 1:
		spec.UpTo, spec.NUpTo = e.N, nil
	case c.n:
		spec.UpTo, spec.NUpTo = e.X, &e.N
	default:
		spec.UpTo = e.X
	}
	if c.y && (e.Y != e.X || spec.YUpTo != 0) {
		spec.YUpTo = e.Y
	}
	return within.UpTo(spec.UpTo)
}

// EndingAt returns the question with another last size, and with the same cases at each size.
func (c *Question) EndingAt(size int) *Question { return c.Within(c.cases.EndingAt(size)) }

// Extent returns how far the variables go.
func (c *Question) Extent() Extent { return c.cases.Extent }

// Sizes returns the first and the last size: of x or, without x, of n.
func (c *Question) Sizes() (first, last int) { return c.cases.FirstSize(), c.cases.Size() }

// Bounded reports whether the question says how far it goes.
func (c *Question) Bounded() bool { return c.spec.UpTo != 0 || !c.x && c.spec.NUpTo != nil }

// Limit returns the largest upTo that can be checked.
func (c *Question) Limit() int {
	limit := maxN
	if c.x {
		limit = c.xOver.Largest()
	}
	if c.y && c.spec.YUpTo == 0 {
		limit = min(limit, c.yOver.Largest())
	}
	if c.total != nil {
		limit = min(limit, len(c.spec.Terms))
	}
	return limit
}

// checkBounds refuses a bound that is past a limit, or is for a variable that is not used.
func (c *Question) checkBounds() *Error {
	s, nFrom := c.spec, c.spec.firstN()
	isTotalOfN := c.total != nil && !c.x
	switch {
	case c.y && !c.program.Uses("x"):
		return fieldError("claim", "it uses y but not x; the first board is called x")
	case c.xOver != strips && !c.rangesOverX():
		return fieldError("over", "it gives the shapes of x, and the conjecture does not use x; for another shape, write one such as ring(b)")
	case !c.y && s.YUpTo != 0:
		return fieldError("y_up_to", "the conjecture does not use y")
	case !c.y && s.YOver != "":
		return fieldError("y_over", "the conjecture does not use y")
	case !c.n && s.NUpTo != nil:
		return fieldError("n_up_to", "the conjecture does not use n")
	case !c.n && s.NFrom != nil:
		return fieldError("n_from", "the conjecture does not use n")
	case s.YUpTo < 0 || s.YUpTo > c.yOver.Largest():
		return fieldError("y_up_to", "%s can be checked from 1 to %d squares, not %d", c.yOver.Plural(), c.yOver.Largest(), s.YUpTo)
	case nFrom < -maxN || nFrom > maxN:
		return fieldError("n_from", "n is limited to %s on either side of 0", usertext.Count(maxN))
	case s.NUpTo != nil && (*s.NUpTo < -maxN || *s.NUpTo > maxN):
		return fieldError("n_up_to", "n is limited to %s on either side of 0", usertext.Count(maxN))
	case s.NUpTo != nil && *s.NUpTo < nFrom:
		return fieldError("n_from", "it is %d, but n goes only up to %d", nFrom, *s.NUpTo)
	case isTotalOfN && nFrom < 1:
		return fieldError("n_from", "it is %d, but the terms start at size 1, and here n is the size; start at 1, and write n - %d for n",
			nFrom, 1-nFrom)
	case isTotalOfN && nFrom > len(s.Terms):
		return fieldError("n_from", "it is %d, but the terms start at size 1 and end at size %d", nFrom, len(s.Terms))
	case c.Bounded():
		return c.checkSize()
	}
	return nil
}

// checkSize refuses a last size that cannot be checked.
func (c *Question) checkSize() *Error {
	size := c.spec.UpTo
	if !c.x {
		size = c.cases.N
	}
	switch outside := size < 1 || size > c.Limit(); {
	case c.total != nil && size > len(c.spec.Terms):
		return fieldError("up_to", "it is %d, but the terms end at size %d", size, len(c.spec.Terms))
	case outside && c.x:
		return fieldError("up_to", "this conjecture can be checked from 1 to %d squares, not %d", c.Limit(), size)
	case outside && c.spec.NUpTo == nil:
		return fieldError("up_to", "n can be checked up to a bound from 1 to %s, not %d", usertext.Count(maxN), size)
	case c.cases.N < c.cases.NFrom:
		return fieldError("n_from", "it is %d, but n goes only up to %d", c.cases.NFrom, c.cases.N)
	}
	return nil
}

// space lists the cases of one size.
func (c *Question) space(size int) *plan.Space { return c.planner.Space(c.cases.At(size)) }

// Cases returns about how many cases there are, at once however many.
func (c *Question) Cases() float64 { return c.cases.Cases() }

// rangesOverX reports whether the shapes of x matter. A total or a table counts them even if it does not mention x.
func (c *Question) rangesOverX() bool { return c.program.Uses("x") || c.x && c.claim == nil }
