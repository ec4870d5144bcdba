package lang

import (
	"math"

	"negative/reports/conjecture/internal/answer"
	"negative/reports/conjecture/internal/syntax"
	"negative/retro"
)

// Bounds are the ranges of the variables.
type Bounds struct {
	XOver, YOver retro.Family
	X, Y         int // the most squares
	NFrom, N     int
}

// A Question is something that an expression asks about boards.
type Question struct {
	Kind    answer.Kind
	Rules   retro.Rules
	Family  retro.Family // of their parts; Scattered if there is none worth solving
	Squares int          // the most in a part
	Split   bool         // whether a board may have several parts
	Times   float64      // how often it is asked in a case, typically
	Whole   int          // the most squares in a board, about
}

// A Survey is what can be told about a case without evaluating it.
type Survey struct {
	Questions []Question
	Steps     float64 // the closures that it calls, typically, with slow ones counted many times
}

// The steps that it is worth to make a line in a list, a board that is not a line, and a position
// that a quantifier remembers.
const listedSteps, looseSteps, recurringSteps = 20, 1000, 300

type surveyor struct {
	Survey
	extents map[*variable]extent
}

// Survey bounds the work of one case. Expressions that are nil are left out.
func (p *Program) Survey(b Bounds, expressions ...*Node) Survey {
	s := surveyor{extents: map[*variable]extent{
		&p.x: boardsOf(b.XOver, float64(b.X)), &p.y: boardsOf(b.YOver, float64(b.Y)), &p.n: between(float64(b.NFrom), float64(b.N)),
	}}
	for _, n := range expressions {
		if n != nil {
			s.visit(n, 1)
		}
	}
	return s.Survey
}

func (s *surveyor) visit(n *Node, times float64) extent {
	if n.closed() {
		times = 0
	}
	s.Steps += times
	switch n.kind {
	case constantNode:
		return extentOf(n.constant)
	case variableNode:
		return s.extents[n.variable]
	case letNode:
		s.extents[n.variable] = s.visit(n.variable.meaning, times)
		return s.visit(n.args[0], times)
	case namedNode:
		return s.visit(n.args[0], times)
	case listNode:
		var all extent
		for i, element := range n.args {
			if e := s.visit(element, times); i == 0 {
				all = e
			} else {
				all = all.or(e)
			}
		}
		return all.times(float64(len(n.args)))
	}
	return s.call(n, times)
}

func (s *surveyor) call(n *Node, times float64) extent {
	f, args := n.function, make([]extent, len(n.args))
	for i, arg := range n.args {
		if f.each && i == 1 {
			if s.extents[n.variable] = args[0]; recurs(n) != nil && args[0].most <= maxRecurring {
				s.Steps -= times * args[0].length * listedSteps // the list is never made
				args[0].length = math.Pow(newGrowth, args[0].most)
				s.Steps += times * args[0].length * recurringSteps
			}
			args[i] = s.visit(arg, min(times*args[0].length, MaxSteps))
		} else {
			args[i] = s.visit(arg, times)
		}
	}
	if f.asks != "" && times > 0 {
		s.ask(n, args[0], times)
	}
	result := between(-unbounded, unbounded)
	switch {
	case f.extent != nil:
		result = f.extent(args)
	case n.Type.element() == n.args[0].Type.element() && (n.Type != Integer || f.name == syntax.Index):
		result = args[0]
	}
	if n.Type.element() == Board {
		made := times * math.Max(result.length, 1)
		if result.family != retro.Strip && result.split || result.most > retro.MaxNumbered {
			s.Steps += made * looseSteps
		} else if n.Type.isList() {
			s.Steps += made * listedSteps
		}
	}
	return result
}

func (s *surveyor) ask(n *Node, board extent, times float64) {
	q := Question{
		Kind: n.function.asks, Family: board.family, Squares: int(board.part), Split: board.split,
		Times: times, Whole: int(min(board.most, retro.MaxCells)),
	}
	if n.function.takesRules() {
		q.Rules = n.rules()
	}
	if q.Kind == answer.Grundy || q.Kind == answer.Values && q.Rules.Impartial() {
		q.Kind, q.Rules = answer.Grundy, retro.Impartial
	}
	s.Questions = append(s.Questions, q)
}

// CheckRows refuses an expression that must treat a board that is never a row as one.
func (p *Program) CheckRows(xOver, yOver retro.Family, n *Node) *Error {
	if n == nil {
		return nil
	}
	families := map[*variable]retro.Family{&p.x: xOver, &p.y: yOver}
	for _, arg := range n.args {
		family := families[arg.variable]
		if n.kind == callNode && n.function.needsRow && arg.kind == variableNode && (family == retro.Rectangle || family == retro.Ring) {
			return arg.errorf("%s works on strips, but %s is a %s; rows(b) and columns(b) give strips", n.function.name, arg.syntax, family)
		}
		if err := p.CheckRows(xOver, yOver, arg); err != nil {
			return err
		}
	}
	return nil
}
