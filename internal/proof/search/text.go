package search

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"negative/internal/packed"
	"negative/internal/proof/infer/clause"
	"negative/retro/cgt"
)

// This file writes a draft for people. Lemmas have the numbers that they have in the certificate.

// shortInduction is the most statements that an outline shows all of.
const shortInduction = 10

// passages returns the proof as text: the notation, and then each lemma before its uses.
func (d *Draft) passages() []Passage {
	w := d.numbered()
	passages := []Passage{w.notation()}
	if len(w.order) > 0 {
		passages = append(passages, w.induction())
	}
	for _, st := range w.order {
		p := w.statementText(st)
		p.Supporting = len(w.order) > shortInduction && !slices.Contains(d.cited, st)
		passages = append(passages, p)
	}
	for _, r := range d.rules {
		halves := d.halvesOf(r)
		becomes := w.sum([]string{tailed(r.Becomes, "v")}, nil, r.Plus)
		rule := Passage{Heading: "Rule", States: fmt.Sprintf("For every strip $v$, $%s = %s$.", tailed(r.Prefix, "v"), becomes)}
		rule.add(0, "Its two halves are %s and %s.", w.cite(d.find(halves[0]), halves[0]), w.cite(d.find(halves[1]), halves[1]))
		passages = append(passages, rule)
	}
	for _, l := range d.lemmas {
		if l.restates() == nil {
			passages = append(passages, w.lemmaText(l))
		}
	}
	return passages
}

// restates returns the one fact that a lemma is, if it is no more. The text cites that in its place.
func (l *lemma) restates() *fact {
	if l.theorem || len(l.cases) != 1 || len(l.cases[0].facts) != 2 || l.cases[0].facts[1].statement == nil {
		return nil
	}
	return &l.cases[0].facts[1]
}

func (w *writer) notation() Passage {
	p := Passage{
		Heading: "Notation",
		States:  "A strip stands for its value, and may be empty. $u·v$ joins two strips, and $u + v$ is their sum as games.",
	}
	p.add(0, "$G ≥ H$ says that Alice wins $G − H$ moving second, and $G ⧐ H$ that she wins it moving first.")
	if w.Rules.Impartial() {
		p.add(0, "Both players take $B$s. A strip has the value of its mirror image, and is its own negative.")
	} else {
		p.add(0, "A strip has the value of its mirror image, and swapping its colours negates it. In $−v$ Alice takes the $B$s.")
	}
	p.add(0, "Brackets mark the square that is taken. A piece that is cut off with all its letters known is replaced by its value.")
	return p
}

func (w *writer) induction() Passage {
	p := Passage{
		Heading: "Induction",
		States:  "Lemma 1 says that a game $r·v − s·v + d$ is at least $0$ for every strip $v$. It is proved by induction on the longer strip.",
	}
	if n := len(w.order); n > 1 {
		lemmas := fmt.Sprint("Lemmas 1 to ", n)
		if n == 2 {
			lemmas = "Lemmas 1 and 2"
		}
		p.States = lemmas + " each say that a game $r·v − s·v + d$ is at least $0$ for every strip $v$. " +
			"They are proved together, by induction on the longer strip and then on the lemma's number."
	}
	p.add(0, "If Bob takes a square of $v$ after its first, Alice takes its copy. "+
		"The pieces on the right cancel, and leave the lemma for a shorter $v$.")
	p.add(0, "His other moves are answered below. "+
		"Where an answer depends on how $v$ begins, any $v$ too short to be listed is settled by working out the values.")
	return p
}

