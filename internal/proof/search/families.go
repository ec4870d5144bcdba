package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sort"
	"strings"

	"negative/internal/lang"
	"negative/internal/proof/infer"
	"negative/internal/proof/infer/clause"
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
	stages    = []stage{{reach: nearReach}, {reach: nearReach, rewrite: true}, {reach: farReach, rewrite: true}}
)

const (
	lastTestable   = 10_000 // the greatest n that a check takes
	mostRewritten  = 12     // units
	mostPatterns   = 32     // in one claim
	longestPattern = 128    // the squares of a prefix, a unit and a suffix together
)

// byFamilies looks for the proof of a claim in n: from laws of families, or else as a case of a claim about every strip.
func byFamilies(ctx context.Context, f lang.Formula, try trier) Attempt {
	rules, reason := rulesOf(f.Given, f.Claim)
	if reason != "" {
		return Attempt{Reason: reason}
	}
	s := NewFamilySearch(ctx, rules)
	generalisations := infer.Generalisations(f)
	if i := slices.IndexFunc(generalisations, s.cancels); i >= 0 {
		return bySpecialCase(ctx, f, generalisations[i], try)
	}
	last := s.derive(f, stages)
	if last.Follows {
		return s.write(s.lemmas(last), last)
	}
	if n, fails := last.FirstFailure(lastTestable); fails {
		return Attempt{Reason: failsAt(n), Suspect: new(int(n))}
	}
	for i := 0; i < len(generalisations) && !last.Refutes(); i++ {
		if found := bySpecialCase(ctx, f, generalisations[i], try); found.Reason == "" {
			return found
		}
	}
	return Attempt{Reason: s.whyOpen(last)}
}

// cancels reports whether a claim about every strip is true by symmetry alone.
func (s *FamilySearch) cancels(general infer.Generalisation) bool {
	claim, reason := clause.Translate(s.Store, general.Formula, true)
	needsMore := func(c clause.Clause) bool { return !slices.ContainsFunc(c.Inequalities, s.plainly) }
	return reason == "" && !claim.RingBound && !slices.ContainsFunc(claim.Clauses, needsMore)
}

// bySpecialCase looks for the proof of a claim about every strip, of which a claim in n is a case.
func bySpecialCase(ctx context.Context, f lang.Formula, general infer.Generalisation, try trier) Attempt {
	found := byClauses(ctx, goal{Formula: general.Formula, isDerived: true}, try)
	var first Passage
	x := "$" + power(general.Unit, nPlus(1-f.NFrom)) + "$"
	if general.IsHalf {
		x = "the first half of the repeated units"
	}
	first.add(0, "Let $x$ be %s. Then the claim says that %s. That holds for every non-empty strip $x$, as follows.", x,
		phraser{Formula: general.Formula, rules: found.rules}.condition(general.Claim))
	return found.after(first)
}

// A FamilySearch looks for laws from which a claim follows.
type FamilySearch struct {
	*RuleSearch // whose rules are found when they are first needed

	ctx      context.Context
	formula  lang.Formula
	pieces   map[infer.Pattern]*mine.Pieces
	patterns []*patternLaws
}

// patternLaws are what has been found about one pattern.
type patternLaws struct {
	*mine.Pieces
	isFixed bool // whether only the strip of one unit is wanted
	period  mine.Period

	// If its law is proved by prefix rules: those, and the end at which they are used.
	used []mine.Rule
	end  infer.Pattern

	// candidates are sets of laws to try in turn, the simplest first. A law that gives every value is the only one.
	candidates [][]checker.Family
	settled    bool // whether a later stage can find nothing better
}

// NewFamilySearch returns a search under partisan or impartial rules.
func NewFamilySearch(ctx context.Context, rules retro.Rules) *FamilySearch {
	return &FamilySearch{RuleSearch: newLemmaSearch(mine.NewValues(ctx, rules)), ctx: ctx, pieces: map[infer.Pattern]*mine.Pieces{}}
}

// Fit returns the period of a pattern's values or outcomes, fitted on strips of up to some squares, or nil.
func (s *FamilySearch) Fit(tables retro.Tables, pattern infer.Pattern, squares int) (*mine.Family, error) {
	pieces := s.piecesOf(pattern)
	if _, repeats := pieces.Period(nearReach); repeats {
		return pieces.Family(squares, nearReach), nil
	}
	return mine.Follow(s.ctx, tables, s.Rules, pattern, squares)
}

