package checker

import (
	"errors"
	"fmt"
	"slices"

	"negative/retro/cgt"
)

// leastStart is the least k at which every piece has a whole unit, so that more can be put into it.
const leastStart = 3

// checkPeriodic checks the hypotheses of the periodicity theorem: that all pieces gain the same integer in a
// period, throughout the window, and that adding it to their options adds it to them.
func (f *family) checkPeriodic() error {
	gain, isInteger := f.AsInteger(f.gain)
	if f.start < leastStart || !isInteger || f.impartial && gain != 0 {
		return fmt.Errorf("the start must be at least %d, and the gain an integer, which under impartial rules is 0", leastStart)
	}
	for x := range f.pieces(f.start, f.window()) {
		if f.of(x.later(f.period)) != f.Add(f.of(x), f.gain) {
			return f.errBreaks(x)
		}
	}
	for x := range f.pieces(f.window(), f.window()+f.period) {
		if !f.translates(f.of(x), f.options(x, player(gain > 0)), gain) {
			return fmt.Errorf("the piece %.60s is worth %s, and who gains has no move in it that costs at most 1",
				f.letters(x), f.Brief(f.of(x), 60))
		}
	}
	return nil
}

// translates reports whether an integer can be moved into the options of a game, given those of the player
// whom it favours. It can if one of them is as good as a move in the integer, which costs 1.
func (g *game) translates(value cgt.Game, options []cgt.Sum, gain int64) bool {
	return gain == 0 || slices.ContainsFunc(options, func(sum cgt.Sum) bool {
		option := g.Add(sum[0], sum[1])
		return gain > 0 && g.LessEq(value, g.Add(option, g.Integer(1))) || gain < 0 && g.LessEq(g.Add(option, g.Integer(-1)), value)
	})
}

func (f *family) errBreaks(x piece) error {
	return fmt.Errorf("the piece %.60s is worth %s at k = %d, and %s a period later",
		f.letters(x), f.Brief(f.of(x), 60), x.k, f.Brief(f.of(x.later(f.period)), 60))
}

// checkGrowing checks the hypotheses of the theorem on growing Grundy values. It returns the gain of the
// whole strips.
func (f *family) checkGrowing() (cgt.Game, error) {
	number, _ := f.AsInteger(f.gain)
	if !f.impartial || f.start < leastStart || f.long < f.start+2*f.period || number <= 0 || number > maxLength {
		return 0, fmt.Errorf("the rules must be impartial, the start at least %d, "+
			"the gain from 1 to %d, and LONG two periods past the start", leastStart, maxLength)
	}
	gain := int(number)
	of := func(x piece) int { return f.grundy(f.of(x)) }
	gainOf := func(x piece) int { // that of its series
		if first := (piece{x.left, f.start, x.right}); x.k > 0 && of(first.later(f.period)) != of(first) {
			return gain
		}
		return 0
	}
	for x := range f.pieces(f.start, f.window()) {
		if of(x.later(f.period)) != of(x)+gainOf(x) {
			return 0, f.errBreaks(x)
		}
	}

	// Each piece that play reaches is now in f.values, or repeats one that is.
	step := gain & -gain // the greatest power of 2 that divides it
	ceiling := step
	for x := range f.values {
		if gainOf(x) == 0 && of(x) >= step {
			return 0, fmt.Errorf("a piece that does not grow has a Grundy value of %d or more", step)
		} else if x.k < f.start+f.period {
			ceiling = max(ceiling, of(x)-of(x)%step+step)
		}
	}
	for x := range f.pieces(f.long, f.long+f.period) {
		if gainOf(x) == 0 {
			continue
		}
		if of(x) < ceiling+gain {
			return 0, fmt.Errorf("the piece %.60s grows and is long, but its Grundy value is below %d", f.letters(x), ceiling+gain)
		}
		for i := range f.w {
			if gainOf(piece{x.left, 1, len(f.s) + len(f.w) - i}) > 0 && gainOf(piece{len(f.p) + i + 1, 1, x.right}) > 0 {
				return 0, errors.New("a piece that grows can be cut into two that grow")
			}
		}
	}
	return f.Integer(int64(gainOf(piece{k: 1}))), nil
}
