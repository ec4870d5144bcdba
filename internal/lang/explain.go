package lang

import (
	"reflect"
	"slices"

	"negative/internal/lang/eval"
	"negative/internal/lang/syntax"
	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/retro"
	"negative/retro/cgt"
)

// The most steps and lines in an explanation, and elements that are shown one by one.
const maxExplained, maxLines, maxElements = 60, 4, 8

// maxRefuted is the most elements that are explained in full where any(...) finds none.
const maxRefuted = 3

// maxPlayed is the most squares of a board that is played out.
const maxPlayed = 64

// An explainer shows why the expressions of a case have their values.
type explainer struct {
	Example
	m     *eval.Machine
	rules retro.Rules
	play  bool // whether lines of play are wanted
}

// explain evaluates every part of the claim, and then of the hypothesis, in the machine's case.
func (q *Question) explain(m *eval.Machine, bindings Bindings) Example {
	e := explainer{Example{Bindings: bindings}, m, q.program.Rules, true}
	_ = m.Report(cgt.Try(func() { // a failure stays with the machine
		e.explain(q.claim, 0)
		e.play = false
		if q.given != nil {
			e.explain(q.given, 0)
		}
	}))
	return e.Example
}

// step records the node's value, and returns it.
func (e *explainer) step(n *typed.Node, depth int, note string) any {
	value, undecided := e.m.Evaluate(n)
	step := Step{Depth: depth, Expression: n.Syntax.String(), Type: n.Type.String(), Value: e.m.Show(value), Note: note}
	if n.Type.IsList() {
		step.Type = "list"
	}
	if b, isBoard := value.(packed.Board); undecided != nil {
		step.Value, step.Note = "undecided", undecided.Error()
	} else if isBoard && note == "" {
		e.m.Briefly(func() {
			if outcome, err := e.m.Outcome(b, e.rules); e.m.Report(err) == nil {
				step.Note = "outcome " + outcome.String()
			}
		})
	}
	e.Steps = append(e.Steps, step)
	return value
}

func (e *explainer) explain(n *typed.Node, depth int) {
	literal := n.Kind == typed.Literal || n.Kind == typed.List && n.Closed()
	if len(e.Steps) >= maxExplained || literal && depth > 0 {
		return
	}
	if n.Kind == typed.Let || n.Kind == typed.Named && n.Syntax.Kind == syntax.Let && depth > 0 {
		e.parts(n, nil, depth)
		return
	}
	if n.Kind == typed.Read && slices.ContainsFunc(e.Steps, func(s Step) bool { return e.repeats(s, n) }) {
		return
	}
	e.parts(n, e.step(n, depth, ""), depth+1)
}

// repeats reports whether a step has already shown a variable with its present value.
func (e *explainer) repeats(s Step, n *typed.Node) bool {
	if s.Expression != n.Syntax.String() || n.Type.IsList() {
		return false
	}
	value, undecided := e.m.Evaluate(n)
	return undecided == nil && s.Value == e.m.Show(value)
}

// parts explains what a node with the given value is made of.
func (e *explainer) parts(n *typed.Node, value any, depth int) {
	switch {
	case n.Kind == typed.Let:
		*e.m.Ready(n.Variable) = false
		e.explain(n.Variable.Meaning, depth)
		e.explain(n.Args[0], depth)
	case n.Kind == typed.Call && n.Function.Each:
		e.explain(n.Args[0], depth)
		e.elements(n, value, depth)
	case n.Kind == typed.Call && n.Function.Plays:
		e.explain(n.Args[0], depth)
		e.defeat(n)
	default:
		for _, arg := range n.Args {
			e.explain(arg, depth)
		}
		if n.Kind == typed.Call && n.Function.Asks == string(retro.Outcomes) && value != nil {
			e.bestPlay(n)
		}
	}
}

// elements explains the element that settles a quantifier or, if none does, shows the first few.
func (e *explainer) elements(n *typed.Node, result any, depth int) {
	list, undecided := e.m.Evaluate(n.Args[0])
	if undecided != nil {
		return
	}
	q, quantifies := typed.Quantifiers[n.Function.Name]
	body, bind, own := n.Args[1], e.m.Setter(n.Variable), len(e.Steps)-1
	for i, elements := 0, reflect.ValueOf(list); i < elements.Len(); i++ {
		element := elements.Index(i).Interface()
		bind(element)
		if !quantifies || result != q.Found {
			if value := e.step(body, depth, "at # = "+e.m.Show(element)); q.Found && i < maxRefuted {
				e.parts(body, value, depth+1)
			}
			if i+1 == maxElements || len(e.Steps) >= maxExplained {
				return
			}
		} else if value, _ := e.m.Evaluate(body); value == q.Wanted {
			for e.Steps[own].Depth >= depth {
				own--
			}
			verb := "fails"
			if q.Found {
				verb = "holds"
			}
			e.Steps[own].Note = verb + " at # = " + e.m.Show(element)
			if position, isBoard := element.(packed.Board); isBoard {
				e.routeTo(position, n.Args[0])
			}
			e.explain(body, depth)
			return
		}
	}
}
