package lang

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync/atomic"

	"negative/internal/lang/block"
	"negative/internal/lang/syntax"
	"negative/retro"
)

// A Repair is a further hypothesis under which a claim holds.
type Repair struct {
	Given  string   `json:"given"`  // the whole new hypothesis
	Added  []string `json:"added"`  // the one or two parts of it that are new
	Kept   int64    `json:"kept"`   // the cases that meet it
	Status string   `json:"status"` // "tested", or "proved" once a prover has shown it for every size

	Sampled int64 `json:"sampled,omitempty"` // the cases of larger sizes that were drawn at random, met it and passed
}

// Repairs are what a search for repairs found. They are plain data.
type Repairs struct {
	Verdict Verdict  // on the conjecture as it stands, without examples or a smallest counterexample
	Best    []Repair // those that keep most cases first

	FittedUpTo int  // the sizes past this one were kept for the test
	Unfitted   bool // whether no case fails up to that size, so that there was nothing to fit

	Tried, Fitted, Passed int // how many hypotheses and pairs there were, fitted the smaller sizes, and passed the test

	SampledUpTo int // the largest size of the samples that the unproved repairs met, or 0
	Dropped     int // how many of those such a sample refuted
}

// A candidate is one hypothesis or a pair, with what the workers have seen of it.
type candidate struct {
	terms  [2]int // places among the question's results; the same twice if there is only one
	failed atomic.Bool
	kept   atomic.Int64

	fitted  int64         // the cases that it kept before the test
	escapes []atomic.Bool // by result, whether a case of the test meets the candidate and not that
}

func (c *candidate) single() bool { return c.terms[0] == c.terms[1] }

// implies reports whether each of some results holds wherever the candidate does, in the cases of the test.
func (c *candidate) implies(results ...int) bool {
	return !slices.ContainsFunc(results, func(i int) bool { return c.escapes[i].Load() })
}

// see counts an observation, in which the claim fails in some cases.
func (c *candidate) see(s observation, failed block.Mask) {
	if slices.Contains(s.unknown, c.terms[0]) || slices.Contains(s.unknown, c.terms[1]) {
		c.failed.Store(true) // a check of it would be undecided
	}
	p, q := s.holds[c.terms[0]], s.holds[c.terms[1]]
	if p == nil || q == nil || c.failed.Load() {
		return
	}
	met := block.Both(p, q)
	if block.Meet(&met, failed) {
		c.failed.Store(true)
		return
	}
	kept := block.Count(&met)
	c.kept.Add(kept)
	for i := 0; i < len(c.escapes) && kept > 0; i++ {
		if !c.escapes[i].Load() && !block.Within(&met, s.holds[i]) {
			c.escapes[i].Store(true)
		}
	}
}

// Repair looks for further hypotheses under which the claim holds. It fits each
// hypothesis, and each pair, on the smaller sizes, and tests those that fit on the two largest. The workers
// never change the result.
func (hs *Hypotheses) Repair(ctx context.Context, tables retro.Tables, options Options) (Repairs, error) {
	units, err := hs.Units()
	if err != nil {
		return Repairs{}, err
	}
	var candidates []*candidate
	for i := range hs.hypotheses {
		for j := i; j == i || j < len(hs.hypotheses) && !hs.singly; j++ {
			candidates = append(candidates, &candidate{terms: [2]int{1 + i, 1 + j}})
		}
	}
	r := Repairs{FittedUpTo: hs.lastFitted(units), Tried: len(candidates)}
	first := slices.IndexFunc(units, func(u Unit) bool { return u.Squares > r.FittedUpTo })
	if err := hs.try(ctx, tables, units[:first], options, candidates, &r.Verdict.Counts); err != nil {
		return Repairs{}, err
	}
	if r.Unfitted = r.Verdict.Counterexamples+r.Verdict.Undecided == 0; r.Unfitted {
		candidates = nil
	}
	candidates = hs.fitting(candidates)
	r.Fitted = len(candidates)
	if err := hs.try(ctx, tables, units[first:], options, candidates, &r.Verdict.Counts); err != nil {
		return Repairs{}, err
	}
	candidates = slices.DeleteFunc(candidates, func(c *candidate) bool { return c.failed.Load() || c.kept.Load() == c.fitted })
	r.Passed = len(candidates)
	holding := r.Verdict.Tested - r.Verdict.Counterexamples
	for _, c := range uncovered(slices.DeleteFunc(candidates, func(c *candidate) bool { return hs.restates(c, holding) })) {
		r.Best = append(r.Best, hs.repairOf(c))
	}
	r.Verdict.Status, r.Verdict.UpTo = hs.status(r.Verdict.Counts), hs.cases.Size()
	hs.Label(Answer{Verdict: &r.Verdict})
	return r, nil
}

