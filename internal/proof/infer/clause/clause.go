// Package clause turns a claim about the strips x and y into clauses: lists of inequalities between
// sums of strips, of which one must hold.
//
// A claim is called proved when a certificate proves its clauses, so this package is trusted as the
// checker is. It does no reasoning about values. docs/certificates.md says why the clauses imply the claim.
package clause

import (
	"cmp"
	"slices"
	"strings"

	"negative/retro/cgt"
)

// A Term is a word, or its negative if Sign is -1.
type Term struct {
	Sign int
	Word
}

// An Inequality says that the sum of its Terms and Plus is at least 0 or, if First, that Alice wins it
// moving first.
type Inequality struct {
	Terms []Term
	Plus  cgt.Game
	First bool
}

// With fills in the unknowns.
func (q Inequality) With(f Filling) Inequality {
	q.Terms = slices.Clone(q.Terms)
	for i, t := range q.Terms {
		q.Terms[i].Word = t.With(f)
	}
	return q
}

// Denial returns what holds exactly when q does not.
func (q Inequality) Denial(store *cgt.Store) Inequality {
	terms := slices.Clone(q.Terms)
	for i := range terms {
		terms[i].Sign *= -1
	}
	return Inequality{Terms: terms, Plus: store.Neg(q.Plus), First: !q.First}
}

// Add returns the inequality about the sum of both sums. It is First if q is.
func (q Inequality) Add(store *cgt.Store, other Inequality) Inequality {
	q.Terms = slices.Concat(q.Terms, other.Terms)
	q.Plus = store.Add(q.Plus, other.Plus)
	return q
}

func (q Inequality) equal(other Inequality) bool {
	return slices.Equal(q.Terms, other.Terms) && q.Plus == other.Plus && q.First == other.First
}

// Text writes the inequality as a certificate does: "xy-x-y >= -2".
func (q Inequality) Text(store *cgt.Store) string {
	sum, relation := "", " >= "
	for _, t := range q.Terms {
		switch {
		case t.Word == "":
		case t.Sign < 0:
			sum += "-" + t.String()
		default:
			sum += "+" + t.String()
		}
	}
	if q.First {
		relation = " |> "
	}
	return cmp.Or(strings.TrimPrefix(sum, "+"), "0") + relation + strings.ReplaceAll(store.String(store.Neg(q.Plus)), " ", "")
}

// A Clause says that, for all strips x and y, one of its Inequalities holds or one of Empty is empty.
type Clause struct {
	Inequalities []Inequality
	Empty        []Word    // X, Y, both or neither
	Cases        []Filling // the cases of the claim that need the clause
}

// Text writes the clause as a certificate does.
func (c Clause) Text(store *cgt.Store) string {
	var alternatives []string
	for _, q := range c.Inequalities {
		alternatives = append(alternatives, q.Text(store))
	}
	for _, w := range c.Empty {
		alternatives = append(alternatives, w.String()+" is empty")
	}
	return strings.Join(alternatives, " or ")
}

// Uses reports whether X or Y stands in an inequality.
func (c Clause) Uses(unknown Word) bool {
	return slices.ContainsFunc(c.Inequalities, func(q Inequality) bool {
		return slices.ContainsFunc(q.Terms, func(t Term) bool { return t.Uses(unknown) })
	})
}

// Stronger returns the clause for all strips, the empty one too.
func (c Clause) Stronger() Clause {
	c.Empty = nil
	return c
}
