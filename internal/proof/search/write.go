package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"negative/internal/proof/infer/clause"
	"negative/internal/proof/mine"
	"negative/retro"
	"negative/retro/cgt"
)

// Certificate writes the proof of rules whose halves are all proved, with every lemma that it needs.
func (p *Prover) Certificate(rules ...mine.Rule) string {
	d := NewDraft(p)
	for _, r := range rules {
		d.addRule(r)
	}
	return d.Certificate()
}

// The versions of the format that are written: for a certificate that names no conjecture, and for one that does.
const plainVersion, latestVersion = 2, 3

func heading(version int, rules retro.Rules) string {
	return fmt.Sprintf("negative certificate %d %s\n", version, rules)
}

// A Draft collects what one certificate is to prove. It writes that out with the lemmas that it needs, and no others.
type Draft struct {
	*Prover
	rules      []mine.Rule
	cited      []*statement // by the rules and the lemmas
	statements []*statement // those, and all that they need
	lemmas     []*lemma     // each after those that it cites
}

// NewDraft returns an empty draft.
func NewDraft(p *Prover) *Draft { return &Draft{Prover: p} }

// addRule adds a rule whose halves are proved.
func (d *Draft) addRule(r mine.Rule) {
	d.rules = append(d.rules, r)
	for _, half := range d.halvesOf(r) {
		d.needStatement(d.find(half))
	}
}

// CutTheorem returns a draft with the cut theorem: that u·v and u + v differ by at most 2.
func CutTheorem(ctx context.Context) *Draft {
	d := NewDraft(New(mine.NewValues(ctx, retro.Partisan)))
	d.needLemma(d.cut())
	return d
}

func (d *Draft) needStatement(st *statement) {
	d.cited = append(d.cited, st)
	visit(st, func(st *statement) bool {
		isNew := !slices.Contains(d.statements, st)
		if isNew {
			d.statements = append(d.statements, st)
		}
		return isNew
	})
}

func (d *Draft) needLemma(l *lemma) {
	if l == nil || slices.Contains(d.lemmas, l) {
		return
	}
	l.cites(d.needLemma, d.needStatement)
	d.lemmas = append(d.lemmas, l)
}

// Certificate returns the text of a certificate that names no conjecture.
func (d *Draft) Certificate() string { return heading(plainVersion, d.Rules) + d.Lines() }

// Lines returns the certificate, without its heading.
func (d *Draft) Lines() string {
	w := d.numbered()
	for _, r := range d.rules {
		fmt.Fprintf(&w.text, "rule %s %s %s\n", r.Prefix, r.Becomes, w.value(r.Plus))
	}
	for _, st := range w.order {
		w.statement(st)
	}
	for _, l := range d.lemmas {
		w.lemma(l)
	}
	return w.text.String()
}

type writer struct {
	*Draft
	text   strings.Builder
	order  []*statement
	labels map[*statement]int
}

func (d *Draft) numbered() *writer {
	w := &writer{Draft: d, labels: map[*statement]int{}}
	for _, st := range slices.SortedStableFunc(slices.Values(d.statements), func(a, b *statement) int { return a.longer() - b.longer() }) {
		w.place(st)
	}
	return w
}

// label returns the number of a lemma. They follow the statements.
func (w *writer) label(l *lemma) int { return len(w.order) + 1 + slices.Index(w.lemmas, l) }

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
	for _, r := range st.sortedReplies() {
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

// sortedReplies returns the replies in the order of Bob's moves.
func (st *statement) sortedReplies() []*reply {
	return slices.SortedStableFunc(slices.Values(st.replies), func(a, b *reply) int {
		return cmp.Or(strings.Index("rsd", string(a.bob.in))-strings.Index("rsd", string(b.bob.in)), a.bob.square-b.bob.square)
	})
}

func (w *writer) lemma(l *lemma) {
	kind := "lemma"
	if l.theorem {
		kind = "theorem"
	}
	fmt.Fprintf(&w.text, "\n%s %d %s\n", kind, w.label(l), l.Text(w.Store))
	if l.copies {
		w.text.WriteString("  copy\n")
	}
	for _, c := range l.cases {
		switch {
		case c.split != nil:
			fmt.Fprintf(&w.text, "  split %s %s %s %s\n", c.filling[0], c.filling[1], c.split.Unknown, endName(*c.split))
		case c.facts != nil:
			fmt.Fprintf(&w.text, "  case %s %s", c.filling[0], c.filling[1])
			for _, f := range c.facts {
				w.text.WriteString(" " + w.fact(f))
			}
			w.text.WriteString("\n")
		}
	}
}

func endName(e clause.End) string {
	if e.Last {
		return "last"
	}
	return "first"
}

func (w *writer) fact(f fact) string {
	switch {
	case f.statement != nil:
		return fmt.Sprintf("%d:%s,-", w.labels[f.statement], f.filling[0])
	case f.lemma != nil:
		return fmt.Sprintf("%d:%s,%s", w.label(f.lemma), f.filling[0], f.filling[1])
	case f.denies > 0:
		return fmt.Sprint("not:", f.denies)
	}
	return f.move.write(func(w clause.Word) string { return strings.TrimPrefix(w.String(), "-") })
}

func (w *writer) step(s replyStep) string {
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
