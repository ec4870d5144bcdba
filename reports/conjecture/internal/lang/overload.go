package lang

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"

	"negative/internal/usertext"
	"negative/reports/conjecture/internal/packed"
	"negative/reports/conjecture/internal/syntax"
	"negative/retro"
	"negative/retro/cgt"
)

// apply makes n a call of the signature that fits the arguments with the fewest conversions.
func (p *Program) apply(n *Node, name string, args []*Node) (*Node, *Error) {
	fitting := slices.DeleteFunc(slices.Clone(functions[name]), func(f *function) bool { return f.conversions(args) < 0 })
	if len(fitting) == 0 {
		return nil, mismatch(n, name, args)
	}
	slices.SortStableFunc(fitting, func(f, g *function) int { return f.conversions(args) - g.conversions(args) })
	var first *Error
	for _, f := range fitting {
		converted, err := p.arguments(n, f, args)
		if err != nil {
			first = cmp.Or(first, err) // a string may still read as something else
			continue
		}
		n.function = f
		n.over(callNode, f.result, converted...)
		if f.vet != nil {
			return n, f.vet(n)
		}
		return n, nil
	}
	return nil, first
}

func (f *function) param(i int) Type { return f.params[min(i, len(f.params)-1)] }

// conversions says how far arguments are from the signature, or returns -1 if they do not fit it.
func (f *function) conversions(args []*Node) (count int) {
	missing := len(f.params) - len(args)
	if fits := missing == 0 || missing == 1 && f.takesRules() || missing < 0 && f.folds; !fits {
		return -1
	}
	for i, arg := range args {
		switch want := f.param(i); {
		case !converts(arg, want, f.mixes):
			return -1
		case arg.Type != want && want.element() == Value:
			count += 2
		case arg.Type != want:
			count++
		}
	}
	return count
}

func (p *Program) arguments(call *Node, f *function, args []*Node) (converted []*Node, err *Error) {
	converted = make([]*Node, len(args))
	for i := 0; i < len(args) && err == nil; i++ {
		converted[i], err = p.convert(args[i], f.param(i))
	}
	if len(args) < len(f.params) {
		converted = append(converted, &Node{Type: rulesName, constant: p.Rules, syntax: call.syntax, source: call.source, reads: math.MaxInt})
	}
	return converted, err
}

// converts reports whether a node can stand where a type is wanted.
func converts(n *Node, want Type, mixes bool) bool {
	switch {
	case n.Type == want:
		return true
	case n.kind == listNode && want.isList():
		return !slices.ContainsFunc(n.args, func(element *Node) bool { return !converts(element, want.element(), false) })
	case want == Value:
		return n.Type == Integer || mixes && (n.Type == Board || n.Type == quoted)
	}
	return n.Type == quoted && !want.isList() && want != Condition && want != Integer
}

// convert returns a node of the wanted type, for one that converts.
func (p *Program) convert(n *Node, want Type) (_ *Node, err *Error) {
	converted := *n
	switch {
	case n.Type == want:
		return n, nil
	case want.isList():
		converted.Type, converted.args = want, make([]*Node, len(n.args))
		for i := 0; i < len(n.args) && err == nil; i++ {
			converted.args[i], err = p.convert(n.args[i], want.element())
		}
		if err != nil {
			return nil, err
		}
		converted.inherit()
		return &converted, nil
	case want == Value:
		if err := numeralAsValue(n); err != nil {
			return nil, err
		}
		converted.syntax = &syntax.Node{Kind: syntax.Call, Text: "value", Args: []*syntax.Node{n.syntax}, At: n.syntax.At}
		converted.variable = nil
		return p.apply(&converted, "value", []*Node{n})
	}
	constant, fault := readLiteral(n.constant.(string), want)
	if fault != nil {
		return nil, n.errorf("%v", fault)
	}
	converted.Type, converted.constant = want, constant
	return &converted, nil
}

// trialBudget bounds the store in which the notation of a value is tried.
const trialBudget = 256 << 20

func readLiteral(text string, as Type) (any, error) {
	switch as {
	case Outcome:
		var o retro.Outcome
		err := o.UnmarshalText([]byte(strings.TrimSpace(text)))
		return o, err
	case rulesName:
		return retro.ParseRules(text)
	case pattern:
		if _, err := regexp.Compile(text); err != nil {
			return nil, errors.New(usertext.Clip(strings.Replace(err.Error(), "error parsing regexp", "pattern", 1)))
		}
		return regexp.Compile("(?i)" + text)
	case notation:
		if _, err := cgt.NewStore(trialBudget).Parse(text); err != nil {
			return nil, errors.New("value " + `"` + usertext.Clip(text) + `": ` + err.Error())
		}
		return valueText(text), nil
	}
	if strings.TrimSpace(text) == "" {
		return packed.Board{}, nil
	}
	b, err := retro.ParseBoard(text)
	return packed.Pack(b), err
}

// mismatch explains why no signature fits.
func mismatch(n *Node, name string, args []*Node) *Error {
	var given, signatures []string
	has := map[Type]bool{}
	for _, arg := range args {
		given, has[arg.Type] = append(given, arg.Type.phrase()), true
	}
	hint := ""
	switch {
	case has[Value] && (has[quoted] || has[Board]) && !isWord(name):
		hint = `; a bare string is a board, value(b) is a board's value, and game("1/2") is a value`
	case has[Board] && strings.ContainsAny(name, "<>"):
		hint = "; compare value(b) or number(b)"
	case has[Value] && slices.ContainsFunc(args, func(arg *Node) bool { return arg.kind == callNode && arg.function.name == "/" }):
		hint = "; a / b is an exact value, and div(a, b) is an integer"
	case has[Condition] && (name == "==" || name == "!="):
		hint = "; a < b == c is a chain, so put a comparison in brackets to compare its result"
	case name == "!":
		hint = "; it binds tightly, so put a comparison in brackets"
	}
	got := cmp.Or(strings.Join(given, " and "), "nothing")
	if !isWord(name) || name == "in" {
		return n.errorf("%s cannot take %s%s", name, got, hint)
	}
	for _, f := range functions[name] {
		if !slices.Contains(signatures, f.String()) {
			signatures = append(signatures, f.String())
		}
	}
	return n.errorf("%s cannot take %s; write %s%s", name, got, strings.Join(signatures, " or "), hint)
}
