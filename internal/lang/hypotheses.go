package lang

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"negative/internal/lang/eval"
	"negative/internal/lang/syntax"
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
	stated       *typed.Program // of the conjecture as it was stated, with all the user's definitions
	singly       bool           // whether pairs are left out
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
	node  *typed.Node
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
	if q.claim == nil {
		return nil, fieldError("claim", "there is none, and only a claim can be repaired")
	}
	tested, err := q.withGiven(q.spec.Given)
	if err != nil {
		return nil, err
	}
	hs := &Hypotheses{Question: tested, stated: q.program, alternatives: tested.alternativesOf(tested.claim, false)}
	hs.addAll()
	hs.listResults()
	return hs, nil
}

func (hs *Hypotheses) listResults() {
	results := []*typed.Node{hs.claim}
	for _, h := range hs.hypotheses {
		results = append(results, h.node)
	}
	for _, a := range hs.alternatives {
		results = append(results, a.node)
	}
	hs.planner.Results = results
}

// QuickHypotheses is [Question.Hypotheses] for a fraction of the work. Its hypotheses are tried only one at a
// time, and it leaves out those that a counterexample in a verdict already meets.
func (q *Question) QuickHypotheses(ctx context.Context, v Verdict) (*Hypotheses, error) {
	const mostSolved, memory = 12, 16 << 20
	hs, err := q.Hypotheses()
	if err != nil {
		return nil, err
	}
	m := eval.NewMachine(ctx, hs.program, eval.NewSource(ctx, nil, memory, 0, 1))
	for _, size := range v.BySize {
		x, err := retro.ParseBoard(size.Smallest)
		if err != nil || q.y || q.n {
			continue
		}
		*m.X = packed.Pack(x)
		hs.hypotheses = slices.DeleteFunc(hs.hypotheses, func(h hypothesis) bool {
			if h.about == aboutResults && x.Squares() > mostSolved {
				return false
			}
			met, _ := m.Evaluate(h.node)
			return met == true
		})
	}
	hs.singly = true
	hs.listResults()
	return hs, ctx.Err()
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
		return nil, fault
	}
	return again, nil
}

// addAll adds the hypotheses that suit the range. Of two hypotheses that say the same, the plainer comes first.
func (hs *Hypotheses) addAll() {
	if hs.cases.X != 0 {
		hs.addOnBoard("x", hs.xOver.Family, hs.cases.X)
	}
	if hs.cases.Y != 0 {
		hs.addOnBoard("y", hs.yOver.Family, hs.cases.Y)
	}
	if hs.y {
		hs.add(aboutSquares, "", each("squares(x) %s squares(y)", "==", "!=", ">=", "<="))
		hs.add(aboutResults, "", each("outcome(x) %s outcome(y)", "==", "!="))
	}
	if hs.n {
		hs.add(aboutSquares, "", onN(hs.cases.NFrom))
	}
}

func (hs *Hypotheses) addOnBoard(board string, over retro.Family, upTo int) {
	if over == retro.Strip {
		hs.add(aboutSquares, board, onEnds())
	}
	patterns := []string{"A", "B", "AA", "BB", "AAA", "BBB"}
	if over == retro.Tree || over == retro.Graph {
		patterns = patterns[:2] // since the squares of a graph stand in no row
	}
	hs.add(aboutSquares, board, onCounts)
	hs.add(aboutSquares, board, each(`contains($, %q)`, patterns...))
	hs.add(aboutSquares, board, each(`!contains($, %q)`, patterns...))
	hs.add(aboutSquares, board, each(`squares($) >= %d`, 2, 3, 4, 5, 6, 7, 8, 9, 10))
	hs.add(aboutResults, board, onOutcomes)
	switch rules := hs.program.Rules; {
	case !rules.HasValues() || over != retro.Strip && upTo > mostValued:
	case rules.Impartial():
		hs.add(aboutResults, board, onGrundyValues)
	default:
		hs.add(aboutResults, board, onValues)
	}
}

// add adds some hypotheses, with the name of a board in place of each $.
func (hs *Hypotheses) add(about subject, board string, texts []string) {
	for _, text := range texts {
		text = strings.ReplaceAll(text, "$", board)
		n, fault := hs.program.Check(syntax.Source{Text: text}, typed.Condition)
		// A hypothesis is shown as text, so it must mean the same beside all the user's definitions, even those
		// that the conjecture does not use. It has no other fault unless the conjecture is as large as any can be.
		if fault == nil && !hs.stated.Hides(n.Syntax) {
			hs.hypotheses = append(hs.hypotheses, hypothesis{text: text, node: n, about: about})
		}
	}
}

// mostValued is the most squares of a board, other than a strip, whose value is worth a hypothesis.
const mostValued = 12

// In the hypotheses, $ is a board.
var (
	onCounts = slices.Concat(
		each(`squares($) %% 2 == %d`, 0, 1),
		each(`grade($) == %d`, 0, 1, 2, 3),
		each(`grade($) != %d`, 0, 1, 2, 3),
		each(`count($, "A") %s count($, "B")`, "==", "!=", ">", ">=", "<", "<=", ">= 2 *"),
		each(`count($, "B") %s count($, "A")`, ">= 2 *"),
		each(`count($, %q) %% 2 == 0`, "A", "B"),
		each(`count($, %q) %% 2 == 1`, "A", "B"))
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
	switch n = n.Unnamed(); {
	case n.Calls("!"):
		return q.alternativesOf(n.Args[0], !negated)
	case n.Calls("&&") && negated, n.Calls("||", "implies") && !negated:
		return append(q.alternativesOf(n.Args[0], !n.Calls("||")), q.alternativesOf(n.Args[1], negated)...)
	}
	if about := q.subjectOf(n); about&aboutOthers == 0 {
		return []alternative{{n, negated, max(about, aboutSquares)}}
	}
	return nil
}

// subjectOf returns which boards an expression has solved, if any.
func (q *Question) subjectOf(n *typed.Node) (about subject) {
	for _, part := range n.All() {
		switch {
		case part.Kind != typed.Call || part.Closed() || part.Function.Asks == "" && !part.Function.Plays && !part.Recurs():
		case part.Calls("outcome", "wins_first", "wins_second", "value", "grundy") &&
			part.Rules() == q.program.Rules && q.isVariable(part.Args[0]):
			about |= aboutResults
		default:
			about |= aboutOthers
		}
	}
	return about
}

// isVariable reports whether a board is x or y, perhaps turned or with its colours swapped.
func (q *Question) isVariable(n *typed.Node) bool {
	switch {
	case n.Kind == typed.Read && n.Variable.Meaning != nil:
		return q.isVariable(n.Variable.Meaning)
	case n.Kind == typed.Read:
		return n.Variable == q.program.X || n.Variable == q.program.Y
	}
	return (n.Kind == typed.Let || n.Kind == typed.Named || n.Calls("reverse", "swap")) && q.isVariable(n.Args[0])
}
