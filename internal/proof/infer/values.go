package infer

import (
	"math/bits"

	"negative/reports/laws/checker"
	"negative/retro/cgt"
)

// A Ray is the value At + Step·t, where Step is a number.
type Ray struct{ At, Step cgt.Game }

// Bounds are rays between which a value lies. Either may be nil.
type Bounds struct{ Least, Most *Ray }

// Nimbers is the nimber of an integer that rises with t.
type Nimbers Linear

// A Reading is what the laws say of the strips of a pattern with some count of units.
type Reading struct {
	Pattern
	Units Linear
	Value any // Bounds, Nimbers, or nil if they say nothing

	IsRing bool // whether the ends of the strips are joined
}

func exactly(r Ray) Bounds { return Bounds{&r, &r} }

// Exact returns the value, if the two bounds are the same.
func (b Bounds) Exact() (Ray, bool) {
	if b.Least == nil || b.Most == nil || *b.Least != *b.Most {
		return Ray{}, false
	}
	return *b.Least, true
}

// through applies to both bounds a function that keeps the order.
func (b Bounds) through(f func(Ray) Ray) (result Bounds) {
	if b.Least != nil {
		result.Least = new(f(*b.Least))
	}
	if b.Most != nil {
		result.Most = new(f(*b.Most))
	}
	return result
}

func (e *Inference) integer(x Linear) Bounds {
	return exactly(Ray{e.Store.Integer(x.At), e.Store.Integer(x.Step)})
}

func (e *Inference) nimber(x Linear) any {
	switch {
	case x.At < 0 && x.Step > 0:
		e.lookBeyond(float64(-x.At-1) / float64(x.Step))
	case x.At >= 0 && x.Step > 0:
		return Nimbers(x)
	case x.At >= 0 && x.Step == 0:
		return exactly(Ray{At: e.Store.Nimber(int(x.At))})
	}
	return nil
}

// grundy is the inverse of nimber.
func (e *Inference) grundy(value any) (Linear, bool) {
	if x, rises := value.(Nimbers); rises {
		return Linear(x), true
	}
	b, _ := value.(Bounds)
	r, isExact := b.Exact()
	n, isNimber := e.Store.AsNimber(r.At)
	return Linear{At: int64(n)}, isExact && isNimber && r.Step == 0 && n <= largest
}

func (e *Inference) valueOf(board []strips) (sum any) {
	sum = exactly(Ray{})
	for _, s := range board {
		if s.isRing {
			sum = e.add(sum, e.readRing(s))
		} else {
			sum = e.add(sum, e.read(s.tidy()))
		}
	}
	return sum
}

// read returns the most that one law, or one for each bound, says of a strip.
func (e *Inference) read(s strips) (value any) {
	if s.Squares(1) == 0 {
		return exactly(Ray{})
	}
	var known Bounds
	hasLaw := false
	for _, law := range e.Families {
		k, isOfLaw := s.in(PatternOf(law))
		if !isOfLaw {
			continue
		}
		hasLaw = true
		term := e.term(law, k)
		if b, isBounds := term.(Bounds); isBounds && law.Law == checker.AtLeast {
			known.Least, value = b.Least, Bounds{b.Least, known.Most}
		} else if isBounds && law.Law == checker.AtMost {
			known.Most, value = b.Most, Bounds{known.Least, b.Most}
		} else if term != nil {
			value = term
			break
		}
	}
	if !hasLaw || value == nil && s.Unit != "" {
		e.want(s.Pattern)
	}
	e.current.Readings = append(e.current.Readings, Reading{Pattern: s.Pattern, Units: s.k, Value: value})
	return value
}

// term returns the value, or the bound, that a law gives for k units.
func (e *Inference) term(law checker.Family, k Linear) any {
	start, period := int64(law.Start), int64(law.Period)
	switch {
	case law.Law == checker.Calculated:
		if k.Step == 0 && k.At < period {
			return exactly(Ray{At: law.Base[k.At]})
		}
		return nil
	case k.Step == 0 && k.At < int64(len(law.Early)):
		return exactly(Ray{At: law.Early[k.At]})
	case k.At < start:
		if k.Step > 0 {
			e.lookBeyond(float64(start-k.At-1) / float64(k.Step))
		}
		return nil
	case !e.divides(period, k):
		return nil
	}
	base, periods := law.Base[(k.At-start)%period], Linear{(k.At - start) / period, k.Step / period}
	if law.Law == checker.Growing {
		first, _ := e.Store.AsNimber(base)
		gain, _ := e.Store.AsInteger(law.Gain)
		if x, fits := bounded(Linear{int64(first) + periods.At*gain, periods.Step * gain}).(Linear); fits {
			return e.nimber(x)
		}
		return nil
	}
	return exactly(Ray{e.Store.Add(base, e.Store.Multiple(periods.At, law.Gain)), e.Store.Multiple(periods.Step, law.Gain)})
}

