package mine

import (
	"context"
	"errors"
	"slices"

	"negative/internal/packed"
	"negative/internal/proof/infer"
	"negative/internal/solver/search"
	"negative/retro"
	"negative/retro/cgt"
)

// FollowedTo is how many squares the longest strips of a family have, on which its period is tested.
const FollowedTo = 60

const (
	longestUnit = 4
	longestEnds = 2       // the squares of a pattern's prefix and suffix together
	followSteps = 400_000 // the moves that the solver may look at for one more term
)

// Patterns lists the patterns that are tried, simplest first. Of those that come to the same long
// strips up to reflection, or up to colour swap under partisan rules, only the first is listed.
func Patterns(rules retro.Rules) []infer.Pattern {
	var patterns []infer.Pattern
	seen := map[string]bool{}
	for unit := range packed.Strips(1, longestUnit) {
		for ends := range packed.Strips(0, longestEnds) {
			for n := range ends.Len() + 1 {
				p := infer.Pattern{Prefix: ends.To(n).Letters(), Unit: unit.Letters(), Suffix: ends.From(n).Letters()}
				if seen[p.Strip(p.Within(FollowedTo/2))] {
					continue
				}
				patterns = append(patterns, p)
				like := []infer.Pattern{p, p.Reversed()}
				if !rules.Impartial() {
					like = append(like, p.Swapped(), p.Swapped().Reversed())
				}
				for k := 1; k <= p.Within(FollowedTo); k++ {
					for _, q := range like {
						seen[q.Strip(k)] = true
					}
				}
			}
		}
	}
	return patterns
}

// A Family says that term k+Period of a pattern is term k plus Plus, for k from Start to Last−Period.
// The terms are values, Grundy values as integers or, if Outcomes is set, the simplest games with the same outcomes.
type Family struct {
	infer.Pattern
	Outcomes            bool
	Start, Period, Last int
	Plus                cgt.Game
	Terms               []cgt.Game // from k = 1, as far as they were fitted
	Store               *cgt.Store // of Plus and Terms
}

// Follow fits a period to the values of a pattern's strips of up to the given squares, and tests it on
// longer ones with the top-down solver. If the values have none, it tries their outcomes. It returns
// nil if they have none either.
func Follow(ctx context.Context, tables retro.Tables, rules retro.Rules, p infer.Pattern, fitted int) (_ *Family, err error) {
	defer cgt.Catch(&err)
	// What a shared store had already worked out would save steps, and so decide how far a family goes.
	store := cgt.NewStore(0)
	solver := search.New(search.Options{Store: store, Tables: tables, Steps: followSteps})
	like := map[retro.Outcome]cgt.Game{retro.L: store.Integer(1), retro.R: store.Integer(-1), retro.N: store.Nimber(1)}
	for _, outcomes := range []bool{false, true} {
		f := &Family{Pattern: p, Outcomes: outcomes, Store: store}
		holds, err := f.follow(fitted, func(k int) (cgt.Game, error) {
			board := retro.MustParseBoard(p.Strip(k))
			if !outcomes {
				value, err := solver.Value(ctx, rules, board)
				return f.term(value, rules.Impartial()), err
			}
			outcome, err := solver.Outcome(ctx, rules, board)
			return like[outcome], err
		})
		if holds || err != nil {
			return f, err
		}
	}
	return nil, nil
}

// Family returns the shortest statement of the values of the whole strips, once [Pieces.Period] has found that
// they repeat. It is fitted on strips of up to the given squares if those show it, or else on all that are known.
func (p *Pieces) Family(fitted int, reach Reach) *Family {
	p.GrowTo(p.Within(FollowedTo), reach)
	f := &Family{Pattern: p.Pattern, Last: p.Last(), Store: p.Store}
	var terms []cgt.Game
	for _, value := range p.Terms()[1:] {
		terms = append(terms, f.term(value, p.Impartial))
	}
	if f.fit(terms[:min(p.Within(fitted), len(terms))]) && f.repeats(terms[f.Start-1:]) || f.fit(terms) {
		return f
	}
	return nil
}

func (f *Family) term(value cgt.Game, impartial bool) cgt.Game {
	if n, _ := f.Store.AsNimber(value); impartial {
		return f.Store.Integer(int64(n))
	}
	return value
}

// follow reports whether the fitted period holds as far as the solver can go, which must be at least
// two periods further.
func (f *Family) follow(fitted int, term func(k int) (cgt.Game, error)) (bool, error) {
	var terms []cgt.Game
	for k := 1; k <= f.Within(FollowedTo); k++ {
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
