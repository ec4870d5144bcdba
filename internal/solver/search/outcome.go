package search

import (
	"slices"

	"negative/retro"
	"negative/retro/cgt"
)

// A judge reports whether a player wins, moving first, what is left of a board after a move, or
// after nothing.
type judge func(taken int, mover retro.Player) bool

const nothing = retro.Pass - 1

func (j judge) outcome(taken int) retro.Outcome {
	return retro.OutcomeOf(j(taken, retro.Alice), j(taken, retro.Bob))
}

// judge returns a judge for the sum of a board and a game. It reads the tables, and searches for what they do not hold.
func (s *searcher) judge(b retro.Board, beside cgt.Game) judge {
	prepared := false
	return func(taken int, mover retro.Player) bool {
		next, left := s.after(taken), b
		if taken != nothing {
			left = b.Take(taken)
		}
		if beside == 0 {
			if table, c := lookUp(s, retro.Outcomes, next.rules, left); table != nil {
				return table.Outcome(c).WinsFirst(mover)
			}
		}
		left, list := next.simplify(left)
		if next.isBroad(list) {
			if p, ok := next.findSubset(left, b, beside); ok {
				return next.subsetWins(p, mover)
			}
		}
		if !prepared && !all(list, next.settled) {
			whole := list
			if taken != nothing {
				_, whole = s.simplify(b)
			}
			s.tryThin(whole)
			prepared = true
		}
		return next.wins(list, beside, mover)
	}
}

// simplify returns a board of the same value and its parts. Unless they are all settled, it strikes out what it can.
func (s *searcher) simplify(b retro.Board) (retro.Board, []part) {
	list := s.split(b)
	if !s.rules.HasValues() || all(list, s.settled) {
		return b, list
	}
	strikes, left := Strikes(s.rules, b)
	if len(strikes) == 0 {
		return b, list
	}
	return left, s.split(left)
}

func all(list []part, is func(part) bool) bool {
	return !slices.ContainsFunc(list, func(p part) bool { return !is(p) })
}

// The sizes up to which a part is small: one of any shape, and a thin one under partisan rules.
const mostForValue, mostForThinValue = 10, 36

// trialSteps is how long the store may work on the value of a long strip before it is played out.
const trialSteps = 50_000

// small reports whether valuing a part is sure to be cheaper than playing it out.
func (s *searcher) small(p part) bool {
	squares := s.catalogue.squares(p)
	return squares <= mostForValue || s.catalogue.thin(p) && (squares <= mostForThinValue || s.rules.Impartial())
}

// tryThin values the long thin parts of a list if their values prove simple, as those of
// regular ones do.
func (s *searcher) tryThin(list []part) {
	for _, p := range list {
		if s.adds && s.catalogue.thin(p) && !s.settled(p) {
			s.try(trialSteps, func() { s.value(p) })
		}
	}
}

// settled reports whether a part is to be replaced by its value.
func (s *searcher) settled(p part) bool {
	return s.adds && (s.entry(p).valued != [2]bool{} || s.small(p))
}

// reduce returns the parts of a list that are not settled, and rest plus the values of the others.
func (s *searcher) reduce(list []part, rest cgt.Game) (large []part, _ cgt.Game) {
	if !s.adds {
		return list, rest
	}
	for _, p := range list {
		if s.settled(p) {
			rest = s.store.Add(rest, s.value(p))
		} else {
			large = append(large, p)
		}
	}
	return large, rest
}

// wins reports whether a player wins, moving first, the sum of a sorted list of parts and a value.
func (s *searcher) wins(list []part, rest cgt.Game, mover retro.Player) bool {
	large, rest := s.reduce(list, rest)
	return s.prove(large, rest, mover)
}

// prove is wins for a list that is reduced already.
func (s *searcher) prove(large []part, rest cgt.Game, mover retro.Player) bool {
	if len(large) == 0 && s.adds {
		return retro.Outcome(s.store.Outcome(rest)).WinsFirst(mover)
	}
	wins, known := s.recall(large, rest, mover)
	if !known {
		wins = s.findWin(large, rest, mover)
		s.remember(large, mover, fact{rest: rest, wins: wins})
	}
	return wins
}

func (s *searcher) findWin(large []part, rest cgt.Game, mover retro.Player) bool {
	turns := s.orderedMoves(large, mover)
	if s.rules.MayPass(len(turns) > 0) {
		if !s.passed.wins(s.afterPass(large), 0, mover.Opponent()) {
			return true
		}
	} else if len(turns) == 0 && s.rules.Misere() {
		return true
	}
	var next []part
	for _, t := range turns {
		if next = t.after(next, large); !s.wins(next, rest, mover.Opponent()) {
			return true
		}
	}
	if rest == 0 {
		return false
	}
	options, right := s.store.Options(rest)
	if mover == retro.Bob {
		options = right
	}
	for _, option := range options {
		if !s.prove(large, option, mover.Opponent()) {
			return true
		}
	}
	return false
}

// A fact says whether the mover wins some parts beside a value. The facts on one list of parts
// form a chain.
type fact struct {
	rest  cgt.Game
	wins  bool
	older int32
}

func (s *searcher) remember(large []part, mover retro.Player, f fact) {
	key := string(s.key(large, mover))
	if f.older = s.proofs[key]; f.older == 0 {
		s.bytes += keyBytes + int64(len(key))
	}
	s.proofs[key] = int32(len(s.facts))
	s.facts = append(s.facts, f)
	s.bytes += factBytes
}

// recall looks for a fact that decides a position. Who wins beside a value wins beside a better
// one, and who loses beside it loses beside a worse.
func (s *searcher) recall(large []part, rest cgt.Game, mover retro.Player) (wins, known bool) {
	for i := s.proofs[string(s.key(large, mover))]; i != 0; i = s.facts[i].older {
		f := s.facts[i]
		low, high := f.rest, rest
		if f.wins != (mover == retro.Alice) {
			low, high = high, low
		}
		if low == high || !s.rules.Impartial() && s.store.LessEq(low, high) {
			return f.wins, true
		}
	}
	return false, false
}
