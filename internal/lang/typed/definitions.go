package typed

import (
	"maps"
	"slices"

	"negative/internal/lang/syntax"
	"negative/internal/usertext"
)

// A definition is checked afresh wherever it is used, so its parameters take any type. It hides any function
// of its name, so a new function breaks no config. After the check a [Node.Function] is always the language's own.
type definition struct {
	name   string
	key    string // as it was written: "hot(b)"
	params []string
	source syntax.Source
	body   *syntax.Node

	uses   map[string]bool // the names in the body
	recurs bool            // whether it is a [Recursion], and not written out
}

func (p *Program) readDefinitions(definitions map[string]string) *Error {
	for _, key := range slices.Sorted(maps.Keys(definitions)) {
		field := "definitions." + usertext.Clip(key)
		d := &definition{key: key, source: syntax.Source{Field: field, Text: definitions[key]}}
		head, fault := syntax.Parse(syntax.Source{Text: key}, nil)
		if fault != nil || head.Kind != syntax.Name && head.Kind != syntax.Call || !isWord(head.Text) {
			return syntax.FieldError(field, "a definition is named by a word, with any parameters in brackets, such as hot or hot(b)")
		}
		for _, param := range head.Args {
			if param.Kind != syntax.Name || !isWord(param.Text) || slices.Contains(d.params, param.Text) {
				return syntax.FieldError(field, "the parameters of a definition are words, all different")
			}
			d.params = append(d.params, param.Text)
		}
		switch name := head.Text; {
		case p.global(name) != nil:
			return syntax.FieldError(field, "%s is a variable; choose another name", name)
		case p.definitions[name] != nil:
			return syntax.FieldError(field, "%s is defined twice", name)
		}
		d.name, p.definitions[head.Text] = head.Text, d
	}
	for _, name := range slices.Sorted(maps.Keys(p.definitions)) {
		var fault *syntax.Error
		d := p.definitions[name]
		if d.body, fault = syntax.Parse(d.source, p.numbers(d.params)); fault != nil {
			return fault
		}
	}
	p.findRecursions()
	return nil
}

// Hides reports whether a definition hides any function that an expression calls.
func (p *Program) Hides(tree *syntax.Node) bool {
	return tree.Kind == syntax.Call && p.definitions[tree.Text] != nil || slices.ContainsFunc(tree.Args, p.Hides)
}

// expand checks a use of a definition.
func (p *Program) expand(n *Node, s scope) (*Node, *Error) {
	d := p.definitions[n.Syntax.Text]
	if len(n.Syntax.Args) != len(d.params) {
		return nil, n.Errorf("%s takes %s, not %d", d.key, usertext.Plural(len(d.params), "argument"), len(n.Syntax.Args))
	}
	args, err := p.checkAll(n.Syntax.Args, s)
	if err != nil {
		return nil, err
	}
	p.used["definitions."+d.key] = true
	if d.recurs {
		return p.recur(n, d, args)
	}
	return p.bind(n, scope{source: d.source, names: map[string]*Node{}}, d.params, args, d.body)
}
