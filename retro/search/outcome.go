package search

import (
	"negative/retro"
	"negative/retro/cgt"
	"negative/retro/search/internal/parts"
)

func (k *book) outcome(b retro.Board) retro.Outcome {
	if o, held := k.shelf.outcome(k.rules, b); held {
		return o
	}
	large, rest := k.reduce(k.split(b), 0)
	return retro.OutcomeOf(k.prove(large, rest, retro.Alice), k.prove(large, rest, retro.Bob))
}

func (k *book) winsFirst(b retro.Board, mover retro.Player) bool {
	if o, held := k.shelf.outcome(k.rules, b); held {
		return o.WinsFirst(mover)
	}
	return k.wins(k.split(b), 0, mover)
}

// small reports whether valuing a part is cheaper than playing it out.
func (k *book) small(p parts.Part) bool {
	return k.catalogue.Squares(p) <= tuneSmall || k.catalogue.Thin(p) && k.catalogue.Squares(p) <= tuneThin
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
