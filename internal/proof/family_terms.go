package proof

import (
	"cmp"
	"slices"
	"strings"

	"negative/internal/lang"
	"negative/internal/proof/mine"
	"negative/retro"
)

// The result of an expression, for all t, is one of these, or nil if it is unknown or may be undefined.
//
//	condition  truth, but never unsure
//	integer    line
//	board      []strips, which are added
//	outcome    outcome
//	value      bounds, or nimbers
//	list       []any, or a span
type (
	outcome struct{ winsFirst, winsSecond truth } // for Alice
	span    struct{ from, to line }

	// strips has k units. One that is fixed may have no Unit.
	strips struct {
		mine.Pattern
		k line
	}
)

func asTruth(result any) truth {
	if t, known := result.(truth); known {
		return t
	}
	return unsure
}

func bounded(x line) any {
	if max(x.at, -x.at, x.step, -x.step) > largest || min(x.at, x.step) < -largest {
		return nil
	}
	return x
}

func (e *inference) evaluate(t *lang.Tree) any {
	result, done := e.results[t]
	if !done {
		if result = e.work(t); result == unsure {
			result = nil
		}
		e.results[t] = result
	}
	return result
}

func (e *inference) work(t *lang.Tree) any {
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
		return e.current.n
	case "!":
		return holds(0).not()
	case "||":
		return either(holds(0), func() truth { return holds(1) })
	case "implies":
		return either(holds(0).not(), func() truth { return holds(1) })
	case "&&":
		return either(holds(0).not(), func() truth { return holds(1).not() }).not()
	case "?:":
		if branch, known := map[truth]int{always: 1, never: 2}[holds(0)]; known {
			return e.evaluate(t.Args[branch])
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
		e.beyond = cmp.Or(e.beyond, t.Text)
	}
	return result
}

func (e *inference) constant(t *lang.Tree) any {
	switch c := t.Constant.(type) {
	case bool:
		return truthOf(c)
	case int64:
		return bounded(line{at: c})
	case retro.Rules:
		return c
	case retro.Outcome:
		return outcome{truthOf(c.WinsFirst(retro.Alice)), truthOf(c.WinsSecond(retro.Alice))}
	case retro.Board:
		if letters := c.String(); strings.Trim(letters, "AB-") == "" {
			sum := []strips{}
			for _, part := range strings.FieldsFunc(letters, func(r rune) bool { return r == '-' }) {
				sum = append(sum, strips{Pattern: mine.Pattern{Prefix: part}})
			}
			return sum
		}
	case string:
		if g, err := e.store.Parse(c); err == nil && t.Type == "value" {
			return exactly(ray{at: g})
		}
	}
	e.beyond = cmp.Or(e.beyond, t.Text)
	return nil
}

// call applies a function to known arguments. It is not handled if no finer look could give its result.
func (e *inference) call(name string, args []any) (_ any, handled bool) {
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
		return map[string]truth{
			"==": min(above, below), "!=": min(above, below).not(), ">=": above, "<=": below,
			">": min(above, below.not()), "<": min(below, above.not()), "confused": max(above, below).not(),
		}[name], handled
	case "in":
		return e.isIn(first, last)
	}
	switch first := first.(type) {
	case line:
		if x, isValue := last.(bounds); isValue && name == "*" {
			return e.multiple(first, x)
		}
		return e.ofIntegers(name, first, args[1:])
	case []strips:
		return e.ofBoards(name, first, args[1:])
	case bounds, nimbers:
		return e.ofValues(name, first, args[1:])
	case []any:
		if i, isInteger := last.(line); name == "[]" && isInteger && i.step == 0 && i.at >= 0 && i.at < int64(len(first)) {
			return first[i.at], true
		}
	}
	return nil, false
}

