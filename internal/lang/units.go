package lang

// A Unit is a shard of a question: a run of the cases of one size. They are in order, unless the size goes in
// mixed cohorts. Then they are counted a shape of x at a time.
type Unit struct {
	Squares int   `json:"squares"` // the size of x or, without x, the value of n
	From    int64 `json:"from"`    // the first case, counted within the size
	To      int64 `json:"to"`      // one past the last
}

// Cases returns the number of cases in the unit.
func (u Unit) Cases() int64 { return u.To - u.From }

// The limits on a check, and the work in a unit and in a chunk, which is a worker's share of one.
const (
	maxCases, maxUnits        = 1e15, 1e6
	unitSeconds, chunkSeconds = 8, 0.25
	maxUnit                   = 1 << 40          // cases
	maxChunk, maxListed       = 1 << 24, 1 << 19 // cases, and cases if each counterexample or each result is wanted
	maxGrouped                = 1 << 15          // and if each may have a row of its own, so that the guard can stop them in time
)

// Units cuts a check into shards of some seconds each, smallest boards first. Every size has at
// least one, even if it has no case. It refuses a size past [Question.Limit], and a check of more
// than 10^15 cases or a million units.
func (q *Question) Units() ([]Unit, error) {
	if fault := q.checkSize(); fault != nil {
		return nil, fault
	}
	first, last := q.Sizes()
	if price := q.Price(); price.Cases > maxCases || price.Seconds > maxUnits*unitSeconds {
		return nil, fieldError("up_to", "at %d there are %.3g cases, which would take about %.3g days on one core; lower the bounds",
			last, price.Cases, price.Seconds/(24*60*60))
	}
	var units []Unit
	for size := first; size <= last; size++ {
		p := q.planner.Size(q.cases.At(size))
		p.Seconds -= p.Setup // which more units would only repeat
		count, step := q.space(size).Len(), p.CasesIn(max(unitSeconds, p.Setup), maxUnit)
		for from := int64(0); from == 0 || from < count; from += step {
			units = append(units, Unit{Squares: size, From: from, To: min(from+step, count)})
		}
	}
	return units, nil
}
