package lang

import (
	"cmp"
	"context"
	"slices"

	"negative/internal/lang/eval"
	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/retro"
	"negative/retro/cgt"
)

// A Formula is what a conjecture says of boards of every size, in a form that a prover can take apart.
type Formula struct {
	Rules        retro.Rules
	Given, Claim *Tree    // nil if there is none
	Variables    []string // those that are varied, of x, y and n
	Strips       bool     // whether x and y range over the strips, which have at least one square
	NFrom        int
}

// A Tree is an expression with its definitions and lets written out. Their uses share one subtree.
//
// A part that has no variable and needs no solver is a Constant: a bool, an int64, a [retro.Board],
// a [retro.Outcome], a [retro.Rules] or, for a value, its notation. An integer that stands for a value
// is the argument of a call of "value", and the rules of a call are always written.
type Tree struct {
	Name     string // of a function, operator or variable; "list" for one in brackets; "" for a constant
	Type     string // as in a [Step], or "list of boards" and the like
	Args     []*Tree
	Constant any
	Text     string // as the conjecture has it
}

// Formula returns what the conjecture says. It has no Claim if it is about a total.
func (q *Question) Formula(ctx context.Context) Formula {
	source := eval.NewSource(ctx, nil, 0, 0, 1)
	w := treeWriter{
		machine: eval.NewMachine(ctx, q.program, source), store: source.Tables().Store(),
		names: map[*typed.Variable]string{q.program.X: "x", q.program.Y: "y", q.program.N: "n"},
		trees: map[*typed.Node]*Tree{},
	}
	return Formula{
		Rules: q.program.Rules, Given: w.tree(q.given), Claim: w.tree(q.claim), Variables: slices.Clone(q.own.Variables),
		Strips: q.xOver == strips && q.yOver == strips, NFrom: q.spec.firstN(),
	}
}

type treeWriter struct {
	machine *eval.Machine
	store   *cgt.Store
	names   map[*typed.Variable]string
	trees   map[*typed.Node]*Tree
}

func (w *treeWriter) tree(n *typed.Node) *Tree {
	if n != nil && w.trees[n] == nil {
		w.trees[n] = w.write(n)
	}
	return w.trees[n]
}

func (w *treeWriter) write(n *typed.Node) *Tree {
	switch {
	case n.Kind == typed.Let || n.Kind == typed.Named:
		return w.tree(n.Args[0])
	case n.Kind == typed.Read && n.Variable.Meaning != nil:
		return w.tree(n.Variable.Meaning)
	}
	t := &Tree{Type: n.Type.String()}
	if n.Syntax != nil {
		t.Text = n.Syntax.String()
	}
	for _, arg := range n.Args {
		t.Args = append(t.Args, w.tree(arg))
	}
	switch n.Kind {
	case typed.Literal:
		t.Constant = w.constant(n.Constant)
	case typed.List:
		t.Name = "list"
	case typed.Read:
		t.Name = cmp.Or(w.names[n.Variable], "#")
	default:
		t.Name = n.Function.Name
		varies := func(arg *Tree) bool { return arg.Name != "" }
		mayTakeLong := n.Function.Asks != "" || n.Function.Plays || n.Recurs()
		if !mayTakeLong && !n.Type.IsList() && !slices.ContainsFunc(t.Args, varies) {
			if value, undecided := w.machine.Evaluate(n); undecided == nil && w.machine.Err() == nil {
				t.Name, t.Args, t.Constant = "", nil, w.constant(value)
			}
		}
	}
	return t
}

func (w *treeWriter) constant(value any) any {
	switch value := value.(type) {
	case packed.Board:
		return value.Unpack()
	case cgt.Game:
		return w.store.String(value)
	case typed.ValueText:
		return string(value)
	}
	return value
}
