package search

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"negative/internal/lang"
	"negative/internal/proof/infer"
	"negative/internal/proof/infer/clause"
	"negative/internal/usertext"
	"negative/reports/laws/checker"
	"negative/retro/cgt"
)

// longestValue is the most characters of a value in a proof's text.
const longestValue = 48

// write adds, after the proofs of some lemmas, the laws that a claim was inferred from, and the inference.
func (s *FamilySearch) write(found Attempt, e *infer.Inference) Attempt {
	found.rules = s.Rules
	for i, law := range e.Families {
		source := s.sourceOf(law)
		gain := s.String(law.Gain)
		if law.Law == checker.Growing {
			gain = fmt.Sprint(source.period.Gain, source.period.Long)
		}
		found.lines += fmt.Sprintln("\nfamily", cmp.Or(law.Prefix, "-"), law.Unit, cmp.Or(law.Suffix, "-"), law.Law, law.Start, law.Period, gain)
		if law.Period > 1 || law.Law != checker.Calculated || law.Prefix+law.Suffix != "" {
			p := proposition{Family: law, search: s, source: source}
			p.Heading = fmt.Sprint("Proposition ", i+1)
			found.Passages = append(found.Passages, p.told())
		}
	}
	found.argument = s.conclusion(e)

	// A case that meets the hypothesis is one in which it fails to imply a falsehood.
	absurd := s.formula
	absurd.Claim = &lang.Tree{Constant: false}
	found.Met = e.Derive(s.ctx, absurd).Refutes()
	return found
}

func isBound(law checker.Family) bool { return law.Law == checker.AtLeast || law.Law == checker.AtMost }

// lemmas returns the proofs of the prefix rules and of the cut theorem, as far as an inference needs them.
func (s *FamilySearch) lemmas(e *infer.Inference) Attempt {
	draft, laws := NewDraft(s.Prover), e.Families
	for _, r := range s.Found {
		if slices.ContainsFunc(laws, func(law checker.Family) bool {
			return law.Law == checker.Rewritten && slices.Contains(s.sourceOf(law).used, r)
		}) {
			draft.addRule(r)
		}
	}
	if slices.ContainsFunc(laws, isBound) {
		draft.needLemma(s.cut())
	}
	return draft.attempt(goal{isDerived: true}, clause.Translation{RingBound: e.UsesRingBound})
}

// sourceOf returns what was found about the pattern of a law, or nil if the law is of a fixed strip.
func (s *FamilySearch) sourceOf(law checker.Family) *patternLaws {
	for _, p := range s.patterns {
		if p.Pattern == infer.PatternOf(law) && !p.isFixed {
			return p
		}
	}
	return nil
}

// A proposition is a law with the passage that states and proves it.
type proposition struct {
	checker.Family
	Passage
	search *FamilySearch
	source *patternLaws
}

func briefly(store *cgt.Store, g cgt.Game) string {
	return inFormula.Replace(store.Brief(g, longestValue))
}

func listed(store *cgt.Store, values []cgt.Game) string {
	var texts []string
	for _, g := range values {
		texts = append(texts, "$"+briefly(store, g)+"$")
	}
	return strings.Join(texts, ", ")
}

func units(count int) string { return usertext.Plural(count, "unit") }

// counts writes the k from one up to another, which is left out.
func counts(from, to int) string {
	if to == from+1 {
		return fmt.Sprintf("$k = %d$", from)
	}
	return fmt.Sprintf("$k$ from %d to %d", from, to-1)
}

// FamilyText states a law that the checker has accepted, in whole sentences.
func FamilyText(law checker.Family) string { return PlainText(lawText(law)) }

