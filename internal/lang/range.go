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
func (q *Question) UpTo(upTo int) *Question {
	spec, cases := q.spec, plan.Range{XOver: q.xOver, YOver: q.yOver}
	spec.UpTo = upTo
	if q.x {
		cases.X = upTo
	}
	if q.y {
		cases.Y = cmp.Or(spec.YUpTo, upTo)
	}
	if q.n {
		cases.NFrom, cases.N = spec.firstN(), spec.lastN()
	}
	return &Question{expressions: q.expressions, spec: spec, cases: cases}
}

// Within returns the question with another extent, and a spec that states it.
func (q *Question) Within(e Extent) *Question {
	within := *q
	spec := &within.spec
	switch {
	case !q.x && e.N >= 1:
		spec.UpTo, spec.NUpTo = e.N, nil
	case q.n:
		spec.UpTo, spec.NUpTo = e.X, &e.N
	default:
		spec.UpTo = e.X
	}
	if q.y && (e.Y != e.X || spec.YUpTo != 0) {
		spec.YUpTo = e.Y
	}
	return within.UpTo(spec.UpTo)
}

// EndingAt returns the question with another last size, and with the same cases at each size.
func (q *Question) EndingAt(size int) *Question { return q.Within(q.cases.EndingAt(size)) }

// Extent returns how far the variables go.
func (q *Question) Extent() Extent { return q.cases.Extent }

// Sizes returns the first and the last size: of x or, without x, of n.
func (q *Question) Sizes() (first, last int) { return q.cases.FirstSize(), q.cases.Size() }

// Bounded reports whether the question says how far it goes.
func (q *Question) Bounded() bool { return q.spec.UpTo != 0 || !q.x && q.spec.NUpTo != nil }

// Limit returns the largest upTo that can be checked.
func (q *Question) Limit() int {
	limit := maxN
	if q.x {
		limit = q.xOver.Largest()
	}
	if q.y && q.spec.YUpTo == 0 {
		limit = min(limit, q.yOver.Largest())
	}
	if q.total != nil {
		limit = min(limit, len(q.spec.Terms))
	}
	return limit
}

// checkBounds refuses a bound that is past a limit, or is for a variable that is not used.
func (q *Question) checkBounds() *Error {
	s, nFrom := q.spec, q.spec.firstN()
	isTotalOfN := q.total != nil && !q.x
	switch {
	case q.y && !q.program.Uses("x"):
		return fieldError("claim", "it uses y but not x; the first board is called x")
	case q.xOver != strips && !q.rangesOverX():
		return fieldError("over", "it gives the shapes of x, and the conjecture does not use x; for another shape, write one such as ring(b)")
	case !q.y && s.YUpTo != 0:
		return fieldError("y_up_to", "the conjecture does not use y")
	case !q.y && s.YOver != "":
		return fieldError("y_over", "the conjecture does not use y")
	case !q.n && s.NUpTo != nil:
		return fieldError("n_up_to", "the conjecture does not use n")
	case !q.n && s.NFrom != nil:
		return fieldError("n_from", "the conjecture does not use n")
	case s.YUpTo < 0 || s.YUpTo > q.yOver.Largest():
		return fieldError("y_up_to", "%s can be checked from 1 to %d squares, not %d", q.yOver.Plural(), q.yOver.Largest(), s.YUpTo)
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
	case q.Bounded():
		return q.checkSize()
	}
	return nil
}

// checkSize refuses a last size that cannot be checked.
func (q *Question) checkSize() *Error {
	size := q.spec.UpTo
	if !q.x {
		size = q.cases.N
	}
	switch outside := size < 1 || size > q.Limit(); {
	case q.total != nil && size > len(q.spec.Terms):
		return fieldError("up_to", "it is %d, but the terms end at size %d", size, len(q.spec.Terms))
	case outside && q.x:
		return fieldError("up_to", "this conjecture can be checked from 1 to %d squares, not %d", q.Limit(), size)
	case outside && q.spec.NUpTo == nil:
		return fieldError("up_to", "n can be checked up to a bound from 1 to %s, not %d", usertext.Count(maxN), size)
	case q.cases.N < q.cases.NFrom:
		return fieldError("n_from", "it is %d, but n goes only up to %d", q.cases.NFrom, q.cases.N)
	}
	return nil
}

// space lists the cases of one size.
func (q *Question) space(size int) *plan.Space { return q.planner.Space(q.cases.At(size)) }

// Cases returns about how many cases there are, at once however many.
func (q *Question) Cases() float64 { return q.cases.Cases() }

// rangesOverX reports whether the shapes of x matter. A total or a table counts them even if it does not mention x.
func (q *Question) rangesOverX() bool { return q.program.Uses("x") || q.x && q.claim == nil }
