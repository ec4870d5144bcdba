package play

import (
	"cmp"
	"context"
	"slices"

	"negative/internal/solver/search"
	"negative/retro"
)

// Moves on long strips are ranked by estimated thermographs. Each piece that play can cut from a strip
// is an interval with its cut ends flipped, so n squares have about 2n² pieces. A short piece has its
// exact thermograph, and a longer one has that built from its options. The one guess is how the walls of
// a sum follow from those of its terms: the players are taken to move in turn in the widest.

// exactSquares is the length of the longest piece whose value is solved.
const exactSquares = 14

// A line is a strip or a ring of a board, with the thermographs of the pieces that it can be cut into.
type line struct {
	squares []int // of the board, in order along the line
	colours []retro.Colour
	ring    bool
	pieces  [4][]thermograph // by the ends that are flipped, and then by start and length
}

// The ends of a piece, as bits.
const firstEnd, lastEnd = 1, 2

// canEstimate reports whether [rankMoves] serves a board.
func canEstimate(rules retro.Rules, b retro.Board) bool {
	return rules.HasValues() && !rules.Impartial() && isThin(b)
}

// linesOf returns the components of a board in which no square has more than two neighbours.
func linesOf(b retro.Board) (lines []*line) {
	neighbours, colours := b.Neighbours(), b.Colours()
	seen := make([]bool, len(colours))
	for _, ring := range []bool{false, true} { // a strip is walked from an end
		for at := range colours {
			if seen[at] || !ring && len(neighbours[at]) == 2 {
				continue
			}
			l := &line{ring: ring}
			for {
				seen[at] = true
				l.squares = append(l.squares, at)
				l.colours = append(l.colours, colours[at])
				next := slices.IndexFunc(neighbours[at], func(square int) bool { return !seen[square] })
				if next < 0 {
					break
				}
				at = neighbours[at][next]
			}
			lines = append(lines, l)
		}
	}
	return lines
}

// piece returns the thermograph of some squares from a start, which may pass round a ring.
func (l *line) piece(start, length, flipped int) *thermograph {
	if start >= len(l.colours) {
		start -= len(l.colours)
	}
	return &l.pieces[flipped][start*(len(l.colours)+1)+length]
}

// colour returns that of a piece's square.
func (l *line) colour(start, length, flipped, at int) retro.Colour {
	c := l.colours[(start+at)%len(l.colours)]
	if at == 0 && flipped&firstEnd != 0 {
		c ^= 1
	}
	if at == length-1 && flipped&lastEnd != 0 {
		c ^= 1
	}
	return c
}

// cut returns the two pieces that are left when a piece's square is taken.
func (l *line) cut(start, length, flipped, at int) (before, after *thermograph) {
	return l.piece(start, at, flipped&firstEnd|lastEnd), l.piece(start+at+1, length-at-1, flipped&lastEnd|firstEnd)
}

// fill finds the thermograph of every piece, shortest first.
func (l *line) fill(ctx context.Context, solver *search.Solver, rules retro.Rules) error {
	n := len(l.colours)
	for flipped := range l.pieces {
		l.pieces[flipped] = make([]thermograph, (n+1)*n)
	}
	for length := 1; length <= n; length++ {
		for start := 0; start < n && (l.ring || start+length <= n); start++ {
			for flipped := range 4 {
				if length > exactSquares {
					*l.piece(start, length, flipped) = l.estimate(rules, start, length, flipped)
					continue
				}
				value, err := solver.Value(ctx, rules, l.strip(start, length, flipped))
				if err != nil {
					return err
				}
				*l.piece(start, length, flipped) = sample(solver.Store().Thermograph(value))
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// strip returns a piece as a board.
func (l *line) strip(start, length, flipped int) retro.Board {
	colours := make([]retro.Colour, length)
	for at := range colours {
		colours[at] = l.colour(start, length, flipped, at)
	}
	return retro.StripShape(length).Paint(colours)
}

// estimate builds the thermograph of a piece from those of the shorter ones.
func (l *line) estimate(rules retro.Rules, start, length, flipped int) thermograph {
	best := noMoves
	for at := range length {
		before, after := l.cut(start, length, flipped, at)
		best.add(taker(rules, l.colour(start, length, flipped, at)), before, after)
	}
	return best.withMast()
}

// taker returns the player who takes a colour.
func taker(rules retro.Rules, c retro.Colour) retro.Player {
	if c == rules.Takes(retro.Alice) {
		return retro.Alice
	}
	return retro.Bob
}

// rankMoves returns a player's moves, the best by their estimated thermographs first.
func rankMoves(ctx context.Context, solver *search.Solver, rules retro.Rules, b retro.Board, p retro.Player) ([]int, error) {
	lines := linesOf(b)
	wholes := make([]*thermograph, len(lines))
	for i, l := range lines {
		if err := l.fill(ctx, solver, rules); err != nil {
			return nil, err
		}
		wholes[i] = l.whole(rules)
	}
	scores := make([]int64, b.Squares())
	for i, l := range lines {
		for at, square := range l.squares {
			scores[square] = worth(slices.Concat(wholes[:i], wholes[i+1:], l.without(at)), p)
		}
	}
	moves := b.Moves(rules, p)
	slices.SortStableFunc(moves, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	return moves, nil
}

// without returns the pieces that are left when one of the line's squares is taken.
func (l *line) without(at int) []*thermograph {
	if l.ring {
		return []*thermograph{l.piece(at+1, len(l.colours)-1, firstEnd|lastEnd)}
	}
	before, after := l.cut(0, len(l.colours), 0, at)
	return []*thermograph{before, after}
}

// whole returns the thermograph of the line itself.
func (l *line) whole(rules retro.Rules) *thermograph {
	if !l.ring {
		return l.piece(0, len(l.colours), 0)
	}
	best := noMoves
	for at, c := range l.colours {
		best.add(taker(rules, c), l.without(at)[0], new(thermograph))
	}
	return new(best.withMast())
}
