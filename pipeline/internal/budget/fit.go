package budget

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"
	"sync"

	"negative/internal/guard"
	"negative/internal/lang"
	"negative/internal/listing"
	"negative/internal/usertext"
	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// Of returns what the part of a sweep that is not done yet will take.
func Of(s *sweep.Sweep, env work.Env) Price {
	load := workload{Groups: s.Groups, Held: s.Wants, Arrow: s.Settings.Arrow, Questions: s.Unanswered(s.Questions)}
	load.Searches = work.Where(s.Searches, func(search ask.Search) bool { return !s.Data.Has(ask.Recipe, search.Key().Path()) })
	if s.Files == nil || len(s.Data.Files()) == 0 {
		return priceOf(load, env)
	}
	owed := s.Missing().Contents()
	load.Groups = owed.Groups()
	load.Kept = s.Groups.Units(kinds.Values) - load.Groups.Units(kinds.Values)
	p := priceOf(load, env)
	// A size whose rows are half written is priced whole, so what is on the disk is taken off.
	for _, f := range s.HeldFiles() {
		if owed[f.Key][f.Spans[0].Shape].Has(f.Kind) {
			entry, _ := s.Data.File(f.Path)
			p.PeakDisk = max(p.PeakDisk-float64(entry.Bytes), 0)
		}
	}
	return p
}

// mostSeconds is the longest that a sweep may be expected to take: a year.
const mostSeconds = 365 * 86400

// lacks words what a price needs beyond the memory budget and some free disk, or returns "".
func (p Price) lacks(env work.Env, disk int64) string {
	var needs []string
	if p.Memory > float64(env.Memory) {
		steps := append([]kinds.Cost{{What: "the program"}}, p.Steps...)
		worst := slices.MaxFunc(steps, func(a, b kinds.Cost) int { return cmp.Compare(a.Memory, b.Memory) })
		needs = append(needs, fmt.Sprintf("%s of memory (for %s) where the budget is %s",
			usertext.Bytes(p.Memory), worst.What, usertext.Bytes(float64(env.Memory))))
	}
	if p.PeakDisk > float64(disk) {
		needs = append(needs, fmt.Sprintf("%s of disk where %s is free", usertext.Bytes(p.PeakDisk), usertext.Bytes(float64(disk))))
	}
	if p.Seconds > mostSeconds && len(needs) == 0 {
		worst := slices.MaxFunc(p.Steps, func(a, b kinds.Cost) int { return cmp.Compare(a.Seconds, b.Seconds) })
		needs = append(needs, fmt.Sprintf("%s (for %s) where the limit is a year", usertext.Duration(p.Seconds), worst.What))
	}
	return strings.Join(needs, ", and ")
}

// Fit prices a sweep. It refuses one that cannot finish, and says what would.
func Fit(s *sweep.Sweep, env work.Env) (Price, error) {
	p := Of(s, env)
	disk, err := work.FreeDisk(s.Data.Dir)
	if err != nil {
		return p, err
	}
	if lacks := p.lacks(env, disk); lacks != "" {
		return p, work.Refuse("this sweep needs about %s.\n%s", lacks, advice(s, env, disk))
	}
	return p, s.CheckListed()
}

// advice finds the largest size at which the sweep would fit, with and without its rows and values.
func advice(s *sweep.Sweep, env work.Env, disk int64) string {
	const farthest = 48 // a table of this size is 32 TiB
	top := 0
	for _, sweep := range s.Settings.Sweeps {
		top = min(max(top, sweep.UpTo), farthest)
	}
	largest := func(bare bool) int {
		groups := func(squares int) layout.Groups {
			var sweeps []config.Sweep
			for _, sweep := range s.Settings.Sweeps {
				sweeps = append(sweeps, shrunk(sweep, squares, bare))
			}
			return layout.WantsOf(sweeps...).Groups()
		}
		fits := sort.Search(top, func(i int) bool {
			return priceOf(workload{Groups: groups(i + 1), Arrow: s.Settings.Arrow}, env).lacks(env, disk) != ""
		})
		if len(s.Groups) > 0 && fits < s.Groups[0].Squares && len(groups(fits)) == 0 { // it only leaves out every shape
			return 0
		}
		return fits
	}
	var bare int
	var both sync.WaitGroup
	both.Go(func() { bare = largest(true) })
	full := largest(false)
	both.Wait()
	switch {
	case full == top && top < farthest:
		return "The sweep itself fits; lower the up_to of its conjectures, of its tables or of [discover]."
	case bare == 0:
		return "No size fits; allow more with --memory, or free some disk."
	case full == 0:
		return fmt.Sprintf("No size fits with rows and values; outcomes alone fit up to %s: see rows_up_to and values_up_to.",
			usertext.Plural(bare, "square"))
	case bare == full:
		return fmt.Sprintf("The largest size that fits is %s.", usertext.Plural(full, "square"))
	}
	return fmt.Sprintf("The largest size that fits is %s, or %d for outcomes alone: see rows_up_to and values_up_to.",
		usertext.Plural(full, "square"), bare)
}

// shrunk returns a sweep like the given one, of at most the given size. A shape that is too large
// stands for its whole family, unless it is a graph. A bare sweep has no rows or values.
func shrunk(s config.Sweep, squares int, bare bool) config.Sweep {
	if bare {
		s.RowsUpTo, s.ValuesUpTo = 0, 0
	}
	if s.Family == nil && !s.Gaps && s.UpTo > squares {
		family := s.Shapes[len(s.Shapes)-1].Family()
		if listing.Numerous(family) && listing.OnGrid(family) {
			family = retro.Rectangle
		}
		if !listing.Numerous(family) {
			s.Family, s.Shapes = &family, nil
		}
	}
	return s.Clamped(squares)
}

// priceQuestion prices a question alone. If its shapes are too many even to price, the price has only their memory, and no step.
func priceQuestion(q *lang.Question, held layout.Wants, env work.Env) Price {
	if listing := guard.Idle + q.Shapes()*ask.ListedMemory; listing > float64(env.Memory) {
		return Price{Memory: listing}
	}
	return priceOf(workload{Held: held, Questions: []*lang.Question{q}}, env)
}

// FitQuestion refuses a question that a runner cannot answer, and says how far one can go.
func FitQuestion(q *lang.Question, r *ask.Runner) error {
	lacks := func(q *lang.Question) string {
		price, what := priceQuestion(q, r.Held, r.Env), "its boards"
		if price.Steps == nil {
			what = "its shapes alone"
		}
		price.Steps = []kinds.Cost{{What: what, Memory: price.Memory}}
		return price.lacks(r.Env, math.MaxInt64)
	}
	needs := lacks(q)
	if needs == "" {
		return nil
	}
	largest := sort.Search(q.Spec().UpTo, func(i int) bool { return lacks(q.UpTo(i+1)) != "" })
	if largest == 0 || q.UpTo(largest).Cases() == 0 {
		return work.Refuse("this check needs about %s.\nNo --up-to fits; allow more with --memory, or lower the other bounds", needs)
	}
	return work.Refuse("this check needs about %s.\nThe largest --up-to that fits is %d", needs, largest)
}
