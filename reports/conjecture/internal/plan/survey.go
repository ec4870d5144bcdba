package plan

import (
	"cmp"
	"math"

	"negative/reports/conjecture/internal/syntax"
	"negative/reports/conjecture/internal/typed"
	"negative/retro"
)

// Bounds are the ranges of the variables.
type Bounds struct {
	XOver, YOver retro.Family
	X, Y         int // the most squares; 0 if the variable is not varied
	NFrom, N     int
}

// A Question is something that an expression asks about boards.
type Question struct {
	Kind    string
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

// newGrowth is the factor by which one more square multiplies the positions that are new to a case.
const newGrowth = 1.5

type surveyor struct {
	Survey
	extents map[*typed.Variable]typed.Extent
}

// SurveyOf bounds the work of one case of a hypothesis, which may be nil, and of what is evaluated if it holds.
func SurveyOf(p *typed.Program, b Bounds, given, then *typed.Node) Survey {
	s := surveyor{extents: map[*typed.Variable]typed.Extent{
		p.X: typed.BoardsOf(b.XOver, float64(b.X)), p.Y: typed.BoardsOf(b.YOver, float64(b.Y)), p.N: typed.Between(float64(b.NFrom), float64(b.N)),
	}}
	times := 1.0
	if given != nil {
		s.visit(given, 1)
		times = share(given)
	}
	s.visit(then, times)
	return s.Survey
}

// share returns about how many of all cases meet a condition, or 1 if nothing is known.
func share(n *typed.Node) float64 {
	if n = n.Unnamed(); n.Kind != typed.Call {
		return 1
	} else if n.Function.Name == "&&" {
		return share(n.Args[0]) * share(n.Args[1])
	}
	return cmp.Or(n.Function.Share, 1)
}

func (s *surveyor) visit(n *typed.Node, times float64) typed.Extent {
	if n.Closed() {
		times = 0
	}
	s.Steps += times
	switch n.Kind {
	case typed.Literal:
		return typed.ExtentOf(n.Constant)
	case typed.Read:
		return s.extents[n.Variable]
	case typed.Let:
		s.extents[n.Variable] = s.visit(n.Variable.Meaning, times)
		return s.visit(n.Args[0], times)
	case typed.Named:
		return s.visit(n.Args[0], times)
	case typed.List:
		var all typed.Extent
		for i, element := range n.Args {
			if e := s.visit(element, times); i == 0 {
				all = e
			} else {
				all = all.Or(e)
			}
		}
		return all.Times(float64(len(n.Args)))
	}
	return s.call(n, times)
}

func (s *surveyor) call(n *typed.Node, times float64) typed.Extent {
	f, args := n.Function, make([]typed.Extent, len(n.Args))
	for i, arg := range n.Args {
		if f.Each && i == 1 {
			if s.extents[n.Variable] = args[0]; n.Walk() != nil && args[0].Most <= typed.MaxRecurring {
				s.Steps -= times * args[0].Length * listedSteps // the list is never made
				args[0].Length = math.Pow(newGrowth, args[0].Most)
				s.Steps += times * args[0].Length * recurringSteps
			}
			args[i] = s.visit(arg, min(times*args[0].Length, typed.MaxSteps))
		} else {
			args[i] = s.visit(arg, times)
		}
	}
	if f.Asks != "" && times > 0 {
		s.ask(n, args[0], times)
	}
	result := typed.Between(-typed.Unbounded, typed.Unbounded)
	switch {
	case f.Extent != nil:
		result = f.Extent(args)
	case n.Type.Element() == n.Args[0].Type.Element() && (n.Type != typed.Integer || f.Name == syntax.Index):
		result = args[0]
	}
	if n.Type.Element() == typed.Board {
		made := times * math.Max(result.Length, 1)
		if result.Family != retro.Strip && result.Split || result.Most > retro.MaxNumbered {
			s.Steps += made * looseSteps
		} else if n.Type.IsList() {
			s.Steps += made * listedSteps
		}
	}
	return result
}

func (s *surveyor) ask(n *typed.Node, board typed.Extent, times float64) {
	q := Question{
		Kind: n.Function.Asks, Family: board.Family, Squares: int(board.Part), Split: board.Split,
		Times: times, Whole: int(min(board.Most, retro.MaxCells)),
	}
	if n.Function.TakesRules() {
		q.Rules = n.Rules()
	}
	if q.Kind == string(retro.Grundy) || q.Kind == string(retro.Values) && q.Rules.Impartial() {
		q.Kind, q.Rules = string(retro.Grundy), retro.Impartial
	}
	s.Questions = append(s.Questions, q)
}