func lawText(law checker.Family) string {
	strips, gain := PatternText(infer.PatternOf(law), "k"), law.Store.String(law.Gain)
	first, base := counts(law.Start, law.Start+law.Period), listed(law.Store, law.Base)
	values := fmt.Sprintf(" For %s the values are %s.",
		counts(0, law.Start+law.Period), listed(law.Store, slices.Concat(law.Early, law.Base)))
	bounds := fmt.Sprintf("For %s, $%s$ is %s, in turn, %s.", first, strips, strings.ReplaceAll(string(law.Law), "-", " "), base)
	switch {
	case law.Law == checker.Calculated:
		return fmt.Sprintf("For %s, $%s$ is worth %s.", first, strips, base)
	case isBound(law) && law.Gain == 0:
		return bounds + fmt.Sprintf(" The same bounds hold with any multiple of %s more.", units(law.Period))
	case isBound(law):
		return bounds + fmt.Sprintf(" With each %s more, $%s$ is added to the bound.", units(law.Period), gain)
	case law.Law == checker.Growing && law.Gain != 0:
		return fmt.Sprintf("From $k = %d$, the Grundy value of $%s$ rises by %s with each %s more.",
			law.Start, strips, gain, units(law.Period)) + values
	}
	later := PatternText(infer.PatternOf(law), fmt.Sprint("k + ", law.Period))
	return fmt.Sprintf("From $k = %d$, $%s = %s%s$.", law.Start, later, strips, Plus(gain)) + values
}

func (p *proposition) told() Passage {
	p.States = lawText(p.Family)
	switch p.Law {
	case checker.Calculated:
		if p.source == nil && p.Period == 2 { // a fixed strip, which is one unit
			p.States = fmt.Sprintf("$%s$ is worth %s.", p.Unit, listed(p.Store, p.Base[1:]))
		}
		p.add(0, "By calculation from the rules.")
	case checker.AtLeast, checker.AtMost:
		p.tellBlocks()
	case checker.Periodic:
		p.tellPeriodic(p.Store.String(p.Gain))
	case checker.Growing:
		p.tellGrowing()
	case checker.Rewritten:
		p.tellRewritten()
	}
	return p.Passage
}

func (p *proposition) tellPieces() {
	left, right := len(p.Prefix)+len(p.Unit), len(p.Suffix)+len(p.Unit)
	p.add(0, "A piece is $%s$ less at most %s on the left and %d on the right, with each cut end flipped. "+
		"Those that lack the same squares are a series, and there are %d series. Write $G(k)$ for the piece with $k$ units in one of them.",
		PatternText(infer.PatternOf(p.Family), "k"), usertext.Plural(left, "square"), right, (left+1)*(right+1))
	p.add(0, "A move in a piece leaves two pieces, which together have at least its $k$ units, "+
		"as the unit that is cut counts in both.")
}

// tellSeries gives a period of each series, if they are few.
func (p *proposition) tellSeries() {
	const mostSeries = 9
	lefts, rights := len(p.Prefix)+len(p.Unit)+1, len(p.Suffix)+len(p.Unit)+1
	for i := 0; i < lefts*rights && lefts*rights <= mostSeries; i++ {
		p.add(1, "Less %d on the left and %d on the right, it is %s for %s.",
			i/rights, i%rights, listed(p.Store, p.source.Series(i/rights, i%rights)[p.Start:][:p.Period+1]), counts(p.Start, p.Start+p.Period+1))
	}
}

func (p *proposition) tellPeriodic(gain string) {
	window := 2*p.Start + p.Period
	p.tellPieces()
	p.add(0, "By calculation, every series has $G(k + %d) = G(k)%s$ for %s.", p.Period, Plus(gain), counts(p.Start, window))
	p.tellSeries()
	p.add(0, "Let $k ≥ %d$, and suppose this of all shorter pieces.", window)
	p.add(1, "A move in $G(k)$ leaves a piece of at least %s, and one in $G(k + %d)$ a piece of at least %d.",
		units(p.Start), p.Period, p.Start+p.Period)
	if p.Gain == 0 {
		p.add(1, "Putting %s into that piece, or taking as many out, matches the moves of the two and changes no value. So they are equal.",
			units(p.Period))
		return
	}
	who := "Bob"
	if p.Store.LessEq(0, p.Gain) {
		who = "Alice"
	}
	p.add(1, "Putting %s into that piece, or taking as many out, matches the moves of the two. "+
		"So the options of $G(k + %d)$ are those of $G(k)$, each plus $%s$.", units(p.Period), p.Period, gain)
	p.add(1, "%s has a move in $G(k)$ that costs at most 1: by calculation for %s, and then by that matching.",
		who, counts(window, window+p.Period))
	p.add(1, "So in $G(k)%s$ a move in the integer is never better, and the sum has the same options as $G(k + %d)$.",
		Plus(gain), p.Period)
}

