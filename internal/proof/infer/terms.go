package infer

import (
	"cmp"
	"slices"
	"strings"

	"negative/internal/lang"
	"negative/retro"
)

// The result of an expression, for all t, is one of these, or nil if it is unknown or may be undefined.
//
//	condition  truth, but never unsure
//	integer    Linear
//	board      []strips, which are added
//	outcome    outcome
//	value      Bounds, or Nimbers
//	list       []any, or a span
type (
	outcome struct{ winsFirst, winsSecond truth } // for Alice
	span    struct{ from, to Linear }

	// A strips is a pattern with a count of units, k. A fixed strip may have no Unit.
	strips struct {
		Pattern
		k      Linear
		isRing bool
	}
)

func asTruth(result any) truth {
	if t, known := result.(truth); known {
		return t
	}
	return unsure
}

// bounded returns x, or nil if it is too large to work with.
func bounded(x Linear) any {
	if max(x.At, -x.At, x.Step, -x.Step) > largest || min(x.At, x.Step) < -largest {
		return nil
	}
	return x
}

// evaluate returns the result of an expression in the case in hand, and works out each only once.
func (e *Inference) evaluate(t *lang.Tree) any {
	result, done := e.results[t]
	if !done {
		if result = e.compute(t); result == unsure {
			result = nil
		}
		e.results[t] = result
	}
	return result
}

func (e *Inference) compute(t *lang.Tree) any {
	holds := func(i int) truth { return asTruth(e.evaluate(t.Args[i])) }
	either := func(first truth, second func() truth) truth {
		if first == always {
			return always
		}
		return max(first, second())
	}
	switch t.Name {
	case "":
		return e.constant(t)
	case "n":
		return e.current.N
	case "!":
		return holds(0).not()
	case "||":
		return either(holds(0), func() truth { return holds(1) })
	case "implies":
		return either(holds(0).not(), func() truth { return holds(1) })
	case "&&":
		return either(holds(0).not(), func() truth { return holds(1).not() }).not()
	case "?:":
		switch holds(0) {
		case always:
			return e.evaluate(t.Args[1])
		case never:
			return e.evaluate(t.Args[2])
		}
		return nil
	}
	args := make([]any, len(t.Args))
	for i, arg := range t.Args {
		args[i] = e.evaluate(arg)
	}
	if slices.Contains(args, nil) {
		return nil
	}
	result, handled := e.call(t.Name, args)
	if !handled {
		e.Unsupported = cmp.Or(e.Unsupported, t.Text)
	}
	return result
}

func (e *Inference) constant(t *lang.Tree) any {
	switch c := t.Constant.(type) {
	case bool:
		return truthOf(c)
	case int64:
		return bounded(Linear{At: c})
	case retro.Rules:
		return c
	case retro.Outcome:
		return outcome{truthOf(c.WinsFirst(retro.Alice)), truthOf(c.WinsSecond(retro.Alice))}
	case retro.Board:
		if letters := c.String(); strings.Trim(letters, "AB-") == "" {
			sum := []strips{}
			for _, part := range strings.FieldsFunc(letters, func(r rune) bool { return r == '-' }) {
				sum = append(sum, strips{Pattern: Pattern{Prefix: part}})
			}
			return sum
		} else if around, isRing := strings.CutPrefix(letters, "ring:"); isRing && strings.Trim(around, "AB") == "" {
			return e.joined(strips{Pattern: Pattern{Prefix: around}})
		}
	case string:
		if g, err := e.Store.Parse(c); err == nil && t.Type == "value" {
			return exactly(Ray{At: g})
		}
	}
	e.Unsupported = cmp.Or(e.Unsupported, t.Text)
	return nil
}

