package search

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"negative/internal/lists"
	"negative/internal/proof/infer/clause"
)

// This file writes the proofs of clauses, and how a claim follows from its own.

const (
	mostInSymbols = 2  // clauses that the statement of a theorem repeats
	mostListed    = 16 // cases that are listed in one sentence
)

// namesIn returns the names of a clause's unknowns. One that is the claim's own strip, in every case, keeps its name.
func (t *teller) namesIn(c clause.Clause) naming {
	names := lemmaNames
	for i, unknown := range clause.Unfilled {
		isSplit := slices.ContainsFunc(c.Cases, func(f clause.Filling) bool { return f[i] != unknown })
		if c.Cases != nil && !isSplit && t.claim.Taken == "" {
			names[i] = claimNames[i]
		}
	}
	return names
}

// says writes a clause as an implication: all its inequalities but the last are the denials of hypotheses.
func (t *teller) says(c clause.Clause) string {
	names, last := t.namesIn(c), len(c.Inequalities)-1
	var hypotheses []string
	for _, q := range c.Inequalities[:last] {
		hypotheses = append(hypotheses, t.inequality(names, q.Denial(t.Store)))
	}
	conclusion := "$" + t.inequality(names, c.Inequalities[last]) + "$"
	if hypotheses == nil {
		return conclusion
	}
	return "if " + formulas(hypotheses, "and") + " then " + conclusion
}

// states writes a clause as a sentence, with the strips that it is about and the cases of the claim that it is for.
func (t *teller) states(c clause.Clause) string {
	var unknowns []string
	for i, unknown := range clause.Unfilled {
		kind := "strip"
		if slices.Contains(c.Empty, unknown) {
			kind = "non-empty strip"
		}
		if c.Uses(unknown) {
			unknowns = append(unknowns, fmt.Sprintf("every %s $%s$", kind, t.namesIn(c)[i]))
		}
	}
	text := t.says(c) + "."
	if unknowns != nil {
		text = "For " + strings.Join(unknowns, " and ") + ", " + text
	} else if rest, found := strings.CutPrefix(text, "if"); found {
		text = "If" + rest
	}
	if cases := t.casesText(c.Cases, t.namesIn(c)); cases != "" {
		text += " This is the case in which " + cases + "."
	}
	return text
}

