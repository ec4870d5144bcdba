// Package plan numbers the cases of a check, and says from its expressions which tables are worth
// solving for it and what it will cost.
package plan

import (
	"context"
	"math"
	"slices"
	"sync"

	"negative/internal/lang/block"
	"negative/internal/lang/eval"
	"negative/internal/lang/typed"
	"negative/internal/solver/absorb"
	"negative/internal/solver/small"
	"negative/retro"
	"negative/retro/cgt"
)

// A Plan says how some cases will be decided.
type Plan struct {
	Families []Query          // whose tables are worth solving for every shape of their family
	Shapes   []retro.TableKey // and the tables of single shapes

	Cases    float64
	Seconds  float64 // on one core, with those tables solved
	Setup    float64 // those of the seconds that each run spends again, however few of the cases it has
	Memory   float64 // the bytes of the tables that the evaluator makes itself
	Scratch  float64 // and those that each worker needs for itself
	Searches bool    // whether some results come from the top-down solver
	Hard     bool    // whether a board might be too hard for it

	Slow []Slow // in which a node may stand several times

	// Grain is the cases of one shape of x, in the plan of a size that goes in mixed cohorts. It is 0 in any other.
	Grain   int64
	cohorts []Cohort // of a size
}

// A Slow is some time that is spent on a part that goes one case at a time.
type Slow struct {
	Node    *typed.Node
	Seconds float64
}

// Add adds the plan for some cases that are decided later.
func (p *Plan) Add(q Plan) {
	p.Families, p.Shapes = append(p.Families, q.Families...), append(p.Shapes, q.Shapes...)
	p.Cases, p.Seconds, p.Setup, p.Memory = p.Cases+q.Cases, p.Seconds+q.Seconds, p.Setup+q.Setup, max(p.Memory, q.Memory)
	p.Searches, p.Hard = p.Searches || q.Searches, p.Hard || q.Hard
	p.Slow, p.Scratch = append(p.Slow, q.Slow...), max(p.Scratch, q.Scratch)
}

// CasesIn returns about how many cases take the given time, but no more than some. That is a power of two,
// times the grain.
func (p Plan) CasesIn(seconds float64, most int64) int64 {
	grain := max(p.Grain, 1)
	cases := min(seconds*max(p.Cases, 1)/max(p.Seconds, 1e-9), float64(most))
	return grain << int(max(math.Log2(cases/float64(grain)), 0))
}

// oneByOne adds the work of an expression that is evaluated by itself, as often as a demand says.
func (p *Plan) oneByOne(n *typed.Node, s Survey, d demand) {
	seconds := s.Steps * stepSeconds
	for _, q := range s.Queries {
		need := q.Need()
		if q.Parts != nil {
			seconds += q.Times * p.byParts(q, d)
			continue
		}
		if !d.worthFamily(need, q) {
			need.Squares = min(need.Squares, d.varied)
			if !d.worthFamily(need, q) { // smaller parts still shorten the search
				need.Squares = 0
			}
		}
		if need.Squares > 0 {
			p.Families = append(p.Families, need)
		}
		switch held := need.Squares >= q.Squares; {
		case held && !q.Split:
			seconds += q.Times * lookupSeconds
		case held && q.Family == retro.Strip && q.adds():
			seconds += q.Times * sumSeconds
		default:
			seconds, p.Searches = seconds+q.Times*d.searchCost(q), p.Searches || d.cases > 0
			p.Hard = p.Hard || d.searchCost(q) > hardSeconds
		}
	}
	p.Seconds += seconds * d.cases
	p.Slow = append(p.Slow, Slow{n, seconds * d.cases})
}

// byParts adds the tables of a board whose parts are known, and returns the seconds for one answer.
func (p *Plan) byParts(q Query, d demand) float64 {
	held := 0
	for _, s := range q.Parts {
		need := Query{Kind: q.Need().Kind, Rules: q.Rules, Family: s.Family(), Squares: s.Squares()}
		if d.worth(need, q, math.Ldexp(1, s.Squares()), func() retro.Shape { return s }) {
			p.Shapes, held = append(p.Shapes, retro.TableKey{Kind: need.Kind, Rules: q.Rules, Shape: s}), held+1
		}
	}
	if held == 1 && !q.Split {
		return lookupSeconds
	}
	p.Searches = p.Searches || d.cases > 0
	if held == len(q.Parts) && q.Rules.HasValues() {
		return searchSeconds
	}
	p.Hard = p.Hard || d.searchCost(q) > hardSeconds
	return d.searchCost(q)
}

