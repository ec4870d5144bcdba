package proof

import (
	"context"
	"fmt"
	"slices"

	"negative/internal/lang"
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
	return search.BeforeV(q.Greater) + " ≥ " + search.BeforeV(q.Lesser) + search.Plus(q.Plus)
}

// The longest prefixes that are compared, and the longest strips on which a bound is fitted.
const (
	boundPrefix = 4
	boundFitted = 14
)

// addInequalities finds the least bounds between short prefixes, and adds those that it can prove, with one
// certificate for them all. A bound that only fits the tables is too often false to be worth reporting.
func (f *Findings) addInequalities(ctx context.Context, values *mine.Values) error {
	name, draft := f.Rules.String()+"-inequalities.proof", search.NewDraft(search.New(values))
	var clauses []string
	for _, b := range mine.Bounds(values, min(f.UpTo/3, boundPrefix), min(f.UpTo, boundFitted)) {
		proved := draft.ProveBound(b)
		if proved == "" {
			continue
		}
		q := Inequality{Greater: b.Greater.String(), Lesser: b.Lesser.String(), Plus: fmt.Sprint(-b.Plus), Status: Proved, Certificate: name}
		q.Conjecture = lang.Spec{
			Name:        fmt.Sprintf("%s-bound-%sv-%sv", f.Rules, b.Greater.Letters(), b.Lesser.Letters()),
			Description: q.String(),
			Over:        "strips",
			Rules:       f.Rules.String(),
			Claim:       valueBeforeX(b.Greater) + " >= " + valueBeforeX(b.Lesser) + search.Plus(q.Plus),
			UpTo:        f.UpTo - max(b.Greater, b.Lesser).Len(),
		}
		f.Inequalities = append(f.Inequalities, q)
		clauses = append(clauses, proved)
	}
	text := draft.Certificate()
	theorem, err := checker.Check(ctx, text)
	if err == nil && !slices.Equal(theorem.Clauses, clauses) {
		err = fmt.Errorf("%w: it proves other inequalities", checker.ErrRejected)
	}
	if err != nil {
		return fmt.Errorf("checking the proof of the inequalities: %w", err)
	}
	f.Certificates = append(f.Certificates, Certificate{Name: name, Data: []byte(text)})
	return nil
}
