// Package lang checks conjectures about Negative on every board up to a size.
//
// [Compile] reads and type-checks a [Spec]. [Question.Tables] says which solved tables make
// checking fast, [Question.Units] cuts the cases into shards, [Question.Check] counts some
// shards, and [Question.Verdict] draws the conclusion from the counts. The language is described
// in docs/language.md.
package lang

import (
	"cmp"
	"maps"
	"slices"

	"negative/internal/lang/eval"
	"negative/internal/lang/plan"
	"negative/internal/lang/typed"
	"negative/internal/lookalike"
	"negative/internal/usertext"
	"negative/retro"
)

// maxN bounds the integer variable on both sides.
const maxN = 10_000

// A Question is a compiled [Spec]. It is safe for concurrent use.
type Question struct {
	spec        Spec
	of          []string // the expressions of a table, which has no claim or total
	definitions []Definition
	notes       []string // see [Verdict]
	program     *typed.Program

	given, claim, total *typed.Node // each may be nil
	xOver, yOver        plan.Over
	x, y, n             bool // which variables are varied
	nFrom               int
	planner             plan.Planner
}

// Compile reads and type-checks a conjecture. Each key of definitions is a name, or a name with
// parameters such as "hot(b)". Any error is an [*Error].
func Compile(spec Spec, definitions map[string]string) (*Question, error) {
	return compile(spec, nil, definitions)
}

func compile(spec Spec, of []string, definitions map[string]string) (*Question, error) {
	rules, xOver, yOver, fault := spec.settings()
	if fault != nil {
		return nil, fault
	}
	spec.Files = nil
	c := &Question{spec: spec, of: of, xOver: xOver, yOver: yOver, nFrom: spec.firstN()}
	if fault := spec.checkKeys(); fault != nil && of == nil {
		return nil, fault
	}
	if fault := c.compileExpressions(rules, definitions); fault != nil {
		return nil, expressionError(fault)
	}
	if c.y && spec.YUpTo == 0 {
		c.spec.YUpTo = oneShape(spec.YOver)
	}
	if fault := c.checkBounds(); fault != nil {
		return nil, fault
	}
	return c, nil
}

func (s Spec) checkKeys() *Error {
	switch {
	case s.Claim == "" && s.Total == "" && len(s.Terms) == 0:
		return fieldError("claim", "there is none; a conjecture has a claim, or a total with its terms")
	case s.Claim != "" && (s.Total != "" || len(s.Terms) > 0):
		return fieldError("claim", "a conjecture has a claim, or a total with its terms, but not both")
	case s.Claim == "" && s.Prove:
		return fieldError("prove", "only a claim can be proved, and not a total")
	case s.Claim == "" && s.Total == "":
		return fieldError("total", "the terms need a total to be compared with; a total of 1 counts the cases")
	case s.Claim == "" && len(s.Terms) == 0:
		return fieldError("terms", "a total needs the terms that it should give")
	}
	return nil
}

func (c *Question) compileExpressions(rules retro.Rules, definitions map[string]string) (fault *typed.Error) {
	if c.program, fault = typed.NewProgram(eval.Functions, rules, definitions); fault != nil {
		return fault
	}
	check := func(field, text string, want ...typed.Type) (n *typed.Node) {
		if text != "" && fault == nil {
			n, fault = c.program.Check(typed.Source{Field: field, Text: text}, want...)
		}
		if fault == nil {
			fault = c.program.CheckRows(c.xOver.Family, c.yOver.Family, n)
		}
		if fault == nil {
			fault = c.program.CheckGaps(c.xOver.Layout(), c.yOver.Layout(), n)
			c.addNotes(n)
		}
		return n
	}
	c.given = check("given", c.spec.Given, typed.Condition)
	c.claim = check("claim", c.spec.Claim, typed.Condition)
	c.total = check("total", c.spec.Total, typed.Integer, typed.Condition)

	c.planner.Program, c.planner.Given = c.program, c.given
	if len(c.of) == 0 {
		c.planner.Results = []*typed.Node{cmp.Or(c.claim, c.total)}
	}
	for _, text := range c.of {
		n := check("of", cmp.Or(text, " "), typed.Condition, typed.Integer, typed.Board, typed.Outcome, typed.Value)
		c.planner.Results = append(c.planner.Results, n)
	}

	c.y, c.n = c.program.Uses("y"), c.program.Uses("n")
	c.x = c.program.Uses("x") || !c.n
	for _, key := range slices.Sorted(maps.Keys(definitions)) {
		if c.program.Uses("definitions." + key) {
			c.definitions = append(c.definitions, Definition{key, definitions[key]})
		}
	}
	return fault
}

// addNotes says how an expression's values were read, where they look like products or powers.
func (c *Question) addNotes(n *typed.Node) {
	if n == nil {
		return
	}
	if text, ok := n.Constant.(typed.ValueText); ok {
		for _, note := range lookalike.Notes(string(text)) {
			if sentence := "In game(…), " + note + "."; !slices.Contains(c.notes, sentence) {
				c.notes = append(c.notes, sentence)
			}
		}
	}
	if n.Kind == typed.Let {
		c.addNotes(n.Variable.Meaning)
	}
	for _, arg := range n.Args {
		c.addNotes(arg)
	}
}

