package proof

import (
	"math/bits"

	"negative/internal/proof/mine"
	"negative/reports/laws/checker"
	"negative/retro/cgt"
)

// A ray is the value at + step·t, where step is a number.
type ray struct{ at, step cgt.Game }

// bounds are rays between which a value lies. Either may be nil.
type bounds struct{ least, most *ray }

// nimbers is the nimber of a line that rises.
type nimbers line

// A reading is what the laws say of a strip.
type reading struct {
	strips
	value any
}

func exactly(r ray) bounds { return bounds{&r, &r} }

func (b bounds) exact() (ray, bool) {
	if b.least == nil || b.most == nil || *b.least != *b.most {
		return ray{}, false
	}
	return *b.least, true
}

// through applies to both bounds a function that keeps the order.
func (b bounds) through(f func(ray) ray) (result bounds) {
	if b.least != nil {
		result.least = new(f(*b.least))
	}
	if b.most != nil {
		result.most = new(f(*b.most))
	}
	return result
}

func (e *inference) integer(x line) bounds {
	return exactly(ray{e.store.Integer(x.at), e.store.Integer(x.step)})
}

func (e *inference) nimber(x line) any {
	switch {
	case x.at < 0 && x.step > 0:
		e.wait(float64(-x.at-1) / float64(x.step))
	case x.at >= 0 && x.step > 0:
		return nimbers(x)
	case x.at >= 0 && x.step == 0:
		return exactly(ray{at: e.store.Nimber(int(x.at))})
	}
	return nil
}

// grundy is the inverse of nimber.
func (e *inference) grundy(value any) (line, bool) {
	if x, rises := value.(nimbers); rises {
		return line(x), true
	}
	b, _ := value.(bounds)
	r, isExact := b.exact()
	n, isNimber := e.store.AsNimber(r.at)
	return line{at: int64(n)}, isExact && isNimber && r.step == 0 && n <= largest
}

func (e *inference) valueOf(board []strips) (sum any) {
	sum = exactly(ray{})
	for _, s := range board {
		sum = e.add(sum, e.read(s.tidy()))
	}
	return sum
}

// read returns the most that one law, or one for each bound, says of a strip.
func (e *inference) read(s strips) (value any) {
	if s.Squares(1) == 0 {
		return exactly(ray{})
	}
	var known bounds
	spoken := false
	for _, law := range e.laws {
		k, isOfLaw := s.in(mine.Pattern{Prefix: law.Prefix, Unit: law.Unit, Suffix: law.Suffix})
		if !isOfLaw {
			continue
		}
		spoken = true
		term := e.term(law, k)
		if b, isBounds := term.(bounds); isBounds && law.Law == checker.AtLeast {
			known.least, value = b.least, bounds{b.least, known.most}
		} else if isBounds && law.Law == checker.AtMost {
			known.most, value = b.most, bounds{known.least, b.most}
		} else if term != nil {
			value = term
			break
		}
	}
	if !spoken || value == nil && s.Unit != "" {
		e.want(s.Pattern)
	}
	e.current.readings = append(e.current.readings, reading{s, value})
	return value
}

// term returns the value, or the bound, that a law gives for k units.
func (e *inference) term(law checker.Family, k line) any {
	start, period := int64(law.Start), int64(law.Period)
	switch {
	case law.Law == checker.Calculated:
		if k.step == 0 && k.at < period {
			return exactly(ray{at: law.Base[k.at]})
		}
		return nil
	case k.step == 0 && k.at < int64(len(law.Early)):
		return exactly(ray{at: law.Early[k.at]})
	case k.at < start:
		if k.step > 0 {
			e.wait(float64(start-k.at-1) / float64(k.step))
		}
		return nil
	case !e.divides(period, k):
		return nil
	}
	base, periods := law.Base[(k.at-start)%period], line{(k.at - start) / period, k.step / period}
	if law.Law == checker.Growing {
		first, _ := e.store.AsNimber(base)
		gain, _ := e.store.AsInteger(law.Gain)
		if x, fits := bounded(line{int64(first) + periods.at*gain, periods.step * gain}).(line); fits {
			return e.nimber(x)
		}
		return nil
	}
	return exactly(ray{e.store.Add(base, e.store.Multiple(periods.at, law.Gain)), e.store.Multiple(periods.step, law.Gain)})
}

func (e *inference) add(x, y any) any {
	a, aIsBounds := x.(bounds)
	b, bIsBounds := y.(bounds)
	if aIsBounds && bIsBounds {
		sum := func(r, s *ray) *ray {
			if r == nil || s == nil {
				return nil
			}
			return &ray{e.store.Add(r.at, s.at), e.store.Add(r.step, s.step)}
		}
		return bounds{sum(a.least, b.least), sum(a.most, b.most)}
	}
	// A fixed nimber changes only the low bits of one that rises, and those repeat.
	rising, isNimber := e.grundy(x)
	fixed, isAlso := e.grundy(y)
	if rising.step == 0 {
		rising, fixed = fixed, rising
	}
	if isNimber && isAlso && fixed.step == 0 && e.divides(1<<bits.Len64(uint64(fixed.at)), rising) {
		return e.nimber(line{rising.at ^ fixed.at, rising.step})
	}
	return nil
}

func (e *inference) negative(value any) any {
	b, isBounds := value.(bounds)
	if !isBounds {
		return value
	}
	return bounds{b.most, b.least}.through(func(r ray) ray { return ray{e.store.Neg(r.at), e.store.Neg(r.step)} })
}

