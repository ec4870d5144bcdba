package search

import (
	"cmp"
	"slices"

	"negative/retro"
	"negative/retro/search/internal/parts"
)

// A turn is a move in one of a list of parts.
type turn struct {
	in    int
	move  *parts.Move
	merit float32
}

// turns returns a player's moves in a sorted list of parts, the most promising first.
func (k *book) turns(list []parts.Part, mover retro.Player) []turn {
	turns := make([]turn, 0, 16)
	for i, p := range list {
		if i > 0 && p == list[i-1] {
			continue
		}
		moves, before := k.moves(p, mover), k.promise(p, mover)
		for j := range moves {
			t := turn{i, &moves[j], -before}
			for _, left := range t.move.Parts() {
				t.merit += k.promise(left, mover)
			}
			turns = append(turns, t)
		}
	}
	k.step(len(turns))
	slices.SortStableFunc(turns, func(a, b turn) int { return cmp.Compare(b.merit, a.merit) })
	return turns
}

// promise guesses how glad a player should be to leave a part. One that is to be searched should
// be small and give the opponent few moves; one that is settled should be worth much.
func (k *book) promise(p parts.Part, player retro.Player) float32 {
	if k.settled(p) {
		k.value(p)
		if p.Swapped() != (player == retro.Bob) {
			return -k.page(p).mean
		}
		return k.page(p).mean
	}
	squares := float32(k.catalogue.Squares(p))
	return squares/2 - float32(k.catalogue.Count(p, k.rules.Takes(player.Opponent()))) - squares*squares/200
}

// after returns the sorted list that a turn leaves, in the buffer if it fits.
func (t turn) after(buffer, list []parts.Part) []parts.Part {
	buffer = append(append(append(buffer[:0], list[:t.in]...), list[t.in+1:]...), t.move.Parts()...)
	slices.Sort(buffer)
	return buffer
}
