package lang

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// Verdict draws the conclusion from the tallies of a check, in any order. If they cover only its
// beginning, so does the verdict, and a caveat says so. The smallest counterexamples are solved
// again without tables, and it is an error if they then pass.
func (c *Question) Verdict(ctx context.Context, tallies ...Tally) (Verdict, error) {
	return c.VerdictWithin(ctx, 0, tallies...)
}

// VerdictWithin is [Question.Verdict] with a budget like that of [Options].
func (c *Question) VerdictWithin(ctx context.Context, budget int64, tallies ...Tally) (Verdict, error) {
	sizes, whole, err := c.bySize(tallies)
	if c.of != nil {
		err = errors.New("a table has no verdict")
	}
	if err != nil {
		return Verdict{}, err
	}
	last := sizes[len(sizes)-1]
	v := Verdict{UpTo: last.Squares, BySize: []Size{}, Definitions: c.definitions, Variables: c.Variables(), Notes: c.notes}
	v.Spec, v.Partial, v.IgnoresX = c.checked(v.UpTo, last.UpTo), !whole, c.x && !c.program.Uses("x") && c.total == nil
	if last.Squares < last.UpTo {
		v.Planned = &last.UpTo
	}
	for _, part := range sizes {
		if err := c.addSize(&v, part); err != nil {
			return Verdict{}, err
		}
	}
	v.Status = v.status()
	c.addUndecided(&v, sizes)
	if err := c.addExamples(ctx, &v, sizes, budget); err != nil {
		return Verdict{}, err
	}
	v.Noun, v.Range, v.Caveats = v.noun(), v.extent(), v.caveats()
	return v, nil
}

func (c Counts) status() Status {
	switch {
	case c.Counterexamples > 0:
		return Refuted
	case c.Undecided > 0:
		return Undecided
	case c.Tested == 0:
		return Vacuous
	}
	return Holds
}

// bySize joins the parts into one for each size, as far as they leave no gap. A size that is not
// whole is dropped unless it has a counterexample.
func (c *Question) bySize(tallies []Tally) (sizes []Part, whole bool, err error) {
	var parts []Part
	for _, t := range tallies {
		parts = append(parts, t.Parts...)
	}
	slices.SortStableFunc(parts, func(a, b Part) int {
		return cmp.Or(cmp.Compare(a.Squares, b.Squares), cmp.Compare(a.From, b.From), cmp.Compare(b.To, a.To))
	})
	whole = true
	for size := c.firstSize(); whole && len(parts) > 0 && parts[0].Squares <= size; size++ {
		sum := begin(Unit{UpTo: parts[0].UpTo, Squares: size})
		for ; len(parts) > 0 && parts[0].Squares <= size; parts = parts[1:] {
			part := parts[0]
			space, err := c.spaceOf(part.Unit)
			if err != nil || !part.possible() || len(sizes) > 0 && !c.sameCases(part.UpTo, sizes[0].UpTo) || !c.sameCases(part.UpTo, sum.UpTo) {
				return nil, false, cmp.Or(err, errors.New("the tallies are not those of one check of this conjecture"))
			}
			if part.From == sum.To { // else it was counted twice, or follows a gap
				sum.extend(part)
			}
			whole = sum.To == space.Len()
		}
		if !whole && sum.Counterexamples == 0 {
			whole = true
			break
		}
		sizes = append(sizes, sum)
	}
	if len(sizes) == 0 {
		return nil, false, errors.New("no size has been checked yet")
	}
	return sizes, whole, nil
}

// sameCases reports whether checks up to two sizes have the same cases at each size of x.
func (c *Question) sameCases(upTo, other int) bool {
	a, b := c.bounds(upTo), c.bounds(other)
	return !c.x || a.Y == b.Y && a.N == b.N
}

// possible reports whether the counts fit the unit.
func (p Part) possible() bool {
	outside := func(at int64) bool { return at < p.From || at >= p.To }
	return 0 <= p.Counterexamples && p.Counterexamples <= p.Tested && p.Tested <= p.Cases() &&
		int64(len(p.First)) == min(p.Counterexamples, maxExamples) && !slices.ContainsFunc(p.First, outside) &&
		(p.Undecided == 0 || p.Undecided > 0 && !outside(p.FirstUndecided))
}

// checked returns the spec of what was checked up to one size, of a check that was to go up to another.
func (c *Question) checked(upTo, planned int) Spec {
	s, b := c.spec, c.bounds(planned)
	if s.UpTo = upTo; c.y && b.Y != upTo {
		s.YUpTo = b.Y
	}
	switch {
	case !c.x && upTo < 1: // which only n_up_to can say
		s.UpTo, s.NUpTo, s.NUpToZero = 0, upTo, upTo == 0
	case !c.x:
		s.NUpTo, s.NUpToZero = 0, false
	case c.n:
		s.NUpTo = b.N
	}
	return s
}

// addSize adds one size's counts to the verdict.
func (c *Question) addSize(v *Verdict, part Part) error {
	size := Size{Squares: part.Squares, Counts: Counts{Tested: part.Tested, Counterexamples: part.Counterexamples, Undecided: part.Undecided}}
	if len(part.First) > 0 {
		bindings := c.bindings(part, part.First[0])
		if size.Smallest = bindings.smallest(); v.Bindings == nil {
			v.Bindings, v.Smallest = bindings, size.Smallest
		}
	}
	if c.total != nil {
		size.Total, size.Term = new(int64), new(c.spec.Terms[part.Squares-1])
		if part.Total != nil {
			if !part.Total.IsInt64() {
				return fmt.Errorf("the total at size %d is %s, which overflows", part.Squares, part.Total)
			}
			*size.Total = part.Total.Int64()
		}
		if *size.Total != *size.Term && part.Undecided == 0 {
			size.Counterexamples = 1
		}
	}
	v.Tested += size.Tested
	v.Counterexamples += size.Counterexamples
	v.Undecided += size.Undecided
	if part.Cases() > 0 || c.total != nil {
		v.BySize = append(v.BySize, size)
	}
	return nil
}

// addUndecided says why the first undecided case is so.
func (c *Question) addUndecided(v *Verdict, sizes []Part) {
	first := slices.IndexFunc(sizes, func(p Part) bool { return p.Undecided > 0 })
	if first < 0 {
		return
	}
	part, refuted := sizes[first], slices.IndexFunc(sizes, func(p Part) bool { return p.Counterexamples > 0 })
	smaller := refuted > first || refuted == first && part.FirstUndecided < part.First[0]
	v.FirstUndecided = &Open{c.bindings(part, part.FirstUndecided), part.Reason, smaller}
}

// bindings returns the variables of a case of a part's size.
func (c *Question) bindings(part Part, at int64) Bindings {
	x, y, n := c.space(part.UpTo, part.Squares).At(at)
	all, bindings := Bindings{"x": x.String(), "y": y.String(), "n": strconv.FormatInt(n, 10)}, Bindings{}
	for _, name := range c.Variables() {
		bindings[name] = all[name]
	}
	return bindings
}