func (w *writer) statementText(st *statement) Passage {
	p := Passage{
		Heading: fmt.Sprint("Lemma ", w.labels[st]),
		States:  fmt.Sprintf("For every strip $v$, $%s$.", w.comparison([]string{tailed(st.r, "v")}, []string{tailed(st.s, "v")}, st.d, false)),
	}
	total := func(c claim) cgt.Game { return w.Add(w.Sub(w.Of(c.r), w.Of(c.s)), c.d) }
	p.add(0, "For the empty $v$ the game is $%s$.", w.number(total(st.claim)))
	if copied := total(st.copied()); w.LessEq(0, copied) {
		p.add(0, "If Bob takes the first square of $v$, Alice takes its copy and leaves $%s$.", w.number(copied))
	}
	for _, r := range st.sortedReplies() {
		if r.steps != nil {
			p.add(0, "%s", w.replyText(r))
		}
	}
	return p
}

func (w *writer) replyText(r *reply) string {
	text, rest := "If Bob", "v"
	if r.tail != packed.Empty {
		text, rest = fmt.Sprintf("If $v = %s$ and Bob", tailed(r.tail, "w")), "w"
	}
	c := r.before()
	game := func() string {
		if c.r == c.s {
			return w.number(c.d)
		}
		return w.sum([]string{tailed(c.r, rest)}, []string{tailed(c.s, rest)}, c.d)
	}
	moves := func(m replyStep) (text string) {
		if m.in == partD {
			text = fmt.Sprintf("moves from $%s$ to $%s$", w.number(c.d), w.number(m.to))
		} else {
			marked := move{clause.Word(c.strip(m.in).Letters()), m.square}.write(wordText)
			if m.in == partS {
				marked = "−" + marked
			}
			text = fmt.Sprintf("takes $%s·%s$", marked, rest)
		}
		c = w.play(c, m)
		return text
	}
	text += " " + moves(r.bob)
	for _, s := range r.steps {
		if s.cited == nil {
			text += ", Alice " + moves(s)
			text += fmt.Sprintf(" and leaves $%s$", game())
		} else {
			c = w.use(variation{claim: c}, s.in, s.lemma).claim
			text += fmt.Sprintf(", at least $%s$ by %s", game(), w.cite(s.cited, s.lemma))
		}
	}
	return text + "."
}

// cite names a statement that is used as a claim, which may be its dual.
func (w *writer) cite(st *statement, used claim) string {
	if st.claim == used || w.Rules.Impartial() {
		return fmt.Sprint("Lemma ", w.labels[st])
	}
	return fmt.Sprintf("Lemma %d with colours swapped", w.labels[st])
}

func (w *writer) name(l *lemma) string {
	if l.theorem {
		return fmt.Sprint("Theorem ", w.label(l))
	}
	return fmt.Sprint("Lemma ", w.label(l))
}

func (w *writer) states(l clause.Clause) (text string) {
	var alternatives, unknowns []string
	for _, q := range l.Inequalities {
		alternatives = append(alternatives, "$"+w.inequality(q)+"$")
	}
	for _, unknown := range clause.Unfilled {
		if !l.Uses(unknown) {
			continue
		}
		kind := "strip"
		if slices.Contains(l.Empty, unknown) {
			kind = "non-empty strip"
		}
		unknowns = append(unknowns, fmt.Sprintf("every %s $%s$", kind, wordText(unknown)))
	}
	text = alternatives[0] + "."
	if last := len(alternatives) - 1; last > 0 { // the first are the denials of hypotheses
		var hypotheses []string
		for _, q := range l.Inequalities[:last] {
			hypotheses = append(hypotheses, "$"+w.inequality(q.Denial(w.Store))+"$")
		}
		text = fmt.Sprintf("if %s then %s.", strings.Join(hypotheses, " and "), alternatives[last])
	}
	if unknowns != nil {
		text = fmt.Sprintf("For %s, %s", strings.Join(unknowns, " and "), text)
	} else {
		text = strings.Replace(text, "if", "If", 1)
	}
	return text + casesText(l.Cases)
}

