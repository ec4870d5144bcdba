package checker

import (
	"slices"
	"strings"

	"negative/retro/cgt"
)

// A game holds the rules of Negative on strips, which are strings of A and B.
type game struct {
	*cgt.Store
	impartial bool
	values    map[string]cgt.Game
}

type player bool

const alice, bob player = true, false

// takes returns the letter that a player removes.
func (g *game) takes(who player) byte {
	if who == alice && !g.impartial {
		return 'A'
	}
	return 'B'
}

var swap = strings.NewReplacer("A", "B", "B", "A").Replace

func flipLast(strip string) string {
	at := max(len(strip)-1, 0)
	return strip[:at] + swap(strip[at:])
}

func flipFirst(strip string) string {
	at := min(len(strip), 1)
	return swap(strip[:at]) + strip[at:]
}

// take removes a square, counted from 1, and returns the strips on either side of it.
func take(strip string, square int) (before, after string) {
	return flipLast(strip[:square-1]), flipFirst(strip[square:])
}

// value returns the value of a strip, from its definition.
func (g *game) value(strip string) cgt.Game {
	if value, known := g.values[strip]; known {
		return value
	}
	options := map[player][]cgt.Game{}
	for square := 1; square <= len(strip); square++ {
		for _, who := range []player{alice, bob} {
			if strip[square-1] == g.takes(who) {
				before, after := take(strip, square)
				options[who] = append(options[who], g.Add(g.value(before), g.value(after)))
			}
		}
	}
	g.values[strip] = g.FromOptions(options[alice], options[bob])
	return g.values[strip]
}

// A position is the game r·v − s·v + d, for a strip v that is not known.
type position struct {
	r, s string
	d    cgt.Game
}

// A move takes a square of part 'r' or 's', or goes to an option of part 'd'.
type move struct {
	part   byte
	square int
	to     cgt.Game
}

func (p position) longer() int { return max(len(p.r), len(p.s)) }

func (p position) strip(part byte) string {
	switch part {
	case 'r':
		return p.r
	case 's':
		return p.s
	}
	return ""
}

// isLast reports whether a move takes the square next to v, and so changes v.
func (p position) isLast(m move) bool { return m.part != 'd' && m.square == len(p.strip(m.part)) }

// total returns the value of a position when v is empty.
func (g *game) total(p position) cgt.Game { return g.Add(g.Sub(g.value(p.r), g.value(p.s)), p.d) }

// favoursAlice reports whether a position is at least 0 when v is empty.
func (g *game) favoursAlice(p position) bool { return g.LessEq(0, g.total(p)) }

// dual returns a position that takes the same values as v varies. Swapping a strip's colours negates
// its value; under impartial rules a strip is its own negative.
func (g *game) dual(p position) position {
	if g.impartial {
		return position{p.s, p.r, p.d}
	}
	return position{swap(p.s), swap(p.r), p.d}
}

// play makes a move, if the player has it. The piece that is cut off joins d. The result holds for
// every v unless the move isLast, and then for the empty v only.
func (g *game) play(p position, who player, m move) (_ position, legal bool) {
	if m.part == 'd' {
		options, right := g.Options(p.d)
		if who == bob {
			options = right
		}
		return position{p.r, p.s, m.to}, slices.Contains(options, m.to)
	}
	if m.part == 's' {
		who = !who // in a negative, the players change roles
	}
	strip := p.strip(m.part)
	if m.square > len(strip) || strip[m.square-1] != g.takes(who) {
		return p, false
	}
	piece, rest := take(strip, m.square)
	if m.part == 'r' {
		return position{rest, p.s, g.Add(p.d, g.value(piece))}, true
	}
	return position{p.r, rest, g.Sub(p.d, g.value(piece))}, true
}
