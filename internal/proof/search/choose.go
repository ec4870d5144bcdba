package search

import (
	"cmp"
	"slices"

	"negative/internal/packed"
	"negative/retro"
)

// mostShortened is how many of the lines of one reply have shortcuts tried on them.
const mostShortened = 30

// An ending is a variation with a claim that would finish it.
type ending struct {
	variation
	goal claim
}

// choose returns the most promising steps that win c for Alice, or nil. It prefers those that need no
// last statement, then a proved one, then one that is already hoped for, then the shortest new one.
func (p *Prover) choose(r *reply, c claim) []replyStep {
	lines := p.lines(r, c)
	var endings []ending
	for _, l := range lines {
		if l.r == l.s {
			return l.steps
		}
		for goal := range generalisations(l.claim) {
			endings = append(endings, ending{l, goal})
		}
	}
	slices.SortStableFunc(endings, func(a, b ending) int {
		return cmp.Or(a.goal.longer()-b.goal.longer(), a.goal.shorter()-b.goal.shorter())
	})
	for _, wanted := range [][]state{{proved}, {hoped, idle}} {
		for _, e := range endings {
			for _, st := range p.about(e.goal) {
				if slices.Contains(wanted, st.state) && p.LessEq(st.d, e.d) && p.mayCite(r, st, e.longer()) {
					return p.use(e.variation, partR, claim{e.goal.r, e.goal.s, st.d}).steps
				}
			}
		}
	}
	for _, e := range endings {
		if p.find(e.goal) == nil && p.withinEffort(e.goal) && p.plausible(e.goal, len(p.tails)) {
			return p.use(e.variation, partR, e.goal).steps
		}
	}
	return nil
}

func (p *Prover) withinEffort(c claim) bool {
	return c.longer() <= p.effort.Squares && max(complexity(c.r), complexity(c.s)) <= p.effort.Complexity
}

// lines returns the plausible lines from c: a move of Alice, then shortcuts, fewest first.
func (p *Prover) lines(r *reply, c claim) []variation {
	var lines []variation
	seen := map[claim]bool{}
	add := func(l variation) {
		if !p.plausible(l.claim, glanceTails) {
			return
		}
		if l = p.simplify(l); !seen[l.claim] {
			seen[l.claim], lines = true, append(lines, l)
		}
	}
	for _, move := range p.moves(c, retro.Alice) {
		add(variation{}.after(move, p.play(c, move)))
	}
	source := func(x packed.Strip) []claim { return slices.Concat(p.halves[x], p.shortcuts(x)) }
	finished := func(l variation) bool { return l.r == l.s }
	for i := 0; i < min(len(lines), mostShortened) && !slices.ContainsFunc(lines, finished); i++ {
		l := lines[i]
		for in, lemma := range p.lemmasFrom(1, l.claim, source) {
			if p.mayUse(r, lemma, l.strip(in).Len()) {
				add(p.use(l, in, lemma))
			}
		}
	}
	return lines
}

// simplify applies the proved halves of rules, which lose nothing, until none applies.
func (p *Prover) simplify(l variation) variation {
	if l.r == l.s {
		return l
	}
	for in, half := range p.lemmasFrom(1, l.claim, func(x packed.Strip) []claim { return p.halves[x] }) {
		if st := p.find(half); st != nil && st.state == proved {
			if next := p.use(l, in, half); p.plausible(next.claim, glanceTails) {
				return p.simplify(next)
			}
		}
	}
	return l
}

// mayUse is mayCite for a lemma that need not have been stated yet.
func (p *Prover) mayUse(r *reply, lemma claim, length int) bool {
	if st := p.find(lemma); st != nil {
		return p.mayCite(r, st, length)
	}
	return p.plausible(lemma, len(p.tails))
}

// mayCite reports whether a reply can use a statement on strips of a given length. If they are as long
// as the reply's own, the statement must be able to come earlier in the certificate.
func (p *Prover) mayCite(r *reply, st *statement, length int) bool {
	return st.state != failed && (length < r.before().longer() || !st.follows(r.owner, map[*statement]bool{}))
}

// follows reports whether a statement is other, or must come after it.
func (st *statement) follows(other *statement, seen map[*statement]bool) bool {
	if st == other {
		return true
	}
	if st.state == proved || st.state == failed || seen[st] {
		return false
	}
	seen[st] = true
	return slices.ContainsFunc(st.earlier(), func(next *statement) bool { return next.follows(other, seen) })
}

// earlier returns the statements that must come before st: those that it cites on strips as long as its own.
func (st *statement) earlier() []*statement {
	var list []*statement
	for _, r := range st.replies {
		for _, s := range r.steps {
			if s.cited != nil && s.length >= r.before().longer() {
				list = append(list, s.cited)
			}
		}
	}
	return list
}