// casesText says what the claim's strips are in some of its cases, or is "" if they are not split.
func (t *teller) casesText(cases []clause.Filling, names naming) string {
	var texts []string
	for _, f := range cases {
		var equations []string
		switch {
		case t.claim.Taken != "":
			equations = append(equations, "x = "+move{f[0] + t.claim.Taken + f[1], len(f[0])}.write(names.word))
		case f[0] != clause.X:
			equations = append(equations, "x = "+names.word(f[0]))
		}
		switch {
		case t.claim.Taken != "" || f[1] == clause.Y:
		case t.goal.repeated == "":
			equations = append(equations, "y = "+names.word(f[1]))
		case f[1][1:] != clause.Y:
			equations = append(equations, t.goal.repeated+" = "+cmp.Or(names.word(f[1][1:]), "∅"))
		}
		if text := formulas(equations, "with"); text != "" && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return inWords(texts, "or")
}

// inSymbols gives the clauses of a claim as further sentences of its statement, if they are few and say the same.
func (t *teller) inSymbols() string {
	isSame := !t.goal.isDerived && !t.claim.Rings && !t.claim.Measures && !t.claim.NimSums && t.claim.Skipped == nil
	if !isSame || len(t.claim.Clauses) > mostInSymbols {
		return ""
	}
	return " That is to say: " + strings.Join(lists.Map(t.claim.Clauses, t.saysWhere), "; and ") + "."
}

// saysWhere writes a clause with the cases of the claim that it is for.
func (t *teller) saysWhere(c clause.Clause) string {
	if cases := t.casesText(c.Cases, t.namesIn(c)); cases != "" {
		return t.says(c) + ", where " + cases
	}
	return t.says(c)
}

// argument says why the clauses are enough for the claim, and proves each.
func (t *teller) argument() (p Passage) {
	if t.claim.Skipped != nil {
		p.add(0, "Nothing below depends on whether %s.", phraser{rules: t.Rules}.condition(t.claim.Skipped))
	}
	if t.claim.NimSums {
		p.add(0, "The Grundy value of a sum is the nim-sum of those of its parts.")
	}
	if t.claim.Measures {
		p.add(0, "If $G ≥ H$, the mean and each stop of $G$ are at least those of $H$. Means add, and a number that is added to a game "+
			"is added to its stops. A mean lies between the stops. So inequalities between the values are enough.")
	}
	if t.claim.Rings {
		p.add(0, "A ring may be turned round or reflected, and swapping its colours negates it. So some rings may cancel.")
	}
	if t.claim.RingBound {
		p.runOn(0, "Each that does not is replaced below by a strip that it is joined from, at a cost of 2 by Ring bound.")
	}
	var plain []string
	var theorems []*lemma
	var terms []clause.Term // of the inequalities that are plain
	for _, l := range t.lemmas {
		switch {
		case !l.theorem:
		case t.repeatsItself(l.Clause):
			plain = append(plain, t.saysWhere(l.Clause))
		case len(l.cases) > 1 || l.cases[0].facts != nil || len(l.Inequalities) > 1:
			theorems = append(theorems, l)
		case !t.isTrivial(l.Clause):
			t.usesWords(l.Inequalities[0])
			terms = append(terms, l.Inequalities[0].Terms...)
			plain = append(plain, t.saysWhere(l.Clause))
		}
	}
	if theorems == nil && plain == nil {
		p.runOn(0, "What is left is plainly true, so the claim holds.")
		return p
	}
	t.tellCases(&p)
	for _, l := range theorems {
		start := "We must show"
		if cases := t.casesText(l.Cases, t.namesIn(l.Clause)); cases != "" {
			start = "If " + cases + ", we must show"
		}
		p.add(0, "%s that %s.", start, t.says(l.Clause))
		t.prove(&p, l, t.namesIn(l.Clause), 1)
	}
	if plain != nil {
		p.add(0, "We need that %s. That is plain%s.", strings.Join(slices.Compact(plain), "; and "), onceSimplified(terms))
	}
	p.add(0, "So the claim holds.")
	return p
}

// onceSimplified ends a sentence with what turns some terms into a constant, if they need anything.
func onceSimplified(terms []clause.Term) string {
	var steps []string
	if slices.ContainsFunc(terms, func(term clause.Term) bool { return !term.Known() }) {
		steps = append(steps, "the unknown strips are cancelled")
	}
	if slices.ContainsFunc(terms, func(term clause.Term) bool { return term.Known() && term.Word != "" }) {
		steps = append(steps, "each known strip is replaced by its value")
	}
	if steps == nil {
		return ""
	}
	return ", once " + inWords(steps, "and")
}

func (t *teller) isTrivial(c clause.Clause) bool { return t.says(c) == "$0 ≥ 0$" }

// repeatsItself reports whether the conclusion of a clause is one of its hypotheses.
func (t *teller) repeatsItself(c clause.Clause) bool {
	conclusion := t.inequality(lemmaNames, c.Inequalities[len(c.Inequalities)-1])
	return slices.ContainsFunc(c.Inequalities, func(q clause.Inequality) bool {
		return t.inequality(lemmaNames, q.Denial(t.Store)) == conclusion
	})
}

// tellCases says why the cases of the claim are all the cases, and lists those that need no proof.
func (t *teller) tellCases(p *Passage) {
	all, trivial := slices.Clone(t.claim.Settled), slices.Clone(t.claim.Settled)
	for _, c := range t.claim.Clauses {
		all = append(all, c.Cases...)
		if t.isTrivial(c) {
			trivial = append(trivial, c.Cases...)
		}
	}
	switch {
	case t.casesText(all, lemmaNames) == "":
		return
	case t.claim.Taken != "":
		p.add(0, "The move takes a square $%s$ of $x$. On each side of that, either $x$ ends, or there is an $A$ or a $B$ with any "+
			"strip beyond it: $u$ on the left and $v$ on the right, each perhaps empty. So the cases below are all the cases. "+
			"In each, $z$ is the sum of the two sides, with the squares next to the gap flipped.", t.claim.Taken)
	default:
		p.add(0, "A strip is empty, or is a shorter strip with an $A$ or a $B$ at its end. The cases below come from splitting in this "+
			"way until every letter that the claim tests is shown, so they are all the cases.")
		for i, unknown := range clause.Unfilled {
			if slices.ContainsFunc(all, func(f clause.Filling) bool { return f[i] != unknown && f[i].Uses(unknown) }) {
				p.runOn(0, "In them $%s$ is any strip, perhaps empty.", lemmaNames[i])
			}
		}
	}
	settled, why := t.casesText(trivial, lemmaNames), "already give the conclusion"
	if t.goal.Given != nil {
		why = "either contradict the hypothesis or " + why
	}
	if len(trivial) > mostListed {
		p.add(0, "In each case that is not listed there is nothing to prove, since its letters %s.", why)
	} else if settled != "" {
		p.add(0, "If %s, there is nothing to prove, since the letters shown %s.", settled, why)
	}
}

// prove adds the proof of a clause, in steps of some depth.
func (t *teller) prove(p *Passage, l *lemma, names naming, depth int) {
	if l.copies {
		t.tellCopying(p, l)
	}
	var open []clauseCase // the splits that the case in hand is a part of
	for _, c := range l.cases {
		open = open[:c.depth]
		if c.depth > 0 {
			p.add(depth+c.depth-1, "Suppose that %s.", names.equations(open[c.depth-1].filling, c.filling)[0])
		}
		if c.split == nil {
			t.tellFacts(p, l, c, names.within(c.filling), depth+c.depth)
		}
		open = append(open, c)
	}
}

func (t *teller) tellFacts(p *Passage, l *lemma, c clauseCase, names naming, depth int) {
	if c.facts == nil {
		t.tellPlain(p, l, c.filling, names, depth)
		return
	}
	var denied []string
	for _, f := range c.facts {
		t.usesWords(f.Inequality)
		if f.denies > 0 {
			denied = append(denied, t.inequality(names, f.Inequality))
		}
	}
	direct := len(l.Inequalities) == 1
	if only := c.facts[len(c.facts)-1]; direct && len(c.facts) == 2 && only.move.word == "" {
		if t.inequality(names, only.Inequality) == t.inequality(names, l.Inequalities[0].With(c.filling)) {
			p.runOn(depth, "That holds by %s.", t.source(only))
			return
		}
	}
	if !direct {
		p.runOn(depth, "Suppose not, so that %s.", formulas(denied, "and"))
	}
	var sum clause.Inequality
	for _, f := range c.facts {
		sum = sum.Add(t.Store, f.Inequality)
		sum.First = sum.First || f.First
		switch {
		case f.statement != nil || f.lemma != nil:
			p.runOn(depth, "By %s, $%s$.", t.source(f), t.inequality(names, f.Inequality))
		case f.denies == 0:
			p.runOn(depth, "The move $%s$ shows that $%s$.", f.move.write(names.word), t.inequality(names, f.Inequality))
		}
	}
	switch sum = t.tidy(sum); {
	case !direct:
		p.runOn(depth, "When these are added the unknown strips cancel, and leave %s.", t.contradiction(c.facts, sum))
	case sum.Plus != 0:
		p.runOn(depth, "Adding up gives what we want, with $%s$ to spare.", t.number(t.Neg(sum.Plus)))
	case len(c.facts) > 2:
		p.runOn(depth, "Adding up gives what we want.")
	}
}

// contradiction writes out the constants and the known strips of some facts, and says why their sum cannot hold.
func (t *teller) contradiction(facts []fact, sum clause.Inequality) string {
	bySign := map[int][]string{}
	for _, f := range facts {
		if t.isNegative(f.Plus) {
			bySign[-1] = append(bySign[-1], t.number(t.Neg(f.Plus)))
		} else if f.Plus != 0 {
			bySign[1] = append(bySign[1], t.number(f.Plus))
		}
		for _, term := range f.Terms {
			if term.Known() && term.Word != "" {
				bySign[term.Sign] = append(bySign[term.Sign], string(term.Word))
			}
		}
	}
	written, value, turn := t.sum(bySign[1], bySign[-1], 0), t.number(sum.Plus), "first"
	if sum.First {
		turn = "second"
	}
	if written != value {
		value = written + " = " + value
	}
	return fmt.Sprintf("$%s %s 0$. That is false, since Bob wins $%s$ moving %s", written, relation(sum.First), value, turn)
}

// tellPlain settles a case in which an inequality holds by cancelling, or a strip is empty that may not be.
func (t *teller) tellPlain(p *Passage, l *lemma, f clause.Filling, names naming, depth int) {
	for _, q := range l.Inequalities {
		if q = q.With(f); !t.plainly(q) {
			continue
		}
		t.usesWords(q)
		known := "Once all that can has cancelled, this"
		if len(l.Inequalities) > 1 {
			known = fmt.Sprintf("It is enough that $%s$. Once all that can has cancelled, that", t.inequality(names, q))
		}
		p.runOn(depth, "%s says that $%s %s 0$, which is true.", known, t.number(t.tidy(q).Plus), relation(q.First))
		return
	}
	p.runOn(depth, "The claim says nothing of that.")
}

func (t *teller) usesWords(q clause.Inequality) {
	for _, term := range q.Terms {
		if term.Known() && len(term.Word) <= longestSolved {
			t.uses(strip(term.Word))
		}
	}
}

func (t *teller) tellCopying(p *Passage, l *lemma) {
	q := l.Inequalities[0]
	added, taken := lemmaNames.sides(q)
	p.add(0, "We show that Alice wins $%s$ moving second, by induction on the total length of $u$ and $v$. Each square of $u$ or $v$ "+
		"occurs once in $%s$ and once in $%s$. So when Bob takes one copy of it, she can take the other.",
		t.game(lemmaNames, q), t.sum(added, nil, 0), strings.Replace(t.sum(nil, taken, 0), "0 − ", "−", 1))
	p.add(0, "If that square is in $u$ and is not its last, both copies of $u$ undergo the same flips, so the two pieces "+
		"on its left cancel. What remains is the same game, with the piece on its right as a shorter $u$, and so is at least $0$. "+
		"A square of $v$ other than its first is the mirror image of this.")
	heading, hasOthers := "", false
	for _, left := range l.left {
		names, conditions := lemmaNames.within(left.filling), lemmaNames.equations(clause.Unfilled, left.filling)
		next := "After any other move of Bob's, Alice wins moving first:"
		switch {
		case left.copied == clause.X:
			next = "If it is the last square of $u$, the two copies of what is left of $u$ cancel. Any square that followed $u$ has " +
				"been flipped:"
		case left.copied == clause.Y:
			next = "If it is the first square of $v$, the same holds on the other side:"
		case left.move != nil:
			conditions, hasOthers = append(conditions, fmt.Sprintf("he takes $%s$", left.move.write(names.word))), true
		default:
			conditions, hasOthers = append(conditions, "he moves in the constant"), true
		}
		if next != heading {
			heading = next
			p.add(0, "%s", heading)
		}
		start, reason := "What remains", "which is at least $0$"
		if conditions != nil {
			start = "If " + inWords(conditions, "and") + ", what remains"
		}
		if left.First {
			reason = "which she wins moving first"
		}
		if left.lemma != nil && left.lemma.restates() != nil {
			reason += " by " + t.source(*left.lemma.restates())
		} else if left.lemma != nil {
			reason += " by " + t.lemmaName(left.lemma)
		}
		t.usesWords(left.Inequality)
		p.add(1, "%s is $%s$, %s.", start, t.game(names, t.tidy(left.Inequality)), reason)
	}
	if !hasOthers {
		p.add(0, "Bob has no other move, since he has none in $%s$.", t.number(q.Plus))
	}
}