// A Planner plans the checks of one conjecture. It is safe for concurrent use.
type Planner struct {
	Catalogue
	Program *typed.Program
	Given   *typed.Node // may be nil
	Results []*typed.Node

	Colouring *typed.Node // of each cell of x; may be nil

	mu        sync.Mutex
	evaluator *block.Evaluator
	store     *cgt.Store
	sizes     map[Range]Plan
	cohorts   map[block.Variables]cohortPlan
}

type cohortPlan struct {
	Plan
	worth func(retro.TableKey) bool // whether a table is worth solving for the cohort
}

// OneByOne returns the plan for taking some cases within the bounds one at a time.
func (p *Planner) OneByOne(b Range, cases float64) Plan {
	plan := Plan{Cases: cases}
	plan.oneByOneIn(b, p.Results[0], p.Survey(b), cases)
	return plan
}

// oneByOneIn is [Plan.oneByOne] for all the shapes of a range. Of a list, only its own shapes are asked about.
func (p *Plan) oneByOneIn(b Range, n *typed.Node, s Survey, times float64) {
	if b.Lists() {
		p.oneByOne(n, s, demand{cases: times, listed: true})
		return
	}
	s.Queries = slices.DeleteFunc(s.Queries, func(q Query) bool {
		listed := p.addListed(b, q)
		if listed {
			p.Seconds += times * q.Times * lookupSeconds
		}
		return listed
	})
	p.oneByOne(n, s, demand{cases: times, varied: max(b.X, b.Y)})
}

// addListed adds the tables of a list's shapes, if a question seems to be about those, and reports whether it did.
func (p *Plan) addListed(b Range, q Query) bool {
	shapes := b.listed(q)
	for _, s := range shapes {
		p.Shapes = append(p.Shapes, retro.TableKey{Kind: q.Kind, Rules: q.Rules, Shape: s.Canonical()})
	}
	return shapes != nil
}

// listed returns the shapes of a variable that ranges over a list, if a question seems to be about it.
func (b Range) listed(q Query) (shapes []retro.Shape) {
	if q.Split || q.pastTables() {
		return nil
	}
	if b.XOver.list != nil && q.Family == b.XOver.Family && q.Squares == b.X {
		shapes = slices.Clip(b.XOver.Shapes(b.X))
	}
	if b.YOver.list != nil && q.Family == b.YOver.Family && q.Squares == b.Y {
		for squares := range b.Y {
			shapes = append(shapes, b.YOver.Shapes(squares+1)...)
		}
	}
	return shapes
}