// casesText says which cases of the claim a clause is for, unless the claim is not split.
func casesText(cases []clause.Filling) string {
	if len(cases) == 0 {
		return ""
	}
	var texts []string
	for _, filling := range cases {
		var equations []string
		for i, name := range []string{"x", "y"} {
			if filling[i] != clause.Unfilled[i] {
				equations = append(equations, fmt.Sprintf("$%s = %s$", name, wordText(filling[i])))
			}
		}
		texts = append(texts, "for "+strings.Join(equations, " with "))
	}
	return " This is " + strings.Join(texts, ", and ") + "."
}

func (w *writer) lemmaText(l *lemma) Passage {
	p := Passage{Heading: w.name(l), States: w.states(l.Clause)}
	if l.copies {
		w.copyingText(&p, l)
	}
	var open []*clauseCase // the splits that the case in hand is a part of
	for i, c := range l.cases {
		open = open[:c.depth]
		w.caseText(&p, l, c, open)
		open = append(open, &l.cases[i])
	}
	return p
}

func (w *writer) caseText(p *Passage, l *lemma, c clauseCase, within []*clauseCase) {
	depth := c.depth
	if depth > 0 {
		split := within[depth-1]
		for _, part := range split.split.Cases() {
			switch filled := split.split.Unknown.With(part); {
			case split.filling.With(part) != c.filling:
			case filled == "" && c.facts == nil:
				p.add(depth-1, "For the empty $%s$ there is nothing to show beyond working out the values.", wordText(split.split.Unknown))
				return
			case filled == "":
				p.add(depth-1, "Let $%s$ be empty.", wordText(split.split.Unknown))
			default:
				p.add(depth-1, "Put $%s$ in the place of $%s$.", wordText(filled), wordText(split.split.Unknown))
			}
		}
	}
	if c.split != nil {
		return
	}
	var denied []string
	for _, f := range c.facts {
		if f.denies > 0 {
			denied = append(denied, "$"+w.inequality(f.Inequality)+"$")
		}
	}
	direct := len(l.Inequalities) == 1
	switch {
	case c.facts == nil:
		p.add(depth, "This is plain from the values, as all else cancels.")
		return
	case !direct:
		p.add(depth, "Suppose not, so that %s.", strings.Join(denied, " and "))
	}
	var sum clause.Inequality
	for _, f := range c.facts {
		sum = sum.Add(w.Store, f.Inequality)
		sum.First = sum.First || f.First
		switch {
		case f.statement != nil || f.lemma != nil:
			p.add(depth, "By %s, $%s$.", w.source(f), w.inequality(f.Inequality))
		case f.denies == 0:
			p.add(depth, "The move $%s$ shows that $%s$.", f.move.write(wordText), w.inequality(f.Inequality))
		}
	}
	switch sum = w.tidy(sum); {
	case !direct:
		p.add(depth, "These add up to $%s %s 0$, which is false.", w.number(sum.Plus), relation(sum.First))
	case sum.Plus != 0:
		p.add(depth, "Now add up, with $%s$ to spare.", w.number(w.Neg(sum.Plus)))
	case len(c.facts) > 2:
		p.add(depth, "Now add up.")
	}
}

// source names the lemma that a fact is an instance of.
func (w *writer) source(f fact) string {
	if f.lemma != nil {
		return w.name(f.lemma) + w.manner(f)
	}
	return fmt.Sprint("Lemma ", w.labels[f.statement], w.manner(f))
}

// manner says how a fact comes from its lemma, if not just by filling in the unknowns.
func (w *writer) manner(f fact) string {
	var first clause.Term
	if f.lemma != nil {
		first = f.lemma.Inequalities[0].With(f.filling).Terms[0]
	} else {
		first = clause.Term{Sign: 1, Word: clause.Word(f.statement.r.Letters()) + f.filling[0]}
	}
	has := func(sign int, w clause.Word) bool {
		return slices.Contains(f.Terms, clause.Term{Sign: sign * first.Sign, Word: w})
	}
	switch {
	case has(1, first.Word) || w.Rules.Impartial() && has(-1, first.Word):
		return ""
	case has(1, first.Reverse()) || w.Rules.Impartial():
		return " read backwards"
	case has(-1, first.Swap()):
		return " with colours swapped"
	}
	return " read backwards with colours swapped"
}

