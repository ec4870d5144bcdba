package proof

import (
	"context"
	"fmt"
	"slices"

	"negative/internal/lang"
	"negative/internal/packed"
	"negative/internal/proof/infer/clause"
	"negative/internal/proof/mine"
	"negative/internal/proof/search"
	"negative/reports/laws/checker"
)

// An Inequality says that Greater·v is at least Lesser·v plus Plus, for every strip v, the empty one too.
// It is proved, and is false for any greater integer Plus. Its colour swap, with the sides exchanged, is
// true as well and has no entry.
type Inequality struct {
	Greater string `json:"greater"` // "-" for the empty strip
	Lesser  string `json:"lesser"`  // likewise
	Plus    string `json:"plus"`
	Status  Status `json:"status"`

	Certificate string    `json:"certificate"` // the Name of its Certificate
	Conjecture  lang.Spec `json:"conjecture"`
}

// String writes the inequality as in "A·v ≥ AB·v - 1".
func (q Inequality) String() string {
	return beforeV(q.Greater) + " ≥ " + beforeV(q.Lesser) + plus(q.Plus)
}

// The longest prefixes that are compared, and the longest strips on which a bound is fitted.
const (
	boundPrefix = 4
	boundFitted = 14
)

// inequalities finds the least bounds between short prefixes, and returns those that it can prove, with one
// certificate for them all. A bound that only fits the tables is too often false to be worth reporting.
func inequalities(ctx context.Context, values *mine.Values, upTo int) (found []Inequality, _ []Certificate, _ error) {
	if values.Rules.Impartial() {
		return nil, nil, nil // no nimber is greater than another
	}
	name, book := fmt.Sprintf("%s-inequalities.proof", values.Rules), search.NewBook(search.New(values))
	var texts []string
	for _, b := range mine.Bounds(values, min(upTo/3, boundPrefix), min(upTo, boundFitted)) {
		term := func(sign int, prefix packed.Strip) clause.Term {
			return clause.Term{Sign: sign, Word: clause.Word(prefix.Letters()) + clause.X}
		}
		c := clause.Clause{Inequalities: []clause.Inequality{{Terms: []clause.Term{term(1, b.Greater), term(-1, b.Lesser)}, Plus: values.Integer(b.Plus)}}}
		if !book.Clause(c, modest) && !book.Clause(c, methodFor(values.Rules).first) {
			continue
		}
		q := Inequality{Greater: b.Greater.String(), Lesser: b.Lesser.String(), Plus: fmt.Sprint(-b.Plus), Status: Proved, Certificate: name}
		q.Conjecture = lang.Spec{
			Name: fmt.Sprintf("%s-bound-%sv-%sv", values.Rules, b.Greater.Letters(), b.Lesser.Letters()), Description: q.String(),
			Over: "strips", Rules: values.Rules.String(), UpTo: upTo - max(b.Greater, b.Lesser).Len(),
			Claim: fmt.Sprintf("value(%s) >= value(%s)%s", concat(b.Greater.Letters(), "x", ""), concat(b.Lesser.Letters(), "x", ""), plus(q.Plus)),
		}
		found, texts = append(found, q), append(texts, c.Text(values.Store))
	}
	text := heading(values.Rules) + book.Lines()
	theorem, err := checker.Check(ctx, text)
	if err == nil && !slices.Equal(theorem.Clauses, texts) {
		err = fmt.Errorf("%w: it proves other inequalities", checker.ErrRejected)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("checking the proof of the inequalities: %w", err)
	}
	return found, []Certificate{{name, []byte(text)}}, nil
}