// Size returns the plan for the cases of [Catalogue.Space], at once however many they are.
func (p *Planner) Size(b Range) Plan {
	const most = 1e18 // cases that are numbered
	switch {
	case b.leavesOut() || b.Lists() && b.casesOfLastSize() == 0:
		return Plan{}
	case b.Gathered != 0:
		return p.gathered(b)
	case b.X == 0 || b.Lists() || b.Cases() > most:
		return p.OneByOne(b, b.casesOfLastSize())
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.evaluator == nil {
		const memory = 256 << 20
		ctx := context.Background()
		m := eval.NewMachine(ctx, p.Program, eval.NewSource(ctx, nil, memory, 0, 1))
		p.evaluator, p.store = block.NewPlanner(p.Program, m), m.Store()
		p.sizes, p.cohorts = map[Range]Plan{}, map[block.Variables]cohortPlan{}
	}
	if _, known := p.sizes[b]; !known {
		p.sizes[b] = p.quickest(b)
	}
	return p.sizes[b]
}

// gathered plans the size that has the boards of all the others.
func (p *Planner) gathered(b Range) (plan Plan) {
	b.Gathered = 0
	for size := range b.X {
		plan.Add(p.Size(b.At(size + 1)))
	}
	return plan
}

// quickest chooses how the cases of a size are taken: in mixed cohorts, in a cohort for each shape, or one at a time.
// A cohort for each shape takes long to compile, but fewer expressions are slow in it.
func (p *Planner) quickest(b Range) Plan {
	var mixed Plan
	if p.mayMix(b) {
		mixed = p.mixed(b)
		if mixed.Slow == nil && b.X <= small.MaxSquares {
			return mixed
		}
	}
	apart, ok := p.apart(b)
	switch {
	case ok && (mixed.Grain == 0 || b.X > small.MaxSquares || apart.Seconds < mixed.Seconds):
		return apart
	case mixed.Grain > 0:
		return mixed
	case b.casesOfLastSize() == 0:
		return Plan{}
	}
	return p.OneByOne(b, b.casesOfLastSize())
}

// apart plans a size in a cohort for each choice of shapes, unless it has none.
func (p *Planner) apart(b Range) (plan Plan, ok bool) {
	if b.XOver.Count(b.X) > manyCohorts || b.YOver.Count(b.Y) > manyCohorts {
		return plan, false
	}
	memory := 0.0
	plan.cohorts = p.Space(b).cohorts()
	for i, l := range plan.cohorts {
		if _, known := p.cohorts[l.Variables]; !known {
			p.cohorts[l.Variables] = p.cohort(b.XOver, l.Cohort)
		}
		plan.cohorts[i].Worth = p.cohorts[l.Variables].worth
		plan.Add(p.cohorts[l.Variables].Plan)
		memory += p.cohorts[l.Variables].Memory // since the cohorts of a size go side by side
	}
	plan.Memory = memory
	return plan, plan.cohorts != nil
}

// Cohorts returns those of the last size of a range, or none if its cases go one at a time.
func (p *Planner) Cohorts(b Range) []Cohort {
	cohorts := slices.Clone(p.Size(b).cohorts)
	for i := 0; i < len(cohorts) && cohorts[i].Mixed; i++ {
		shapes := p.Space(b).x[0].List
		cohorts[i].Shapes, cohorts[i].xStride = shapes, int64(shapes.Len())*cohorts[i].shapeStride
	}
	return cohorts
}

// cohort plans a cohort. It first finds how many cases the hypothesis leaves without reading any
// table, since few cases are worth few tables.
func (p *Planner) cohort(over Over, l block.Cohort) cohortPlan {
	l.Worth = func(retro.TableKey) bool { return true }
	cases := math.Ldexp(1, l.Bits())
	d := demand{cases: cases * share(p.evaluator.Compile(l, p.Given, nil), l), varied: l.Bits()}
	l.Worth = func(key retro.TableKey) bool { return d.worthShape(over, key) }
	program, plan, made := p.evaluator.Compile(l, p.Given, p.Results), Plan{Cases: cases}, map[any]bool{}
	sums := absorb.Job{Store: p.store}
	add := func(work block.Work, evaluated float64) {
		plan.Seconds += work.Seconds * evaluated
		for _, slow := range work.Slow {
			plan.oneByOne(slow.Node, surveySlow(slow), demand{cases: d.cases * slow.Times, varied: max(l.X.Squares(), l.Y.Squares())})
		}
		for _, table := range work.Made {
			if !made[table.Key] {
				made[table.Key], plan.Memory, plan.Setup = true, plan.Memory+table.Bytes, plan.Setup+table.Bytes*madeSeconds
			}
		}
		for _, key := range work.Reads {
			if key.Kind != block.Sums {
				plan.Shapes = append(plan.Shapes, key)
			} else {
				sums.Rules, sums.Sums = key.Rules, append(sums.Sums, absorb.Sum{Squares: key.Shape.Squares()})
			}
		}
	}
	add(program.Given, cases)
	if d.cases != 0 {
		add(program.Results, min(cases, d.cases*block.Size))
	}
	if sums.Sums != nil {
		seconds, memory := sumsCost(sums)
		plan.Memory, plan.Setup = plan.Memory+memory, plan.Setup+seconds
	}
	plan.Seconds += plan.Setup
	if program.Given.Induces || program.Results.Induces {
		plan.Setup = plan.Seconds
	}
	return cohortPlan{plan, l.Worth}
}

// share returns about how many of a cohort's cases a planner's program does not rule out. It looks at
// scattered blocks until enough have such a case, or its time is up, and is 0 only if it is sure.
func share(program *block.Program, l block.Cohort) float64 {
	const enough, seconds, golden = 16, 0.02, 0x9e3779b97f4a7c15
	blocks, cases := uint64(1)<<l.Bits()/block.Size, uint64(1)<<l.Bits()
	most := min(max(blocks, 1), uint64(seconds/(program.Given.Seconds*block.Size))+enough)
	if l.Y.Squares() > 0 {
		most = min(most, most/uint64(l.Y.Squares())+enough) // as there are more cohorts
	}
	var b block.Block
	var seen, found, left uint64
	for ; seen < most && found < enough; seen++ {
		program.Run(seen*golden%max(blocks, 1)*block.Size, cases, &b)
		if count := uint64(block.Count(b.Tested) + block.Count(b.Aside)); count > 0 {
			found, left = found+1, left+count
		}
	}
	if left == 0 && seen < blocks {
		left = 1
	}
	return float64(left) / float64(min(seen*block.Size, cases))
}
