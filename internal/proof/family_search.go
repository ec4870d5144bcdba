package proof

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sort"
	"strings"

	"negative/internal/lang"
	"negative/internal/proof/mine"
	"negative/internal/usertext"
	"negative/reports/laws/checker"
	"negative/retro"
	"negative/retro/cgt"
)

// A stage is one try at the families of a claim.
type stage struct {
	reach   mine.Reach
	rewrite bool // whether prefix rules are tried
}

var (
	nearReach = mine.Reach{Squares: 300, Moves: 1 << 20, Size: 1500}
	farReach  = mine.Reach{Squares: 1000, Moves: 12 << 20, Size: 30_000}
	stages    = []stage{{nearReach, false}, {nearReach, true}, {farReach, true}}
)

const (
	lastTestable   = 10_000 // the greatest n that a check takes
	mostRewritten  = 12     // units
	mostPatterns   = 32     // in one claim
	longestPattern = 128    // the squares of a prefix, a unit and a suffix together
)

// familyForm is that of claims in n alone.
var familyForm = form{
	takes:   func(f lang.Formula) bool { return slices.Equal(f.Variables, []string{"n"}) },
	search:  searchFamilies,
	follows: followsFromFamilies,
}

func searchFamilies(ctx context.Context, f lang.Formula) (attempt, error) {
	rules, reason := rulesOf(f)
	if reason != "" {
		return attempt{reason: reason}, nil
	}
	s, err := newFamilySearch(ctx, rules)
	if err != nil {
		return attempt{}, err
	}
	laws, last := s.find(f, stages)
	if laws != nil {
		lemmas, err := s.lemmas(laws)
		return lemmas.then(s.write(laws)), err
	}
	if n, fails := last.firstFailure(lastTestable); fails {
		return attempt{reason: failsAt(n), suspect: new(int(n))}, nil
	}
	if !last.refutes() {
		for _, general := range generalisations(f) {
			if found, err := searchClauses(ctx, general, (*rulebook).tryHarder); err != nil || found.lines != "" {
				return found.then(attempt{rules: found.rules, passages: []Passage{specialCase(f)}}), err
			}
		}
	}
	return attempt{reason: s.whyOpen(last)}, nil
}

func followsFromFamilies(ctx context.Context, f lang.Formula, t checker.Theorem) bool {
	if len(t.Families) == 0 {
		return slices.ContainsFunc(generalisations(f), func(general lang.Formula) bool { return followsFromClauses(ctx, general, t) })
	}
	_, follows := infer(ctx, f, t.Families[0].Store, t.Impartial, t.Families)
	return follows
}

// A familySearch looks for laws from which a claim follows.
type familySearch struct {
	ctx     context.Context
	formula lang.Formula
	rules   retro.Rules
	store   *cgt.Store
	book    *rulebook // whose rules are found when they are first needed
	pieces  map[mine.Pattern]*mine.Pieces
	studies []*study
}

// A study is what has been found about one pattern.
type study struct {
	*mine.Pieces
	isFixed bool // whether only the strip of one unit is wanted
	period  mine.Period

	// If its law is by rules: those, and the end at which they are used.
	used []mine.Rule
	end  mine.Pattern

	// ladder holds sets of laws, the simplest first. A law that gives every value is the only one.
	ladder  [][]checker.Family
	settled bool
}

func newFamilySearch(ctx context.Context, rules retro.Rules) (*familySearch, error) {
	values, err := newValues(ctx, rules)
	if err != nil {
		return nil, err
	}
	return &familySearch{
		ctx: ctx, rules: rules, store: values.Store,
		book: newRulebook(values, methodFor(rules).quick), pieces: map[mine.Pattern]*mine.Pieces{},
	}, nil
}

// find returns laws from which a claim follows, or else nil and the last try to infer it.
func (s *familySearch) find(f lang.Formula, stages []stage) (_ []checker.Family, last *inference) {
	s.formula = f
	for _, stage := range stages {
		for _, st := range s.studies {
			s.study(st, stage)
		}
		for rung := 0; rung == 0 || slices.ContainsFunc(s.studies, func(st *study) bool { return rung < len(st.ladder) }); rung++ {
			var laws []checker.Family
			for _, st := range s.studies {
				laws = append(laws, st.ladder[min(rung, len(st.ladder)-1)]...)
			}
			var follows bool
			if last, follows = s.infer(laws); follows {
				return s.trimmed(laws), last
			} else if last.refutes() || last.budget < 0 || s.ctx.Err() != nil {
				return nil, last
			}
			for _, st := range s.adopt(last.wanted) {
				s.study(st, stage)
				rung = -1
			}
		}
	}
	return nil, last
}

