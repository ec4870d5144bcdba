package lang

import (
	"slices"

	"negative/reports/conjecture/internal/answer"
	"negative/reports/conjecture/internal/packed"
	"negative/reports/conjecture/internal/syntax"
	"negative/retro"
	"negative/retro/cgt"
)

// The most steps and lines in an explanation, and elements that are shown one by one.
const maxExplained, maxLines, maxElements = 60, 4, 8

// maxRefuted is the most elements that are explained in full where any(...) finds none.
const maxRefuted = 3

// maxPlayed is the most squares of a board that is played out.
const maxPlayed = 64

// A Step is the value of one subexpression.
type Step struct {
	Depth                         int
	Expression, Type, Value, Note string
}

// An Explanation shows why the expressions of a case have their values.
type Explanation struct {
	Steps []Step
	Lines []Line
}

type explainer struct {
	Explanation
	m     *Machine
	rules retro.Rules
	play  bool // whether lines of play are wanted
}

// Explain evaluates every part of a claim, and then of its hypothesis, which may be nil.
func (p *Program) Explain(m *Machine, claim, given *Node) Explanation {
	e := explainer{m: m, rules: p.Rules, play: true}
	m.report(cgt.Try(func() {
		e.explain(claim, 0)
		if e.play = false; given != nil {
			e.explain(given, 0)
		}
	}))
	m.doubt = nil
	return e.Explanation
}

// evaluate returns the node's value, or nil with the reason.
func (e *explainer) evaluate(n *Node) (value any, doubt error) {
	e.m.fuel = MaxSteps
	value = types[n.Type].evaluate(e.m.compile(n))
	if doubt = e.m.takeDoubt(); doubt != nil {
		return nil, doubt
	}
	return value, nil
}

// step records the node's value, and returns it.
func (e *explainer) step(n *Node, depth int, note string) any {
	value, doubt := e.evaluate(n)
	step := Step{Depth: depth, Expression: n.syntax.String(), Type: n.Type.String(), Note: note}
	if n.Type.isList() {
		step.Type = "list"
	}
	switch b, isBoard := value.(packed.Board); {
	case doubt != nil:
		step.Value, step.Note = "undecided", doubt.Error()
	case n.Type.isList():
		step.Value = types[n.Type.element()].showList(e.m, value)
	case isBoard && note == "":
		e.m.answers.Briefly(func() {
			if outcome := e.m.outcome(b, e.rules); e.m.takeDoubt() == nil {
				step.Note = "outcome " + outcome.String()
			}
		})
		fallthrough
	default:
		step.Value = types[n.Type].show(e.m, value)
	}
	e.Steps = append(e.Steps, step)
	return value
}

func (e *explainer) explain(n *Node, depth int) {
	literal := n.kind == constantNode || n.kind == listNode && n.closed()
	if len(e.Steps) >= maxExplained || literal && depth > 0 {
		return
	}
	if n.kind == letNode || n.kind == namedNode && n.syntax.Kind == syntax.Let && depth > 0 {
		e.parts(n, nil, depth)
		return
	}
	if n.kind == variableNode && slices.ContainsFunc(e.Steps, func(s Step) bool { return e.repeats(s, n) }) {
		return
	}
	e.parts(n, e.step(n, depth, ""), depth+1)
}

// repeats reports whether a step has already shown a variable with its present value.
func (e *explainer) repeats(s Step, n *Node) bool {
	if s.Expression != n.syntax.String() || n.Type.isList() {
		return false
	}
	value, doubt := e.evaluate(n)
	return doubt == nil && s.Value == types[n.Type].show(e.m, value)
}

// parts explains what a node with the given value is made of.
func (e *explainer) parts(n *Node, value any, depth int) {
	switch {
	case n.kind == letNode:
		*types[n.variable.typ].ready(e.m, n.variable) = false
		e.explain(n.variable.meaning, depth)
		e.explain(n.args[0], depth)
	case n.kind == callNode && n.function.each:
		e.explain(n.args[0], depth)
		e.elements(n, value, depth)
	default:
		for _, arg := range n.args {
			e.explain(arg, depth)
		}
		if n.kind == callNode && n.function.asks == answer.Outcomes && value != nil {
			e.bestPlay(n)
		}
	}
}

// elements explains the element that settles a quantifier or, if none does, shows the first few.
func (e *explainer) elements(n *Node, result any, depth int) {
	list, doubt := e.evaluate(n.args[0])
	if doubt != nil {
		return
	}
	body, ops := n.args[1], types[n.variable.typ]
	element := func() any { return ops.evaluate(ops.variable(e.m, n.variable)) }
	q, quantifies := quantifiers[n.function.name]
	if !quantifies || result != q.found {
		shown := 0
		ops.bindEach(e.m, list, n.variable, func() bool {
			value := e.step(body, depth, "at # = "+ops.show(e.m, element()))
			if q.found && shown < maxRefuted {
				e.parts(body, value, depth+1)
			}
			shown++
			return shown < maxElements && len(e.Steps) < maxExplained
		})
		return
	}
	own := len(e.Steps) - 1
	for e.Steps[own].Depth >= depth {
		own--
	}
	ops.bindEach(e.m, list, n.variable, func() bool {
		if value, _ := e.evaluate(body); value != q.wanted {
			return true
		}
		e.Steps[own].Note = map[bool]string{true: "holds", false: "fails"}[q.found] + " at # = " + ops.show(e.m, element())
		if position, isBoard := element().(packed.Board); isBoard {
			e.routeTo(position, n.args[0])
		}
		e.explain(body, depth)
		return false
	})
}
