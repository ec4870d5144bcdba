package typed

import (
	"cmp"
	"maps"
	"slices"

	"negative/internal/lang/syntax"
	"negative/internal/lists"
	"negative/retro"
)

// A Recursion is a definition that calls itself, for one choice of the types of its arguments. It cannot be
// written out, so it is a [Function] of its own.
type Recursion struct {
	Name      string
	Variables []*Variable // its parameters, and then those of x, y and n that it reads, which a call passes too
	Params    int         // how many of those are written in a call
	Body      *Node
	Parts     int // of the body
}

// Recurs reports whether the node is a call of a [Recursion].
func (n *Node) Recurs() bool { return n.Kind == Call && n.Function.Recursion != nil }

// MaySearch reports whether the node asks for a result of a board, itself or through the recursions that it calls.
func (n *Node) MaySearch() bool {
	seen := map[*Recursion]bool{}
	for nodes := n.All(); len(nodes) > 0; nodes = nodes[1:] {
		switch part := nodes[0]; {
		case part.Kind == Call && part.Function.Asks != "":
			return true
		case part.Recurs() && !seen[part.Function.Recursion]:
			seen[part.Function.Recursion] = true
			nodes = append(nodes, part.Function.Recursion.Body.All()...)
		}
	}
	return false
}

// A recursionKey says what the body of a recursion depends on.
type recursionKey struct {
	*definition
	rules retro.Rules
	types string // of the arguments
}

// addUses adds the functions that an expression calls, and the names that it reads and does not bind.
func addUses(uses map[string]bool, tree *syntax.Node, bound []string) {
	if tree.Kind == syntax.Call || tree.Kind == syntax.Name && !slices.Contains(bound, tree.Text) {
		uses[tree.Text] = true
	}
	for i, arg := range tree.Args {
		if tree.Kind == syntax.Let && i == 1 {
			bound = append(slices.Clip(bound), tree.Text)
		}
		addUses(uses, arg, bound)
	}
}

// reach returns the names that a definition uses, directly or through those others that pass a test.
func (p *Program) reach(d *definition, through func(*definition) bool) map[string]bool {
	reached := map[string]bool{}
	for pending := []*definition{d}; len(pending) > 0; pending = pending[1:] {
		for name := range pending[0].uses {
			if next := p.definitions[name]; next != nil && !reached[name] && through(next) {
				pending = append(pending, next)
			}
			reached[name] = true
		}
	}
	return reached
}

// findRecursions chooses enough definitions to break every cycle. The others are written out, and their calls
// are not remembered. It is those with the most parameters that are: a game has more moves than positions.
func (p *Program) findRecursions() {
	rank := func(d *definition) int { return cmp.Or(len(d.params), MaxNodes) } // one with none cannot be a function
	order := slices.SortedFunc(maps.Values(p.definitions), func(d, e *definition) int {
		return cmp.Or(rank(e)-rank(d), cmp.Compare(d.name, e.name))
	})
	for _, d := range order {
		d.uses = map[string]bool{}
		addUses(d.uses, d.body, d.params)
	}
	writtenOut, ends := map[*definition]bool{}, map[*definition]bool{}
	for _, d := range order {
		if !p.alwaysEnds(d, ends) {
			d.recurs = p.reach(d, func(e *definition) bool { return writtenOut[e] })[d.name]
			writtenOut[d] = !d.recurs
		}
	}
}

// alwaysEnds reports whether a definition leads to no cycle. It looks at each definition once, and keeps the answers.
func (p *Program) alwaysEnds(d *definition, ends map[*definition]bool) bool {
	if answer, isMet := ends[d]; isMet {
		return answer
	}
	ends[d] = false // to meet it again before the answer is known is to find a cycle
	for name := range d.uses {
		if next := p.definitions[name]; next != nil && !p.alwaysEnds(next, ends) {
			return false
		}
	}
	ends[d] = true
	return true
}

