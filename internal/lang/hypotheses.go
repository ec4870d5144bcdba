package lang

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"negative/internal/lang/eval"
	"negative/internal/lang/plan"
	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/retro"
)

// Hypotheses are the short conditions that might repair a conjecture. They are planned as one question
// with it, and then [Hypotheses.Repair] takes the place of [Question.Count].
//
// That question's results are the claim, then the hypotheses, and then the alternatives.
type Hypotheses struct {
	*Question
	hypotheses   []hypothesis
	alternatives []alternative
	singly       bool // whether pairs are left out
}

// A subject is what a condition is about, as a set.
type subject uint8

const (
	aboutSquares subject = 1 << iota // what needs no solver
	aboutResults                     // the outcomes and values of x and y themselves
	aboutOthers                      // whatever else is solved
)

type hypothesis struct {
	text  string
	about subject
}

// An alternative is a part of a claim that makes it true by being true or, if it is negated, by being false.
type alternative struct {
	node    *typed.Node
	negated bool
	about   subject
}

// Hypotheses returns the conjecture with the hypotheses that suit its variables and rules, and are within
// reach at its last size. Any error is an [*Error].
func (q *Question) Hypotheses() (*Hypotheses, error) {
	return q.withHypotheses(func(*Hypotheses, hypothesis, *typed.Node) bool { return true })
}

// QuickHypotheses is [Question.Hypotheses] for a fraction of the work. Its hypotheses are tried only one at a
// time, and it leaves out those that a counterexample in a verdict already meets.
func (q *Question) QuickHypotheses(ctx context.Context, v Verdict) (*Hypotheses, error) {
	const mostSolved, memory = 12, 16 << 20
	var known []packed.Board
	for _, size := range v.BySize {
		if b, err := retro.ParseBoard(size.Smallest); err == nil && !q.y && !q.n {
			known = append(known, packed.Pack(b))
		}
	}
	var m *eval.Machine
	s, err := q.withHypotheses(func(s *Hypotheses, h hypothesis, n *typed.Node) bool {
		if m == nil {
			m = eval.NewMachine(ctx, s.program, eval.NewSource(ctx, nil, memory, 0, 1))
		}
		meets := m.Condition(n)
		return !slices.ContainsFunc(known, func(x packed.Board) bool {
			*m.X = x
			if h.about == aboutResults && x.Squares() > mostSolved {
				return false
			}
			met, undecided := meets()
			return met && undecided == nil
		})
	})
	if err == nil {
		s.singly = true
	}
	return s, cmp.Or(ctx.Err(), err)
}

// withHypotheses returns the conjecture with those hypotheses that are wanted.
func (q *Question) withHypotheses(wanted func(*Hypotheses, hypothesis, *typed.Node) bool) (*Hypotheses, error) {
	if q.claim == nil {
		return nil, fieldError("claim", "there is none, and only a claim can be repaired")
	}
	tested, err := q.withGiven(q.spec.Given)
	if err != nil {
		return nil, err
	}
	s := &Hypotheses{Question: tested, alternatives: tested.alternativesOf(tested.claim, false)}
	for _, h := range q.hypothesesFor(q.cases) {
		n, fault := s.program.Check(typed.Source{Field: "given", Text: h.text}, typed.Condition)
		// A hypothesis is shown as text, so it must mean the same beside all the user's definitions, even those
		// that the conjecture does not use. It has no other fault unless the conjecture is as large as any can be.
		if fault == nil && !q.program.Hides(n.Syntax) && wanted(s, h, n) {
			s.hypotheses = append(s.hypotheses, h)
			s.planner.Results = append(s.planner.Results, n)
		}
	}
	for _, a := range s.alternatives {
		s.planner.Results = append(s.planner.Results, a.node)
	}
	return s, nil
}

// Repaired returns the conjecture with the hypothesis of a repair.
func (hs *Hypotheses) Repaired(r Repair) (*Question, error) { return hs.withGiven(r.Given) }

// withGiven compiles the conjecture again, with another hypothesis.
func (q *Question) withGiven(given string) (*Question, error) {
	again := &Question{spec: q.spec, cases: q.cases, expressions: &expressions{xOver: q.xOver, yOver: q.yOver}}
	definitions := map[string]string{}
	for _, d := range q.definitions {
		definitions[d.Name] = d.Expression
	}
	again.spec.Given = given
	if fault := again.compileExpressions(q.program.Rules, definitions); fault != nil {
		return nil, expressionError(fault)
	}
	return again, nil
}

// hypothesesFor lists the hypotheses that suit a range. Of two hypotheses that say the same, the plainer comes first.
func (q *Question) hypothesesFor(b plan.Range) (list []hypothesis) {
	add := func(about subject, variable string, texts []string) {
		for _, text := range texts {
			list = append(list, hypothesis{strings.ReplaceAll(text, "$", variable), about})
		}
	}
	for _, v := range []struct {
		name string
		over retro.Family
		upTo int
	}{{"x", b.XOver.Family, b.X}, {"y", b.YOver.Family, b.Y}} {
		if v.upTo == 0 {
			continue
		}
		if v.over == retro.Strip {
			add(aboutSquares, v.name, onEnds())
		}
		add(aboutSquares, v.name, onCounts())
		add(aboutResults, v.name, onOutcomes)
		if rules := q.program.Rules; rules.HasValues() && (v.over == retro.Strip || v.upTo <= mostValued) {
			texts := onValues
			if rules.Impartial() {
				texts = onGrundyValues
			}
			add(aboutResults, v.name, texts)
		}
	}
	if q.y {
		add(aboutSquares, "", each("squares(x) %s squares(y)", "==", "!=", ">=", "<="))
		add(aboutResults, "", each("outcome(x) %s outcome(y)", "==", "!="))
	}
	if q.n {
		add(aboutSquares, "", onN(b.NFrom))
	}
	return list
}

