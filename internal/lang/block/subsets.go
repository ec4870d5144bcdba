package block

import (
	"math"
	"math/bits"

	"negative/internal/solver/small"
	"negative/retro"
)

// A subsetWalk follows play from a subgraph, in all the cases of a block at once. A position is the set of
// the squares that have been taken, and for each the walk finds the cases in which play reaches it.
type subsetWalk struct {
	*induction
	position subgraph // the form of #
	step     walkStep

	reached [][words]uint64 // by the squares that have been taken
	met     []bool          // whether each of those has been written in this walk
}

// A walkStep looks at the position in hand, in the cases that reach it. It makes the moves that play can go
// on by, and returns the cases in which the position is one that is wanted.
type walkStep func(mover retro.Player, cases Mask) (found Mask)

// leadsOnSubsets is [compiler.leads] for a subgraph.
func (c *compiler) leadsOnSubsets(of *induction, start subgraph, starters ...retro.Player) form {
	if start.walked != nil || start.beside.Squares() > 0 || c.bits > small.MaxSquares {
		return nil
	}
	if !of.alternate {
		starters = starters[:1]
	}
	w := &subsetWalk{induction: of, position: start}
	w.position.walked = new(uint64)
	c.forms[w.call.Variable] = w.position

	scale := c.scale
	c.scale *= math.Ldexp(float64(len(starters)), c.bits)
	c.spend(c.bits)
	body := c.compile(w.call.Args[1])
	c.scale = scale
	if w.call.Function.Plays {
		w.step = c.playingSubsets(w, body)
	} else if body != nil {
		w.step = c.testingSubsets(w, c.condition(body))
	}
	if w.step == nil {
		return nil
	}
	c.Solves++
	c.Scratch += math.Ldexp(Size/8, c.bits)
	return condition(func(wanted Mask) (leads Mask) {
		for _, starter := range starters {
			leads = c.or(leads, c.walk(w, starter, c.andNot(wanted, leads)))
		}
		return leads
	})
}

// walk returns those of the wanted cases in which play reaches a position that is wanted.
func (c *compiler) walk(w *subsetWalk, starter retro.Player, wanted Mask) Mask {
	if wanted == nil {
		return nil
	}
	if w.reached == nil {
		w.reached, w.met = make([][words]uint64, 1<<c.bits), make([]bool, 1<<c.bits)
	}
	clear(w.met)
	w.reached[0], w.met[0] = *wanted, true
	leads := c.zero()
	for taken := range w.reached {
		if !w.met[taken] || !c.m.Sound() {
			continue
		}
		masks, planes := c.used, len(c.planes)
		if cases := c.andNot(&w.reached[taken], leads); cases != nil {
			*w.position.walked = uint64(taken)
			mover := starter
			if w.alternate {
				mover ^= retro.Player(bits.OnesCount(uint(taken)) % 2)
			}
			include(leads, w.step(mover, cases))
		}
		c.used, c.planes = masks, c.planes[:planes]
	}
	return leads
}

// take notes that a square of the position in hand is taken, in some cases.
func (w *subsetWalk) take(v int, cases Mask) {
	switch next := *w.position.walked | 1<<v; {
	case cases == nil:
	case w.met[next]:
		include(&w.reached[next], cases)
	default:
		w.reached[next], w.met[next] = *cases, true
	}
}

// takeAll makes every move of a player, or of both if they do not take turns.
func (c *compiler) takeAll(w *subsetWalk, mover retro.Player, cases Mask) {
	either := !w.alternate && w.rules.Takes(retro.Alice) != w.rules.Takes(retro.Bob)
	for left := c.left(w.position); left != 0; left &= left - 1 {
		v, able := bits.TrailingZeros64(left), cases
		if !either {
			able = c.and(cases, c.hasColour(w.position, v, w.rules.Takes(mover)))
		}
		w.take(v, able)
	}
}

// testingSubsets returns the step of a quantifier.
func (c *compiler) testingSubsets(w *subsetWalk, test condition) walkStep {
	if !w.wanted {
		test = c.negation(test).(condition)
	}
	return func(mover retro.Player, cases Mask) (found Mask) {
		if mover == retro.Alice {
			found = test(cases)
		}
		c.takeAll(w, mover, c.andNot(cases, found))
		return found
	}
}

// playingSubsets returns the step of a strategy, for which a position is wanted if Alice has lost there. It is
// nil unless each pick is the position less one square.
func (c *compiler) playingSubsets(w *subsetWalk, body form) walkStep {
	picks, listed := body.(list)
	if !listed {
		return nil
	}
	picked := make([]int, len(picks.elements)) // the square that each takes
	for i, element := range picks.elements {
		after, _ := element.(subgraph)
		picked[i] = bits.TrailingZeros64(after.gone &^ w.position.gone)
		if after.gone == w.position.gone || after != w.position.without(picked[i]) {
			return nil
		}
	}
	return func(mover retro.Player, cases Mask) (lost Mask) {
		stuck, colour := cases, w.rules.Takes(mover)
		for v := range c.bits {
			stuck = c.andNot(stuck, c.hasColour(w.position, v, colour))
		}
		if (mover == retro.Alice) != w.rules.Misere() {
			lost = stuck
		}
		moving := c.andNot(cases, stuck)
		if mover == retro.Bob || moving == nil {
			c.takeAll(w, mover, moving)
			return lost
		}
		unpicked := moving
		for i, there := range c.presence(picks, moving) {
			legal := c.and(there, c.hasColour(w.position, picked[i], colour))
			w.take(picked[i], legal)
			c.setAside(c.andNot(there, legal))
			unpicked = c.andNot(unpicked, there)
		}
		return c.or(lost, unpicked)
	}
}
