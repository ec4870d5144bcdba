package block

import (
	"slices"

	"negative/internal/lang/typed"
	"negative/retro"
)

// byStrategy compiles whether a strategy of Alice's wins the whole game. That is an induction in which
// the positions that are wanted are those where she has lost, and her moves are those that it picks.
func (c *compiler) byStrategy(n *typed.Node) form {
	start, picks := c.compile(n.Args[0]), n.Args[1]
	if start == nil || !picks.Type.IsList() || !n.TestsOnlyElement() {
		return nil
	}
	sorts := depends(picks, map[*typed.Variable]dependence{n.Variable: inLayout}) == inLayout|inOrder
	w := &induction{call: n, rules: n.Rules(), alternate: true, sorts: sorts}
	if b := asBoard(start); b != nil {
		if _, ok := asList(c.tester(w, b.outline(), c.frame).compile(picks)); !ok {
			return nil
		}
	}
	starter := retro.Alice
	if n.Calls("wins_second_by") {
		starter = retro.Bob
	}
	return c.negation(c.leads(w, start, starter))
}

// playing returns the step of a strategy. A position is left open if a pick is not plainly a move of Alice's.
func (c *compiler) playing(w *induction, moves []move) step {
	picks, listed := asList(c.compile(w.call.Args[1]))
	picked := make([]int, len(picks.elements)) // which move each is
	for i, element := range picks.elements {
		b := asBoard(element)
		picked[i] = slices.IndexFunc(moves, func(m move) bool {
			return b != nil && slices.Equal(m.after.squares, b.squares) && m.after.outline().Equal(b.outline())
		})
	}
	return func(mover retro.Player, all Mask) (leads, open Mask) {
		stuck := all
		for _, m := range moves {
			stuck = c.andNot(stuck, c.coloured(m.square, w.rules.Takes(mover)))
		}
		switch moving := c.andNot(all, stuck); {
		case mover == retro.Bob:
			leads, open = c.afterMoves(w, moves, mover, all)
		case !listed:
			open = moving
		case moving != nil:
			unpicked := moving
			for i, there := range c.presence(picks, moving) {
				unpicked = c.andNot(unpicked, there)
				if picked[i] >= 0 {
					m := moves[picked[i]]
					legal := c.and(there, c.coloured(m.square, w.rules.Takes(mover)))
					c.follow(m, retro.Bob, legal, &leads, &open)
					there = c.andNot(there, legal)
				}
				c.setAside(there)
			}
			decided := c.andNot(moving, &c.aside)
			leads, open = c.and(c.or(leads, unpicked), decided), c.or(open, c.andNot(moving, decided))
		}
		if (mover == retro.Alice) != w.rules.Misere() {
			leads = c.or(leads, stuck)
		}
		return leads, open
	}
}
