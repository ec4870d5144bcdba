package typed

import (
	"cmp"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"negative/internal/lang/syntax"
	"negative/internal/lists"
	"negative/internal/usertext"
	"negative/retro"
)

// MaxNodes is the most parts that a conjecture can have, with its definitions written out.
const MaxNodes = 20_000

// MaxSteps is the most elements of lists that one expression may make or visit in one case.
const MaxSteps = 1 << 23

// An Error is a fault in an expression.
type Error = syntax.Error

// A Kind is a kind of [Node].
type Kind uint8

// The kinds of node.
const (
	Literal Kind = iota
	Read
	Call
	List
	Let   // Variable has its meaning within Args[0]
	Named // Args[0] is the body of a definition or of a let
)

// A Node is a typed expression.
type Node struct {
	Type Type

	Kind     Kind
	Syntax   *syntax.Node
	source   syntax.Source
	Args     []*Node
	Constant any
	Function *Function
	Variable *Variable // the one that is read, or that a let or a function of each element binds
	traits

	// Free holds the variables that the node reads and does not bind, with those that their meanings read.
	Free []*Variable
}

// The traits of a node pass to a variable that stands for it, or for its elements.
type traits struct {
	origin  *Node // what within it could be misread; see [Node.inherit]
	numeric bool  // see [Node.Narrowest]

	solves, recurses bool
}

// Solves reports whether working the node out may take a board's value.
func (t traits) Solves() bool { return t.solves }

// Recurses reports whether it may take a call of a [Recursion].
func (t traits) Recurses() bool { return t.recurses }

// Closed reports whether the node's value is the same in every case.
func (n *Node) Closed() bool { return len(n.Free) == 0 }

// All returns the node and then each node within it, the meanings of its lets included. The node may be nil.
func (n *Node) All() []*Node { return n.appendAll(nil) }

func (n *Node) appendAll(all []*Node) []*Node {
	if n == nil {
		return all
	}
	all = append(all, n)
	if n.Kind == Let {
		all = n.Variable.Meaning.appendAll(all)
	}
	for _, arg := range n.Args {
		all = arg.appendAll(all)
	}
	return all
}

// Calls reports whether the node is a call of one of some functions or operators.
func (n *Node) Calls(names ...string) bool {
	return n.Kind == Call && slices.Contains(names, n.Function.Name)
}

// Errorf returns an error at the node's place.
func (n *Node) Errorf(format string, args ...any) *Error {
	return n.source.Errorf(n.Syntax.At, format, args...)
}

// A Variable is x, y, n, # or a name given by let.
type Variable struct {
	Type Type
	traits
	Meaning *Node // of a name given by let, or of a parameter: evaluated when first read
}

// A Program is the expressions of one conjecture.
type Program struct {
	Rules   retro.Rules
	X, Y, N *Variable

	functions   Library
	definitions map[string]*definition
	used        map[string]bool // see [Program.Uses]
	recursions  map[recursionKey]*Function
	nodes       int
	checked     int // the nodes, with those of any trials that failed
}

// NewProgram reads the definitions, and returns a program with no expressions yet.
func NewProgram(functions Library, rules retro.Rules, definitions map[string]string) (*Program, *Error) {
	p := &Program{
		Rules: rules, X: &Variable{Type: Board}, Y: &Variable{Type: Board}, N: &Variable{Type: Integer},
		functions: functions, definitions: map[string]*definition{}, used: map[string]bool{}, recursions: map[recursionKey]*Function{},
	}
	return p, p.readDefinitions(definitions)
}

// Uses reports whether any expression uses one of the variables x, y and n, or "definitions.KEY".
func (p *Program) Uses(name string) bool { return p.used[name] }

// A scope is what names mean at some place of a source.
type scope struct {
	source syntax.Source
	names  map[string]*Node
}

func (s scope) with(name string, meaning *Node) scope {
	s.names = maps.Clone(s.names)
	s.names[name] = meaning
	return s
}

// Check reads an expression that must have one of the given types.
func (p *Program) Check(source syntax.Source, want ...Type) (*Node, *Error) {
	tree, err := syntax.Parse(source, p.numbers(nil))
	if err != nil {
		return nil, err
	}
	n, err := p.check(tree, scope{source: source, names: map[string]*Node{}})
	if err != nil || slices.Contains(want, n.Type) {
		return n, err
	}
	wanted := strings.Join(lists.Map(want, Type.phrase), " or ")
	return nil, source.Errorf(tree.At, "this is %s, but %s is needed", n.Narrowest().phrase(), wanted)
}