// Quickly makes only the first try at a claim, and names its method: "periodicity", "growth" or "blocks".
// For blocks it takes the lines of the cut theorem from cut, and leaves that theorem out of the text.
func (s *FamilySearch) Quickly(f lang.Formula, cut func() string) (_ Attempt, method string, refuted bool) {
	last := s.derive(f, stages[:1])
	switch {
	case !last.Follows:
		return Attempt{Reason: s.whyOpen(last)}, "", last.Refutes()
	case slices.ContainsFunc(last.Families, func(law checker.Family) bool { return law.Law == checker.Growing }):
		return s.write(Attempt{}, last).told(f), "growth", false
	case slices.ContainsFunc(last.Families, isBound):
		return s.write(Attempt{lines: cut()}, last).told(f), "blocks", false
	}
	return s.write(Attempt{}, last).told(f), "periodicity", false
}

// derive looks for laws from which a claim follows, and returns the last try to infer it.
func (s *FamilySearch) derive(f lang.Formula, stages []stage) (last *infer.Inference) {
	s.formula = f
	for _, stage := range stages {
		for _, p := range s.patterns {
			s.findLaws(p, stage)
		}
		for i := 0; i == 0 || slices.ContainsFunc(s.patterns, func(p *patternLaws) bool { return i < len(p.candidates) }); i++ {
			var laws []checker.Family
			for _, p := range s.patterns {
				laws = append(laws, p.candidates[min(i, len(p.candidates)-1)]...)
			}
			last = s.inferFrom(laws)
			if last.Follows {
				return s.inferFrom(s.trimmed(laws))
			} else if last.Refutes() || last.HasTooManyCases() || s.ctx.Err() != nil {
				return last
			}
			for _, pattern := range last.Wanted {
				if s.add(pattern, stage) {
					i = -1 // so that the simplest laws are tried again
				}
			}
		}
	}
	return last
}

func (s *FamilySearch) inferFrom(laws []checker.Family) *infer.Inference {
	return infer.Laws{Families: laws, Store: s.Store, Impartial: s.Rules.Impartial(), RingBound: !s.Rules.Impartial()}.Derive(s.ctx, s.formula)
}

func (s *FamilySearch) piecesOf(p infer.Pattern) *mine.Pieces {
	if s.pieces[p] == nil {
		s.pieces[p] = mine.NewPieces(s.Store, s.Rules.Impartial(), p)
	}
	return s.pieces[p]
}

// add finds the laws of one more pattern. It reports false if the pattern is known already, or is over a limit.
func (s *FamilySearch) add(pattern infer.Pattern, stage stage) bool {
	isFixed := pattern.Unit == ""
	if isFixed {
		pattern = infer.Pattern{Unit: pattern.Strip(0)}
	}
	isKnown := slices.ContainsFunc(s.patterns, func(p *patternLaws) bool { return p.Pattern == pattern && (isFixed || !p.isFixed) })
	if isKnown || pattern.Squares(1) > longestPattern || len(s.patterns) >= mostPatterns {
		return false
	}
	p := &patternLaws{Pieces: s.piecesOf(pattern), isFixed: isFixed}
	s.patterns = append(s.patterns, p)
	s.findLaws(p, stage)
	return true
}

// findLaws finds the best laws of a pattern that a stage can.
func (s *FamilySearch) findLaws(p *patternLaws, stage stage) {
	if p.settled {
		return
	}
	if p.isFixed {
		p.settled = p.GrowTo(1, stage.reach)
		p.candidates = [][]checker.Family{calculated(p.Pieces)}
		return
	}
	var law checker.Family
	if p.period, p.settled = p.Period(stage.reach); p.settled {
		law = periodic(p.Pieces, p.period)
	} else if stage.rewrite {
		law, p.settled = s.rewritten(p)
	}
	if p.settled {
		p.candidates = [][]checker.Family{{law}}
	} else {
		p.candidates = s.bounds(p.Pieces, stage.reach)
	}
}

func lawOf(p *mine.Pieces, kind checker.Law, start, period int, gain cgt.Game) checker.Family {
	return checker.Family{
		Prefix: p.Prefix, Unit: p.Unit, Suffix: p.Suffix,
		Law: kind, Start: start, Period: period, Store: p.Store, Gain: gain,
	}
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
		law.Law = checker.Growing
		if p.Terms()[period.Start] == p.Terms()[period.Start+period.Units] {
			law.Gain = 0
		}
	}
	return law
}

