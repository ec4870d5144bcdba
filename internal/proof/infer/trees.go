package infer

import (
	"slices"
	"strings"

	"negative/internal/lang"
	"negative/retro"
	"negative/retro/cgt"
)

// call returns the call of a function or an operator.
func call(result, name string, args ...*lang.Tree) *lang.Tree {
	return &lang.Tree{Type: result, Name: name, Args: args}
}

// substitute returns a copy of an expression in which each outermost part that replace gives a tree for is that tree.
func substitute(whole *lang.Tree, replace func(*lang.Tree) *lang.Tree) *lang.Tree {
	done := map[*lang.Tree]*lang.Tree{}
	var rewrite func(*lang.Tree) *lang.Tree
	rewrite = func(t *lang.Tree) *lang.Tree {
		if done[t] == nil {
			done[t] = replace(t)
		}
		if done[t] == nil {
			copied := *t
			copied.Args = nil
			for _, arg := range t.Args {
				copied.Args = append(copied.Args, rewrite(arg))
			}
			done[t] = &copied
		}
		return done[t]
	}
	return rewrite(whole)
}

// mentions reports whether a variable stands in an expression, which may be nil.
func mentions(t *lang.Tree, variable string) bool {
	return t != nil && (t.Name == variable || slices.ContainsFunc(t.Args, func(arg *lang.Tree) bool { return mentions(arg, variable) }))
}

// stripOf returns the letters of a constant that is one strip, or empty.
func stripOf(t *lang.Tree) (letters string, ok bool) {
	b, isBoard := t.Constant.(retro.Board)
	if b.Squares() > 0 {
		letters = b.String()
	}
	return letters, isBoard && strings.Trim(letters, "AB") == ""
}

// withoutLaws returns an inference about all the n of a claim at once, which knows only arithmetic.
func withoutLaws(f lang.Formula) *Inference {
	return &Inference{
		Laws:    Laws{Store: cgt.NewStore(maxMemory)},
		current: Case{N: Linear{At: int64(f.NFrom), Step: 1}}, results: map[*lang.Tree]any{},
	}
}
