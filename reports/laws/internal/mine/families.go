package mine

import (
	"context"
	"errors"
	"slices"

	"negative/internal/packed"
	"negative/retro"
	"negative/retro/cgt"
	"negative/retro/search"
)

const (
	longestUnit = 4
	longestEnds = 2       // the squares of a pattern's prefix and suffix together
	followedTo  = 60      // squares
	followSteps = 400_000 // the moves that the solver may look at for one more term
)

// A Pattern stands for the strips Prefix·Unit^k·Suffix, for k from 1.
type Pattern struct{ Prefix, Unit, Suffix packed.Strip }

// Strip returns the pattern's strip with k units.
func (p Pattern) Strip(k int) packed.Strip {
	s := p.Prefix
	for range k {
		s = s.Then(p.Unit)
	}
	return s.Then(p.Suffix)
}

// Within returns the largest k whose strip has at most the given squares.
func (p Pattern) Within(squares int) int {
	return (squares - p.Prefix.Len() - p.Suffix.Len()) / p.Unit.Len()
}

// Patterns lists the patterns that are tried, simplest first. Of those that come to the same long
// strips up to reflection, or up to colour swap under partisan rules, only the first is listed.
func Patterns(values *Values) []Pattern {
	var patterns []Pattern
	seen := map[packed.Strip]bool{}
	for unit := range packed.Strips(1, longestUnit) {
		for ends := range packed.Strips(0, longestEnds) {
			for n := range ends.Len() + 1 {
				p := Pattern{ends.To(n), unit, ends.From(n)}
				if seen[p.Strip(p.Within(followedTo/2))] {
					continue
				}
				patterns = append(patterns, p)
				for k := 1; k <= p.Within(followedTo); k++ {
					for _, s := range []packed.Strip{p.Strip(k), values.Negative(p.Strip(k))} {
						seen[s], seen[s.Reverse()] = true, true
					}
				}
			}
		}
	}
	return patterns
}

// A Family says that term k+Period of a pattern is term k plus Plus, for k from Start to Last−Period.
// The terms are values or, if Outcomes is set, the simplest games with the same outcomes.
type Family struct {
	Pattern
	Outcomes            bool
	Start, Period, Last int
	Plus                cgt.Game
	Terms               []cgt.Game // from k = 1, as far as they were fitted
	Store               *cgt.Store // of Plus and Terms
}

// Follow fits a period to the values of a pattern's strips of up to the given squares, and tests it on
// longer ones with the top-down solver. If the values have none, it tries their outcomes. It returns
// nil if they have none either.
func Follow(ctx context.Context, tables retro.Tables, rules retro.Rules, p Pattern, fitted int) (_ *Family, err error) {
	defer cgt.Catch(&err)
	// What a shared store had already worked out would save steps, and so decide how far a family goes.
	store := cgt.NewStore(0)
	solver := search.New(search.Options{Store: store, Tables: tables, Steps: followSteps})
	like := map[retro.Outcome]cgt.Game{retro.L: store.Integer(1), retro.R: store.Integer(-1), retro.N: store.Nimber(1)}
	for _, outcomes := range []bool{false, true} {
		f := &Family{Pattern: p, Outcomes: outcomes, Store: store}
		holds, err := f.follow(fitted, func(k int) (cgt.Game, error) {
			if !outcomes {
				return solver.Value(ctx, rules, p.Strip(k).Board().Unpack())
			}
			outcome, err := solver.Outcome(ctx, rules, p.Strip(k).Board().Unpack())
			return like[outcome], err
		})
		if holds || err != nil {
			return f, err
		}
	}
	return nil, nil
}

// follow reports whether the fitted period holds as far as the solver can go, which must be at least
// two periods further.
func (f *Family) follow(fitted int, term func(k int) (cgt.Game, error)) (bool, error) {
	var terms []cgt.Game
	for k := 1; k <= f.Within(followedTo); k++ {
		next, err := term(k)
		if errors.Is(err, search.ErrTooHard) {
			break
		} else if err != nil {
			return false, err
		}
		terms, f.Last = append(terms, next), k
		if k == f.Within(fitted) && !f.fit(terms) || f.Period > 0 && !f.repeats(terms[k-1-f.Period:]) {
			return false, nil
		}
	}
	return f.Period > 0 && f.Last >= len(f.Terms)+2*f.Period, nil
}

// fit picks the period that needs the fewest terms to state. It must be seen twice, and predict at
// least two terms beyond those that state it.
func (f *Family) fit(terms []cgt.Game) bool {
	f.Terms = slices.Clone(terms)
	for stated := 1; stated+2 <= len(terms); stated++ {
		for f.Period = 1; f.Period <= min(stated, len(terms)-stated); f.Period++ {
			f.Start, f.Plus = stated-f.Period+1, 0
			if !f.Outcomes {
				f.Plus = f.Store.Sub(terms[stated], terms[f.Start-1])
			}
			// Only a number is added: a gain such as * is better told as a period twice as long.
			_, isNumber := f.Store.AsNumber(f.Plus)
			if isNumber && f.repeats(terms[f.Start-1:]) {
				return true
			}
		}
	}
	return false
}

func (f *Family) repeats(terms []cgt.Game) bool {
	for i, later := range terms[f.Period:] {
		if later != f.Store.Add(terms[i], f.Plus) {
			return false
		}
	}
	return true
}
