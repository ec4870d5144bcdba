package search

import (
	"slices"

	"negative/retro"
	"negative/retro/cgt"
	"negative/retro/search/internal/parts"
)

// A judge reports whether a player wins, moving first, what is left of a board once a square, or
// nothing, has been taken.
type judge func(taken int, mover retro.Player) bool

const nothing = -1

func (j judge) outcome(taken int) retro.Outcome {
	return retro.OutcomeOf(j(taken, retro.Alice), j(taken, retro.Bob))
}

// judge returns a judge that reads the tables, and searches for what they do not hold.
func (k *book) judge(b retro.Board) judge {
	if k.shelf == nil {
		return k.searcher(b)
	}
	var search judge
	return func(taken int, mover retro.Player) bool {
		left := b
		if taken != nothing {
			left = b.Take(taken)
		}
		if o, held := k.shelf.outcome(k.rules, left); held {
			return o.WinsFirst(mover)
		}
		if search == nil {
			search = k.searcher(b)
		}
		return search(taken, mover)
	}
}

// searcher chooses how to search a board and its options.
func (k *book) searcher(b retro.Board) judge {
	whole := k.split(b)
	if !k.allSettled(whole) && isBroad(b) && (k.memory == 0 || subsetsBytes(b) <= k.memory/2) {
		return k.subsetsOf(b).winsAfter
	}
	k.tryThin(whole)
	return func(taken int, mover retro.Player) bool {
		if taken == nothing {
			return k.wins(whole, 0, mover)
		}
		return k.wins(k.split(b.Take(taken)), 0, mover)
	}
}

// subsetsOf returns the search on a board's subsets. Only that of the latest board is kept.
func (k *book) subsetsOf(b retro.Board) *subsets {
	if k.subsets != nil && k.subsets.board != b {
		k.bytes -= subsetsBytes(k.subsets.board)
		k.subsets = nil
	}
	if k.subsets == nil {
		k.subsets = newSubsets(k.rules, b, k.meter)
		k.bytes += subsetsBytes(b)
		k.step(1)
	}
	return k.subsets
}

func (k *book) allSettled(list []parts.Part) bool {
	return !slices.ContainsFunc(list, func(p parts.Part) bool { return !k.settled(p) })
}

// The sizes up to which a part is small: one of any shape, and a partisan strip or ring.
const mostForValue, mostForThinValue = 10, 36

// trialSteps is how long the store may work on the value of a long strip before it is played out.
const trialSteps = 50_000

// small reports whether valuing a part is sure to be cheaper than playing it out.
func (k *book) small(p parts.Part) bool {
	squares := k.catalogue.Squares(p)
	return squares <= mostForValue || k.catalogue.Thin(p) && (squares <= mostForThinValue || k.rules.Impartial())
}

// tryThin values the long strips and rings of a list if their values prove simple, as those of
// regular ones do.
func (k *book) tryThin(list []parts.Part) {
	for _, p := range list {
		if k.adds && k.catalogue.Thin(p) && !k.settled(p) {
			k.try(trialSteps, func() { k.value(p) })
		}
	}
}

// settled reports whether a part is to be replaced by its value.
func (k *book) settled(p parts.Part) bool {
	return k.adds && (k.page(p).valued != [2]bool{} || k.small(p))
}

// reduce returns the parts of a list that are not settled, and rest plus the values of the others.
func (k *book) reduce(list []parts.Part, rest cgt.Game) (large []parts.Part, _ cgt.Game) {
	if !k.adds {
		return list, rest
	}
	for _, p := range list {
		if k.settled(p) {
			rest = k.store.Add(rest, k.value(p))
		} else {
			large = append(large, p)
		}
	}
	return large, rest
}

// wins reports whether a player wins, moving first, the sum of a sorted list of parts and a value.
func (k *book) wins(list []parts.Part, rest cgt.Game, mover retro.Player) bool {
	large, rest := k.reduce(list, rest)
	return k.prove(large, rest, mover)
}

// prove is wins for a list that is reduced already.
func (k *book) prove(large []parts.Part, rest cgt.Game, mover retro.Player) bool {
	if len(large) == 0 && k.adds {
		return retro.Outcome(k.store.Outcome(rest)).WinsFirst(mover)
	}
	wins, known := k.recall(large, rest, mover)
	if !known {
		wins = k.findWin(large, rest, mover)
		k.remember(large, mover, fact{rest: rest, wins: wins})
	}
	return wins
}

func (k *book) findWin(large []parts.Part, rest cgt.Game, mover retro.Player) bool {
	turns := k.turns(large, mover)
	if len(turns) == 0 && k.rules.Misere() {
		return true
	}
	var next []parts.Part
	for _, t := range turns {
		if next = t.after(next, large); !k.wins(next, rest, mover.Opponent()) {
			return true
		}
	}
	if rest == 0 {
		return false
	}
	options, right := k.store.Options(rest)
	if mover == retro.Bob {
		options = right
	}
	for _, option := range options {
		if !k.prove(large, option, mover.Opponent()) {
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

func (k *book) remember(large []parts.Part, mover retro.Player, f fact) {
	key := string(k.key(large, mover))
	if f.older = k.proofs[key]; f.older == 0 {
		k.bytes += keyBytes + int64(len(key))
	}
	k.proofs[key] = int32(len(k.facts))
	k.facts = append(k.facts, f)
	k.bytes += factBytes
}

// recall looks for a fact that decides a position. Who wins beside a value wins beside a better
// one, and who loses beside it loses beside a worse.
func (k *book) recall(large []parts.Part, rest cgt.Game, mover retro.Player) (wins, known bool) {
	for i := k.proofs[string(k.key(large, mover))]; i != 0; i = k.facts[i].older {
		f := k.facts[i]
		low, high := f.rest, rest
		if f.wins != (mover == retro.Alice) {
			low, high = high, low
		}
		if low == high || !k.rules.Impartial() && k.store.LessEq(low, high) {
			return f.wins, true
		}
	}
	return false, false
}
