package typed

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"negative/internal/lang/syntax"
	"negative/internal/packed"
	"negative/internal/usertext"
	"negative/retro"
	"negative/retro/cgt"
)

// apply makes n a call of the signature that fits the arguments with the fewest conversions.
func (p *Program) apply(n *Node, name string, args []*Node) (*Node, *Error) {
	fitting := slices.DeleteFunc(slices.Clone(p.functions[name]), func(f *Function) bool { return f.conversions(args) < 0 })
	if len(fitting) == 0 {
		return nil, p.mismatch(n, name, args)
	}
	slices.SortStableFunc(fitting, func(f, g *Function) int { return f.conversions(args) - g.conversions(args) })
	var first *Error
	for _, f := range fitting {
		converted, err := p.arguments(n, f, args)
		if err != nil {
			first = cmp.Or(first, err) // a string may still read as something else
			continue
		}
		n.Function = f
		n.over(Call, f.Result.widened(), converted...)
		if f.Vet != nil {
			return n, f.Vet(n)
		}
		return n, nil
	}
	return nil, first
}

func (f *Function) param(i int) Type { return f.Params[min(i, len(f.Params)-1)] }

// conversions says how far arguments are from the signature, or returns -1 if they do not fit it.
func (f *Function) conversions(args []*Node) (count int) {
	missing := len(f.Params) - len(args)
	if fits := missing == 0 || missing == 1 && f.TakesRules() || missing < 0 && f.Folds; !fits {
		return -1
	}
	for i, arg := range args {
		switch want := f.param(i).widened(); {
		case !converts(arg, f.param(i), f.Mixes):
			return -1
		case arg.Type != want && want.Element() == Value:
			count += 2
		case arg.Type != want:
			count++
		}
	}
	return count
}

func (p *Program) arguments(call *Node, f *Function, args []*Node) (converted []*Node, err *Error) {
	converted = make([]*Node, len(args))
	for i := 0; i < len(args) && err == nil; i++ {
		converted[i], err = p.convert(args[i], f.param(i).widened())
	}
	if len(args) < len(f.Params) {
		converted = append(converted, &Node{Type: Rules, Constant: p.Rules, Syntax: call.Syntax, source: call.source})
	}
	return converted, err
}

// converts reports whether a node can stand where a type is wanted.
func converts(n *Node, want Type, mixes bool) bool {
	switch {
	case n.Type == want || n.Narrowest() == want:
		return true
	case n.Kind == List && want.IsList():
		return !slices.ContainsFunc(n.Args, func(element *Node) bool { return !converts(element, want.Element(), false) })
	case want.Element() == Number, want == ListOf+Value:
		return n.Type == want-want.Element()+Integer
	case want == Value:
		return n.Type == Integer || mixes && (n.Type == Board || n.Type == quoted)
	}
	return n.Type == quoted && !want.IsList() && want != Condition && want != Integer
}

// convert returns a node of the wanted type, for one that converts.
func (p *Program) convert(n *Node, want Type) (_ *Node, err *Error) {
	converted := *n
	switch {
	case n.Type == want:
		return n, nil
	case n.Kind == List:
		converted.Type, converted.Args = want, make([]*Node, len(n.Args))
		for i := 0; i < len(n.Args) && err == nil; i++ {
			converted.Args[i], err = p.convert(n.Args[i], want.Element())
		}
		if err != nil {
			return nil, err
		}
		converted.inherit()
		return &converted, nil
	case want.Element() == Value:
		if err := numeralAsValue(n); err != nil {
			return nil, err
		}
		converted.Syntax = &syntax.Node{Kind: syntax.Call, Text: "value", Args: []*syntax.Node{n.Syntax}, At: n.Syntax.At}
		converted.Variable = nil
		return p.apply(&converted, "value", []*Node{n})
	}
	constant, fault := readLiteral(n.Constant.(string), want)
	if fault != nil {
		return nil, n.Errorf("%v", fault)
	}
	converted.Type, converted.Constant = want, constant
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
	case Rules:
		return retro.ParseRules(text)
	case Pattern:
		if _, err := regexp.Compile(text); err != nil {
			return nil, errors.New(usertext.Clip(strings.Replace(err.Error(), "error parsing regexp", "pattern", 1)))
		}
		return regexp.Compile("(?i)" + text)
	case Notation:
		if _, err := cgt.NewStore(trialBudget).Parse(text); err != nil {
			return nil, fmt.Errorf(`value "%s": %w`, usertext.Clip(text), err)
		}
		return ValueText(text), nil
	}
	if strings.TrimSpace(text) == "" {
		return packed.Board{}, nil
	}
	b, err := retro.ParseBoard(text)
	return packed.Pack(b), err
}

func takesNumbers(f *Function) bool { return slices.Contains(f.Params, Number) }
func mayBeNoNumber(n *Node) bool    { return n.Narrowest().Element() == Value }

// mismatch explains why no signature fits.
func (p *Program) mismatch(n *Node, name string, args []*Node) *Error {
	var given, signatures []string
	has := map[Type]bool{}
	for _, arg := range args {
		given, has[arg.Type] = append(given, arg.Narrowest().phrase()), true
	}
	hint := ""
	switch {
	case has[Value] && (has[quoted] || has[Board]) && !isWord(name):
		hint = `; a bare string is a board, value(b) is a board's value, and game("1/2") is a value`
	case has[Board] && strings.ContainsAny(name, "<>"):
		hint = "; compare value(b) or number(b)"
	case slices.ContainsFunc(p.functions[name], takesNumbers) && slices.ContainsFunc(args, mayBeNoNumber):
		hint = "; a value need not be a number, but its mean(g), left_stop(g) and right_stop(g) are"
	case has[Value] && slices.ContainsFunc(args, func(arg *Node) bool { return arg.Calls("/") }):
		hint = "; a / b is an exact number, and div(a, b) is an integer"
	case has[Condition] && (name == "==" || name == "!="):
		hint = "; a < b == c is a chain, so put a comparison in brackets to compare its result"
	case name == "!":
		hint = "; it binds tightly, so put a comparison in brackets"
	}
	got := cmp.Or(strings.Join(given, " and "), "nothing")
	if !isWord(name) {
		return n.Errorf("%s cannot take %s%s", name, got, hint)
	}
	for _, f := range p.functions[name] {
		if usage := p.functions.usage(f); !slices.Contains(signatures, usage) {
			signatures = append(signatures, usage)
		}
	}
	return n.Errorf("%s cannot take %s; write %s%s", name, got, strings.Join(signatures, " or "), hint)
}
