package proof

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"negative/internal/lang"
	"negative/internal/proof/mine"
	"negative/internal/proof/search"
	"negative/internal/usertext"
	"negative/reports/laws/checker"
	"negative/retro/cgt"
)

// longestValue is the most characters of a value in a proof's text.
const longestValue = 48

// then returns an attempt with another's proof after its own.
func (found attempt) then(next attempt) attempt {
	return attempt{rules: next.rules, lines: found.lines + next.lines, passages: slices.Concat(found.passages, next.passages), met: next.met}
}

// write returns some laws as lines of a certificate and as text, without their lemmas.
func (s *familySearch) write(laws []checker.Family) attempt {
	found := attempt{rules: s.rules}
	for i, law := range laws {
		st := s.studyOf(law)
		gain, long := s.store.String(law.Gain), ""
		if law.Law == checker.Growing {
			gain, long = fmt.Sprint(st.period.Gain), fmt.Sprint(" ", st.period.Long)
		}
		found.lines += fmt.Sprintf("\nfamily %s %s %s %s %d %d %s%s\n",
			cmp.Or(law.Prefix, emptyStrip), law.Unit, cmp.Or(law.Suffix, emptyStrip), law.Law, law.Start, law.Period, gain, long)
		if law.Period > 1 || law.Law != checker.Calculated || law.Prefix+law.Suffix != "" {
			p := proposition{Family: law, search: s, study: st}
			p.Heading = fmt.Sprint("Proposition ", i+1)
			found.passages = append(found.passages, p.told())
		}
	}
	e, _ := s.infer(laws)
	found.passages = append(found.passages, e.conclusion())

	// A case that meets the hypothesis is one in which it fails to imply a falsehood.
	absurd := s.formula
	absurd.Claim = &lang.Tree{Constant: false}
	e, _ = infer(s.ctx, absurd, s.store, s.rules.Impartial(), laws)
	found.met = e.refutes()
	return found
}

func isBound(law checker.Family) bool { return law.Law == checker.AtLeast || law.Law == checker.AtMost }

// lemmas returns the proofs of the prefix rules and of the cut theorem, as far as some laws need them.
func (s *familySearch) lemmas(laws []checker.Family) (attempt, error) {
	book := search.NewBook(s.book.prover)
	for _, r := range s.book.rules {
		if slices.ContainsFunc(laws, func(law checker.Family) bool {
			return law.Law == checker.Rewritten && slices.Contains(s.studyOf(law).used, r)
		}) {
			book.Rule(r)
		}
	}
	if slices.ContainsFunc(laws, isBound) && !book.Cut() {
		return attempt{}, errors.New("no proof of the cut theorem was found")
	}
	book.Shorten()
	return attempt{lines: book.Lines(), passages: book.Passages()}, nil
}

func patternOf(law checker.Family) mine.Pattern {
	return mine.Pattern{Prefix: law.Prefix, Unit: law.Unit, Suffix: law.Suffix}
}

// studyOf returns the study that found a law which gives every value.
func (s *familySearch) studyOf(law checker.Family) *study {
	if i := slices.IndexFunc(s.studies, func(st *study) bool { return st.Pattern == patternOf(law) && !st.isFixed }); i >= 0 {
		return s.studies[i]
	}
	return nil
}

// patternText writes the strips of a pattern with a count of units: "B·(AB)^k·A".
func patternText(p mine.Pattern, count string) string {
	bracket := func(text string, plain bool) string {
		if plain {
			return text
		}
		return "(" + text + ")"
	}
	power := bracket(p.Unit, len(p.Unit) == 1) + "^" + bracket(count, len(count) == 1 || strings.Trim(count, "0123456789") == "")
	if p.Unit == "" || count == "1" {
		power = p.Unit
	}
	return strings.Join(slices.DeleteFunc([]string{p.Prefix, power, p.Suffix}, func(part string) bool { return part == "" }), "·")
}

// A proposition is a law on its way to being told.
type proposition struct {
	checker.Family
	Passage
	search *familySearch
	study  *study
}

