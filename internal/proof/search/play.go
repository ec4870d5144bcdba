package search

import (
	"slices"

	"negative/internal/packed"
	"negative/retro"
	"negative/retro/cgt"
)

// A claim is the game r·v − s·v + d, and the assertion that it is at least 0 for every strip v.
type claim struct {
	r, s packed.Strip
	d    cgt.Game
}

func (c claim) longer() int  { return max(c.r, c.s).Len() }
func (c claim) shorter() int { return min(c.r, c.s).Len() }

func (c claim) then(x packed.Strip) claim { return claim{c.r.Then(x), c.s.Then(x), c.d} }

// copied returns what is left of a claim, with v empty, once both players have taken the first square of v.
func (c claim) copied() claim {
	c.r, _ = c.r.Then(packed.A).Take(c.r.Len())
	c.s, _ = c.s.Then(packed.A).Take(c.s.Len())
	return c
}

// dual returns the claim that says the same with the colours swapped.
func (p *Prover) dual(c claim) claim { return claim{p.Negative(c.s), p.Negative(c.r), c.d} }

// canonical picks one of a claim and its dual.
func (p *Prover) canonical(c claim) claim {
	if dual := p.dual(c); dual.r < c.r || dual.r == c.r && dual.s < c.s {
		return dual
	}
	return c
}

// A part is one of the three terms of a claim, by its letter.
type part byte

const (
	partR part = 'r'
	partS part = 's'
	partD part = 'd'
)

var stripParts = [...]part{partR, partS}

func (c claim) strip(in part) packed.Strip {
	if in == partR {
		return c.r
	}
	return c.s
}

// A replyStep is a move, or the use of a lemma on the beginning of a strip.
type replyStep struct {
	in     part
	square int      // for a move in a strip
	to     cgt.Game // for a move in d

	lemma  claim      // zero for a move
	length int        // of the longer strip that the lemma is used on
	cited  *statement // the lemma or its dual, once the step is part of a proof
}

// A variation is a position with the steps that led to it.
type variation struct {
	claim
	steps []replyStep
}

func (l variation) after(s replyStep, c claim) variation {
	return variation{c, append(slices.Clip(l.steps), s)}
}

// mayTake reports whether a square is a player's. In −s the players change roles.
func (p *Prover) mayTake(c claim, who retro.Player, in part, square int) bool {
	if in == partS {
		who = who.Opponent()
	}
	return c.strip(in).At(square) == p.Rules.Takes(who)
}

// play makes a move. The piece that it cuts off joins d.
func (p *Prover) play(c claim, move replyStep) claim {
	if move.in == partD {
		return claim{c.r, c.s, move.to}
	}
	piece, rest := c.strip(move.in).Take(move.square)
	if move.in == partR {
		return claim{rest, c.s, p.Add(c.d, p.Of(piece))}
	}
	return claim{c.r, rest, p.Sub(c.d, p.Of(piece))}
}

// moves returns a player's moves that leave v alone: all but those on the last square of r and s.
func (p *Prover) moves(c claim, who retro.Player) []replyStep {
	var moves []replyStep
	for _, in := range stripParts {
		for square := range c.strip(in).Len() - 1 {
			if p.mayTake(c, who, in, square) {
				moves = append(moves, replyStep{in: in, square: square})
			}
		}
	}
	options, right := p.Options(c.d)
	if who == retro.Bob {
		options = right
	}
	for _, option := range options {
		moves = append(moves, replyStep{in: partD, to: option})
	}
	return moves
}

// use replaces lemma.r by lemma.s at the beginning of r, or lemma.s by lemma.r at the beginning of s.
func (p *Prover) use(l variation, in part, lemma claim) variation {
	c := claim{l.r, l.s, p.Sub(l.d, lemma.d)}
	if in == partR {
		c.r = lemma.s.Then(l.r.From(lemma.r.Len()))
	} else {
		c.s = lemma.r.Then(l.s.From(lemma.s.Len()))
	}
	return l.after(replyStep{in: in, lemma: lemma, length: max(l.strip(in), c.strip(in)).Len()}, c)
}
