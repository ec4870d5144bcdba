package typed

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"negative/internal/lists"
	"negative/internal/packed"
	"negative/retro"
)

// A Function is one signature of a function or operator. A last parameter of rules may be left
// out, and is then the conjecture's.
type Function struct {
	Name   string
	Params []Type
	Result Type
	Code   any // what package eval makes of a call

	Recursion *Recursion // in place of Code, if it is a definition that calls itself

	Each      bool                       // the second argument is evaluated with # for each element of the first
	Plays     bool                       // the second argument is evaluated with # for positions that play reaches from the first
	OverCells bool                       // the second argument is a condition on #, for each cell of the first; Code gets the results
	Mixes     bool                       // a board may stand for its value
	Folds     bool                       // f(a, b, c) is f(f(a, b), c)
	NeedsRow  bool                       // its board must be one row
	Moves     bool                       // it only moves, joins, removes or flips squares, with no heed to their colours
	Unless    func(b packed.Board) bool  // of a board whose colours it does heed, to choose a cut; may be nil
	OfShape   bool                       // its result does not depend on colours
	Asks      string                     // the kind of table that holds its result for a board, if any
	Extent    func(args []Extent) Extent // nil if the result is like the first argument, or unknown
	Vet       func(n *Node) *Error       // what the types cannot say; may be nil

	KeepsNumbers []int // the arguments that make its value a number, if they are all numbers
}

// A Library holds the signatures of each name, the preferred first.
type Library map[string][]*Function

// Names returns the names of all functions, operators apart.
func (l Library) Names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(l)), func(name string) bool { return !isWord(name) })
}

// isWord reports whether a name is one that a function or a definition can have, and not an operator's.
func isWord(name string) bool { return unicode.IsLetter(rune(name[0])) && name != "in" }

// TakesRules reports whether the last parameter is rules.
func (f *Function) TakesRules() bool { return f.Params[len(f.Params)-1] == Rules }

// usage writes how the function is called.
func (l Library) usage(f *Function) string {
	params := lists.Map(f.Params, Type.String)
	switch {
	case f.TakesRules():
		return fmt.Sprintf("%s(%s[, rules])", f.Name, strings.Join(params[:len(params)-1], ", "))
	case f.OverCells:
		params[1] = Condition.String()
	case f.Folds && f.Params[0].IsList():
		params = []string{"list", "list", "…"}
	case f.Folds:
		params = append(params, "…")
	case f.Params[0].IsList() && len(l[f.Name]) > 3:
		params[0] = "list"
	}
	return fmt.Sprintf("%s(%s)", f.Name, strings.Join(params, ", "))
}

// Rules returns the rules of a call that takes some.
func (n *Node) Rules() retro.Rules { return n.Args[len(n.Args)-1].Constant.(retro.Rules) }

// Unnamed looks through the uses of definitions.
func (n *Node) Unnamed() *Node {
	for n.Kind == Named {
		n = n.Args[0]
	}
	return n
}

// A Quantifier looks for an element whose test gives what is Wanted. Its result is Found if there
// is one, and the opposite if not.
type Quantifier struct{ Wanted, Found bool }

var (
	// Quantifiers holds the quantifiers by name.
	Quantifiers = map[string]Quantifier{"all": {false, false}, "any": {true, true}, "none": {true, false}}
	// Walks says, of each function that follows play, whether the players take turns in it.
	Walks = map[string]bool{"reachable": false, "turns": true}
)

// TestsOnlyElement reports whether the second argument of a call reads no variable but the # that it binds.
func (n *Node) TestsOnlyElement() bool {
	return !slices.ContainsFunc(n.Args[1].Free, func(v *Variable) bool { return v != n.Variable })
}