// rewritten looks for two counts of units whose strips the short prefix rules bring to the same one.
func (s *FamilySearch) rewritten(p *patternLaws) (_ checker.Family, found bool) {
	s.findLemmas()
	for later := 1; later <= mostRewritten; later++ {
		for _, end := range []infer.Pattern{p.Pattern, p.Reversed()} {
			end.Suffix = ""
			is, more, used := s.rewrite(end.Strip(later))
			for start := range later {
				was, less, also := s.rewrite(end.Strip(start))
				gain := s.Sub(more, less)
				if _, isNumber := s.AsNumber(gain); isNumber && was == is && p.GrowTo(later-1, farReach) {
					p.end, p.used = end, append(used, also...)
					return exactLaw(p.Pieces, checker.Rewritten, start, later-start, gain), true
				}
			}
		}
	}
	return checker.Family{}, false
}

// rewrite applies rules at the beginning of a strip until none applies. It returns what is left, the sum of what
// they add, and the rules.
func (s *RuleSearch) rewrite(strip string) (_ string, sum cgt.Game, used []mine.Rule) {
	for {
		i := slices.IndexFunc(s.Found, func(r mine.Rule) bool { return strings.HasPrefix(strip, r.Prefix.Letters()) })
		if i < 0 {
			return strip, sum, used
		}
		r := s.Found[i]
		strip = r.Becomes.Letters() + strip[r.Prefix.Len():]
		sum = s.Add(sum, r.Plus)
		used = append(used, r)
	}
}

// bounds returns the candidates for a pattern without a period: its known terms, with bounds by longer and longer
// blocks from later and later starts.
func (s *FamilySearch) bounds(p *mine.Pieces, reach mine.Reach) [][]checker.Family {
	candidates := [][]checker.Family{calculated(p)}
	units := s.piecesOf(infer.Pattern{Unit: p.Unit})
	head := s.piecesOf(infer.Pattern{Prefix: p.Prefix, Unit: p.Unit})
	tail := s.piecesOf(infer.Pattern{Unit: p.Unit, Suffix: p.Suffix})
	units.GrowTo(reach.Squares, reach)
	if p.Impartial || units.Last() < 1 {
		return candidates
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
			candidates = append(candidates, slices.Concat(candidates[0],
				bound(checker.AtLeast, checker.CutBound, below[min(i, len(below)-1)], start),
				bound(checker.AtMost, -checker.CutBound, above[min(i, len(above)-1)], start)))
		}
	}
	return candidates
}

// trimmed leaves out the laws, and the calculated terms, that the claim does not need.
func (s *FamilySearch) trimmed(laws []checker.Family) []checker.Family {
	for i, law := range slices.Backward(laws) {
		follows := func(instead ...checker.Family) bool {
			return s.inferFrom(slices.Concat(laws[:i], instead, laws[i+1:])).Follows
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

func failsAt(n int64) string {
	return fmt.Sprintf("By the values that the search found it fails at n = %d, which no test has confirmed.", n)
}

func (s *FamilySearch) whyOpen(e *infer.Inference) string {
	board := offStrips(s.formula.Claim)
	switch {
	case e.Refutes():
		return failsAt(e.Cases[len(e.Cases)-1].N.At)
	case board != nil:
		return noInvolution(board)
	case e.Unsupported != "":
		return fmt.Sprintf("The prover of families has no rule for %s. It takes the values and outcomes of strips and rings "+
			"with one repeated unit, and sums, multiples and remainders of n.", usertext.Clip(e.Unsupported))
	case e.HasTooManyCases():
		return fmt.Sprintf("The claim falls into more than %s cases of n.", usertext.Count(infer.MostCases))
	}
	var reasons []string
	for _, p := range s.patterns {
		switch {
		case p.settled:
		case p.isFixed || p.Last() < 1:
			reasons = append(reasons, fmt.Sprintf("The value of %s is too hard to work out.", p.Strip(1)))
		default:
			reasons = append(reasons, fmt.Sprintf("The pieces of %s show no period up to %d squares, "+
				"and no other law that was found settles the claim.", PatternText(p.Pattern, "k"), p.Squares(p.Last())))
		}
	}
	return cmp.Or(strings.Join(reasons, " "),
		"A part of the claim is undefined for some n, or has a strip or a number that is too large. A ring needs 3 squares.")
}