// call applies a function to known arguments. It is not handled if no finer look could give its result.
func (e *Inference) call(name string, args []any) (_ any, handled bool) {
	if name == "list" {
		return args, true
	}
	if len(args) == 0 {
		return nil, false
	}
	first, last := args[0], args[len(args)-1]
	switch name {
	case "==", "!=", "<", "<=", ">", ">=", "confused":
		above, below, handled := e.compare(first, last)
		return relation(name, above, below), handled
	case "in":
		return e.isIn(first, last)
	}
	switch first := first.(type) {
	case Linear:
		if x, isValue := last.(Bounds); isValue && name == "*" {
			return e.multiple(first, x)
		}
		return e.ofIntegers(name, first, args[1:])
	case []strips:
		return e.ofBoards(name, first, args[1:])
	case Bounds, Nimbers:
		return e.ofValues(name, first, args[1:])
	case []any:
		if i, isInteger := last.(Linear); name == "[]" && isInteger && i.Step == 0 && i.At >= 0 && i.At < int64(len(first)) {
			return first[i.At], true
		}
	}
	return nil, false
}

// relation returns whether x stands in a relation to y, given whether x ≥ y and whether x ≤ y.
func relation(name string, above, below truth) truth {
	switch name {
	case "==":
		return min(above, below)
	case "!=":
		return min(above, below).not()
	case ">=":
		return above
	case "<=":
		return below
	case ">":
		return min(above, below.not())
	case "<":
		return min(below, above.not())
	}
	return max(above, below).not() // they are confused
}

func (e *Inference) isIn(x, list any) (_ truth, handled bool) {
	if s, isSpan := list.(span); isSpan {
		above, _, handled := e.compare(x, s.from)
		_, below, _ := e.compare(x, s.to)
		return min(above, below), handled
	}
	elements, handled := list.([]any)
	if !handled {
		return unsure, false
	}
	found := never
	for _, element := range elements {
		above, below, compared := e.compare(x, element)
		found, handled = max(found, min(above, below)), handled && compared
	}
	return found, handled
}

func (e *Inference) ofIntegers(name string, x Linear, rest []any) (_ any, handled bool) {
	if len(rest) == 0 {
		switch name {
		case "+":
			return x, true
		case "-":
			return x.scaled(-1), true
		case "abs":
			return e.ofIntegers("max", x, []any{x.scaled(-1)})
		case "value":
			return e.integer(x), true
		case "nimber":
			return e.nimber(x), true
		}
		return nil, false
	}
	y, isInteger := rest[0].(Linear)
	switch fixed := x.Step == 0 && y.Step == 0; {
	case !isInteger || len(rest) > 1:
	case name == "..":
		return span{x, y}, true
	case name == "+":
		return bounded(x.plus(y)), true
	case name == "-":
		return bounded(x.plus(y.scaled(-1))), true
	case name == "*" && (x.Step == 0 || y.Step == 0):
		return bounded(x.times(y)), true
	case name == "xor" && fixed:
		return bounded(Linear{At: x.At ^ y.At}), true
	case name == "xor":
		if sum, isNimber := e.grundy(e.add(e.nimber(x), e.nimber(y))); isNimber {
			return sum, true
		}
		return nil, true
	case name == "max" || name == "min":
		switch above, below, _ := e.compare(x, y); {
		case above != always && below != always:
			return nil, true
		case (above == always) == (name == "max"):
			return x, true
		}
		return y, true
	case (name == "%" || name == "div") && y.Step == 0 && y.At != 0:
		if !e.divides(y.At, x) {
			return nil, true
		}
		remainder := (x.At%y.At + max(y.At, -y.At)) % y.At
		if name == "%" {
			return Linear{At: remainder}, true
		}
		return Linear{(x.At - remainder) / y.At, x.Step / y.At}, true
	}
	return nil, false
}