func (c *Question) checkBounds() *Error {
	s := c.spec
	switch {
	case c.y && !c.program.Uses("x"):
		return fieldError("claim", "it uses y but not x; the first board is called x")
	case c.xOver != strips && !c.rangesOverX():
		return fieldError("over", "it gives the shapes of x, and the conjecture does not use x; for another shape, write one such as ring(b)")
	case !c.y && (s.YUpTo != 0 || s.YOver != ""):
		return fieldError(map[bool]string{true: "y_up_to", false: "y_over"}[s.YUpTo != 0], "the conjecture does not use y")
	case !c.n && (s.boundsN() || s.NFrom != nil):
		return fieldError(map[bool]string{true: "n_up_to", false: "n_from"}[s.boundsN()], "the conjecture does not use n")
	case s.YUpTo < 0 || s.YUpTo > c.yOver.Largest():
		return fieldError("y_up_to", "%s can be checked from 1 to %d squares, not %d", c.yOver.Plural(), c.yOver.Largest(), s.YUpTo)
	case c.nFrom < -maxN || c.nFrom > maxN:
		return fieldError("n_from", "n is limited to %s on either side of 0", usertext.Count(maxN))
	case s.NUpTo < -maxN || s.NUpTo > maxN:
		return fieldError("n_up_to", "n is limited to %s on either side of 0", usertext.Count(maxN))
	case s.boundsN() && s.NUpTo < c.nFrom:
		return fieldError("n_from", "it is %d, but n goes only up to %d", c.nFrom, s.NUpTo)
	case c.total != nil && c.firstSize() < 1:
		return fieldError("n_from", "it is %d, but the terms start at size 1, and here n is the size; start at 1, and write n - %d for n", c.nFrom, 1-c.nFrom)
	case c.total != nil && c.firstSize() > c.lastTerm():
		return fieldError("n_from", "it is %d, but the terms start at size 1 and end at size %d", c.nFrom, c.lastTerm())
	case s.UpTo != 0 || !c.x && s.boundsN():
		return c.checkUpTo(c.top(s.UpTo))
	}
	return nil
}

// rangesOverX reports whether the shapes of x matter. A total or a table counts them even if it does not mention x.
func (c *Question) rangesOverX() bool { return c.program.Uses("x") || c.x && c.claim == nil }

func (c *Question) checkUpTo(upTo int) *Error {
	b := c.bounds(upTo)
	switch {
	case c.total != nil && upTo > c.lastTerm():
		return fieldError("up_to", "it is %d, but the terms end at size %d", upTo, c.lastTerm())
	case !c.x && c.spec.boundsN() && upTo == c.spec.NUpTo:
	case (upTo < 1 || upTo > c.Limit()) && !c.x:
		return fieldError("up_to", "n can be checked up to a bound from 1 to %s, not %d", usertext.Count(maxN), upTo)
	case upTo < 1 || upTo > c.Limit():
		return fieldError("up_to", "this conjecture can be checked from 1 to %d squares, not %d", c.Limit(), upTo)
	case c.n && b.N < b.NFrom:
		return fieldError("n_from", "it is %d, but n goes only up to %d", b.NFrom, b.N)
	}
	return nil
}

// Spec returns what was compiled.
func (c *Question) Spec() Spec { return c.spec }

// Definitions returns those of the definitions that the conjecture uses.
func (c *Question) Definitions() []Definition { return slices.Clone(c.definitions) }

// Variables returns those of x, y and n that are varied. Unless n stands alone, x is always one.
func (c *Question) Variables() (names []string) {
	for i, varied := range []bool{c.x, c.y, c.n} {
		if varied {
			names = append(names, "xyn"[i:i+1])
		}
	}
	return names
}

// Limit returns the largest upTo that can be checked.
func (c *Question) Limit() int {
	limit := maxN
	if c.x {
		limit = c.xOver.Largest()
	}
	if c.y && c.spec.YUpTo == 0 {
		limit = min(limit, c.yOver.Largest())
	}
	if c.total != nil {
		limit = min(limit, c.lastTerm())
	}
	return limit
}

// firstSize returns the size that a check starts from: of x or, without x, of n.
func (c *Question) firstSize() int {
	if c.x {
		return 1
	}
	return c.nFrom
}

func (c *Question) lastTerm() int { return len(c.spec.Terms) }

// top returns the last size of a check: where n stands alone, its own bound comes before upTo.
func (c *Question) top(upTo int) int {
	if c.x {
		return upTo
	}
	return c.spec.lastN(upTo)
}

// bounds returns the ranges of the variables that are varied.
func (c *Question) bounds(upTo int) plan.Range {
	b := plan.Range{XOver: c.xOver, YOver: c.yOver}
	if c.x {
		b.X = upTo
	}
	if c.y {
		b.Y = cmp.Or(c.spec.YUpTo, upTo)
	}
	if c.n {
		b.NFrom, b.N = c.nFrom, c.spec.lastN(upTo)
	}
	return b
}
