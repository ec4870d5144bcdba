package typed

import (
	"maps"
	"slices"
	"strings"

	"negative/internal/lang/syntax"
	"negative/internal/usertext"
)

// A definition is checked afresh wherever it is used, so its parameters take any type.
type definition struct {
	key    string // as it was written: "hot(b)"
	params []string
	source Source
	body   *syntax.Node
}

// reserved are the functions of the first release. The list never grows: a definition hides any other
// function, so that adding one breaks no config.
var reserved = strings.Fields(`abs all any atomic_weight best birthday bob_options columns components concat confused
	contains cool count div endsWith filter game grundy height implies in is_infinitesimal is_integer is_nimber is_number
	left_stop len lowest map matches max mean min nimber none number options outcome presses reachable reduced repeat
	reverse right_stop rows solvable squares startsWith strip sum swap temperature turns value white_presses width
	wins_first wins_second worst xor`)

func (p *Program) readDefinitions(definitions map[string]string) *Error {
	p.definitions = map[string]*definition{}
	for _, key := range slices.Sorted(maps.Keys(definitions)) {
		d := &definition{key: key, source: Source{"definitions." + usertext.Clip(key), definitions[key]}}
		refuse := func(format string, args ...any) *Error {
			return &Error{Source{Field: d.source.Field}, *syntax.Errorf(0, format, args...)}
		}
		head, fault := syntax.Parse(key, nil)
		if fault != nil || head.Kind != syntax.Name && head.Kind != syntax.Call || !isWord(head.Text) {
			return refuse("a definition is named by a word, with any parameters in brackets, such as hot or hot(b)")
		}
		for _, param := range head.Args {
			if param.Kind != syntax.Name || !isWord(param.Text) || slices.Contains(d.params, param.Text) {
				return refuse("the parameters of a definition are words, all different")
			}
			d.params = append(d.params, param.Text)
		}
		switch name := head.Text; {
		case slices.Contains(reserved, name):
			return refuse("%s is a function of the language; choose another name", name)
		case name == "x" || name == "y" || name == "n":
			return refuse("%s is a variable; choose another name", name)
		case p.definitions[name] != nil:
			return refuse("%s is defined twice", name)
		}
		p.definitions[head.Text] = d
	}
	for _, name := range slices.Sorted(maps.Keys(p.definitions)) {
		var fault *syntax.Error
		d := p.definitions[name]
		if d.body, fault = syntax.Parse(d.source.Text, p.numbers(d.params)); fault != nil {
			return &Error{d.source, *fault}
		}
	}
	return nil
}

// expand checks a use of a definition.
func (p *Program) expand(n *Node, s scope) (*Node, *Error) {
	name := n.Syntax.Text
	d := p.definitions[name]
	if len(n.Syntax.Args) != len(d.params) {
		return nil, n.Errorf("%s takes %s, not %d", d.key, usertext.Plural(len(d.params), "argument"), len(n.Syntax.Args))
	}
	args, err := p.checkAll(n.Syntax.Args, s)
	if err != nil {
		return nil, err
	}
	if at := slices.Index(p.expanding, name); at >= 0 {
		return nil, n.Errorf("a definition cannot use itself: %s uses %s", strings.Join(p.expanding[at:], " uses "), name)
	}
	p.used["definitions."+d.key] = true
	p.expanding = append(p.expanding, name)
	defer func() { p.expanding = p.expanding[:len(p.expanding)-1] }()
	return p.bind(n, scope{source: d.source, names: map[string]*Node{}, depth: s.depth}, d.params, args, d.body)
}