// recur makes n a call of a definition that calls itself. An argument [] is the first kind of list that fits.
func (p *Program) recur(n *Node, d *definition, args []*Node) (_ *Node, first *Error) {
	if len(args) == 0 {
		return nil, n.Errorf("%s uses itself, which only a definition with parameters can do", d.name)
	}
	empty := slices.IndexFunc(args, func(arg *Node) bool { return arg.Type == ListOf+quoted && len(arg.Args) == 0 })
	if empty < 0 {
		return p.callRecursion(n, d, args)
	}
	for _, element := range []Type{Integer, Board, Value, Condition, Outcome} {
		if first != nil && p.checked > maxChecked {
			break
		}
		tried := slices.Clone(args)
		tried[empty], _ = p.convert(args[empty], ListOf+element) // which has no element to fail
		call, err := p.recur(n, d, tried)
		if err == nil {
			return call, nil
		}
		first = cmp.Or(first, err)
	}
	return nil, first
}

func (p *Program) callRecursion(n *Node, d *definition, args []*Node) (_ *Node, err *Error) {
	r := &Recursion{Name: d.name, Params: len(args)}
	for i := range args {
		if args[i], err = p.unquoted(args[i]); err != nil {
			return nil, err
		}
		r.Variables = append(r.Variables, &Variable{Type: args[i].Type, traits: traits{numeric: args[i].numeric}})
	}
	uses := p.reach(d, func(*definition) bool { return true })
	for _, name := range []string{"x", "y", "n"} {
		if uses[name] {
			read := &Node{Syntax: &syntax.Node{Kind: syntax.Name, Text: name, At: n.Syntax.At}, source: n.source}
			args, r.Variables = append(args, read.reading(p.global(name))), append(r.Variables, p.global(name))
		}
	}
	types := lists.Map(args, (*Node).Narrowest)
	key := recursionKey{definition: d, rules: p.Rules, types: string(types)}
	if p.recursions[key] == nil {
		if err := p.inferResult(key, &Function{Name: "definition " + d.name, Params: types, Recursion: r}); err != nil {
			return nil, err
		}
	}
	n.Function = p.recursions[key]
	n.over(Call, n.Function.Result.widened(), args...)
	if uses["mex"] && n.Type == Integer {
		n.origin = n
	}
	return n, nil
}

// unquoted reads a string, or a list of them, as a board or else as an outcome.
func (p *Program) unquoted(n *Node) (*Node, *Error) {
	if n.Type.Element() != quoted {
		return n, nil
	}
	if outcome, err := p.convert(n, n.Type-quoted+Outcome); err == nil {
		return outcome, nil
	}
	return p.convert(n, n.Type-quoted+Board)
}

// maxChecked bounds the parts that are checked in all, since each trial of a type checks some again.
const maxChecked = 50 * MaxNodes

// inferResult finds the first type that the body of a recursion has if its own calls have that type. If there is none, the
// error is that for the type that the body seems to have, or else that of the trial that got furthest.
func (p *Program) inferResult(key recursionKey, f *Function) *Error {
	r, s := f.Recursion, scope{source: key.source, names: map[string]*Node{}}
	for i, name := range key.params {
		s.names[name] = new(Node).reading(r.Variables[i])
	}
	known, nodes := p.recursions, p.nodes
	faults, furthest, most := map[Type]*Error{}, Integer, 0
	var seems []Type
	for _, result := range Results {
		f.Result, p.recursions, p.nodes = result, maps.Clone(known), nodes
		p.recursions[key] = f
		body, err := p.check(key.body, s)
		switch {
		case err == nil && body.Narrowest() == result:
			r.Body, r.Parts = body, p.nodes-nodes
			return nil
		case err == nil:
			seems = append(seems, body.Narrowest())
		case p.nodes > most || p.nodes == most && p.gives(key.body, result):
			furthest, most = result, p.nodes
		}
		faults[result] = err
	}
	p.recursions, p.nodes = known, max(most, p.nodes)
	for _, result := range append(seems, furthest) {
		if faults[result] != nil {
			return faults[result]
		}
	}
	return key.source.Errorf(key.body.At, "%s calls itself, and the type of its result cannot be told", key.name)
}

// gives reports whether an expression is a call of a function whose preferred signature gives a type.
func (p *Program) gives(tree *syntax.Node, t Type) bool {
	signatures := p.functions[tree.Text]
	return tree.Kind == syntax.Call && isWord(tree.Text) && signatures != nil && signatures[0].Result == t
}