func (p *proposition) tellGrowing() {
	gain, long := p.source.period.Gain, p.source.period.Long
	p.tellPieces()
	p.add(0, "By calculation, for %s, putting in %s adds %d to the Grundy values of some series, which grow, "+
		"and nothing to the rest, which are steady.", counts(p.Start, 2*long+p.Period), units(p.Period), gain)
	p.tellSeries()
	p.add(0, "The same calculation shows three things more.")
	p.add(1, "Steady pieces have Grundy values below %d. Call a Grundy value's quotient by %d its level.", gain&-gain, gain&-gain)
	p.add(1, "No move in a growing piece leaves two growing pieces.")
	p.add(1, "Call a piece long if $k ≥ %d$. A long growing piece is over %s above any piece with $k < %d$.",
		long, usertext.Plural(int(gain/(gain&-gain)), "level"), p.Start+p.Period)
	p.add(0, "Let $k ≥ %d$, and suppose the law of all shorter pieces. Each move below leaves a long piece.", 2*long+p.Period)
	p.add(1, "In a growing series, each value at a lower level than all long growing pieces "+
		"is that of an option of $G(k)$ whose long piece is steady. Put %s into that, and it is an option of $G(k + %d)$.",
		units(p.Period), p.Period)
	p.add(1, "The higher options of $G(k + %d)$ are those of $G(k)$ with as many put into the growing piece, which adds %d. "+
		"So the least value that is missing rises by %d.", p.Period, gain, gain)
	p.add(1, "In a steady series only options of level 0 matter. Each has a long steady piece, or two growing pieces of one level.")
	p.add(1, "Putting %s into the first, or %d into each of the others, matches those of $G(k - %d)$ and $G(k + %d)$. "+
		"So these are equal, and equal to $G(k)$.", units(2*p.Period), p.Period, p.Period, p.Period)
}

func (p *proposition) tellRewritten() {
	end := p.source.end
	if end != (infer.Pattern{Prefix: p.Prefix, Unit: p.Unit}) {
		p.add(0, "Read the strips backwards, which changes no value.")
	}
	law := RuleText(end.Strip(p.Start+p.Period), end.Strip(p.Start), p.Store.String(p.Gain))
	for _, k := range []int{p.Start, p.Start + p.Period} {
		left, more, used := p.search.rewrite(end.Strip(k))
		var steps []string
		for _, r := range used {
			steps = append(steps, RuleText(r.Prefix.Letters(), r.Becomes.Letters(), p.Store.String(r.Plus)))
		}
		if len(used) > 0 && steps[0] != law {
			p.add(0, "For every strip $v$, $%s$, by $%s$.", RuleText(end.Strip(k), left, p.Store.String(more)), strings.Join(steps, "$, then $"))
		}
	}
	p.add(0, "In $%s$, take the rest of the strip for $v$.", law)
}

func (p *proposition) tellBlocks() {
	block, sign, cut := infer.Pattern{Unit: p.Unit}, "≥", int64(checker.CutBound)
	if p.Law == checker.AtMost {
		sign, cut = "≤", -cut
	}
	blockText := PatternText(block, fmt.Sprint(p.Period))
	worth, needed := p.search.pieces[block].Terms()[p.Period], p.Store.Add(p.Gain, p.Store.Integer(cut))
	p.add(0, "By calculation, $%s = %s %s %s$.", blockText, briefly(p.Store, worth), sign, p.Store.String(needed))
	p.add(0, "By Cut, $%s·v %s v%s$ for every strip $v$, and likewise at the other end.",
		blockText, sign, Plus(p.Store.String(p.Gain)))
	if p.Prefix == "" || p.Suffix == "" {
		p.add(0, "The bounds are the calculated values. A longer strip is one of those with such blocks joined to its end.")
		return
	}
	p.add(0, "Cut the strip in two, with $k/2$ units on the left, rounded down. "+
		"The bounds are the sums of the calculated values of the halves, with $%d$ added for the cut.", -cut)
	p.add(0, "In a longer strip, the right half has such blocks joined to its beginning.")
}

