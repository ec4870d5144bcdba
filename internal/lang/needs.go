package lang

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"negative/internal/lang/plan"
	"negative/internal/listing"
	"negative/retro"
)

// A Need asks for the tables of one kind for every shape of a family, up to a size. Its rules are
// partisan for values and presses, and impartial for Grundy values.
type Need struct {
	Rules  retro.Rules
	Family retro.Family
	UpTo   int
	Kind   string // of any [retro.Kind]
}

func (n Need) table(s retro.Shape) retro.TableKey {
	return retro.TableKey{Kind: n.Kind, Rules: n.Rules, Shape: s}
}

// plan returns the plan of a whole check, quickly however large the check is.
func (q *Question) plan() (whole plan.Plan) {
	if !q.x || q.cases.X > q.xOver.Largest(q.spec.listsX()) && q.cases.X > retro.MaxNumbered {
		return q.planner.OneByOne(q.cases, q.Cases())
	}
	for size := 1; size <= q.cases.X; size++ {
		whole.Add(q.planner.Size(q.cases.At(size)))
	}
	return whole
}

func needOf(q plan.Query) Need { return Need{q.Rules, q.Family, q.Squares, q.Kind} }

// Tables returns the tables that are worth solving before a check. Whatever the tables
// do not hold is solved top down, so they change a check's speed and reach, never its results.
func (q *Question) Tables() []retro.TableKey {
	p := q.plan()
	// The table of a strip brings those of all shorter strips, unless x ranges over a list and no board is searched.
	keys, shorter := p.Shapes, p.Searches || q.xOver == plan.OverFamily(q.xOver.Family)
	for _, need := range widest(p.Families, keys, func(f retro.Family) bool { return f == retro.Strip && shorter }) {
		for squares := 1; squares <= need.UpTo; squares++ {
			for _, shape := range q.shapesOf(need.Family, squares) {
				keys = append(keys, need.table(shape))
			}
		}
	}
	seen := map[retro.TableKey]bool{}
	return slices.DeleteFunc(keys, func(key retro.TableKey) (again bool) {
		again, seen[key] = seen[key], true
		return again
	})
}

// Needs is [Question.Tables] by whole families. So it may ask for shapes that the hypothesis rules
// out, and it leaves out those of no family that is varied, such as a rectangle less a square.
func (q *Question) Needs() []Need {
	p, varied := q.plan(), []retro.Family{retro.Strip, q.xOver.Family, q.yOver.Family}
	return widest(p.Families, p.Shapes, func(f retro.Family) bool {
		return slices.Contains(varied, f) || f == retro.Rectangle && slices.Contains(varied, retro.Polyomino)
	})
}

// widest returns one need for each kind, family and rules, with the largest size that is asked for. It looks at
// all the queries, and at those of the tables whose family is wanted.
func widest(questions []plan.Query, tables []retro.TableKey, wanted func(retro.Family) bool) (needs []Need) {
	for _, q := range questions {
		needs = append(needs, needOf(q))
	}
	for _, key := range tables {
		if family := key.Shape.Family(); wanted(family) {
			needs = append(needs, Need{key.Rules, family, key.Shape.Squares(), key.Kind})
		}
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
	Effort   float64 // of that solver
	Memory   float64 // the bytes of the further tables that it makes from those
	Scratch  float64 // and the bytes that each worker needs for itself
}

// Price returns the size of a check, quickly however large the check is.
func (q *Question) Price() Price {
	p := q.plan()
	return Price{
		Cases: p.Cases, Seconds: min(p.Seconds, math.MaxFloat64), Searches: p.Searches, Effort: q.spec.effort(),
		Memory: min(p.Memory, math.MaxFloat64), Scratch: p.Scratch,
	}
}

// A SlowPart is a part of a conjecture that is evaluated one case at a time, and not by the block.
type SlowPart struct {
	Expression string
	Seconds    float64 // roughly, on one core, in the whole check
}

// SlowParts returns the parts of a check that go one case at a time, the costliest first. It names none if
// the range lists its boards, since then nothing could go by the block.
func (q *Question) SlowParts() (parts []SlowPart) {
	if q.cases.Lists() {
		return nil
	}
	seconds := map[string]float64{}
	for _, slow := range q.plan().Slow {
		seconds[slow.Node.Syntax.String()] += slow.Seconds
	}
	for _, expression := range slices.Sorted(maps.Keys(seconds)) {
		parts = append(parts, SlowPart{expression, seconds[expression]})
	}
	slices.SortStableFunc(parts, func(a, b SlowPart) int { return cmp.Compare(b.Seconds, a.Seconds) })
	return parts
}

// The most time and memory that [Question.Reach] allows, beyond looking up each board once.
const reachSeconds, reachMemory = 300, 2 << 30

// Reach returns the largest up_to to which the question is worth checking when the tables are those
// that held admits, or 0 if there is none. It serves for a question that is not [Question.Bounded].
//
// Each connected board that the question asks about must be held. Sums and options are worked out
// from their parts, so for them it is enough that x is, as it is for a question that asks about
// no board. A size at which that work would take more than a few minutes, or 2 GiB, is out of reach.
func (q *Question) Reach(held func(retro.TableKey) bool) (reach int) {
	largest := map[Need]int{} // by a need without its size
	lacks := func(need Need) bool {
		upTo := need.UpTo
		need.UpTo = 0
		if _, known := largest[need]; !known {
			largest[need] = q.largestHeld(need, held)
		}
		return upTo > largest[need]
	}
	for upTo := 1; upTo <= min(q.Limit(), retro.MaxNumbered); upTo++ {
		bounded := q.UpTo(upTo)
		needs, withinTables := bounded.essentials()
		if slices.ContainsFunc(needs, lacks) {
			break
		}
		if onlyLooksUp := withinTables && !q.y && !q.n; !onlyLooksUp {
			if price := bounded.Price(); price.Seconds > reachSeconds || price.Memory > reachMemory {
				break
			}
		}
		if bounded.Cases() > 0 {
			reach = upTo
		}
	}
	return reach
}

// largestHeld returns the size of the largest shapes up to which all of a need's kind are held.
func (q *Question) largestHeld(need Need, held func(retro.TableKey) bool) (largest int) {
	for squares := 1; squares <= cmp.Or(listing.Largest(need.Family), retro.MaxNumbered); squares++ {
		for _, s := range q.shapesOf(need.Family, squares) {
			if !held(need.table(s)) {
				return min(largest, squares-1)
			}
			largest = squares
		}
	}
	return largest
}

// essentials returns the tables without which a sweep cannot be said to decide a conjecture, and
// whether they settle all that it asks.
func (q *Question) essentials() (needs []Need, all bool) {
	all = true
	for _, q := range q.planner.Survey(q.cases).Queries {
		if q.Split || q.Family == retro.Scattered || q.Squares > retro.MaxNumbered {
			all = false
		} else {
			needs = append(needs, needOf(q.Need()))
		}
	}
	if q.x && (!all || len(needs) == 0) {
		needs = append(needs, Need{q.program.Rules, q.xOver.Family, q.cases.X, string(retro.Outcomes)})
	}
	return needs, all
}
