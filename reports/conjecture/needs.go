package conjecture

import (
	"cmp"
	"math"
	"regexp"
	"slices"

	"negative/reports/conjecture/internal/answer"
	"negative/reports/conjecture/internal/cases"
	"negative/reports/conjecture/internal/lang"
	"negative/retro"
	"negative/retro/lightsout"
)

// A Kind is a kind of solved table.
type Kind string

// The kinds of table.
const (
	Outcomes = Kind(answer.Outcomes)
	Values   = Kind(answer.Values)
	Grundy   = Kind(answer.Grundy)
	Presses  = Kind(answer.Presses)
)

// A Need asks for the tables of one kind for every shape of a family, up to a size. Its rules are
// partisan for values and presses, and impartial for Grundy values.
type Need struct {
	Rules  retro.Rules
	Family retro.Family
	UpTo   int
	Kind   Kind
}

// Rough costs, in seconds on one core. They choose between a table and the top-down solver, size
// the units and price a check.
const (
	stepSeconds   = 3e-9
	lookupSeconds = 10e-9
	sumSeconds    = 3e-7 // to add up the parts of a board from tables
	searchSeconds = 5e-6 // the least for the top-down solver
	reachSeconds  = 300  // the most that Reach allows, beyond looking up each board once
)

// tableCosts gives the seconds for one entry of a table of strips, and the largest size that is
// solved for the sake of boards that are much longer than the variables.
var tableCosts = map[Kind]struct {
	seconds float64
	most    int
}{Outcomes: {15e-9, 30}, Values: {1e-6, 22}, Grundy: {50e-9, 28}, Presses: {100e-9, lightsout.MaxSquares}}

// searchCost returns the seconds that the top-down solver takes for a typical board of a question.
func searchCost(q lang.Question) float64 {
	growth, squares := 1.12, q.Squares
	switch {
	case q.Rules.Misere():
		growth, squares = 1.35, q.Whole
	case q.Family != retro.Strip && q.Family != retro.Ring:
		growth = 1.45
	}
	return min(searchSeconds*math.Pow(growth, float64(squares)), 0.5)
}

// A plan says how the cases of a check will be answered.
type plan struct {
	needs    []Need
	cases    float64
	seconds  float64 // for one of the largest cases
	searches bool    // whether some answers come from the top-down solver
	hard     bool    // whether a board might be too hard for the top-down solver
}

func (c *Conjecture) survey(b lang.Bounds) lang.Survey {
	return c.program.Survey(b, c.given, c.claim, c.total)
}

// plan chooses the tables for some bounds.
func (c *Conjecture) plan(b lang.Bounds) plan {
	survey := c.survey(b)
	p := plan{cases: c.cases(b), seconds: survey.Steps * stepSeconds}
	for _, q := range survey.Questions {
		need := tableFor(q)
		if !worthSolving(need, q, p.cases, max(b.X, b.Y)) {
			need.UpTo = min(need.UpTo, max(b.X, b.Y)) // smaller parts still shorten the search
			if !worthSolving(need, q, p.cases, max(b.X, b.Y)) {
				need.UpTo = 0
			}
		}
		if need.UpTo > 0 {
			p.needs = append(p.needs, need)
		}
		switch held := need.UpTo >= q.Squares; {
		case held && !q.Split:
			p.seconds += q.Times * lookupSeconds
		case held && q.Family == retro.Strip && !q.Rules.Misere():
			p.seconds += q.Times * sumSeconds
		default:
			p.seconds, p.searches = p.seconds+q.Times*searchCost(q), true
		}
		p.hard = p.hard || searchCost(q) > 5e-3
	}
	return p
}

// tableFor returns the tables that answer a question. Who wins a sum depends on its parts' values.
func tableFor(q lang.Question) Need {
	need := Need{q.Rules, q.Family, q.Squares, Kind(q.Kind)}
	if need.Kind == Outcomes && q.Split && !q.Rules.Misere() {
		need.Kind = map[retro.Rules]Kind{retro.Partisan: Values, retro.Impartial: Grundy}[q.Rules]
	}
	return need
}

// worthSolving reports whether tables would save more than they cost, in a check whose variables
// have at most the given squares.
func worthSolving(need Need, q lang.Question, count float64, varied int) bool {
	const slight, near = 0.01, 2 // seconds; squares
	cost := tableCosts[need.Kind]
	switch {
	case need.Family == retro.Scattered || need.UpTo > largest(need.Family):
		return false
	case need.Kind == Presses && need.UpTo > cost.most:
		return false
	case need.UpTo <= varied+near && varied > 0:
		return true
	}
	return need.UpTo <= cost.most && cases.Boards(need.Family, need.UpTo)*cost.seconds <= max(slight, count*q.Times*searchCost(q))
}

// Needs returns the tables that are worth solving before a check up to a size. Whatever the tables
// do not hold is solved top down, so they change a check's speed and reach, never its answers.
func (c *Conjecture) Needs(upTo int) []Need {
	needs := c.plan(c.bounds(upTo)).needs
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
	seconds := p.cases * p.seconds
	if c.x && upTo > 1 && upTo <= retro.MaxNumbered { // the smaller boards may be far cheaper than the largest
		smaller := c.plan(c.bounds(upTo - 1))
		seconds -= smaller.cases * max(p.seconds-smaller.seconds, 0)
	}
	if c.xOver == retro.Strip && onlyLowest.MatchString(c.spec.Given) {
		seconds /= 2
	}
	return Price{p.cases, min(seconds, math.MaxFloat64), p.searches}
}

// onlyLowest matches the commonest hypothesis, which half of all strips meet.
var onlyLowest = regexp.MustCompile(`^\s*lowest\(x\)\s*$`)

func (c *Conjecture) cases(b lang.Bounds) float64 {
	count := 1.0
	if c.n {
		count = max(float64(b.N)-float64(b.NFrom)+1, 0)
	}
	if c.x {
		count *= cases.Boards(b.XOver, b.X)
	}
	if c.y {
		count *= cases.Boards(b.YOver, b.Y)
	}
	return count
}