func (p *proposition) say(depth int, format string, args ...any) {
	p.Steps = append(p.Steps, search.Sentence{Depth: depth, Text: fmt.Sprintf(format, args...)})
}

func listed(store *cgt.Store, values []cgt.Game) string {
	var texts []string
	for _, g := range values {
		texts = append(texts, "$"+inFormula(store.Brief(g, longestValue))+"$")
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
func FamilyText(law checker.Family) string { return strings.ReplaceAll(statement(law), "$", "") }

func statement(law checker.Family) string {
	strips, gain := patternText(patternOf(law), "k"), law.Store.String(law.Gain)
	first, base := counts(law.Start, law.Start+law.Period), listed(law.Store, law.Base)
	values := fmt.Sprintf(" For %s the values are %s.", counts(0, law.Start+law.Period), listed(law.Store, slices.Concat(law.Early, law.Base)))
	bounds := fmt.Sprintf("For %s, $%s$ is %s, in turn, %s.", first, strips, strings.ReplaceAll(string(law.Law), "-", " "), base)
	switch {
	case law.Law == checker.Calculated:
		return fmt.Sprintf("For %s, $%s$ is worth %s.", first, strips, base)
	case isBound(law) && law.Gain == 0:
		return bounds + fmt.Sprintf(" The same bounds hold with any multiple of %s more.", units(law.Period))
	case isBound(law):
		return bounds + fmt.Sprintf(" With each %s more, $%s$ is added to the bound.", units(law.Period), gain)
	case law.Law == checker.Growing && law.Gain != 0:
		return fmt.Sprintf("From $k = %d$, the Grundy value of $%s$ rises by %s with each %s more.", law.Start, strips, gain, units(law.Period)) + values
	}
	return fmt.Sprintf("From $k = %d$, $%s = %s%s$.", law.Start, patternText(patternOf(law), fmt.Sprint("k + ", law.Period)), strips, plus(gain)) + values
}

func (p *proposition) told() Passage {
	switch p.States = statement(p.Family); p.Law {
	case checker.Calculated:
		if p.study == nil && p.Period == 2 { // a fixed strip, which is one unit
			p.States = fmt.Sprintf("$%s$ is worth %s.", p.Unit, listed(p.Store, p.Base[1:]))
		}
		p.say(0, "By calculation from the rules.")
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
	p.say(0, "A piece is $%s$ less at most %s on the left and %d on the right, with each cut end flipped. Those that lack the same squares are a series, and there are %d series. Write $G(k)$ for the piece with $k$ units in one of them.",
		patternText(patternOf(p.Family), "k"), usertext.Plural(left, "square"), right, (left+1)*(right+1))
	p.say(0, "A move in a piece leaves two pieces, which together have at least its $k$ units, as the unit that is cut counts in both.")
}

// tellSeries gives a period of each series, if they are few.
func (p *proposition) tellSeries() {
	const mostSeries = 9
	lefts, rights := len(p.Prefix)+len(p.Unit)+1, len(p.Suffix)+len(p.Unit)+1
	for i := 0; i < lefts*rights && lefts*rights <= mostSeries; i++ {
		p.say(1, "Less %d on the left and %d on the right, it is %s for %s.",
			i/rights, i%rights, listed(p.Store, p.study.Series(i/rights, i%rights)[p.Start:][:p.Period+1]), counts(p.Start, p.Start+p.Period+1))
	}
}

func (p *proposition) tellPeriodic(gain string) {
	window := 2*p.Start + p.Period
	p.tellPieces()
	p.say(0, "By calculation, every series has $G(k + %d) = G(k)%s$ for %s.", p.Period, plus(gain), counts(p.Start, window))
	p.tellSeries()
	p.say(0, "Let $k ≥ %d$, and suppose this of all shorter pieces.", window)
	p.say(1, "A move in $G(k)$ leaves a piece of at least %s, and one in $G(k + %d)$ a piece of at least %d.", units(p.Start), p.Period, p.Start+p.Period)
	if p.Gain == 0 {
		p.say(1, "Putting %s into that piece, or taking as many out, matches the moves of the two and changes no value. So they are equal.", units(p.Period))
		return
	}
	who := map[bool]string{true: "Alice", false: "Bob"}[p.Store.LessEq(0, p.Gain)]
	p.say(1, "Putting %s into that piece, or taking as many out, matches the moves of the two. So the options of $G(k + %d)$ are those of $G(k)$, each plus $%s$.", units(p.Period), p.Period, gain)
	p.say(1, "%s has a move in $G(k)$ that costs at most 1: by calculation for %s, and then by that matching.", who, counts(window, window+p.Period))
	p.say(1, "So in $G(k)%s$ a move in the integer is never better, and the sum has the same options as $G(k + %d)$.", plus(gain), p.Period)
}

func (p *proposition) tellGrowing() {
	gain, long := p.study.period.Gain, p.study.period.Long
	p.tellPieces()
	p.say(0, "By calculation, for %s, putting in %s adds %d to the Grundy values of some series, which grow, and nothing to the rest, which are steady.",
		counts(p.Start, 2*long+p.Period), units(p.Period), gain)
	p.tellSeries()
	p.say(0, "The same calculation shows three things more.")
	p.say(1, "Steady pieces have Grundy values below %d. Call a Grundy value's quotient by %d its level.", gain&-gain, gain&-gain)
	p.say(1, "No move in a growing piece leaves two growing pieces.")
	p.say(1, "Call a piece long if $k ≥ %d$. A long growing piece is over %s above any piece with $k < %d$.", long, usertext.Plural(int(gain/(gain&-gain)), "level"), p.Start+p.Period)
	p.say(0, "Let $k ≥ %d$, and suppose the law of all shorter pieces. Each move below leaves a long piece.", 2*long+p.Period)
	p.say(1, "In a growing series, each value at a lower level than all long growing pieces is that of an option of $G(k)$ whose long piece is steady. "+
		"Put %s into that, and it is an option of $G(k + %d)$.", units(p.Period), p.Period)
	p.say(1, "The higher options of $G(k + %d)$ are those of $G(k)$ with as many put into the growing piece, which adds %d. So the least value that is missing rises by %d.", p.Period, gain, gain)
	p.say(1, "In a steady series only options of level 0 matter. Each has a long steady piece, or two growing pieces of one level.")
	p.say(1, "Putting %s into the first, or %d into each of the others, matches those of $G(k - %d)$ and $G(k + %d)$. So these are equal, and equal to $G(k)$.",
		units(2*p.Period), p.Period, p.Period, p.Period)
}

func (p *proposition) tellRewritten() {
	end := p.study.end
	if end != (mine.Pattern{Prefix: p.Prefix, Unit: p.Unit}) {
		p.say(0, "Read the strips backwards, which changes no value.")
	}
	law := PrefixRule{Prefix: end.Strip(p.Start + p.Period), Becomes: cmp.Or(end.Strip(p.Start), emptyStrip), Plus: p.Store.String(p.Gain)}
	for _, k := range []int{p.Start, p.Start + p.Period} {
		left, more, used := p.search.book.rewrite(end.Strip(k))
		var steps []string
		for _, r := range used {
			steps = append(steps, "$"+p.search.book.describe(r).String()+"$")
		}
		if len(used) > 0 && steps[0] != "$"+law.String()+"$" {
			p.say(0, "For every strip $v$, $%s$, by %s.",
				PrefixRule{Prefix: end.Strip(k), Becomes: cmp.Or(left, emptyStrip), Plus: p.Store.String(more)}, strings.Join(steps, ", then "))
		}
	}
	p.say(0, "In $%s$, take the rest of the strip for $v$.", law)
}

func (p *proposition) tellBlocks() {
	block, sign, cut := mine.Pattern{Unit: p.Unit}, "≥", int64(checker.CutBound)
	if p.Law == checker.AtMost {
		sign, cut = "≤", -cut
	}
	blockText := patternText(block, fmt.Sprint(p.Period))
	p.say(0, "By calculation, $%s = %s %s %s$.", blockText, inFormula(p.Store.Brief(p.search.pieces[block].Terms()[p.Period], longestValue)), sign, p.Store.String(p.Store.Add(p.Gain, p.Store.Integer(cut))))
	p.say(0, "By the cut theorem, $%s·v %s v%s$ for every strip $v$, and likewise at the other end.", blockText, sign, plus(p.Store.String(p.Gain)))
	if p.Prefix == "" || p.Suffix == "" {
		p.say(0, "The bounds are the calculated values. A longer strip is one of those with such blocks joined to its end.")
		return
	}
	p.say(0, "Cut the strip in two, with $k/2$ units on the left, rounded down. The bounds are the sums of the calculated values of the halves, with $%d$ added for the cut.", -cut)
	p.say(0, "In a longer strip, the right half has such blocks joined to its beginning.")
}

// specialCase ends the proof of a generalisation.
func specialCase(f lang.Formula) Passage {
	return Passage{Heading: "Corollary", States: fmt.Sprintf("The conjecture holds for every $n ≥ %d$.", f.NFrom), Steps: []search.Sentence{
		{Text: fmt.Sprintf("Take for $x$ the unit, repeated $n%s$ times.", plus(fmt.Sprint(1-f.NFrom)))},
	}}
}

// conclusion tells the cases of n.
func (e *inference) conclusion() Passage {
	p := Passage{Heading: "Theorem", States: fmt.Sprintf("The conjecture holds for every $n ≥ %d$.", e.formula.NFrom)}
	say := func(depth int, text string) { p.Steps = append(p.Steps, search.Sentence{Depth: depth, Text: text}) }
	cases := slices.DeleteFunc(slices.Clone(e.cases), func(c caseOfN) bool { return c.given == never && len(c.readings) == 0 })
	slices.SortFunc(cases, func(a, b caseOfN) int { return cmp.Compare(a.n.at, b.n.at) })
	say(0, "Each $n$ that can meet the hypothesis is in one of these cases, where $t$ is any integer from 0.")
	if e.formula.Given == nil {
		p.Steps[0].Text = "Each $n$ is in one of these cases, where $t$ is any integer from 0."
	}
	for _, c := range cases {
		var facts []string
		for _, r := range c.readings {
			if fact := e.fact(r); fact != "" && !slices.Contains(facts, fact) {
				facts = append(facts, fact)
			}
		}
		verdict := map[bool]string{true: "the hypothesis fails", false: "the claim holds"}[c.given == never]
		if len(facts) > 0 {
			verdict = strings.Join(facts, " and ") + ", so " + verdict
		}
		say(1, fmt.Sprintf("If $n = %s$, %s.", c.n, verdict))
	}
	return p
}

// String writes a line such as "6t + 1".
func (x line) String() string {
	if x.step == 0 {
		return fmt.Sprint(x.at)
	}
	return timesT(fmt.Sprint(x.step)) + plus(fmt.Sprint(x.at))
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
func (e *inference) fact(r reading) string {
	strip := patternText(r.Pattern, r.k.String())
	if x, rises := r.value.(nimbers); rises {
		return fmt.Sprintf("$%s$ has the Grundy value $%s$", strip, line(x))
	}
	relation := func(sign string, to *ray) string {
		text := inFormula(e.store.Brief(to.at, longestValue))
		if to.step != 0 && to.at == 0 {
			text = timesT(e.store.String(to.step))
		} else if to.step != 0 {
			text += strings.Replace(" + "+timesT(e.store.String(to.step)), "+ -", "- ", 1)
		}
		if to.step == 0 && strings.Contains(text, "|") {
			return fmt.Sprintf("$%s %s %s$ (of outcome %s)", strip, sign, text, e.store.Outcome(to.at))
		}
		return fmt.Sprintf("$%s %s %s$", strip, sign, text)
	}
	b, _ := r.value.(bounds)
	switch _, isExact := b.exact(); {
	case isExact:
		return relation("=", b.least)
	case b.least != nil && b.most != nil:
		return relation("≥", b.least) + " and " + relation("≤", b.most)
	case b.least != nil:
		return relation("≥", b.least)
	case b.most != nil:
		return relation("≤", b.most)
	}
	return ""
}