func (p *Program) check(tree *syntax.Node, s scope) (*Node, *Error) {
	n := &Node{Syntax: tree, source: s.source}
	p.nodes++
	p.checked++
	if p.nodes > MaxNodes || p.checked > maxChecked {
		return nil, n.Errorf("with its definitions written out, the conjecture has more than the limit of %s parts", usertext.Count(MaxNodes))
	}
	switch tree.Kind {
	case syntax.Truth:
		n.Type, n.Constant = Condition, tree.Text == "true"
	case syntax.Quoted:
		n.Type, n.Constant = quoted, tree.Text
		if numeral.MatchString(edges.ReplaceAllString(tree.Text, "")) {
			n.origin = n
		}
	case syntax.Number:
		return p.number(n)
	case syntax.Name:
		return p.name(n, s)
	case syntax.List:
		return p.list(n, s)
	case syntax.Let:
		meaning, err := p.check(tree.Args[0], s)
		if err != nil {
			return nil, err
		}
		return p.bind(n, s, []string{tree.Text}, []*Node{meaning}, tree.Args[1])
	case syntax.Call:
		call, err := p.call(n, s)
		if err != nil && tree.Unchained != nil { // the types of n < 3 == p allow only (n < 3) == p
			if unchained, fault := p.check(tree.Unchained, s); fault == nil {
				return unchained, nil
			}
		}
		return call, err
	}
	return n, nil
}

func (p *Program) number(n *Node) (*Node, *Error) {
	text := cmp.Or(n.Syntax.Text, "0") // the start of a slice may be left out
	if fraction, ok := new(big.Rat).SetString(text); ok && !fraction.IsInt() {
		notation := *n
		notation.Type, notation.Constant = quoted, fraction.RatString()
		return p.apply(n, "game", []*Node{&notation})
	}
	whole, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return nil, n.Errorf("the number is too large")
	}
	n.Type, n.Constant = Integer, whole
	return n, nil
}

func (p *Program) name(n *Node, s scope) (*Node, *Error) {
	name := n.Syntax.Text
	switch meaning := s.names[name]; {
	case meaning != nil && meaning.Kind == Read:
		return n.reading(meaning.Variable), nil
	case meaning != nil:
		return meaning, nil
	case p.global(name) != nil:
		p.used[name] = true
		return n.reading(p.global(name)), nil
	case p.definitions[name] != nil:
		return p.expand(n, s)
	case name == syntax.Element:
		return nil, n.Errorf("# is an element of a list, and stands only in the second argument of all, any, count and the like")
	case p.functions[name] != nil:
		return nil, n.Errorf("%s is a function; write %s", name, p.functions.usage(p.functions[name][0]))
	case strings.Trim(name, "ab") == "" || len(name) == 1 && strings.Contains("lrp", name):
		return nil, n.Errorf("unknown name %q; the variables are x, y and n, and a board or an outcome stands in quotes: %q",
			usertext.Clip(name), usertext.Clip(strings.ToUpper(name)))
	}
	known := slices.Concat(slices.Sorted(maps.Keys(s.names)), slices.Sorted(maps.Keys(p.definitions)), []string{"true", "false"})
	return nil, n.unknown("name", known, "; the variables are x, y and n")
}

// global returns the variable x, y or n, or nil for any other name.
func (p *Program) global(name string) *Variable {
	switch name {
	case "x":
		return p.X
	case "y":
		return p.Y
	case "n":
		return p.N
	}
	return nil
}

func (n *Node) reading(v *Variable) *Node {
	n.Kind, n.Type, n.Variable, n.traits = Read, v.Type, v, v.traits
	n.Free = []*Variable{v}
	if v.Meaning != nil {
		n.Free = append(n.Free, v.Meaning.Free...)
	}
	return n
}

// unknown returns the error for the node's name, with the nearest of the known ones.
func (n *Node) unknown(what string, known []string, otherwise string) *Error {
	nearest := usertext.Nearest(n.Syntax.Text, known)
	if nearest != "" {
		otherwise = usertext.Suggest(n.Syntax.Text, known)
	}
	err := n.Errorf("unknown %s %q%s", what, usertext.Clip(n.Syntax.Text), otherwise)
	err.Nearest = nearest
	return err
}

// over makes the node one of the given kind, with arguments.
func (n *Node) over(kind Kind, t Type, args ...*Node) *Node {
	n.Kind, n.Type, n.Args, n.Constant, n.origin, n.Free = kind, t, args, nil, nil, nil
	n.inherit()
	seen := map[*Variable]bool{n.Variable: true}
	for _, arg := range args {
		for _, v := range arg.Free {
			if !seen[v] {
				seen[v], n.Free = true, append(n.Free, v)
			}
		}
	}
	return n
}

func (p *Program) checkAll(trees []*syntax.Node, s scope) (nodes []*Node, err *Error) {
	nodes = make([]*Node, len(trees))
	for i := 0; i < len(trees) && err == nil; i++ {
		nodes[i], err = p.check(trees[i], s)
	}
	return nodes, err
}