func (e *Inference) add(x, y any) any {
	a, aIsBounds := x.(Bounds)
	b, bIsBounds := y.(Bounds)
	if aIsBounds && bIsBounds {
		sum := func(r, s *Ray) *Ray {
			if r == nil || s == nil {
				return nil
			}
			return &Ray{e.Store.Add(r.At, s.At), e.Store.Add(r.Step, s.Step)}
		}
		return Bounds{sum(a.Least, b.Least), sum(a.Most, b.Most)}
	}
	// A fixed nimber changes only the low bits of one that rises, and those repeat.
	rising, isNimber := e.grundy(x)
	fixed, isAlso := e.grundy(y)
	if rising.Step == 0 {
		rising, fixed = fixed, rising
	}
	if isNimber && isAlso && fixed.Step == 0 && e.divides(1<<bits.Len64(uint64(fixed.At)), rising) {
		return e.nimber(Linear{rising.At ^ fixed.At, rising.Step})
	}
	return nil
}

func (e *Inference) negative(value any) any {
	b, isBounds := value.(Bounds)
	if !isBounds {
		return value
	}
	return Bounds{b.Most, b.Least}.through(func(r Ray) Ray { return Ray{e.Store.Neg(r.At), e.Store.Neg(r.Step)} })
}

func (e *Inference) multiple(count Linear, b Bounds) (_ any, handled bool) {
	const mostCopies = 16 // of a value that is not a number
	r, isExact := b.Exact()
	_, isNumber := e.Store.AsNumber(r.At)
	switch {
	case isExact && isNumber && r.Step == 0:
		return exactly(Ray{e.Store.Multiple(count.At, r.At), e.Store.Multiple(count.Step, r.At)}), true
	case isExact && r.Step == 0 && r.At == e.Store.Neg(r.At):
		if !e.divides(2, count) {
			return nil, true
		}
		return exactly(Ray{At: e.Store.Multiple(count.At%2, r.At)}), true
	case count.Step != 0 || max(count.At, -count.At) > mostCopies && (!isExact || !isNumber):
		return nil, false
	case count.At < 0:
		b = Bounds{b.Most, b.Least}
	}
	return b.through(func(r Ray) Ray { return Ray{e.Store.Multiple(count.At, r.At), e.Store.Multiple(count.At, r.Step)} }), true
}

// compare returns whether x ≥ y and whether x ≤ y. Where there is no order, each says whether they are equal.
func (e *Inference) compare(x, y any) (above, below truth, handled bool) {
	switch x := x.(type) {
	case truth:
		same := x.equals(asTruth(y))
		return same, same, true
	case outcome:
		if y, isOutcome := y.(outcome); isOutcome {
			same := min(x.winsFirst.equals(y.winsFirst), x.winsSecond.equals(y.winsSecond))
			return same, same, true
		}
	case Linear:
		if y, isInteger := y.(Linear); isInteger {
			return e.compare(e.integer(x), e.integer(y))
		}
	case Bounds:
		if y, isBounds := y.(Bounds); isBounds {
			return e.atLeast(x, y), e.atLeast(y, x), true
		}
	}
	m, isNimber := e.grundy(x)
	n, isAlso := e.grundy(y)
	if !isNimber || !isAlso {
		return unsure, unsure, false
	}
	above, below, _ = e.compare(m, n)
	return min(above, below), min(above, below), true
}