// rulesOf returns the rules under which a conjecture solves boards, or why no proof can be under them.
func rulesOf(f lang.Formula) (_ retro.Rules, reason string) {
	var asked []retro.Rules
	seen := map[*lang.Tree]bool{nil: true}
	var walk func(*lang.Tree)
	walk = func(t *lang.Tree) {
		if seen[t] {
			return
		}
		seen[t] = true
		for _, arg := range t.Args {
			if written, isRules := arg.Constant.(retro.Rules); isRules && !slices.Contains(asked, rulesAsked(t.Name, written)) {
				asked = append(asked, rulesAsked(t.Name, written))
			}
			walk(arg)
		}
	}
	walk(f.Given)
	walk(f.Claim)
	switch {
	case len(asked) == 0:
		return retro.Partisan, ""
	case len(asked) > 1:
		reason = "The claim solves boards under two sets of rules, and a proof is under one."
	case asked[0] != retro.Partisan && asked[0] != retro.Impartial:
		reason = fmt.Sprintf("Families are proved only under partisan and impartial rules, not under %s rules.", asked[0])
	}
	return asked[0], reason
}

func (s *familySearch) infer(laws []checker.Family) (*inference, bool) {
	return infer(s.ctx, s.formula, s.store, s.rules.Impartial(), laws)
}

func (s *familySearch) piecesOf(p mine.Pattern) *mine.Pieces {
	if s.pieces[p] == nil {
		s.pieces[p] = mine.NewPieces(s.store, s.rules.Impartial(), p)
	}
	return s.pieces[p]
}

// adopt begins a study of each pattern that has none, and returns those that are left to do.
func (s *familySearch) adopt(patterns []mine.Pattern) (begun []*study) {
	for _, p := range patterns {
		isFixed := p.Unit == ""
		if isFixed {
			p = mine.Pattern{Unit: p.Strip(0)}
		}
		if p.Squares(1) > longestPattern || len(s.studies) >= mostPatterns ||
			slices.ContainsFunc(s.studies, func(st *study) bool { return st.Pattern == p && (isFixed || !st.isFixed) }) {
			continue
		}
		st := &study{Pieces: s.piecesOf(p), isFixed: isFixed}
		s.studies, begun = append(s.studies, st), append(begun, st)
	}
	return begun
}

// study finds the best laws of a pattern that a stage can.
func (s *familySearch) study(st *study, stage stage) {
	if st.settled {
		return
	}
	if st.isFixed {
		st.settled, st.ladder = st.GrowTo(1, stage.reach), [][]checker.Family{calculated(st.Pieces)}
		return
	}
	var law checker.Family
	if st.period, st.settled = st.Period(stage.reach); st.settled {
		law = periodic(st.Pieces, st.period)
	} else if stage.rewrite {
		law, st.settled = s.rewritten(st)
	}
	if st.ladder = [][]checker.Family{{law}}; !st.settled {
		st.ladder = s.bounds(st.Pieces, stage.reach)
	}
}

func lawOf(p *mine.Pieces, kind checker.Law, start, period int, gain cgt.Game) checker.Family {
	return checker.Family{Prefix: p.Prefix, Unit: p.Unit, Suffix: p.Suffix, Law: kind, Start: start, Period: period, Store: p.Store, Gain: gain}
}

func exactLaw(p *mine.Pieces, kind checker.Law, start, period int, gain cgt.Game) checker.Family {
	law := lawOf(p, kind, start, period, gain)
	law.Early, law.Base = p.Terms()[:start], p.Terms()[start:start+period]
	return law
}

func calculated(p *mine.Pieces) []checker.Family {
	if p.Last() < 0 {
		return nil
	}
	return []checker.Family{exactLaw(p, checker.Calculated, 0, p.Last()+1, 0)}
}

func periodic(p *mine.Pieces, period mine.Period) checker.Family {
	law := exactLaw(p, checker.Periodic, period.Start, period.Units, p.Integer(period.Gain))
	if period.Long > 0 {
		if law.Law = checker.Growing; p.Terms()[period.Start] == p.Terms()[period.Start+period.Units] {
			law.Gain = 0
		}
	}
	return law
}

// rewritten looks for two counts of units whose strips the short prefix rules bring to the same one.
func (s *familySearch) rewritten(st *study) (_ checker.Family, found bool) {
	if s.book.rules == nil {
		s.book.rules = mine.Prefixes(s.book.values, s.book.quick, s.book.provedAtOnce)
	}
	for later := 1; later <= mostRewritten; later++ {
		for _, end := range []mine.Pattern{st.Pattern, st.Reversed()} {
			end.Suffix = ""
			is, more, used := s.book.rewrite(end.Strip(later))
			for start := range later {
				was, less, also := s.book.rewrite(end.Strip(start))
				gain := s.store.Sub(more, less)
				if _, isNumber := s.store.AsNumber(gain); isNumber && was == is && st.GrowTo(later-1, farReach) {
					st.end, st.used = end, append(used, also...)
					return exactLaw(st.Pieces, checker.Rewritten, start, later-start, gain), true
				}
			}
		}
	}
	return checker.Family{}, false
}

// rewrite applies rules at the beginning of a strip until none applies. It returns what is left, the sum of what
// they add, and the rules.
func (b *rulebook) rewrite(strip string) (_ string, plus cgt.Game, used []mine.Rule) {
	for {
		i := slices.IndexFunc(b.rules, func(r mine.Rule) bool { return strings.HasPrefix(strip, r.Prefix.Letters()) })
		if i < 0 {
			return strip, plus, used
		}
		r := b.rules[i]
		strip, plus, used = r.Becomes.Letters()+strip[r.Prefix.Len():], b.values.Add(plus, r.Plus), append(used, r)
	}
}

