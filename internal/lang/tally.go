package lang

import "math/big"

// maxExamples is how many counterexamples a verdict explains.
const maxExamples = 3

// A Tally is the count of some units. It survives JSON.
type Tally struct {
	Parts []Part `json:"parts"`
}

// A Part is the count of one unit, or of its beginning if the check stopped there.
//
// Deprecated: A [Tally] is only to be kept and given to [Question.Verdict], whose BySize has the counts.
type Part struct {
	Unit
	Tested          int64    `json:"tested"`
	Counterexamples int64    `json:"counterexamples,omitempty"`
	Undecided       int64    `json:"undecided,omitempty"`
	Total           *big.Int `json:"total,omitempty"`

	First          []int64 `json:"first,omitempty"`           // the first few cases that are counterexamples
	FirstUndecided int64   `json:"first_undecided,omitempty"` // the first case that is undecided
	Reason         string  `json:"reason,omitempty"`          // and why

	Groups map[string]group `json:"groups,omitempty"` // of a table, by their results, a line each
}

// A group is the cases of a table that have the same results.
type group struct {
	Cases int64 `json:"cases"`
	First int64 `json:"first"`
}

func (g group) with(h group) group {
	if g.Cases == 0 {
		return h
	}
	return group{g.Cases + h.Cases, min(g.First, h.First)}
}

func (p *Part) addGroup(results string, g group) {
	if p.Groups == nil {
		p.Groups = map[string]group{}
	}
	p.Groups[results] = p.Groups[results].with(g)
}

// extend adds the count of the cases that follow.
func (p *Part) extend(next Part) {
	if p.Undecided == 0 {
		p.FirstUndecided, p.Reason = next.FirstUndecided, next.Reason
	}
	p.To = next.To
	p.Tested += next.Tested
	p.Counterexamples += next.Counterexamples
	p.Undecided += next.Undecided
	p.First = append(p.First, next.First[:min(len(next.First), maxExamples-len(p.First))]...)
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