func (e *Inference) atLeast(x, y Bounds) truth {
	// gap returns what one ray gains on another with each t, and asks for the t at which it is past it.
	gap := func(r, s *Ray) int {
		gain, _ := e.Store.AsNumber(e.Store.Sub(r.Step, s.Step))
		if gain.Sign() > 0 {
			_, low := e.Store.Stops(r.At)
			high, _ := e.Store.Stops(s.At)
			e.lookBeyond(high.Sub(low).Float64() / gain.Float64())
		}
		return gain.Sign()
	}
	keepsUp := func(r, s *Ray) bool { return r != nil && s != nil && e.Store.LessEq(s.Step, r.Step) }
	switch {
	case keepsUp(x.Least, y.Most) && e.Store.LessEq(y.Most.At, x.Least.At):
		return always
	case keepsUp(y.Least, x.Most) && !e.Store.LessEq(y.Least.At, x.Most.At):
		return never
	case keepsUp(x.Least, y.Most) && gap(x.Least, y.Most) > 0:
	case keepsUp(y.Least, x.Most):
		gap(y.Least, x.Most)
	}
	return unsure
}

func (e *Inference) ofValues(name string, x any, rest []any) (_ any, handled bool) {
	switch {
	case name == "-" && len(rest) == 0:
		return e.negative(x), true
	case name == "-":
		return e.add(x, e.negative(rest[0])), true
	case name == "+" && len(rest) == 1:
		return e.add(x, rest[0]), true
	case name == "grundy":
		if n, isNimber := e.grundy(x); isNimber {
			return n, true
		}
	case name == "outcome":
		return e.outcomeOf(x), true
	case name == "wins_first":
		return e.outcomeOf(x).winsFirst, true
	case name == "wins_second":
		return e.outcomeOf(x).winsSecond, true
	}
	b, isBounds := x.(Bounds)
	if !isBounds || len(rest) > 1 {
		return nil, false
	}
	if len(rest) == 0 {
		return e.measure(name, b)
	}
	n, isInteger := rest[0].(Linear)
	r, isExact := b.Exact()
	switch {
	case isInteger && name == "*":
		return e.multiple(n, b)
	case isInteger && name == "/" && isExact && n.Step == 0 && n.At != 0:
		return e.quotient(r, n.At), true
	}
	return nil, false
}

func (e *Inference) outcomeOf(value any) outcome {
	above, below, _ := e.compare(value, exactly(Ray{}))
	return outcome{winsFirst: below.not(), winsSecond: above}
}

// quotient divides a ray of numbers exactly.
func (e *Inference) quotient(r Ray, divisor int64) any {
	twos := bits.TrailingZeros64(uint64(divisor))
	odd := divisor >> twos
	at, isNumber := e.Store.AsNumber(r.At)
	step, _ := e.Store.AsNumber(r.Step)
	if !isNumber || !e.divides(odd, Linear{Step: step.Numerator()}) || at.Numerator()%odd != 0 {
		return nil
	}
	divide := func(x cgt.Dyadic) cgt.Game {
		return e.Store.Number(cgt.NewDyadic(x.Numerator()/odd, uint(twos+bits.TrailingZeros64(uint64(x.Denominator())))))
	}
	return exactly(Ray{divide(at), divide(step)})
}

// measure applies a function of one value that moves with an added number, or that an added integer does not change.
func (e *Inference) measure(name string, b Bounds) (result any, handled bool) {
	s := e.Store
	if name == "mean" || name == "left_stop" || name == "right_stop" {
		return b.through(func(r Ray) Ray {
			at, right := s.Stops(r.At)
			switch name {
			case "mean":
				at = s.Mean(r.At)
			case "right_stop":
				at = right
			}
			return Ray{s.Number(at), r.Step}
		}), true
	}
	r, isExact := b.Exact()
	switch {
	case name == "temperature":
		result = exactly(Ray{At: s.Number(s.Temperature(r.At))})
	case name == "is_number":
		result = succeeds(s.AsNumber(r.At))
	case name == "is_integer":
		result = succeeds(s.AsInteger(r.At))
	case name == "is_nimber" && r.Step == 0:
		result = succeeds(s.AsNimber(r.At))
	case name == "is_infinitesimal" && r.Step == 0:
		result = truthOf(s.IsInfinitesimal(r.At))
	default:
		return nil, false
	}
	step, _ := s.AsNumber(r.Step)
	if !isExact || !e.divides(step.Denominator(), Linear{Step: step.Numerator()}) {
		return nil, true
	}
	return result, true
}

func succeeds[T any](_ T, ok bool) truth { return truthOf(ok) }
