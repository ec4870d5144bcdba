package search

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"negative/internal/lists"
	"negative/internal/packed"
	"negative/internal/proof/infer/clause"
	"negative/internal/proof/mine"
	"negative/reports/laws/checker"
)

// This file chooses what the text of a draft proves, and what it cites by name.

const (
	shortInduction = 10 // the most statements that an outline shows all of
	mostValues     = 40 // that a text lists
)

// A teller writes a draft for people.
type teller struct {
	*writer
	goal  goal
	claim clause.Translation

	names   map[*statement]string // of Flip and the prefix rules, for each of their halves
	cutName *lemma                // the cut theorem, if it is cited by name

	// What the main argument reaches without going into the proof of a named result.
	mainStatements map[*statement]bool
	mainLemmas     map[*lemma]bool

	// The lemmas of that argument, if they are numbered before the statements because it shows none of those.
	leading []*lemma

	inOutline bool                  // whether the passage in hand is of that argument
	valued    map[packed.Strip]bool // the strips whose values such passages use
}

const flip = "Flip"

func (d *Draft) teller(g goal, claim clause.Translation) *teller {
	t := &teller{
		writer: d.numbered(), goal: g, claim: claim, names: map[*statement]string{},
		mainStatements: map[*statement]bool{}, mainLemmas: map[*lemma]bool{}, valued: map[packed.Strip]bool{},
	}
	own := t.restated()
	if slices.Contains(d.lemmas, d.cutLemma) && (own == nil || own.lemma != d.cutLemma) {
		t.cutName = d.cutLemma
	}
	if own == nil || own.statement == nil {
		t.nameStatements()
	}
	for _, l := range d.lemmas {
		if l.theorem {
			t.reachLemma(l)
		}
	}
	for _, r := range d.rules {
		t.reachStatement(d.find(d.halvesOf(r)[0]))
	}
	if !slices.ContainsFunc(t.order, t.isShown) {
		t.leading = slices.DeleteFunc(slices.Clone(d.lemmas), func(l *lemma) bool { return !t.mainLemmas[l] || !l.hasPassage() })
	}
	for st := range t.labels {
		t.labels[st] += len(t.leading)
	}
	return t
}

// isShown reports whether the main argument reaches a statement, and does not cite it by name.
func (t *teller) isShown(st *statement) bool { return t.mainStatements[st] && t.names[st] == "" }

func (l *lemma) hasPassage() bool { return !l.theorem && l.restates() == nil }

// label returns the number that a lemma has in the text.
func (t *teller) label(l *lemma) int {
	if i := slices.Index(t.leading, l); i >= 0 {
		return i + 1
	}
	number := len(t.leading) + len(t.order) + 1
	for _, other := range t.lemmas[:slices.Index(t.lemmas, l)] {
		if other.hasPassage() && !slices.Contains(t.leading, other) {
			number++
		}
	}
	return number
}

// restated returns a fact that the user's claim only restates, if each of its clauses does no more. That cannot be cited.
func (t *teller) restated() (own *fact) {
	if t.goal.isDerived || t.claim.Measures || t.claim.Rings {
		return nil
	}
	for _, l := range t.lemmas {
		if !l.theorem {
			continue
		}
		if len(l.cases) != 1 || len(l.cases[0].facts) != 2 {
			return nil
		}
		denial, f := l.cases[0].facts[0], l.cases[0].facts[1]
		hasSpare := t.tidy(denial.Add(t.Store, f.Inequality)).Plus != 0
		if hasSpare || len(f.filling[0]) > 1 || len(f.filling[1]) > 1 {
			return nil
		}
		own = &f
	}
	return own
}

// nameStatements finds the statements that are, with another of the draft, Flip or a prefix rule.
func (t *teller) nameStatements() {
	has := func(c claim) bool { return slices.Contains(t.order, t.find(c)) }
	for _, st := range t.order {
		isFlip := st.longer() == 1 && st.shorter() == 1 && st.d == t.Integer(checker.CutBound)
		if isFlip && has(claim{st.s, st.r, st.d}) {
			t.names[st] = flip
		} else if has(claim{st.s, st.r, t.Neg(st.d)}) {
			t.names[st] = fmt.Sprintf("the prefix rule for $%s$", t.ruleOf(st).Prefix)
		}
	}
}

// ruleOf returns the rule that a statement is half of, or its colour swap if that comes first.
func (t *teller) ruleOf(st *statement) mine.Rule {
	r := mine.Rule{Prefix: st.r, Becomes: st.s, Plus: t.Neg(st.d)}
	if st.r < st.s {
		r = mine.Rule{Prefix: st.s, Becomes: st.r, Plus: st.d}
	}
	if !t.Rules.Impartial() && t.Swapped(r).Prefix < r.Prefix {
		return t.Swapped(r)
	}
	return r
}

func (t *teller) reachStatement(root *statement) {
	visit(root, func(st *statement) bool {
		isNew := !t.mainStatements[st]
		t.mainStatements[st] = true
		return isNew && t.names[st] == ""
	})
}

func (t *teller) reachLemma(l *lemma) {
	if l == nil || t.mainLemmas[l] || l == t.cutName {
		return
	}
	t.mainLemmas[l] = true
	l.cites(t.reachLemma, t.reachStatement)
}

