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
	"negative/internal/lang/syntax"
	"negative/internal/lang/typed"
	"negative/internal/lookalike"
	"negative/retro"
)

// An Error is a fault in a [Spec] or in a definition.
type Error = syntax.Error

var fieldError = syntax.FieldError

// A Question is some compiled expressions with the range of their cases. It never changes, and is safe
// for concurrent use.
type Question struct {
	*expressions
	spec  Spec
	cases plan.Range
}

// The expressions of a question are shared by all that differ from it only in name and bounds.
type expressions struct {
	compiled
	xOver, yOver plan.Over

	planner plan.Planner
	subject func() string
}

// compiled is the part of the expressions that holds for any graphs.
type compiled struct {
	of          []string // those of a table, which has no claim or total
	names       []string // see [Table]
	each        bool
	definitions []Definition
	notes       []string // see [Verdict]
	program     *typed.Program

	given, claim, total *typed.Node // each may be nil
	x, y, n             bool        // which variables are varied

	mentionsX bool            // whether any expression does, apart from the colouring
	cell      *typed.Variable // the # of the colouring, if there is one
	own       Uses            // what is used apart from the colouring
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
	c := &Question{spec: stated.Spec, expressions: &expressions{xOver: xOver, yOver: yOver}}
	c.each = stated.Each
	for _, column := range stated.Of {
		name, expression := cutName(column)
		c.names, c.of = append(c.names, name), append(c.of, expression)
	}
	if cmp.Or(c.names...) == "" {
		c.names = nil
	}
	if fault := c.compileExpressions(rules, definitions); fault != nil {
		return nil, fault
	}
	if fault := c.blankTable().checkNames(); fault != nil {
		return nil, fault
	}
	return c.Restated(stated.Spec)
}

// Restated returns the question under a spec that has the same [Statement.Wording] and files, without
// compiling it again.
func (q *Question) Restated(spec Spec) (*Question, error) {
	if q.y && spec.YUpTo == 0 {
		spec.YUpTo = oneShape(spec.YOver)
	}
	restated := (&Question{expressions: q.expressions, spec: spec}).UpTo(spec.UpTo)
	if fault := restated.Statement().checkKeys(); fault != nil {
		return nil, fault
	}
	if fault := restated.checkBounds(); fault != nil {
		return nil, fault
	}
	return restated, nil
}

func (q *Question) compileExpressions(rules retro.Rules, definitions map[string]string) (fault *Error) {
	if q.program, fault = typed.NewProgram(eval.Functions, rules, definitions); fault != nil {
		return fault
	}
	vet := func(n *typed.Node) *typed.Node {
		if fault == nil {
			fault = q.program.CheckRows(q.xOver.Family, q.yOver.Family, n)
		}
		if fault == nil {
			fault = q.program.CheckGaps(q.xOver.Layout(), q.yOver.Layout(), n)
			q.addNotes(n)
		}
		return n
	}
	check := func(field, text string, want ...typed.Type) (n *typed.Node) {
		if text != "" && fault == nil {
			n, fault = q.program.Check(syntax.Source{Field: field, Text: text}, want...)
		}
		return vet(n)
	}
	q.given = check("given", q.spec.Given, typed.Condition)
	q.claim = check("claim", q.spec.Claim, typed.Condition)
	q.total = check("total", q.spec.Total, typed.Integer, typed.Condition)

	q.planner.Program, q.planner.Given = q.program, q.given
	if len(q.of) == 0 {
		q.planner.Results = []*typed.Node{cmp.Or(q.claim, q.total)}
	}
	for _, text := range q.of {
		n := check("of", cmp.Or(text, " "), typed.Condition, typed.Integer, typed.Board, typed.Outcome, typed.Value)
		q.planner.Results = append(q.planner.Results, n)
	}

	q.mentionsX, q.own = q.program.Uses("x"), q.usesSoFar(definitions)
	if q.spec.Colouring != "" && fault == nil {
		q.planner.Colouring, q.cell, fault = q.program.CheckOfCell(syntax.Source{Field: "colouring", Text: q.spec.Colouring})
		vet(q.planner.Colouring)
	}

	q.subject = sync.OnceValue(q.fingerprint)
	q.y, q.n = q.program.Uses("y"), q.program.Uses("n")
	q.x = q.mentionsX || !q.n
	q.definitions = q.usesSoFar(definitions).Definitions
	return fault
}

// Uses is what some expressions vary, of x, y and n, and the definitions that they need.
type Uses struct {
	Variables   []string
	Definitions []Definition
}

// OwnUses returns what the question would use if it had no colouring, which only chooses the cases to test.
func (q *Question) OwnUses() Uses { return q.own }

// usesSoFar returns what the expressions that have been checked use.
func (q *Question) usesSoFar(definitions map[string]string) (uses Uses) {
	for _, name := range []string{"x", "y", "n"} {
		if q.program.Uses(name) || name == "x" && !q.program.Uses("n") {
			uses.Variables = append(uses.Variables, name)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(definitions)) {
		if q.program.Uses("definitions." + key) {
			uses.Definitions = append(uses.Definitions, Definition{key, definitions[key]})
		}
	}
	return uses
}

// addNotes says how an expression's values were read, where they look like products or powers.
func (q *Question) addNotes(n *typed.Node) {
	for _, part := range n.All() {
		text, _ := part.Constant.(typed.ValueText)
		for _, note := range lookalike.Notes(string(text)) {
			if sentence := "In game(…), " + note + "."; !slices.Contains(q.notes, sentence) {
				q.notes = append(q.notes, sentence)
			}
		}
	}
}

// Definitions returns those of the definitions that the conjecture uses.
func (q *Question) Definitions() []Definition { return slices.Clone(q.definitions) }

// Variables returns those of x, y and n that are varied. Unless n stands alone, x is always one.
func (q *Question) Variables() (names []string) {
	for i, varied := range []bool{q.x, q.y, q.n} {
		if varied {
			names = append(names, "xyn"[i:i+1])
		}
	}
	return names
}

// Spec returns what was compiled, with the bounds that the question has now.
func (q *Question) Spec() Spec { return q.spec }

// Statement returns what a config would say to ask the question.
func (q *Question) Statement() Statement {
	return Statement{Spec: q.spec, Of: Stated(Table{Of: q.of, Names: q.names}), Each: q.each}
}

// Subject is a fingerprint of all that decides the answer, but for the extent of the range. It covers the
// expressions, their definitions, the rules, the effort and the range's contents, and leaves out names and descriptions.
func (q *Question) Subject() string { return q.subject() }

func (q *Question) fingerprint() string {
	contents := plan.Range{XOver: q.xOver, YOver: q.yOver, NFrom: q.spec.firstN(), Choice: q.spec.choice()}.Fingerprint()
	if q.spec.Colouring != "" || q.spec.effort() != 1 {
		contents += fmt.Sprintf(" %q %v", q.spec.Colouring, q.spec.effort())
	}
	expressions := append([]string{q.spec.Given, q.spec.Claim, q.spec.Total}, q.of...)
	if q.each {
		contents += " each"
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %d %s %s", expressions, q.definitions, q.spec.Terms, q.program.Rules, contents))
	return hex.EncodeToString(sum[:12])
}
