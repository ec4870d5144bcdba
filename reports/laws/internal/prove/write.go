package prove

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"negative/reports/laws/internal/mine"
	"negative/retro/cgt"
)

// Certificate writes the proof of rules whose halves are all proved, with every lemma that it needs.
func (p *Prover) Certificate(rules ...mine.Rule) []byte {
	w := writer{Prover: p, labels: map[*statement]int{}}
	fmt.Fprintf(&w.text, "negative certificate 1 %s\n", p.Rules)
	var needed []*statement
	for _, r := range rules {
		fmt.Fprintf(&w.text, "rule %s %s %s\n", r.Prefix, r.Becomes, w.value(r.Plus))
		for _, half := range p.halvesOf(r) {
			visit(p.find(half), func(st *statement) bool {
				isNew := !slices.Contains(needed, st)
				if isNew {
					needed = append(needed, st)
				}
				return isNew
			})
		}
	}
	slices.SortStableFunc(needed, func(a, b *statement) int { return a.longer() - b.longer() })
	for _, st := range needed {
		w.place(st)
	}
	for _, st := range w.order {
		w.statement(st)
	}
	return w.text.Bytes()
}

type writer struct {
	*Prover
	text   bytes.Buffer
	order  []*statement
	labels map[*statement]int
}

// place numbers a statement, after those that must come earlier.
func (w *writer) place(st *statement) {
	if _, placed := w.labels[st]; placed {
		return
	}
	w.labels[st] = 0
	for _, earlier := range st.earlier() {
		w.place(earlier)
	}
	w.order = append(w.order, st)
	w.labels[st] = len(w.order)
}

func (w *writer) statement(st *statement) {
	fmt.Fprintf(&w.text, "\nstatement %d %s %s %s\n", w.labels[st], st.r, st.s, w.value(st.d))
	replies := slices.SortedStableFunc(slices.Values(st.replies), func(a, b *reply) int {
		return cmp.Or(strings.Index("rsd", string(a.bob.in))-strings.Index("rsd", string(b.bob.in)), a.bob.square-b.bob.square)
	})
	for _, r := range replies {
		if r.steps == nil {
			continue // it was split
		}
		fmt.Fprintf(&w.text, "  reply %s %s", w.step(r.bob), r.tail)
		for _, s := range r.steps {
			w.text.WriteString(" " + w.step(s))
		}
		w.text.WriteString("\n")
	}
}

func (w *writer) step(s step) string {
	switch {
	case s.cited != nil && s.cited.claim == s.lemma:
		return fmt.Sprintf("%c:%d", s.in, w.labels[s.cited])
	case s.cited != nil:
		return fmt.Sprintf("%c:%d'", s.in, w.labels[s.cited])
	case s.in == partD:
		return "d=" + w.value(s.to)
	}
	return fmt.Sprintf("%c%d", s.in, s.square+1)
}

// value writes a value as one word.
func (w *writer) value(g cgt.Game) string { return strings.ReplaceAll(w.String(g), " ", "") }