func (e *inference) isIn(x, list any) (_ truth, handled bool) {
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

func (e *inference) ofIntegers(name string, x line, rest []any) (_ any, handled bool) {
	if len(rest) == 0 {
		switch name {
		case "+":
			return x, true
		case "-":
			return line{-x.at, -x.step}, true
		case "abs":
			return e.ofIntegers("max", x, []any{line{-x.at, -x.step}})
		case "value":
			return e.integer(x), true
		case "nimber":
			return e.nimber(x), true
		}
		return nil, false
	}
	y, isInteger := rest[0].(line)
	switch fixed := x.step == 0 && y.step == 0; {
	case !isInteger || len(rest) > 1:
	case name == "..":
		return span{x, y}, true
	case name == "+":
		return bounded(line{x.at + y.at, x.step + y.step}), true
	case name == "-":
		return bounded(line{x.at - y.at, x.step - y.step}), true
	case name == "*" && (x.step == 0 || y.step == 0):
		return bounded(line{x.at * y.at, x.at*y.step + x.step*y.at}), true
	case name == "xor" && fixed:
		return bounded(line{at: x.at ^ y.at}), true
	case name == "max" || name == "min":
		switch above, below, _ := e.compare(x, y); {
		case above != always && below != always:
			return nil, true
		case (above == always) == (name == "max"):
			return x, true
		}
		return y, true
	case (name == "%" || name == "div") && y.step == 0 && y.at != 0:
		if !e.divides(y.at, x) {
			return nil, true
		}
		remainder := (x.at%y.at + max(y.at, -y.at)) % y.at
		if name == "%" {
			return line{at: remainder}, true
		}
		return line{(x.at - remainder) / y.at, x.step / y.at}, true
	}
	return nil, false
}

func (e *inference) ofBoards(name string, b []strips, rest []any) (_ any, handled bool) {
	switch name {
	case "+":
		c, isBoard := rest[0].([]strips)
		if !isBoard || len(b)+len(c) > 64 {
			return nil, false
		}
		return slices.Concat(b, c), true
	case "swap", "reverse":
		turn, turned := map[string]func(mine.Pattern) mine.Pattern{"swap": mine.Pattern.Swapped, "reverse": mine.Pattern.Reversed}[name], []strips{}
		for _, s := range b { // the order of the parts is never read
			turned = append(turned, strips{turn(s.Pattern), s.k})
		}
		return turned, true
	case "squares":
		var sum line
		for _, s := range b {
			sum = line{sum.at + int64(s.Squares(0)) + s.k.at*int64(len(s.Unit)), sum.step + s.k.step*int64(len(s.Unit))}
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
	case "repeat":
		unit, isStrip := asStrip(b)
		times, _ := rest[0].(line)
		if times.at < 0 && times.step > 0 {
			e.wait(float64(-times.at-1) / float64(times.step))
		}
		if times.at < 0 || times.step < 0 {
			return nil, true
		}
		repeated, fits := unit.times(times)
		return single(repeated, isStrip && fits), isStrip && fits
	case "value", "outcome", "wins_first", "wins_second", "grundy":
		written, isRules := rest[0].(retro.Rules)
		if !isRules || rulesAsked(name, written) != map[bool]retro.Rules{false: retro.Partisan, true: retro.Impartial}[e.impartial] {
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

// rulesAsked returns the rules under which a function solves its board.
func rulesAsked(name string, written retro.Rules) retro.Rules {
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
	return sum[0], true
}

func single(s strips, known bool) any {
	if !known || s.Squares(1) > longestSpelt || bounded(s.k) == nil {
		return nil
	}
	return []strips{s}
}

// letters returns the strip, if it is the same for all t and not too long.
func (s strips) letters() (string, bool) {
	if s.k.step != 0 || s.k.at*int64(len(s.Unit)) > longestSpelt {
		return "", false
	}
	return s.Strip(int(s.k.at)), true
}

// then joins two strips, if the result is of one pattern.
func (s strips) then(next strips) (strips, bool) {
	between := s.Suffix + next.Prefix
	if s.Unit != "" && s.Unit+between == between+next.Unit { // the second's units can pass to the left
		return strips{mine.Pattern{Prefix: s.Prefix, Unit: s.Unit, Suffix: between + next.Suffix}, line{s.k.at + next.k.at, s.k.step + next.k.step}}, true
	}
	if letters, fixed := next.letters(); fixed && (s.Unit != "" && next.Unit == "" || s.k.step != 0) {
		s.Suffix += letters
		return s, true
	}
	letters, fixed := s.letters()
	next.Prefix = letters + next.Prefix
	return next, fixed
}

// times repeats a strip, if the result is of one pattern.
func (s strips) times(count line) (strips, bool) {
	if s.Squares(0) == 0 && (s.k.step == 0 || count.step == 0) {
		return strips{s.Pattern, line{s.k.at * count.at, s.k.at*count.step + s.k.step*count.at}}, true
	}
	letters, fixed := s.letters()
	if !fixed || letters == "" {
		return strips{}, fixed
	}
	root := letters[:strings.Index((letters + letters)[1:], letters)+1]
	copies := int64(len(letters) / len(root))
	return strips{mine.Pattern{Unit: root}, line{count.at * copies, count.step * copies}}, true
}

// tidy counts the units at the inner ends of the prefix and the suffix with the others.
func (s strips) tidy() strips {
	for s.Unit != "" && strings.HasSuffix(s.Prefix, s.Unit) {
		s.Prefix, s.k.at = strings.TrimSuffix(s.Prefix, s.Unit), s.k.at+1
	}
	for s.Unit != "" && strings.HasPrefix(s.Suffix, s.Unit) {
		s.Suffix, s.k.at = strings.TrimPrefix(s.Suffix, s.Unit), s.k.at+1
	}
	return s
}

// in returns the count of units with which the strips are those of a pattern, if there is one.
func (s strips) in(p mine.Pattern) (line, bool) {
	if s.Pattern == p {
		return s.k, true
	}
	letters, fixed := s.letters()
	k := max(p.Within(len(letters)), 0)
	return line{at: int64(k)}, fixed && p.Strip(k) == letters
}
