package conjecture

import (
	"slices"

	"negative/reports/conjecture/internal/plan"
	"negative/retro"
)

// reachSeconds is the most that [Conjecture.Reach] allows, beyond looking up each board once.
const reachSeconds = 300

// Reach returns the largest size to which the conjecture is worth checking when the tables are
// those that held admits, or 0 if there is none. It serves for a [Spec] without UpTo.
//
// Each connected board that the conjecture asks about must be held. Sums and options are worked out
// from their parts, so for them it is enough that x is, as it is for a conjecture that asks about
// no board. A size at which that work would take more than a few minutes is out of reach.
func (c *Conjecture) Reach(held func(Need) bool) (reach int) {
	if !c.x && c.spec.boundsN() {
		return max(c.spec.NUpTo, 1) // any size gives n its own bound
	}
	for upTo := 1; upTo <= min(c.Limit(), retro.MaxNumbered); upTo++ {
		b := c.bounds(upTo)
		needs, withinTables := c.essentials(b)
		if slices.ContainsFunc(needs, func(n Need) bool { return plan.Boards(n.Family, n.UpTo) > 0 && !held(n) }) {
			break
		}
		if price := c.Price(upTo); price.Seconds > reachSeconds && (!withinTables || c.y || c.n) {
			break
		} else if price.Cases > 0 {
			reach = upTo
		}
	}
	return reach
}

// essentials returns the tables without which a sweep cannot be said to decide a conjecture, and
// whether they settle all that it asks.
func (c *Conjecture) essentials(b plan.Bounds) (needs []Need, all bool) {
	all = true
	for _, q := range c.survey(b).Questions {
		if q.Split || q.Family == retro.Scattered || q.Squares > retro.MaxNumbered {
			all = false
		} else {
			needs = append(needs, needOf(q.Need()))
		}
	}
	if c.x && (!all || len(needs) == 0) {
		needs = append(needs, Need{c.program.Rules, c.xOver, b.X, Outcomes})
	}
	return needs, all
}