func (e *inference) multiple(count line, b bounds) (_ any, handled bool) {
	const mostCopies = 16 // of a value that is not a number
	r, isExact := b.exact()
	_, isNumber := e.store.AsNumber(r.at)
	switch {
	case isExact && isNumber && r.step == 0:
		return exactly(ray{e.store.Multiple(count.at, r.at), e.store.Multiple(count.step, r.at)}), true
	case isExact && r.step == 0 && r.at == e.store.Neg(r.at):
		if !e.divides(2, count) {
			return nil, true
		}
		return exactly(ray{at: e.store.Multiple(count.at%2, r.at)}), true
	case count.step != 0 || max(count.at, -count.at) > mostCopies && (!isExact || !isNumber):
		return nil, false
	case count.at < 0:
		b = bounds{b.most, b.least}
	}
	return b.through(func(r ray) ray { return ray{e.store.Multiple(count.at, r.at), e.store.Multiple(count.at, r.step)} }), true
}

// compare returns whether x ≥ y and whether x ≤ y. Where there is no order, each says whether they are equal.
func (e *inference) compare(x, y any) (above, below truth, handled bool) {
	switch x := x.(type) {
	case truth:
		same := x.equals(asTruth(y))
		return same, same, true
	case outcome:
		if y, isOutcome := y.(outcome); isOutcome {
			same := min(x.winsFirst.equals(y.winsFirst), x.winsSecond.equals(y.winsSecond))
			return same, same, true
		}
	case line:
		if y, isInteger := y.(line); isInteger {
			return e.compare(e.integer(x), e.integer(y))
		}
	case bounds:
		if y, isBounds := y.(bounds); isBounds {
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

func (e *inference) atLeast(x, y bounds) truth {
	// gap returns what one ray gains on another with each t, and asks for the t at which it is past it.
	gap := func(r, s *ray) int {
		gain, _ := e.store.AsNumber(e.store.Sub(r.step, s.step))
		if gain.Sign() > 0 {
			_, low := e.store.Stops(r.at)
			high, _ := e.store.Stops(s.at)
			e.wait(high.Sub(low).Float64() / gain.Float64())
		}
		return gain.Sign()
	}
	keepsUp := func(r, s *ray) bool { return r != nil && s != nil && e.store.LessEq(s.step, r.step) }
	switch {
	case keepsUp(x.least, y.most) && e.store.LessEq(y.most.at, x.least.at):
		return always
	case keepsUp(y.least, x.most) && !e.store.LessEq(y.least.at, x.most.at):
		return never
	case keepsUp(x.least, y.most) && gap(x.least, y.most) > 0:
	case keepsUp(y.least, x.most):
		gap(y.least, x.most)
	}
	return unsure
}

func (e *inference) ofValues(name string, x any, rest []any) (_ any, handled bool) {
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
	case name == "outcome" || name == "wins_first" || name == "wins_second":
		above, below, _ := e.compare(x, exactly(ray{}))
		return map[string]any{"outcome": outcome{below.not(), above}, "wins_first": below.not(), "wins_second": above}[name], true
	}
	b, isBounds := x.(bounds)
	if !isBounds || len(rest) > 1 {
		return nil, false
	}
	if len(rest) == 0 {
		return e.measure(name, b)
	}
	n, isInteger := rest[0].(line)
	r, isExact := b.exact()
	switch {
	case isInteger && name == "*":
		return e.multiple(n, b)
	case isInteger && name == "/" && isExact && n.step == 0 && n.at != 0:
		return e.quotient(r, n.at), true
	}
	return nil, false
}

// quotient divides a ray of numbers exactly.
func (e *inference) quotient(r ray, divisor int64) any {
	twos := bits.TrailingZeros64(uint64(divisor))
	odd := divisor >> twos
	at, isNumber := e.store.AsNumber(r.at)
	step, _ := e.store.AsNumber(r.step)
	if !isNumber || !e.divides(odd, line{step: step.Numerator()}) || at.Numerator()%odd != 0 {
		return nil
	}
	divide := func(x cgt.Dyadic) cgt.Game {
		return e.store.Number(cgt.NewDyadic(x.Numerator()/odd, uint(twos+bits.TrailingZeros64(uint64(x.Denominator())))))
	}
	return exactly(ray{divide(at), divide(step)})
}

// measure applies a function of one value that moves with an added number, or that an added integer does not change.
func (e *inference) measure(name string, b bounds) (_ any, handled bool) {
	s := e.store
	if moving := map[string]func(cgt.Game) cgt.Dyadic{
		"mean":       s.Mean,
		"left_stop":  func(g cgt.Game) cgt.Dyadic { left, _ := s.Stops(g); return left },
		"right_stop": func(g cgt.Game) cgt.Dyadic { _, right := s.Stops(g); return right },
	}[name]; moving != nil {
		return b.through(func(r ray) ray { return ray{s.Number(moving(r.at)), r.step} }), true
	}
	r, isExact := b.exact()
	step, _ := s.AsNumber(r.step)
	_, isNumber := s.AsNumber(r.at)
	_, isInteger := s.AsInteger(r.at)
	_, isNimber := s.AsNimber(r.at)
	result, handled := map[string]any{
		"temperature": exactly(ray{at: s.Number(s.Temperature(r.at))}), "is_number": truthOf(isNumber), "is_integer": truthOf(isInteger),
	}[name]
	if !handled && r.step == 0 {
		result, handled = map[string]any{"is_nimber": truthOf(isNimber), "is_infinitesimal": truthOf(s.IsInfinitesimal(r.at))}[name]
	}
	if !isExact || !handled || !e.divides(step.Denominator(), line{step: step.Numerator()}) {
		return nil, handled
	}
	return result, true
}