// bounds returns the ladder of a pattern without a period: its known terms, with bounds by longer and longer
// blocks from later and later starts.
func (s *familySearch) bounds(p *mine.Pieces, reach mine.Reach) [][]checker.Family {
	ladder := [][]checker.Family{calculated(p)}
	units := s.piecesOf(mine.Pattern{Unit: p.Unit})
	head, tail := s.piecesOf(mine.Pattern{Prefix: p.Prefix, Unit: p.Unit}), s.piecesOf(mine.Pattern{Unit: p.Unit, Suffix: p.Suffix})
	if units.GrowTo(reach.Squares, reach); p.Impartial || units.Last() < 1 {
		return ladder
	}
	bound := func(kind checker.Law, cut int64, b mine.Block, start int) []checker.Family {
		law := lawOf(p, kind, start, b.Units, p.Number(b.Gain))
		for k := start; k < start+b.Units; k++ {
			switch twoEnds := p.Prefix != "" && p.Suffix != ""; {
			case !twoEnds && k <= p.Last():
				law.Base = append(law.Base, p.Terms()[k])
			case twoEnds && head.GrowTo(k/2, reach) && tail.GrowTo(k-k/2, reach):
				law.Base = append(law.Base, p.Sub(p.Add(head.Terms()[k/2], tail.Terms()[k-k/2]), p.Integer(cut)))
			default:
				return nil
			}
		}
		return []checker.Family{law}
	}
	below, above := units.Blocks(1), units.Blocks(-1)
	for i := range max(len(below), len(above)) {
		for start := 1; start <= p.Last()+1; start += 1 + start/8 {
			ladder = append(ladder, slices.Concat(ladder[0],
				bound(checker.AtLeast, checker.CutBound, below[min(i, len(below)-1)], start), bound(checker.AtMost, -checker.CutBound, above[min(i, len(above)-1)], start)))
		}
	}
	return ladder
}

// trimmed leaves out the laws, and the calculated terms, that the claim does not need.
func (s *familySearch) trimmed(laws []checker.Family) []checker.Family {
	for i, law := range slices.Backward(laws) {
		follows := func(instead ...checker.Family) bool {
			_, follows := s.infer(slices.Concat(laws[:i], instead, laws[i+1:]))
			return follows
		}
		if follows() {
			laws = slices.Concat(laws[:i], laws[i+1:])
		} else if law.Law == checker.Calculated {
			upTo := func(last int) checker.Family {
				shorter := law
				shorter.Period, shorter.Base = last+1, law.Base[:last+1]
				return shorter
			}
			laws[i] = upTo(sort.Search(law.Period-1, func(last int) bool { return follows(upTo(last)) }))
		}
	}
	if len(laws) == 0 { // the claim is about integers alone, but a certificate must prove something
		return []checker.Family{{Unit: "A", Law: checker.Calculated, Period: 1, Base: []cgt.Game{0}}}
	}
	return laws
}

// refutes reports whether the last case that was looked at fails.
func (e *inference) refutes() bool {
	return len(e.cases) > 0 && e.cases[len(e.cases)-1].holds() == never
}

// firstFailure returns the least n up to a bound for which the laws say that the claim fails, if they settle all before it.
func (e *inference) firstFailure(upTo int64) (n int64, fails bool) {
	each := &inference{ctx: e.ctx, formula: e.formula, store: e.store, impartial: e.impartial, laws: e.laws, budget: mostCases}
	for n = int64(e.formula.NFrom); n <= upTo && each.holds(line{at: n}); n++ {
		each.cases = each.cases[:0]
	}
	return n, each.refutes()
}

func failsAt(n int64) string {
	return fmt.Sprintf("By the values that the search found it fails at n = %d, which no test has confirmed.", n)
}

func (s *familySearch) whyOpen(e *inference) string {
	switch {
	case e.refutes():
		return failsAt(e.cases[len(e.cases)-1].n.at)
	case e.beyond != "":
		return fmt.Sprintf("The prover of families has no rule for %s. It takes the values and outcomes of strips with one repeated unit, "+
			"and sums, multiples and remainders of n.", usertext.Clip(e.beyond))
	case e.budget < 0:
		return fmt.Sprintf("The claim falls into more than %s cases of n.", usertext.Count(mostCases))
	}
	var reasons []string
	for _, st := range s.studies {
		switch {
		case st.settled:
		case st.isFixed || st.Last() < 1:
			reasons = append(reasons, fmt.Sprintf("The value of %s is too hard to work out.", st.Strip(1)))
		default:
			reasons = append(reasons, fmt.Sprintf("The pieces of %s show no period up to %d squares, and no other law that was found settles the claim.",
				patternText(st.Pattern, "k"), st.Squares(st.Last())))
		}
	}
	return cmp.Or(strings.Join(reasons, " "), "A part of the claim is undefined for some n, or has a strip or a number that is too large.")
}
