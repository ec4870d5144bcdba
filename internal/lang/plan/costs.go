package plan

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"negative/internal/lang/block"
	"negative/internal/listing"
	"negative/internal/solver/absorb"
	"negative/internal/solver/small"
	"negative/retro"
)

// Rough costs, in seconds on one core. They choose between a table and the top-down solver, size
// the units and price a check.
const (
	stepSeconds   = 3e-9
	lookupSeconds = 10e-9
	sumSeconds    = 3e-7 // to add up the parts of a board from tables
	madeSeconds   = 4e-9 // for each byte of a table that is made from another
	searchSeconds = 5e-6 // the least for the top-down solver
	hardSeconds   = 5e-3 // past which that solver might give up on a board
	singleSeconds = 2e-7 // and for a [small.Single]
)

// estimates holds the results of [tableSeconds] and [sumsCost], some of which take a good part of a second.
var estimates sync.Map

// tableSeconds returns what a table takes on one core.
func tableSeconds(key retro.TableKey) float64 {
	if known, ok := estimates.Load(key); ok {
		return known.(float64)
	}
	estimate := solvers[key.Kind].seconds
	if estimate == nil {
		estimate = layersSeconds
	}
	seconds := estimate(key)
	estimates.Store(key, seconds)
	return seconds
}

// sumsCost returns the seconds and bytes that a job's sums take, whose constants are not known yet.
func sumsCost(job absorb.Job) (seconds, memory float64) {
	const factor = 2 // about how many times as much they take as if the constants were 0
	slices.SortFunc(job.Sums, func(a, b absorb.Sum) int { return a.Squares - b.Squares })
	job.Sums = slices.Compact(job.Sums)
	known, _ := estimates.LoadOrStore(fmt.Sprint(job.Rules, job.Sums), sync.OnceValues(func() (float64, float64) {
		cost := absorb.Estimate(job)
		memory, _ := cost.Peak(0)
		return factor * cost.Seconds, factor * memory
	}))
	return known.(func() (float64, float64))()
}

// searchCost returns the seconds that the top-down solver takes for a typical board of a question.
func (d demand) searchCost(q Query) float64 {
	const unrelated = 15 // how many times as long a strip takes if the boards before it had few of its pieces
	least, growth, squares := searchSeconds, 1.12, q.Squares
	isSingle := d.listed && q.Kind == string(retro.Outcomes) && !q.Split && small.SolvesSingly(q.Rules, q.Whole)
	switch {
	case isSingle && !q.Family.Thin():
		least, growth = singleSeconds, 1.45
	case solvers[q.Kind].everyMove:
		growth, squares = 1.7, q.Whole
	case !q.adds():
		growth, squares = 1.35, q.Whole
	case !q.Family.Thin():
		growth = 1.45
	case d.listed:
		least *= unrelated
	}
	return min(least*math.Pow(growth, float64(squares)), 0.5)
}

// A demand is what the cases of a check can ask of a table.
type demand struct {
	cases  float64 // that may meet the hypothesis
	varied int     // the most squares of the variables, if they have every colouring
	listed bool    // whether they have only some; see [Range.Lists]
}

// worth reports whether solving some boards, whose shapes are like one, would save more than it costs
// in asking a question of them.
func (d demand) worth(q, asked Query, boards float64, like func() retro.Shape) bool {
	const (
		near, dense  = 2, 64   // squares beyond the variables'; boards for each question
		slight, most = 0.5, 15 // seconds: better spent than that a board of about their size be too hard; and the most for longer boards
		leastEntry   = 1e-10   // seconds
	)
	times, isNear := d.cases*asked.Times, q.Squares <= d.varied+near && d.varied > 0
	allowed := min(max(times*d.searchCost(asked), 0.01), most)
	if isNear {
		allowed = max(times*d.searchCost(asked), slight)
	}
	switch {
	case times == 0 || q.pastTables():
		return false
	case boards <= block.Size || isNear && boards <= times*dense:
		return true
	case boards*leastEntry > allowed:
		return false
	}
	shape := like()
	return math.Ldexp(boards, -shape.Squares())*tableSeconds(retro.TableKey{Kind: q.Kind, Rules: q.Rules, Shape: shape}) <= allowed
}

// worthFamily is [demand.worth] for all the shapes of a family.
func (d demand) worthFamily(q, asked Query) bool {
	if most := listing.Largest(q.Family); most == 0 || q.Squares > most || d.listed && listing.Numerous(q.Family) {
		return false
	}
	return d.worth(q, asked, OverFamily(q.Family).Boards(q.Squares), func() retro.Shape {
		squares := q.Squares
		if listing.Numerous(q.Family) {
			squares = min(squares, 9) // as more take long to list
		}
		for len(q.Family.Shapes(squares)) == 0 {
			squares--
		}
		return q.Family.Shapes(squares)[0]
	})
}

// worthShape is [demand.worth] for one table, which each case reads, in a check over some shapes.
func (d demand) worthShape(over Over, key retro.TableKey) bool {
	squares := key.Shape.Squares()
	q := Query{Kind: key.Kind, Rules: key.Rules, Family: key.Shape.Family(), Squares: squares, Whole: squares, Times: 1}
	if key.Shape.Height() == 1 && key.Shape.OnGrid() {
		q.Family = retro.Strip // with gaps, perhaps
	}
	return d.worth(q, q, math.Ldexp(1, q.Squares), func() retro.Shape { return pricedAs(over, key.Shape) })
}

// pricedAs returns the shape by which another's table is priced. Pricing a graph takes about as long as
// solving it, so where a check has many of one size, the middle one stands for them all.
func pricedAs(over Over, s retro.Shape) retro.Shape {
	const many = 32
	count := over.Count(s.Squares())
	if s.OnGrid() || count < many || count > manyCohorts {
		return s
	}
	shapes := over.Shapes(s.Squares())
	return shapes[len(shapes)/2]
}

// Need returns the question that tables would settle. Who wins a sum depends on its parts' values.
func (q Query) Need() Query {
	if q.Kind == string(retro.Outcomes) && q.Split && q.Rules.HasValues() {
		q.Kind = string(retro.Values)
	}
	if q.Kind == string(retro.Values) && q.Rules.Impartial() {
		q.Kind = string(retro.Grundy)
	}
	return q
}
