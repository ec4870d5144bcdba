// Package lang answers questions in the language of docs/language.md, on every board up to a size.
//
// [Compile] turns a [Statement] into a [Question]: expressions with a range of cases. [Question.Tables]
// says which solved tables make it fast, [Question.Units] cuts its cases into shards, [Question.Count]
// counts some shards, and [Question.Answer] draws the conclusion from the counts.
package lang

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"sync"

	"negative/internal/lang/eval"
	"negative/internal/lang/plan"
	"negative/internal/lang/typed"
	"negative/internal/lookalike"
	"negative/retro"
)

// A Question is some compiled expressions with the range of their cases. It never changes, and is safe
// for concurrent use.
type Question struct {
	*expressions
	spec  Spec
	cases plan.Range
}

// The expressions of a question are shared by all that differ from it only in name and bounds.
type expressions struct {
	of          []string // those of a table, which has no claim or total
	definitions []Definition
	notes       []string // see [Verdict]
	program     *typed.Program

	given, claim, total *typed.Node // each may be nil
	xOver, yOver        plan.Over
	x, y, n             bool // which variables are varied

	planner plan.Planner
	subject func() string
}

// Compile reads and type-checks a statement. Each key of definitions is a name, or a name with
// parameters such as "hot(b)". Any error is an [*Error].
func Compile(stated Statement, definitions map[string]string) (*Question, error) {
	rules, xOver, yOver, fault := stated.Spec.settings()
	if fault == nil {
		fault = stated.checkKeys()
	}
	if fault != nil {
		return nil, fault
	}
	c := &Question{spec: stated.Spec, expressions: &expressions{of: slices.Clone(stated.Of), xOver: xOver, yOver: yOver}}
	if fault := c.compileExpressions(rules, definitions); fault != nil {
		return nil, expressionError(fault)
	}
	return c.Restated(stated.Spec)
}

// Restated returns the question under a spec that has the same [Statement.Wording] and files, without
// compiling it again.
func (c *Question) Restated(spec Spec) (*Question, error) {
	if c.y && spec.YUpTo == 0 {
		spec.YUpTo = oneShape(spec.YOver)
	}
	restated := (&Question{expressions: c.expressions, spec: spec}).UpTo(spec.UpTo)
	if fault := (Statement{Spec: spec, Of: c.of}).checkKeys(); fault != nil {
		return nil, fault
	}
	if fault := restated.checkBounds(); fault != nil {
		return nil, fault
	}
	return restated, nil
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

	c.subject = sync.OnceValue(c.fingerprint)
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

// Spec returns what was compiled, with the bounds that the question has now.
func (c *Question) Spec() Spec { return c.spec }

// Statement returns what a config would say to ask the question.
func (c *Question) Statement() Statement { return Statement{Spec: c.spec, Of: c.of} }

// Subject is a fingerprint of all that decides the answer, but for the extent of the range. It covers the
// expressions, their definitions, the rules and the range's contents, and leaves out names and descriptions.
func (c *Question) Subject() string { return c.subject() }

func (c *Question) fingerprint() string {
	contents := plan.Range{XOver: c.xOver, YOver: c.yOver, NFrom: c.spec.firstN()}.Fingerprint()
	expressions := append([]string{c.spec.Given, c.spec.Claim, c.spec.Total}, c.of...)
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %d %s %s", expressions, c.definitions, c.spec.Terms, c.program.Rules, contents))
	return hex.EncodeToString(sum[:12])
}
