package search

import (
	"cmp"
	"strings"

	"negative/internal/packed"
	"negative/internal/proof/infer/clause"
	"negative/retro/cgt"
)

// This file writes the formulas of a proof for people.

func tailed(s packed.Strip, tail string) string {
	return strings.TrimPrefix(s.Letters()+"·"+tail, "·")
}

// A naming gives the letters that stand for the two unknowns of a certificate.
type naming [2]string

// The names of the claim's own strips, and of those in its cases and lemmas.
var claimNames, lemmaNames = naming{"x", "y"}, naming{"u", "v"}

// within returns the names of what is left of the unknowns in a case. They get a prime for each letter that is split off.
func (n naming) within(f clause.Filling) naming {
	for i := range n {
		n[i] += strings.Repeat("′", f[i].Letters())
	}
	return n
}

// word writes a word with a dot between its parts.
func (n naming) word(w clause.Word) string {
	var parts []string
	for w != "" {
		part := w[:max(w.Lead(), 1)]
		w = w[len(part):]
		text := part.String()
		if !part.Known() {
			symbol := text
			text = n[symbol[0]-'x']
			if strings.Contains(symbol, "'") {
				text = "swap(" + text + ")"
			}
			if strings.Contains(symbol, "~") {
				text = "reverse(" + text + ")"
			}
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, "·")
}

// equations says what a case has put in the place of each unknown that it changes.
func (n naming) equations(before, f clause.Filling) (texts []string) {
	for i := range f {
		if f[i] == before[i] {
			continue
		}
		unknown, added := clause.Unfilled[i], f[i]
		if before[i] != unknown { // only the letter that is new is shown
			added = f[i][before[i].Lead() : len(f[i])-before[i].Reverse().Lead()]
		}
		if added == "" {
			texts = append(texts, "$"+n.within(before)[i]+"$ is empty")
		} else {
			texts = append(texts, "$"+n.within(before)[i]+" = "+n.within(f).word(added)+"$")
		}
	}
	return texts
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

// sides writes the strips that an inequality adds, and those that it takes away.
func (n naming) sides(q clause.Inequality) (added, taken []string) {
	bySign := map[int][]string{}
	for _, t := range q.Terms {
		if t.Word != "" {
			bySign[t.Sign] = append(bySign[t.Sign], n.word(t.Word))
		}
	}
	return bySign[1], bySign[-1]
}

func (w *writer) inequality(names naming, q clause.Inequality) string {
	added, taken := names.sides(q)
	return w.comparison(added, taken, q.Plus, q.First)
}

// game writes the sum that an inequality says Alice wins.
func (w *writer) game(names naming, q clause.Inequality) string {
	added, taken := names.sides(q)
	return w.sum(added, taken, q.Plus)
}
