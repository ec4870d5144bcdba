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
	return c.survey(b).Plan(c.cases(b), max(b.X, b.Y))
}

func needOf(n plan.Need) Need { return Need{n.Rules, n.Family, n.UpTo, Kind(n.Kind)} }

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
	seconds := c.cases(c.bounds(upTo)) * p.Seconds
	if c.x && upTo > 1 && upTo <= retro.MaxNumbered { // the smaller boards may be far cheaper than the largest
		smaller := c.bounds(upTo - 1)
		seconds -= c.cases(smaller) * max(p.Seconds-c.plan(smaller).Seconds, 0)
	}
	return Price{c.cases(c.bounds(upTo)), min(seconds, math.MaxFloat64), p.Searches}
}

func (c *Conjecture) cases(b plan.Bounds) float64 {
	count := 1.0
	if c.n {
		count = max(float64(b.N)-float64(b.NFrom)+1, 0)
	}
	if c.x {
		count *= plan.Boards(b.XOver, b.X)
	}
	if c.y {
		count *= plan.Boards(b.YOver, b.Y)
	}
	return count
}