// lastFitted returns the largest size that is not kept for the test. Those are the two largest that have
// any case or, without x, the last third.
func (hs *Hypotheses) lastFitted(units []Unit) int {
	sizes := []int{hs.cases.FirstSize() - 1}
	for _, u := range units {
		if u.From == 0 && u.To > 0 {
			sizes = append(sizes, u.Squares)
		}
	}
	tested := 2
	if !hs.x {
		tested = max(tested, len(sizes)/3)
	}
	return sizes[max(len(sizes)-1-tested, 0)]
}

// try shows the cases of some units to some candidates, and adds them to the counts.
func (hs *Hypotheses) try(
	ctx context.Context, tables retro.Tables, units []Unit, options Options, candidates []*candidate, counts *Counts,
) error {
	var counterexamples atomic.Int64
	options.observe = func(seen observation) {
		failed := block.Without(seen.cases, seen.holds[0])
		counterexamples.Add(block.Count(failed) - block.Count(seen.doubted))
		for i, a := range hs.alternatives {
			if at := hs.alternative(i); a.negated {
				seen.holds[at] = block.Without(seen.cases, seen.holds[at])
			}
		}
		for _, c := range candidates {
			c.see(seen, failed)
		}
	}
	tally, err := hs.Count(ctx, tables, units, options)
	for _, part := range tally {
		counts.Tested, counts.Undecided = counts.Tested+part.Tested, counts.Undecided+part.Undecided
	}
	counts.Counterexamples += counterexamples.Load()
	return err
}

// alternative returns the place of an alternative among the results.
func (hs *Hypotheses) alternative(i int) int { return 1 + len(hs.hypotheses) + i }

// fitting returns the candidates that keep some case and no counterexample, ready for the test. It leaves
// out a pair of which one hypothesis is enough.
func (hs *Hypotheses) fitting(candidates []*candidate) []*candidate {
	enough := map[int]bool{}
	candidates = slices.DeleteFunc(candidates, func(c *candidate) bool { return c.failed.Load() || c.kept.Load() == 0 })
	for _, c := range candidates {
		enough[c.terms[0]] = enough[c.terms[0]] || c.single()
	}
	candidates = slices.DeleteFunc(candidates, func(c *candidate) bool { return !c.single() && (enough[c.terms[0]] || enough[c.terms[1]]) })
	for _, c := range candidates {
		c.fitted, c.escapes = c.kept.Load(), make([]atomic.Bool, len(hs.planner.Results))
	}
	return candidates
}

// restates reports whether a candidate only assumes the claim, which holds in some number of cases. It does if
// it implies an alternative that is about the same thing, as wins_first(x) does for wins_first(x) || p.
//
// A claim that needs no solver, such as squares(x) > 3, is its own alternative, and every repair implies that.
// So there a candidate restates the claim only if it keeps exactly the cases in which the claim holds.
func (hs *Hypotheses) restates(c *candidate, holding int64) bool {
	about := hs.hypotheses[c.terms[0]-1].about | hs.hypotheses[c.terms[1]-1].about
	if hs.subjectOf(hs.claim) == 0 {
		return c.kept.Load() == holding && about == aboutSquares
	}
	for i, a := range hs.alternatives {
		if about == a.about && c.implies(hs.alternative(i)) {
			return true
		}
	}
	return false
}

// uncovered returns, with most cases first, the candidates whose cases in the test are not all kept by
// another that has no more hypotheses.
func uncovered(candidates []*candidate) (best []*candidate) {
	length := func(c *candidate) int { return min(c.terms[1]-c.terms[0], 1) }
	byKept := func(a, b *candidate) int { return cmp.Compare(b.kept.Load(), a.kept.Load()) }
	slices.SortStableFunc(candidates, func(a, b *candidate) int {
		return cmp.Or(length(a)-length(b), cmp.Compare(b.kept.Load()-b.fitted, a.kept.Load()-a.fitted), byKept(a, b))
	})
	for _, c := range candidates {
		if !slices.ContainsFunc(best, func(better *candidate) bool { return c.implies(better.terms[:]...) }) {
			best = append(best, c)
		}
	}
	slices.SortStableFunc(best, byKept)
	return best
}

func (hs *Hypotheses) repairOf(c *candidate) Repair {
	added := slices.Compact([]string{hs.hypotheses[c.terms[0]-1].text, hs.hypotheses[c.terms[1]-1].text})
	return Repair{Given: hs.conjunct() + strings.Join(added, " && "), Added: added, Kept: c.kept.Load(), Status: "tested"}
}

// conjunct returns the conjecture's hypothesis and &&, or "" if it has none.
func (q *Question) conjunct() string {
	if q.given == nil {
		return ""
	}
	given, root := strings.TrimSpace(q.spec.Given), q.given.Syntax
	if strings.Contains(given, "//") || strings.ContainsAny(given, "\r\n") {
		given = root.String() // on one line, and with no comment to swallow the rest
	}
	if root.Kind == syntax.Let || root.Kind == syntax.Call && (root.Text == "||" || root.Text == syntax.Choice) {
		given = "(" + given + ")"
	}
	return given + " && "
}
