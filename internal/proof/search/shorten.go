package search

import (
	"slices"

	"negative/internal/packed"
	"negative/retro"
)

// mostLines is how many positions are looked at for another answer to one move of Bob.
const mostLines = 200

// Shorten drops each statement that the rest of the draft can do without, the longest first. The search
// keeps the first reply that works, and often the lemmas that it found later would have served.
func (d *Draft) Shorten() {
	for before := 0; before != len(d.statements); {
		before = len(d.statements)
		w := d.numbered()
		for _, st := range slices.Backward(w.order) {
			if slices.Contains(d.statements, st) && !slices.Contains(d.cited, st) && w.doWithout(st) {
				cited := d.cited
				d.statements, d.cited = nil, nil
				for _, root := range cited {
					d.needStatement(root)
				}
			}
		}
	}
}

// doWithout gives other steps to every reply that cites a statement, if it can.
func (w *writer) doWithout(dropped *statement) bool {
	byPrefix := map[packed.Strip][]claim{}
	for _, st := range w.statements {
		if st != dropped {
			dual := w.dual(st.claim)
			byPrefix[st.r], byPrefix[dual.r] = append(byPrefix[st.r], st.claim), append(byPrefix[dual.r], dual)
		}
	}
	answers := map[*reply][]replyStep{}
	for _, st := range w.statements {
		for _, r := range st.replies {
			if st != dropped && r.cites(dropped) {
				if answers[r] = w.answerFrom(r, byPrefix); answers[r] == nil {
					return false
				}
			}
		}
	}
	for r, steps := range answers {
		r.steps = steps
	}
	return true
}

// answerFrom looks for the fewest steps of a reply that cite only some claims, and keep the draft's order.
func (w *writer) answerFrom(r *reply, byPrefix map[packed.Strip][]claim) []replyStep {
	var lines []variation
	seen := map[claim]bool{}
	add := func(l variation) {
		if !seen[l.claim] && w.plausible(l.claim, glanceTails) {
			seen[l.claim], lines = true, append(lines, l)
		}
	}
	c, length := w.play(r.before(), r.bob), r.before().longer()
	for _, move := range w.moves(c, retro.Alice) {
		add(variation{}.after(move, w.play(c, move)))
	}
	for i := 0; i < min(len(lines), mostLines); i++ {
		l := lines[i]
		if l.r == l.s {
			return l.steps
		}
		for in, lemma := range w.lemmasFrom(0, l.claim, func(x packed.Strip) []claim { return byPrefix[x] }) {
			next, cited := w.use(l, in, lemma), w.find(lemma)
			last := &next.steps[len(next.steps)-1]
			last.cited = cited
			if last.length < length || last.length == length && w.labels[cited] < w.labels[r.owner] {
				add(next)
			}
		}
	}
	return nil
}
