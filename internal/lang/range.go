package lang

import (
	"cmp"

	"negative/internal/lang/plan"
	"negative/internal/usertext"
	"negative/retro"
)

// An Extent says how far the variables of a question go.
type Extent = plan.Extent

// maxN bounds the integer variable on both sides.
const maxN = 10_000

// UpTo returns the question with another up_to. The bounds that its spec leaves out follow that, so
// this is where a range gets its defaults.
func (q *Question) UpTo(upTo int) *Question {
	spec, cases := q.spec, plan.Range{XOver: q.xOver, YOver: q.yOver, Choice: q.spec.choice()}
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
		limit = q.xOver.Largest(q.spec.listsX())
	}
	if q.y && q.spec.YUpTo == 0 {
		limit = min(limit, q.largestY())
	}
	if q.total != nil {
		limit = min(limit, len(q.spec.Terms))
	}
	return limit
}

func (q *Question) largestY() int { return q.yOver.Largest(q.spec.Sample > 0) }

// InFileOrder returns the question with all the boards of a file in its last size, where they keep the file's order.
// A question on any other range, or on a sample, is returned as it is.
func (q *Question) InFileOrder() *Question {
	ordered := *q
	if q.xOver.HasBoards() && q.cases.Sample == 0 {
		ordered.cases.Gathered = q.cases.X
	}
	return &ordered
}

// Beyond returns the question on a sample of some sizes after its last, with a slight effort. The other variables keep
// their bounds. It is nil if there are no such cases, or if the question cannot be put to a sample.
func (q *Question) Beyond(sizes int, cases int64) *Question {
	const slightEffort = 0.02
	if !q.x || q.claim == nil {
		return nil
	}
	if q.claim.Recurses() || q.given != nil && q.given.Recurses() {
		return nil // no effort bounds a definition that calls itself, and one large board may need all the smaller ones
	}
	last := min(q.cases.X+sizes, q.xOver.Largest(q.spec.listsX()))
	beyond := q.EndingAt(last)
	beyond.spec.From, beyond.spec.Sample, beyond.spec.Effort = q.cases.X+1, cases, slightEffort
	if beyond = beyond.UpTo(last); beyond.Cases() == 0 {
		return nil
	}
	return beyond
}

// The most cases of one size that can be drawn, and the bounds on an effort.
const (
	maxSample   = 1_000_000_000_000
	leastEffort = 1e-6
	// FullEffort is so great that only the solver's memory ends a search.
	FullEffort = 1e9
)

// checkChoice refuses a faulty choice among the boards of x.
func (q *Question) checkChoice() *Error {
	s := q.spec
	isEffort := leastEffort <= s.effort() && s.effort() <= FullEffort
	switch {
	case !q.x && s.From != 0:
		return fieldError("from", "it is the fewest squares of x, and the conjecture does not use x; n has a bound of its own")
	case !q.x && s.Sample != 0:
		return fieldError("sample", "it draws cases of each size of x, and the conjecture does not use x")
	case s.Colouring != "" && !q.rangesOverX():
		return fieldError("colouring", "it gives the colours of x, and the conjecture does not use x")
	case s.Colouring != "" && q.xOver.HasBoards():
		return fieldError("colouring", "the %s have their colours already; colour(x, p) gives another board of the same shape", q.xOver.Plural())
	case s.From < 0 || s.From > q.Limit():
		return fieldError("from", "this conjecture can be checked from 1 to %d squares, not %d%s", q.Limit(), s.From, q.pastLimit())
	case s.UpTo != 0 && s.From > s.UpTo:
		return fieldError("from", "it is %d, but x goes only up to %s", s.From, usertext.Plural(s.UpTo, "square"))
	case s.Sample < 0 || s.Sample > maxSample:
		return fieldError("sample", "it has from 1 to %s cases of each size, not %d", usertext.Count(maxSample), s.Sample)
	case s.Sample > 0 && q.total != nil:
		return fieldError("sample", "a total is over all the cases of a size, so a sample cannot test it")
	case s.Sample == 0 && s.Seed != 0:
		return fieldError("seed", "only a sample has one")
	case !isEffort:
		return fieldError("effort", "give a number from %.6f to %s, not %v", leastEffort, usertext.Count(int64(FullEffort)), s.Effort)
	}
	return nil
}

// goesFarther ends an error about a board that is too large to have a number.
const goesFarther = "; a sample, or one colouring of each shape, can go farther"

// pastLimit returns [goesFarther] if that is so.
func (q *Question) pastLimit() string {
	if q.Limit() == retro.MaxNumbered && !q.spec.listsX() {
		return goesFarther
	}
	return ""
}

// checkBounds refuses a bound that is past a limit, or is for a variable that is not used.
func (q *Question) checkBounds() *Error {
	s, nFrom := q.spec, q.spec.firstN()
	if fault := q.checkChoice(); fault != nil {
		return fault
	}
	isTotalOfN := q.total != nil && !q.x
	switch {
	case q.y && !q.mentionsX:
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
	case s.YUpTo < 0 || s.YUpTo > q.largestY():
		return fieldError("y_up_to", "%s can be checked from 1 to %d squares, not %d", q.yOver.Plural(), q.largestY(), s.YUpTo)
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
		return fieldError("up_to", "this conjecture can be checked from 1 to %d squares, not %d%s", q.Limit(), size, q.pastLimit())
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
func (q *Question) rangesOverX() bool { return q.mentionsX || q.x && q.claim == nil }
