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
	Searches bool    // whether some results come from the top-down solver
	Hard     bool    // whether a board might be too hard for it

	Slow []Slow // in which a node may stand several times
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
	p.Slow = append(p.Slow, q.Slow...)
}

// CasesIn returns a power of two: about how many cases take the given time.
func (p Plan) CasesIn(seconds float64) int64 {
	return 1 << int(min(max(math.Log2(seconds*max(p.Cases, 1)/max(p.Seconds, 1e-9)), 0), 40))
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
			seconds, p.Searches = seconds+q.Times*searchCost(q), p.Searches || d.cases > 0
		}
		p.Hard = p.Hard || searchCost(q) > 5e-3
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
	p.Searches, p.Hard = p.Searches || d.cases > 0, p.Hard || searchCost(q) > 5e-3
	if held == len(q.Parts) && q.Rules.HasValues() {
		return searchSeconds
	}
	return searchCost(q)
}

// A Planner plans the checks of one conjecture. It is safe for concurrent use.
type Planner struct {
	Catalogue
	Program *typed.Program
	Given   *typed.Node // may be nil
	Results []*typed.Node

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
	survey := p.Survey(b)
	survey.Queries = slices.DeleteFunc(survey.Queries, func(q Query) bool { // of a list, only its own shapes are asked about
		shapes := b.listed(q)
		for _, s := range shapes {
			plan.Shapes = append(plan.Shapes, retro.TableKey{Kind: q.Kind, Rules: q.Rules, Shape: s.Canonical()})
		}
		if shapes != nil {
			plan.Seconds += cases * q.Times * lookupSeconds
		}
		return shapes != nil
	})
	plan.oneByOne(p.Results[0], survey, demand{cases, max(b.X, b.Y)})
	return plan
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
	if b.X == 0 {
		return p.OneByOne(b, b.Cases())
	}
	smaller := b
	smaller.X--
	if b.X == 1 {
		smaller.N = smaller.NFrom - 1 // so that it has no case
	}
	if b.Cases() > most || b.XOver.Count(b.X) > manyCohorts || b.YOver.Count(b.Y) > manyCohorts {
		return p.OneByOne(b, b.Cases()-smaller.Cases())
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
	plan, known := p.sizes[b]
	if known {
		return plan
	}
	space, memory := p.Space(b), 0.0
	cohorts := space.Cohorts()
	if cohorts == nil && space.Len() > 0 {
		plan = p.OneByOne(b, float64(space.Len()))
	}
	for _, l := range cohorts {
		if _, known := p.cohorts[l.Variables]; !known {
			p.cohorts[l.Variables] = p.cohort(b.XOver, l.Cohort)
		}
		plan.Add(p.cohorts[l.Variables].Plan)
		memory += p.cohorts[l.Variables].Memory // since the cohorts of a size go side by side
	}
	plan.Memory = memory
	p.sizes[b] = plan
	return plan
}

// Prepare returns a cohort of a size that has been planned, as it is to be compiled.
func (p *Planner) Prepare(l Cohort) block.Cohort {
	p.mu.Lock()
	defer p.mu.Unlock()
	l.Worth = p.cohorts[l.Variables].worth
	return l.Cohort
}

// cohort plans a cohort. It first finds how many cases the hypothesis leaves without reading any
// table, since few cases are worth few tables.
func (p *Planner) cohort(over Over, l block.Cohort) cohortPlan {
	l.Worth = func(retro.TableKey) bool { return true }
	cases := math.Ldexp(1, l.Bits())
	d := demand{cases * share(p.evaluator.Compile(l, p.Given, nil), l), l.Bits()}
	l.Worth = func(key retro.TableKey) bool { return d.worthShape(over, key) }
	program, plan, made := p.evaluator.Compile(l, p.Given, p.Results), Plan{Cases: cases}, map[any]bool{}
	sums := absorb.Job{Store: p.store}
	add := func(work block.Work, evaluated float64) {
		plan.Seconds += work.Seconds * evaluated
		for _, slow := range work.Slow {
			plan.oneByOne(slow.Node, surveySlow(slow), demand{d.cases * slow.Times, max(l.X.Squares(), l.Y.Squares())})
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
