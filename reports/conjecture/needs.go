package conjecture

import (
	"cmp"
	"math"
	"slices"

	"negative/reports/conjecture/internal/plan"
	"negative/retro"
)

// A Kind is the name of a kind of solved table: any [retro.Kind].
type Kind string

// The kinds of table.
const (
	Outcomes = Kind(retro.Outcomes)
	Values   = Kind(retro.Values)
	Grundy   = Kind(retro.Grundy)
	Presses  = Kind(retro.Presses)
)

// A Need asks for the tables of one kind for every shape of a family, up to a size. Its rules are
// partisan for values and presses, and impartial for Grundy values.
type Need struct {
	Rules  retro.Rules
	Family retro.Family
	UpTo   int
	Kind   Kind
}

func (c *Conjecture) survey(b plan.Bounds) plan.Survey {
	return plan.SurveyOf(c.program, b, c.given, cmp.Or(c.claim, c.total))
}

func (c *Conjecture) plan(b plan.Bounds) plan.Plan {
	return c.survey(b).Plan(b.Cases(), max(b.X, b.Y))
}

func needOf(q plan.Question) Need { return Need{q.Rules, q.Family, q.Squares, Kind(q.Kind)} }

// Needs returns the tables that are worth solving before a check up to a size. Whatever the tables
// do not hold is solved top down, so they change a check's speed and reach, never its results.
func (c *Conjecture) Needs(upTo int) (needs []Need) {
	for _, need := range c.plan(c.bounds(upTo)).Needs {
		needs = append(needs, needOf(need))
	}
	kind := func(n Need) Need { n.UpTo = 0; return n }
	slices.SortFunc(needs, func(a, b Need) int {
		return cmp.Or(cmp.Compare(a.Rules, b.Rules), cmp.Compare(a.Family, b.Family), cmp.Compare(a.Kind, b.Kind), b.UpTo-a.UpTo)
	})
	return slices.CompactFunc(needs, func(a, b Need) bool { return kind(a) == kind(b) })
}

// A Price is the size of a check.
type Price struct {
	Cases    float64
	Seconds  float64 // roughly, on one core, with the tables already solved
	Searches bool    // whether it uses the top-down solver, and so [Options].Memory
}

// Price returns the size of a check, at once however large it is.
func (c *Conjecture) Price(upTo int) Price {
	p := c.plan(c.bounds(upTo))
	seconds := c.bounds(upTo).Cases() * p.Seconds
	if c.x && upTo > 1 && upTo <= retro.MaxNumbered { // the smaller boards may be far cheaper than the largest
		smaller := c.bounds(upTo - 1)
		seconds -= smaller.Cases() * max(p.Seconds-c.plan(smaller).Seconds, 0)
	}
	return Price{c.bounds(upTo).Cases(), min(seconds, math.MaxFloat64), p.Searches}
}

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