func (p *Program) list(n *Node, s scope) (*Node, *Error) {
	elements, err := p.checkAll(n.Syntax.Args, s)
	if err != nil {
		return nil, err
	}
	common := quoted
	for _, element := range elements {
		if element.Type.IsList() {
			return nil, element.Errorf("a list cannot hold a list")
		}
		if common == quoted || element.Type == Value && common == Integer {
			common = element.Type
		}
	}
	for i, element := range elements {
		if !converts(element, common, false) {
			return nil, element.Errorf("this is %s, in a list of %ss", element.Type.phrase(), common)
		}
		if elements[i], err = p.convert(element, common); err != nil {
			return nil, err
		}
	}
	return n.over(List, ListOf+common, elements...), nil
}

// bind checks a body in which names have the given meanings, and makes n stand for the whole.
func (p *Program) bind(n *Node, s scope, names []string, meanings []*Node, body *syntax.Node) (*Node, *Error) {
	var bound []*Variable
	for i, meaning := range meanings {
		if meaning.Kind != Read && meaning.Kind != Literal && meaning.Type.Element() != quoted {
			v := &Variable{Type: meaning.Type, traits: meaning.traits, Meaning: meaning}
			bound, meaning = append(bound, v), new(Node).reading(v)
		}
		s = s.with(names[i], meaning)
	}
	inner, err := p.check(body, s)
	if err != nil || inner.Type.Element() == quoted {
		return inner, err
	}
	for _, v := range slices.Backward(bound) {
		let := &Node{Syntax: n.Syntax, source: n.source, Variable: v}
		inner = let.over(Let, inner.Type, inner)
	}
	return n.over(Named, inner.Type, inner), nil
}

func (p *Program) call(n *Node, s scope) (*Node, *Error) {
	name, trees := n.Syntax.Text, n.Syntax.Args
	if p.definitions[name] != nil {
		return p.expand(n, s)
	}
	if p.functions[name] == nil {
		return nil, n.unknown("function", append(p.functions.Names(), slices.Sorted(maps.Keys(p.definitions))...), "")
	}
	if p.functions[name][0].OverCells && len(trees) == 2 {
		return p.overCells(n, s)
	}
	var args []*Node
	for i, tree := range trees {
		inner, rules := s, p.Rules
		if i == 1 && args[0].Type.IsList() && slices.ContainsFunc(p.functions[name], func(f *Function) bool { return f.Each }) {
			if args[0].Type == ListOf+quoted {
				boards, err := p.convert(args[0], ListOf+Board)
				if err != nil {
					return nil, err
				}
				args[0] = boards
			}
			inner = n.binding(s, &Variable{Type: args[0].Type.Element(), traits: args[0].traits})
		} else if i == 1 && p.functions[name][0].Plays {
			inner = n.binding(s, &Variable{Type: Board})
			p.Rules = p.rulesOfPlay(trees, s)
		}
		arg, err := p.check(tree, inner)
		p.Rules = rules
		if err != nil {
			return nil, err
		}
		args = append(args, arg)
	}
	return p.apply(n, name, args)
}

// overCells checks a call f(b, p) as f(b, map(cells(b), p)).
func (p *Program) overCells(n *Node, s scope) (*Node, *Error) {
	board, condition := n.Syntax.Args[0], n.Syntax.Args[1]
	callOf := func(name string, args ...*syntax.Node) *Node {
		return &Node{Syntax: &syntax.Node{Kind: syntax.Call, Text: name, Args: args, At: n.Syntax.At}, source: n.source}
	}
	cells := callOf("cells", board)
	results := callOf("map", cells.Syntax, condition)
	boards, err := p.checkAll([]*syntax.Node{board, board}, s)
	if err != nil {
		return nil, err
	}
	test, err := p.check(condition, results.binding(s, &Variable{Type: Integer}))
	if err != nil {
		return nil, err
	}
	if test.Type != Condition || !converts(boards[0], Board, false) {
		return nil, p.mismatch(n, n.Syntax.Text, []*Node{boards[0], test})
	}
	if _, err := p.apply(cells, "cells", boards[1:]); err != nil {
		return nil, err
	}
	if _, err := p.apply(results, "map", []*Node{cells, test}); err != nil {
		return nil, err
	}
	return p.apply(n, n.Syntax.Text, []*Node{boards[0], results})
}

// rulesOfPlay returns the rules that a strategy is played under, which are those of every call within it
// that names none. Any fault in them is reported when their turn comes, as the last argument.
func (p *Program) rulesOfPlay(args []*syntax.Node, s scope) retro.Rules {
	if len(args) < 3 {
		return p.Rules
	}
	if named, err := p.check(args[2], s); err == nil && named.Type == quoted {
		if rules, err := retro.ParseRules(named.Constant.(string)); err == nil {
			return rules
		}
	}
	return p.Rules
}

// binding makes the node bind #, and returns the scope in which it does.
func (n *Node) binding(s scope, element *Variable) scope {
	n.Variable = element
	return s.with(syntax.Element, new(Node).reading(element))
}
