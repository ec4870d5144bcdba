package search

import (
	"slices"

	"negative/internal/proof/infer/clause"
)

// The bounds of a search for a clause.
const (
	mostSplits   = 3    // of cases within cases
	mostCombined = 3    // inequalities of a clause that are added up
	mostCopying  = 2    // inductions within inductions
	mostCuts     = 4    // in a proof by name
	mostSums     = 4000 // that are tried for one clause
	mostSearches = 12   // for statements, each as long as the effort allows
)

// A lemma is a clause with its proof: by cases, or else by copying Bob's moves.
type lemma struct {
	clause.Clause
	theorem bool
	cases   []clauseCase // each followed by those that it is split into
	copies  bool
	left    []leftover
}

// cites calls one of two functions on each thing that the lemma's proof uses. A lemma among them may be nil.
func (l *lemma) cites(onLemma func(*lemma), onStatement func(*statement)) {
	for _, left := range l.left {
		onLemma(left.lemma)
	}
	for _, c := range l.cases {
		for _, f := range c.facts {
			onLemma(f.lemma)
			if f.statement != nil {
				onStatement(f.statement)
			}
		}
	}
}

// A clauseCase is split, or refuted by facts, or plain.
type clauseCase struct {
	filling clause.Filling
	depth   int
	split   *clause.End
	facts   []fact
}

// A fact is an inequality with its reason, which is one of four.
type fact struct {
	clause.Inequality
	denies    int // the place of an inequality in the clause, from 1
	statement *statement
	lemma     *lemma
	move      move

	filling clause.Filling // of the statement or lemma
}

// A clauseSearch looks for the proof of one clause.
type clauseSearch struct {
	*Prover
	sums       int  // how many more may be tried
	statements int  // likewise
	copying    int  // how many more inductions may be nested
	byName     bool // whether Flip and Cut are the only lemmas
	cuts       int  // if so, how many more cuts may be made
	failed     map[attempted]bool
	lemmas     map[string]*lemma
}

type attempted struct {
	sum           string
	copying, cuts int
}

func (p *Prover) newSearch(effort Effort) *clauseSearch {
	p.effort = effort
	return &clauseSearch{
		Prover: p, sums: mostSums, statements: mostSearches * effort.Statements, copying: mostCopying,
		failed: map[attempted]bool{}, lemmas: map[string]*lemma{},
	}
}

// addClause tries to prove a clause, and adds it as a theorem. If it can, it proves it for the empty strip too.
func (d *Draft) addClause(c clause.Clause, effort Effort) bool {
	return d.addBy(d.newSearch(effort), c)
}

// addByName is addClause with no lemmas but Flip and Cut, and as few cuts as it can.
func (d *Draft) addByName(c clause.Clause) bool {
	for cuts := 0; cuts <= mostCuts && !d.Rules.Impartial(); cuts++ {
		s := d.newSearch(slight)
		s.byName, s.cuts, s.copying = true, cuts, 0
		if d.addBy(s, c) {
			return true
		}
	}
	return false
}

func (d *Draft) addBy(s *clauseSearch, c clause.Clause) bool {
	if s.seemsTrue(c.Stronger()) {
		c = c.Stronger()
	}
	l := s.byCases(c, mostSplits)
	if l != nil {
		l.theorem = true
		d.needLemma(l)
	}
	return l != nil
}

// byCases proves a clause with as few splits as it can.
func (s *clauseSearch) byCases(c clause.Clause, splits int) *lemma {
	for depth := 0; depth <= splits && s.seemsTrue(c); depth++ {
		if cases := s.cover(c, clause.Unfilled, 0, depth); cases != nil {
			return &lemma{Clause: c, cases: cases}
		}
	}
	return nil
}

// cover proves a clause for the strips of one form.
func (s *clauseSearch) cover(c clause.Clause, f clause.Filling, depth, deepest int) []clauseCase {
	this := clauseCase{filling: f, depth: depth}
	var filled []clause.Inequality
	for _, q := range c.Inequalities {
		filled = append(filled, q.With(f))
	}
	if slices.ContainsFunc(filled, s.plainly) || slices.ContainsFunc(c.Empty, func(w clause.Word) bool { return w.With(f) == "" }) {
		return []clauseCase{this}
	}
	s.sums--
	if s.sums < 0 {
		return nil
	}
	if this.facts = s.refute(filled); this.facts != nil {
		return []clauseCase{this}
	}
	if depth == deepest {
		return nil
	}
ends:
	for _, end := range ends(filled) {
		this.split = &end
		cases := []clauseCase{this}
		for _, next := range end.Cases() {
			part := s.cover(c, f.With(next), depth+1, deepest)
			if part == nil {
				continue ends
			}
			cases = append(cases, part...)
		}
		return cases
	}
	return nil
}

// ends returns the ends of unknowns that touch something or, if there are none, their first squares.
func ends(inequalities []clause.Inequality) []clause.End {
	var touching, first []clause.End
	for _, q := range inequalities {
		for _, t := range q.Terms {
			for _, w := range []clause.Word{t.Word, t.Reverse()} {
				for i := range len(w) {
					if w.IsLetter(i) {
						continue
					}
					if end := w.Start(i); i > 0 && !slices.Contains(touching, end) {
						touching = append(touching, end)
					} else if !end.Last && !slices.Contains(first, end) {
						first = append(first, end)
					}
				}
			}
		}
	}
	if touching == nil {
		return first
	}
	return touching
}

// refute returns facts which show that not all the inequalities can fail. It adds a few of them up and proves
// the sum, which would be false if each of those failed. At most one of them may be a ≥, since two denials of
// that kind do not add up.
func (s *clauseSearch) refute(inequalities []clause.Inequality) []fact {
	for n := 1; n <= mostCombined && (n == 1 || len(inequalities) > 1); n++ {
		for _, chosen := range multisets(len(inequalities), n) {
			var denials []fact
			sum, weak := clause.Inequality{}, 0
			for _, i := range chosen {
				sum = sum.Add(s.Store, inequalities[i])
				if !inequalities[i].First {
					weak++
				}
				denials = append(denials, fact{Inequality: inequalities[i].Denial(s.Store), denies: i + 1})
			}
			sum.First = weak == 0
			if weak <= 1 {
				if facts, ok := s.show(sum); ok {
					return append(denials, facts...)
				}
			}
		}
	}
	return nil
}

// multisets returns the ways to choose n of some things, with repeats.
func multisets(things, n int) (ways [][]int) {
	if n == 0 {
		return [][]int{nil}
	}
	for last := range things {
		for _, rest := range multisets(last+1, n-1) {
			ways = append(ways, append(rest, last))
		}
	}
	return ways
}
