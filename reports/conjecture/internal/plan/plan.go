// Package plan numbers the cases of a check, and says from its expressions which tables are worth
// solving for it and what it will cost.
package plan

import (
	"math"

	"negative/retro"
	"negative/retro/lightsout"
)

// Rough costs, in seconds on one core. They choose between a table and the top-down solver, size
// the units and price a check.
const (
	stepSeconds   = 3e-9
	lookupSeconds = 10e-9
	sumSeconds    = 3e-7 // to add up the parts of a board from tables
	searchSeconds = 5e-6 // the least for the top-down solver
)

// tableCosts gives the seconds for one entry of a table of strips, and the largest size that is
// solved for the sake of boards that are much longer than the variables.
var tableCosts = map[string]struct {
	seconds float64
	most    int
}{
	string(retro.Outcomes): {15e-9, 30}, string(retro.Values): {1e-6, 22}, string(retro.Grundy): {50e-9, 28}, string(retro.Presses): {100e-9, lightsout.MaxSquares},
	string(retro.Remoteness): {100e-9, 24},
}

// searchCost returns the seconds that the top-down solver takes for a typical board of a question.
func searchCost(q Question) float64 {
	growth, squares := 1.12, q.Squares
	switch {
	case !q.Rules.HasValues() || q.Kind == string(retro.Remoteness):
		growth, squares = 1.35, q.Whole
	case !q.Family.Thin():
		growth = 1.45
	}
	return min(searchSeconds*math.Pow(growth, float64(squares)), 0.5)
}

// A Plan says how the cases of a check will be decided.
type Plan struct {
	Needs    []Question // whose tables are worth solving
	Seconds  float64    // for one of the largest cases
	Searches bool       // whether some results come from the top-down solver
	Hard     bool       // whether a board might be too hard for the top-down solver
}

// Plan chooses the tables for a check of some cases, whose variables have at most the given squares.
func (s Survey) Plan(cases float64, varied int) Plan {
	p := Plan{Seconds: s.Steps * stepSeconds}
	for _, q := range s.Questions {
		need := q.Need()
		if !worthSolving(need, q, cases, varied) {
			need.Squares = min(need.Squares, varied) // smaller parts still shorten the search
			if !worthSolving(need, q, cases, varied) {
				need.Squares = 0
			}
		}
		if need.Squares > 0 {
			p.Needs = append(p.Needs, need)
		}
		switch held := need.Squares >= q.Squares; {
		case held && !q.Split:
			p.Seconds += q.Times * lookupSeconds
		case held && q.Family == retro.Strip && q.Rules.HasValues():
			p.Seconds += q.Times * sumSeconds
		default:
			p.Seconds, p.Searches = p.Seconds+q.Times*searchCost(q), true
		}
		p.Hard = p.Hard || searchCost(q) > 5e-3
	}
	return p
}

// Need returns the question that tables would settle. Who wins a sum depends on its parts' values.
func (q Question) Need() Question {
	if q.Kind == string(retro.Outcomes) && q.Split && q.Rules.HasValues() {
		q.Kind = map[bool]string{false: string(retro.Values), true: string(retro.Grundy)}[q.Rules.Impartial()]
	}
	return q
}

// worthSolving reports whether tables would save more than they cost, in a check whose variables
// have at most the given squares.
func worthSolving(need, q Question, count float64, varied int) bool {
	const slight, near = 0.01, 2 // seconds; squares
	cost := tableCosts[need.Kind]
	switch {
	case need.Family == retro.Scattered || need.Squares > Largest(need.Family):
		return false
	case need.Kind == string(retro.Presses) && need.Squares > cost.most:
		return false
	case need.Squares <= varied+near && varied > 0:
		return true
	}
	return need.Squares <= cost.most && Boards(need.Family, need.Squares)*cost.seconds <= max(slight, count*q.Times*searchCost(q))
}

// Largest returns the most squares for which a family's boards can be listed.
func Largest(f retro.Family) int {
	if f.Numerous() {
		return retro.MaxPolyomino
	}
	return retro.MaxNumbered
}

// CasesIn returns a power of two: about how many cases take the given time.
func (p Plan) CasesIn(seconds float64) int64 {
	return 1 << int(min(max(math.Log2(seconds/max(p.Seconds, stepSeconds)), 0), 40))
}
