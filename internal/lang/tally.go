package lang

import (
	"cmp"
	"errors"
	"math/big"
	"slices"

	"negative/internal/formats"
)

// maxExamples is how many counterexamples a verdict explains.
const maxExamples = 3

// A Tally is the count of some units. It survives JSON.
type Tally []Part

// A Part is the count of one unit, or of its beginning if the check stopped there.
type Part struct {
	Unit
	Tested          int64    `json:"tested"`
	Counterexamples int64    `json:"counterexamples,omitempty"`
	Undecided       int64    `json:"undecided,omitempty"`
	Total           *big.Int `json:"total,omitempty"`

	First          []Case `json:"first,omitempty"`          // the first few cases that are counterexamples
	FirstUndecided Case   `json:"first_undecided,omitzero"` // the first case that is undecided
	Reason         string `json:"reason,omitempty"`         // and why

	Groups map[string]group `json:"groups,omitempty"` // of a table, by their results, a line each

	listed   []int64 // the places of all a chunk's counterexamples, if they are wanted
	coloured []Case  // in place of those, if it takes a worker to colour them

	rows formats.Columns // of a chunk, for [Options.Rows]
}

// A group is the cases of a table that have the same results.
type group struct {
	Cases int64 `json:"cases"`
	First Case  `json:"first"`
}

func (p *Part) addGroup(results string, g group) {
	if p.Groups == nil {
		p.Groups = map[string]group{}
	}
	if known, ok := p.Groups[results]; ok {
		g.Cases += known.Cases
		if known.First.compare(g.First) < 0 {
			g.First = known.First
		}
	}
	p.Groups[results] = g
}

// extend adds the count of the cases that follow.
func (p *Part) extend(next Part) {
	if next.Undecided > 0 && (p.Undecided == 0 || next.FirstUndecided.compare(p.FirstUndecided) < 0) {
		p.FirstUndecided, p.Reason = next.FirstUndecided, next.Reason
	}
	p.To = next.To
	p.Tested += next.Tested
	p.Counterexamples += next.Counterexamples
	p.Undecided += next.Undecided
	first := slices.Concat(p.First, next.First)
	slices.SortFunc(first, Case.compare)
	p.First = first[:min(len(first), maxExamples)]
	for results, g := range next.Groups {
		p.addGroup(results, g)
	}
	if next.Total != nil {
		p.addToTotal(next.Total)
	}
}

func (p *Part) addToTotal(n *big.Int) {
	if p.Total == nil {
		p.Total = new(big.Int)
	}
	p.Total.Add(p.Total, n)
}

// begin returns the count of none of a unit's cases.
func begin(u Unit) Part {
	u.To = u.From
	return Part{Unit: u}
}

// BySize joins the parts of a tally, in any order, into one for each of the question's sizes, as far as
// they leave no gap. A size that is not whole is left out, unless it has a counterexample.
func (q *Question) BySize(t Tally) (sizes Tally, err error) {
	parts := slices.SortedStableFunc(slices.Values(t), func(a, b Part) int {
		return cmp.Or(cmp.Compare(a.Squares, b.Squares), cmp.Compare(a.From, b.From), cmp.Compare(b.To, a.To))
	})
	first, last := q.Sizes()
	for size := first; size <= last && len(parts) > 0 && parts[0].Squares <= size; size++ {
		sum := Part{Unit: Unit{Squares: size}}
		for ; len(parts) > 0 && parts[0].Squares <= size; parts = parts[1:] {
			if _, err := q.spaceOf(parts[0].Unit); err != nil || !parts[0].possible() {
				return nil, cmp.Or(err, errOtherCounts)
			}
			if parts[0].From == sum.To { // else it was counted twice, or follows a gap
				sum.extend(parts[0])
			}
		}
		whole := q.IsWhole(sum.Unit)
		if whole || sum.Counterexamples > 0 {
			sizes = append(sizes, sum)
		}
		if !whole {
			break
		}
	}
	return sizes, nil
}

// IsWhole reports whether a unit has all the cases of its size.
func (q *Question) IsWhole(u Unit) bool { return u.Cases() == q.space(u.Squares).Len() }

var errOtherCounts = errors.New("the counts are not those of this question")

// possible reports whether the counts fit the unit.
func (p Part) possible() bool {
	return 0 <= p.Counterexamples && p.Counterexamples <= p.Tested && p.Tested <= p.Cases() &&
		int64(len(p.First)) == min(p.Counterexamples, maxExamples) && p.Undecided >= 0
}
