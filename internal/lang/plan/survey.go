package plan

import (
	"math"

	"negative/internal/lang/block"
	"negative/internal/lang/syntax"
	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/retro"
)

// A Query is something that an expression asks about boards.
type Query struct {
	Kind    string
	Rules   retro.Rules
	Family  retro.Family // of their parts; Scattered if there is none worth solving
	Squares int          // the most in a part
	Split   bool         // whether a board may have several parts
	Times   float64      // how often it is asked in a case, typically
	Whole   int          // the most squares in a board, about

	Parts []retro.Shape // of the board, if they are known and it is not a row
}

// A Survey is what can be told about a case without evaluating it.
type Survey struct {
	Queries []Query
	Steps   float64 // the closures that it calls, typically, with slow ones counted many times
}

// The steps that it is worth to make a line in a list, or a board that is not a line; to take a case
// out of a block; and to work out a function of a value.
const listedSteps, looseSteps, bindingSteps, valueSteps = 20, 1000, 4, 100

type surveyor struct {
	Survey
	extents map[*typed.Variable]typed.Extent
	parts   map[*typed.Node][]retro.Shape // see [block.Slow]
}

// Survey bounds the work of one case, were it all evaluated by itself.
func (p *Planner) Survey(b Range) Survey {
	s := surveyor{extents: map[*typed.Variable]typed.Extent{
		p.Program.X: typed.BoardsOf(b.XOver.Family, float64(b.X)),
		p.Program.Y: typed.BoardsOf(b.YOver.Family, float64(b.Y)),
		p.Program.N: typed.Between(float64(b.NFrom), float64(b.N)),
	}}
	for _, n := range append([]*typed.Node{p.Given}, p.Results...) {
		if n != nil {
			s.visit(n, 1)
		}
	}
	if p.Colouring != nil {
		s.visit(p.Colouring, float64(b.X))
	}
	return s.Survey
}

// surveySlow bounds the work of one evaluation of a part that goes one case at a time.
func surveySlow(slow block.Slow) Survey {
	s := surveyor{Survey{Steps: bindingSteps}, map[*typed.Variable]typed.Extent{}, slow.Parts}
	for v, sample := range slow.Sample {
		s.extents[v] = typed.ExtentOf(sample)
		if b, ok := sample.(packed.Board); ok && len(b.Components(nil)) == 1 {
			s.extents[v] = typed.BoardsOf(b.Unpack().Shape().Family(), float64(b.Squares()))
		}
	}
	s.visit(slow.Node, 1)
	return s.Survey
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
		if _, known := s.extents[n.Variable]; !known && n.Variable.Meaning != nil {
			s.extents[n.Variable] = s.visit(n.Variable.Meaning, times)
		}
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
			s.extents[n.Variable] = args[0]
			args[i] = s.visit(arg, min(times*args[0].Length, typed.MaxSteps))
		} else {
			args[i] = s.visit(arg, times)
		}
	}
	if r := f.Recursion; r != nil {
		s.recursion(r, args, times)
	}
	if n.Args[0].Type == typed.Value && len(args) == 1 {
		s.Steps += times * valueSteps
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

// recursion takes each call of a definition from outside to need one that is not remembered, with like arguments.
func (s *surveyor) recursion(r *typed.Recursion, args []typed.Extent, times float64) {
	if _, seen := s.extents[r.Variables[0]]; seen {
		return
	}
	for i, v := range r.Variables {
		s.extents[v] = args[i]
	}
	s.visit(r.Body, times)
}

func (s *surveyor) ask(n *typed.Node, board typed.Extent, times float64) {
	q := Query{
		Kind: n.Function.Asks, Family: board.Family, Squares: int(board.Part), Split: board.Split,
		Times: times, Whole: int(min(board.Most, retro.MaxCells)), Parts: s.parts[n],
	}
	if q.Parts != nil {
		q.Split = len(q.Parts) > 1
	}
	if n.Function.TakesRules() {
		q.Rules = n.Rules()
	}
	if q.Kind == string(retro.Grundy) || q.Kind == string(retro.Values) && q.Rules.Impartial() {
		q.Kind, q.Rules = string(retro.Grundy), retro.Impartial
	}
	s.Queries = append(s.Queries, q)
}
