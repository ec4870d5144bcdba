package search

import (
	"fmt"
	"slices"

	"negative/internal/packed"
	"negative/internal/proof/infer/clause"
	"negative/retro/cgt"
)

// This file writes the induction that proves a draft's statements.

func (t *teller) statementPassages() (passages []Passage) {
	shown := slices.DeleteFunc(slices.Clone(t.order), func(st *statement) bool { return !t.isShown(st) })
	for _, st := range t.order {
		t.inOutline = t.isShown(st)
		isMinor := !t.inOutline || len(shown) > shortInduction && !slices.Contains(t.cited, st)
		p := t.statementText(st)
		p.Supporting, p.Background = isMinor, !t.inOutline
		passages = append(passages, p)
	}
	if passages == nil {
		return nil
	}
	method := Passage{
		Heading: "Method",
		States: "Each lemma that compares two strips $r·v$ and $s·v$, where $r$ and $s$ are given and $v$ may be empty, says that " +
			"Alice wins $r·v − s·v + d$ moving second, where $d$ is a fixed game. These lemmas are proved together, by induction on " +
			"the length of the longer of $r·v$ and $s·v$, and then on the lemma's number.",
		Supporting: len(shown) == 0, Background: len(shown) == 0,
	}
	method.add(0, "If Bob takes a square of $v$ after its first, Alice takes the same square of the other $v$, "+
		"which is hers since that strip has the other sign. Both copies undergo the same flips, so the pieces on the right cancel, "+
		"and leave the same lemma for a shorter $v$.")
	method.add(0, "His only other moves are on the first square of either $v$, on his squares in $r$ and $s$, "+
		"and in the canonical form of $d$. Each proof answers all of these, and leaves a game that is at least $0$. "+
		"A piece that contains no part of $v$ is replaced by its value.")
	method.add(0, "Where an answer depends on how $v$ begins, $w$ is the rest of it. "+
		"A $v$ that is too short for any of the listed beginnings is settled by working out the values.")
	return slices.Insert(passages, 0, method)
}

func (t *teller) statementText(st *statement) Passage {
	p := Passage{
		Heading: fmt.Sprint("Lemma ", t.labels[st]),
		States:  fmt.Sprintf("For every strip $v$, $%s$.", t.comparison([]string{tailed(st.r, "v")}, []string{tailed(st.s, "v")}, st.d, false)),
	}
	total := func(c claim) cgt.Game { return t.Add(t.Sub(t.Of(c.r), t.Of(c.s)), c.d) }
	worked := func(c claim) string {
		t.uses(c.r, c.s)
		return t.sum(lettersOf(c.r), lettersOf(c.s), c.d) + " = " + t.number(total(c))
	}
	p.add(0, "For the empty $v$ the game is $%s$, which is at least $0$.", worked(st.claim))
	if t.LessEq(0, total(st.copied())) {
		p.add(0, "If Bob takes the first square of a $v$, Alice takes that of the other. What follows them cancels, and leaves $%s$.",
			worked(st.copied()))
	}
	for _, r := range st.sortedReplies() {
		if r.steps != nil {
			p.add(0, "%s", t.replyText(r))
		}
	}
	return p
}

// lettersOf returns a strip as the terms of a sum.
func lettersOf(s packed.Strip) []string {
	if s == packed.Empty {
		return nil
	}
	return []string{s.Letters()}
}

func (t *teller) replyText(r *reply) string {
	text, rest := "If Bob", "v"
	if r.tail != packed.Empty {
		text, rest = fmt.Sprintf("If $v = %s$ and Bob", tailed(r.tail, "w")), "w"
	}
	c := r.before()
	game := func() string {
		if c.r == c.s {
			return t.number(c.d)
		}
		return t.sum([]string{tailed(c.r, rest)}, []string{tailed(c.s, rest)}, c.d)
	}
	moves := func(m replyStep) (text string) {
		if m.in == partD {
			text = fmt.Sprintf("moves from $%s$ to $%s$", t.number(c.d), t.number(m.to))
		} else {
			marked := move{clause.Word(c.strip(m.in).Letters()), m.square}.write(lemmaNames.word)
			if m.in == partS {
				marked = "−" + marked
			}
			text = fmt.Sprintf("takes $%s·%s$", marked, rest)
			piece, _ := c.strip(m.in).Take(m.square)
			t.uses(piece)
		}
		c = t.play(c, m)
		return text
	}
	text += " " + moves(r.bob)
	text += fmt.Sprintf(", he leaves $%s$", game())
	for _, s := range r.steps {
		if s.cited == nil {
			text += ". Alice " + moves(s)
			text += fmt.Sprintf(" and leaves $%s$", game())
			continue
		}
		manner := ""
		if s.cited.claim != s.lemma && !t.Rules.Impartial() {
			manner = " with colours swapped"
		}
		c = t.use(variation{claim: c}, s.in, s.lemma).claim
		text += fmt.Sprintf(", which is at least $%s$ by %s", game(), t.cite(s.cited, manner))
	}
	return text + "."
}