// mostValued is the most squares of a board, other than a strip, whose value is worth a hypothesis.
const mostValued = 12

// In the hypotheses, $ is a board.
var (
	onOutcomes = slices.Concat(
		each(`outcome($) == %q`, "L", "R", "N", "P"),
		each(`%s($)`, "wins_first", "wins_second", "!wins_first", "!wins_second"),
		each(`outcome($) != %q`, "L", "R", "N", "P"))
	onValues = slices.Concat(
		each(`value($) >= %s`, "-2", "-1", "-1/2", "1/2", "1", "2", "3"),
		each(`value($) <= %s`, "2", "1", "1/2", "-1/2", "-1", "-2", "-3"))
	onGrundyValues = each(`grundy($) %s`, "== 1", "== 2", "== 3", "<= 1", ">= 2", "% 2 == 0", "% 2 == 1")
)

func onEnds() (texts []string) {
	for word := range packed.Strips(1, 3) {
		texts = append(texts, each(`%s($, "`+word.Letters()+`")`, "starts_with", "ends_with")...)
	}
	for word := range packed.Strips(2, 3) {
		texts = append(texts, each(`!%s($, "`+word.Letters()+`")`, "starts_with", "ends_with")...)
	}
	return append(texts, "$ == reverse($)", "$ == swap(reverse($))")
}

func onCounts() []string {
	return slices.Concat(
		each(`squares($) %% 2 == %d`, 0, 1),
		each(`grade($) == %d`, 0, 1, 2, 3),
		each(`grade($) != %d`, 0, 1, 2, 3),
		each(`count($, "A") %s count($, "B")`, "==", "!=", ">", ">=", "<", "<=", ">= 2 *"),
		each(`count($, "B") %s count($, "A")`, ">= 2 *"),
		each(`count($, %q) %% 2 == 0`, "A", "B"),
		each(`count($, %q) %% 2 == 1`, "A", "B"),
		each(`contains($, %q)`, "A", "B", "AA", "BB", "AAA", "BBB"),
		each(`!contains($, %q)`, "A", "B", "AA", "BB", "AAA", "BBB"),
		each(`squares($) >= %d`, 2, 3, 4, 5, 6, 7, 8, 9, 10))
}

func onN(from int) (texts []string) {
	const thresholds, moduli = 24, 8
	for least := from + 1; least <= from+thresholds; least++ {
		texts = append(texts, fmt.Sprintf("n >= %d", least))
	}
	for modulus := 2; modulus <= moduli; modulus++ {
		for residue := range modulus {
			texts = append(texts, fmt.Sprintf("n %% %d == %d", modulus, residue), fmt.Sprintf("n %% %d != %d", modulus, residue))
		}
	}
	return texts
}

// each fills a format with each of some things in turn.
func each[T any](format string, things ...T) (texts []string) {
	for _, thing := range things {
		texts = append(texts, fmt.Sprintf(format, thing))
	}
	return texts
}

// alternativesOf takes a claim apart at || and implies, and returns the parts that a hypothesis could restate.
func (q *Question) alternativesOf(n *typed.Node, negated bool) []alternative {
	if n = n.Unnamed(); n.Kind == typed.Call {
		switch name := n.Function.Name; {
		case name == "!":
			return q.alternativesOf(n.Args[0], !negated)
		case name == "&&" && negated, name == "||" && !negated, name == "implies" && !negated:
			return append(q.alternativesOf(n.Args[0], name != "||"), q.alternativesOf(n.Args[1], negated)...)
		}
	}
	if about := q.subjectOf(n); about&aboutOthers == 0 {
		return []alternative{{n, negated, max(about, aboutSquares)}}
	}
	return nil
}

// subjectOf returns which boards an expression has solved, if any.
func (q *Question) subjectOf(n *typed.Node) (about subject) {
	if n.Kind == typed.Let {
		about = q.subjectOf(n.Variable.Meaning)
	}
	for _, arg := range n.Args {
		about |= q.subjectOf(arg)
	}
	switch {
	case n.Kind != typed.Call || n.Closed() || n.Function.Asks == "" && !n.Function.Plays:
		return about
	case slices.Contains([]Kind{Outcomes, Values, Grundy}, Kind(n.Function.Asks)) && n.Rules() == q.program.Rules && q.isVariable(n.Args[0]):
		return about | aboutResults
	}
	return about | aboutOthers
}

// isVariable reports whether a board is x or y, perhaps turned or with its colours swapped.
func (q *Question) isVariable(n *typed.Node) bool {
	switch {
	case n.Kind == typed.Read && n.Variable.Meaning != nil:
		return q.isVariable(n.Variable.Meaning)
	case n.Kind == typed.Read:
		return n.Variable == q.program.X || n.Variable == q.program.Y
	case n.Kind == typed.Call:
		return (n.Function.Name == "reverse" || n.Function.Name == "swap") && q.isVariable(n.Args[0])
	}
	return (n.Kind == typed.Let || n.Kind == typed.Named) && q.isVariable(n.Args[0])
}