// attempt writes the named results, each lemma before its uses, and the argument for the claim.
func (t *teller) attempt() Attempt {
	found := Attempt{rules: t.Rules, lines: t.Lines()}
	named, proofs := t.namedResults()
	found.Passages = slices.Concat(named, lists.Map(t.leading, t.lemmaPassage), t.statementPassages())
	for _, l := range t.lemmas {
		if l.hasPassage() && !slices.Contains(t.leading, l) {
			found.Passages = append(found.Passages, t.lemmaPassage(l))
		}
	}
	found.Passages = append(found.Passages, proofs...)
	if t.claim.RingBound {
		found.Passages = append(found.Passages, ringTheorem())
	}
	t.inOutline = true
	found.argument, found.inSymbols = t.argument(), t.inSymbols()
	for _, strip := range slices.Sorted(maps.Keys(t.valued)) {
		if strip != packed.Empty && len(t.valued) <= mostValues {
			found.values = append(found.values, fmt.Sprintf("$%s = %s$", strip, t.number(t.Of(strip))))
		}
	}
	return found
}

func (t *teller) lemmaPassage(l *lemma) Passage {
	t.inOutline = t.mainLemmas[l]
	p := Passage{Heading: t.lemmaName(l), States: t.states(l.Clause), Supporting: !t.inOutline, Background: !t.inOutline}
	t.prove(&p, l, lemmaNames, 0)
	return p
}

// namedResults returns the statement of each result that is cited by name, and passages that say which lemmas prove them.
func (t *teller) namedResults() (named, proofs []Passage) {
	var done []string
	add := func(heading, name, states string, lemmas []string) {
		done = append(done, name)
		named = append(named, Passage{Heading: heading, States: states})
		proofs = append(proofs, Passage{
			Heading: "Remark", States: fmt.Sprintf("The proof of %s is %s.", name, inWords(lemmas, "with")), Supporting: true, Background: true,
		})
	}
	for _, st := range t.order {
		name := t.names[st]
		isCited := t.mainStatements[st] || name == flip && t.claim.RingBound
		if name == "" || !isCited || slices.Contains(done, name) {
			continue
		}
		var halves []string
		for _, half := range t.order {
			if t.names[half] == name {
				halves = append(halves, fmt.Sprint("Lemma ", t.labels[half]))
			}
		}
		if name == flip {
			add(flip, flip, "For every strip $v$, empty or not, $A·v$ and $B·v$ differ by at most 2: each is at most the other plus 2. "+
				"So do $v·A$ and $v·B$.", halves)
			continue
		}
		r, also := t.ruleOf(st), "mirrored, and used with its colours swapped and the signs to match"
		if t.Rules.Impartial() {
			also = "mirrored"
		}
		add("Prefix rule", name, fmt.Sprintf("For every strip $v$, $%s = %s$. It may also be %s.",
			tailed(r.Prefix, "v"), t.sum([]string{tailed(r.Becomes, "v")}, nil, r.Plus), also), halves)
	}
	if t.cutName != nil {
		add("Cut", "Cut", "For all strips $u$ and $v$, empty or not, $u·v$ and $u + v$ differ by at most 2: each is at most the other plus 2.",
			[]string{fmt.Sprint("Lemma ", t.label(t.cutName)), "its colour swap"})
	}
	if named != nil {
		known := Passage{Heading: "Known results", States: "The main argument assumes " + inWords(done, "and") +
			", as stated next. The command negative prove --full prints the whole proof, which assumes nothing."}
		named = slices.Insert(named, 0, known)
	}
	return named, proofs
}

// ringTheorem states and proves the bound that the inference relies on.
func ringTheorem() Passage {
	p := Passage{Heading: "Ring bound", States: "For every strip $v$ of at least 3 squares, $ring(v)$ and $v$ differ by at most 2."}
	p.add(0, "In $ring(v) − v + 2$, Bob has no move in $2$. Alice answers each other move with the same square of the other board.")
	p.add(0, "If that is not an end of $v$, the strip falls into two pieces, and the ring becomes those two joined. "+
		"By Cut she has left at least $0$.")
	p.add(0, "If it is an end, both become the same strip, but for the colour of the square at the other end. "+
		"By Flip she has left at least $0$.")
	p.add(0, "So $ring(v) + 2 ≥ v$. Swapping the colours gives $v + 2 ≥ ring(v)$.")
	return p
}

// restates returns the one fact that a lemma is, if it is no more. The text cites that in its place.
func (l *lemma) restates() *fact {
	if l.theorem || len(l.cases) != 1 || len(l.cases[0].facts) != 2 || l.cases[0].facts[1].statement == nil {
		return nil
	}
	return &l.cases[0].facts[1]
}

// cite names a statement, and says how it is used if it has only a number.
func (t *teller) cite(st *statement, manner string) string {
	if t.inOutline && t.names[st] != "" {
		return t.names[st]
	}
	return fmt.Sprint("Lemma ", t.labels[st], manner)
}

func (t *teller) lemmaName(l *lemma) string {
	if l == t.cutName && t.inOutline {
		return "Cut"
	}
	return fmt.Sprint("Lemma ", t.label(l))
}

// source names what a fact is an instance of.
func (t *teller) source(f fact) string {
	switch {
	case f.lemma == nil:
		return t.cite(f.statement, t.manner(f))
	case f.lemma.restates() != nil:
		return t.source(*f.lemma.restates())
	}
	name := t.lemmaName(f.lemma)
	if strings.HasPrefix(name, "Lemma") {
		name += t.manner(f)
	}
	return name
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
		return " mirrored"
	case has(-1, first.Swap()):
		return " with colours swapped"
	}
	return " mirrored and with colours swapped"
}

// uses notes that the passage in hand takes the values of some strips as known.
func (t *teller) uses(strips ...packed.Strip) {
	for _, s := range strips {
		if t.inOutline {
			t.valued[s] = true
		}
	}
}