// conclusion tells the cases of n.
func (s *FamilySearch) conclusion(e *infer.Inference) (p Passage) {
	cases := e.Cases
	hasRing := func(c infer.Case) bool {
		return slices.ContainsFunc(c.Readings, func(r infer.Reading) bool { return r.IsRing })
	}
	if slices.ContainsFunc(cases, hasRing) {
		p.add(0, "Each move in a ring leaves a strip. Those are listed before the ring, whose value or bounds follow from them.")
	}
	if e.UsesRingBound {
		p.runOn(0, "Where only the strip that a ring is joined from is listed, they follow by Ring bound.")
	}
	if s.formula.Given == nil {
		p.add(0, "Each $n$ is in one of these cases, where $t$ is any integer from 0.")
	} else {
		p.add(0, "Each $n$ that can meet the hypothesis is in one of these cases, where $t$ is any integer from 0.")
	}
	p.runOn(0, "The values of its strips are read from the propositions.")
	slices.SortFunc(cases, func(a, b infer.Case) int { return cmp.Compare(a.N.At, b.N.At) })
	for _, c := range cases {
		if c.Excluded() && len(c.Readings) == 0 {
			continue
		}
		var facts []string
		for _, r := range c.Readings {
			if fact := s.fact(r); fact != "" && !slices.Contains(facts, fact) {
				facts = append(facts, fact)
			}
		}
		verdict := "the claim holds"
		if c.Excluded() {
			verdict = "the hypothesis fails"
		}
		if len(facts) > 0 {
			verdict = strings.Join(facts, " and ") + ", so " + verdict
		}
		p.add(1, "If $n = %s$, %s.", linearText(c.N), verdict)
	}
	p.add(0, "So the claim holds for every $n ≥ %d$.", s.formula.NFrom)
	return p
}

// linearText writes an integer such as "6t + 1".
func linearText(x infer.Linear) string {
	if x.Step == 0 {
		return fmt.Sprint(x.At)
	}
	return timesT(fmt.Sprint(x.Step)) + Plus(fmt.Sprint(x.At))
}

func timesT(number string) string {
	if strings.Contains(number, "/") {
		return number + "·t"
	}
	if strings.TrimPrefix(number, "-") == "1" {
		number = strings.TrimSuffix(number, "1")
	}
	return number + "t"
}

// fact writes what is known of a strip, if anything is.
func (s *FamilySearch) fact(r infer.Reading) string {
	strip := PatternText(r.Pattern, linearText(r.Units))
	if r.IsRing {
		strip = "ring(" + strip + ")"
	}
	if x, rises := r.Value.(infer.Nimbers); rises {
		return fmt.Sprintf("$%s$ has the Grundy value $%s$", strip, linearText(infer.Linear(x)))
	}
	relation := func(sign string, to *infer.Ray) string {
		text := briefly(s.Store, to.At)
		if to.Step != 0 && to.At == 0 {
			text = timesT(s.String(to.Step))
		} else if to.Step != 0 {
			text += strings.Replace(" + "+timesT(s.String(to.Step)), "+ -", "− ", 1)
		}
		if to.Step == 0 && strings.Contains(text, "|") {
			return fmt.Sprintf("$%s %s %s$ (of outcome %s)", strip, sign, text, s.Outcome(to.At))
		}
		return fmt.Sprintf("$%s %s %s$", strip, sign, text)
	}
	b, _ := r.Value.(infer.Bounds)
	switch _, isExact := b.Exact(); {
	case isExact:
		return relation("=", b.Least)
	case b.Least != nil && b.Most != nil:
		return relation("≥", b.Least) + " and " + relation("≤", b.Most)
	case b.Least != nil:
		return relation("≥", b.Least)
	case b.Most != nil:
		return relation("≤", b.Most)
	}
	return ""
}