func (w *writer) copyingText(p *Passage, l *lemma) {
	p.add(0, "Use induction on the lengths of $u$ and $v$. Alice copies each move of Bob in $u$ or $v$. "+
		"Unless it was on the last square of $u$ or the first of $v$, the outer pieces cancel and leave the lemma for a shorter strip.")
	heading := ""
	for _, left := range l.left {
		next, start := "Alice wins whatever else Bob can leave:", "His move in the constant: "
		switch {
		case left.copied == clause.X:
			next, start = "If it was on the last square of $u$, they cancel too, and what is left is one of these:", ""
		case left.copied == clause.Y:
			next, start = "If it was on the first square of $v$, they cancel too, and what is left is one of these:", ""
		case left.move != nil:
			start = fmt.Sprintf("His move $%s$: ", left.move.write(wordText))
		}
		if next != heading {
			heading = next
			p.add(0, "%s", heading)
		}
		reason := "plainly"
		if left.lemma != nil && left.lemma.restates() != nil {
			reason = "by " + w.source(*left.lemma.restates())
		} else if left.lemma != nil {
			reason = "by " + w.name(left.lemma)
		}
		p.add(1, "%s$%s$, %s.", start, w.inequality(w.tidy(left.Inequality)), reason)
	}
}

// Formulas.

func tailed(s packed.Strip, tail string) string {
	return strings.TrimPrefix(s.Letters()+"·"+tail, "·")
}

// unknownNames turns the unknowns of a certificate into those of a proof for people.
var unknownNames = strings.NewReplacer(
	"x'~", "reverse(swap(u))", "x'", "swap(u)", "x~", "reverse(u)", "x", "u",
	"y'~", "reverse(swap(v))", "y'", "swap(v)", "y~", "reverse(v)", "y", "v",
)

// wordText writes x as u and y as v, with a dot between the parts.
func wordText(w clause.Word) string {
	var parts []string
	for w != "" {
		n := max(w.Lead(), 1)
		parts = append(parts, w[:n].String())
		w = w[n:]
	}
	return unknownNames.Replace(strings.Join(parts, "·"))
}

// inFormula spells a value so that down is not taken for the strip v.
var inFormula = strings.NewReplacer("+-", "±", "-", "−", "v", "↓", "^", "↑")

func (w *writer) number(g cgt.Game) string { return inFormula.Replace(w.String(g)) }

// isNegative reports whether a value is best written after a minus sign.
func (w *writer) isNegative(g cgt.Game) bool {
	x, number := w.AsNumber(g)
	return number && x.Sign() < 0
}

func (w *writer) sum(added, taken []string, plus cgt.Game) string {
	if w.isNegative(plus) {
		return w.sum(added, taken, 0) + " − " + w.number(w.Neg(plus))
	}
	text := cmp.Or(strings.Join(added, " + "), "0")
	for _, term := range taken {
		text += " − " + term
	}
	if plus != 0 {
		text += " + " + w.number(plus)
	}
	return strings.TrimPrefix(text, "0 + ")
}

func relation(first bool) string {
	if first {
		return "⧐"
	}
	return "≥"
}

// comparison writes that one sum, with a constant, is at least another.
func (w *writer) comparison(more, less []string, plus cgt.Game, first bool) string {
	left, right := w.sum(more, nil, plus), w.sum(less, nil, 0)
	if w.isNegative(plus) {
		left, right = w.sum(more, nil, 0), w.sum(less, nil, w.Neg(plus))
	}
	return left + " " + relation(first) + " " + right
}

func (w *writer) inequality(q clause.Inequality) string {
	bySign := map[int][]string{}
	for _, t := range q.Terms {
		if t.Word != "" {
			bySign[t.Sign] = append(bySign[t.Sign], wordText(t.Word))
		}
	}
	return w.comparison(bySign[1], bySign[-1], q.Plus, q.First)
}