func (e *Inference) ofBoards(name string, b []strips, rest []any) (_ any, handled bool) {
	switch name {
	case "+":
		c, isBoard := rest[0].([]strips)
		if !isBoard || len(b)+len(c) > 64 {
			return nil, false
		}
		return slices.Concat(b, c), true
	case "swap", "reverse":
		turned := slices.Clone(b) // the order of the parts is never read
		for i, s := range b {
			if name == "swap" {
				turned[i].Pattern = s.Swapped()
			} else {
				turned[i].Pattern = s.Reversed()
			}
		}
		return turned, true
	case "squares":
		var sum Linear
		for _, s := range b {
			sum = sum.plus(s.k.scaled(int64(len(s.Unit))))
			sum.At += int64(s.Squares(0))
		}
		return bounded(sum), true
	case "concat":
		whole, joined := asStrip(b)
		for i := 0; i < len(rest) && joined; i++ {
			var next strips
			if next, joined = asStrip(rest[i]); joined {
				whole, joined = whole.then(next)
			}
		}
		return single(whole, joined), joined
	case "ring":
		s, isStrip := asStrip(b)
		if !isStrip {
			return nil, false
		}
		return e.joined(s), true
	case "repeat":
		unit, isStrip := asStrip(b)
		times, _ := rest[0].(Linear)
		if times.At < 0 && times.Step > 0 {
			e.lookBeyond(float64(-times.At-1) / float64(times.Step))
		}
		if times.At < 0 || times.Step < 0 {
			return nil, true
		}
		repeated, fits := unit.times(times)
		return single(repeated, isStrip && fits), isStrip && fits
	case "value", "outcome", "wins_first", "wins_second", "grundy":
		written, isRules := rest[0].(retro.Rules)
		if !isRules || RulesAsked(name, written) != e.rules() {
			return nil, false
		}
		value := e.valueOf(b)
		if value == nil || name == "value" {
			return value, true
		}
		return e.ofValues(name, value, nil)
	}
	return nil, false
}

func (l Laws) rules() retro.Rules {
	if l.Impartial {
		return retro.Impartial
	}
	return retro.Partisan
}

// RulesAsked returns the rules under which a function solves its board.
func RulesAsked(name string, written retro.Rules) retro.Rules {
	if name == "grundy" && written == retro.Partisan {
		return retro.Impartial
	}
	return written
}

func asStrip(board any) (strips, bool) {
	sum, isBoard := board.([]strips)
	if len(sum) != 1 {
		return strips{}, isBoard && len(sum) == 0
	}
	return sum[0], !sum[0].isRing
}

func single(s strips, known bool) any {
	if !known || s.Squares(1) > longestWritten || bounded(s.k) == nil {
		return nil
	}
	return []strips{s}
}

// letters returns the strip, if it is the same for all t and not too long.
func (s strips) letters() (string, bool) {
	if s.k.Step != 0 || s.k.At*int64(len(s.Unit)) > longestWritten {
		return "", false
	}
	return s.Strip(int(s.k.At)), true
}

// then joins two strips, if the result is of one pattern.
func (s strips) then(next strips) (strips, bool) {
	between := s.Suffix + next.Prefix
	if s.Unit != "" && s.Unit+between == between+next.Unit { // the second's units can pass to the left
		s.Suffix = between + next.Suffix
		s.k = s.k.plus(next.k)
		return s, true
	}
	if letters, fixed := next.letters(); fixed && (s.Unit != "" && next.Unit == "" || s.k.Step != 0) {
		s.Suffix += letters
		return s, true
	}
	letters, fixed := s.letters()
	next.Prefix = letters + next.Prefix
	return next, fixed
}

// times repeats a strip, if the result is of one pattern.
func (s strips) times(count Linear) (strips, bool) {
	if s.Squares(0) == 0 && (s.k.Step == 0 || count.Step == 0) {
		return strips{Pattern: s.Pattern, k: s.k.times(count)}, true
	}
	letters, fixed := s.letters()
	if !fixed || letters == "" {
		return strips{}, fixed
	}
	root := letters[:strings.Index((letters + letters)[1:], letters)+1]
	copies := int64(len(letters) / len(root))
	return strips{Pattern: Pattern{Unit: root}, k: count.scaled(copies)}, true
}

// tidy counts the units at the inner ends of the prefix and the suffix with the others.
func (s strips) tidy() strips {
	for s.Unit != "" && strings.HasSuffix(s.Prefix, s.Unit) {
		s.Prefix, s.k.At = strings.TrimSuffix(s.Prefix, s.Unit), s.k.At+1
	}
	for s.Unit != "" && strings.HasPrefix(s.Suffix, s.Unit) {
		s.Suffix, s.k.At = strings.TrimPrefix(s.Suffix, s.Unit), s.k.At+1
	}
	return s
}

// in returns the count of units with which the strips are those of a pattern, if there is one.
func (s strips) in(p Pattern) (Linear, bool) {
	if s.Pattern == p {
		return s.k, true
	}
	letters, fixed := s.letters()
	k := max(p.Within(len(letters)), 0)
	return Linear{At: int64(k)}, fixed && p.Strip(k) == letters
}
