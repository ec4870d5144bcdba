package mine

import (
	"slices"

	"negative/retro/cgt"
)

// leastStart is the least k from which the theorems on periods can start.
const leastStart = 3

// A Period says that, from k = Start, every series of pieces gains Gain in Units more units. If Long is
// set, the series are of Grundy values, each gains Gain or nothing, and from k = Long those that gain are large.
type Period struct {
	Start, Units, Long int
	Gain               int64
}

// Period adds terms until they meet the hypotheses of a theorem of docs/certificates.md, or are out of reach.
func (p *Pieces) Period(reach Reach) (Period, bool) {
	for more := true; more; more = p.grow(reach) {
		for units := 1; 2*(leastStart+units) <= p.Last()+1; units++ {
			if period, found := p.fitPeriod(units); found {
				return period, true
			}
		}
	}
	return Period{}, false
}

// gain returns what a series gains in its last period, if that is an integer.
func (p *Pieces) gain(terms []cgt.Game, units int) (_ int64, isInteger bool) {
	was, is := terms[p.Last()-units], terms[p.Last()]
	if p.Impartial {
		return int64(p.grundy(is) - p.grundy(was)), true
	}
	before, _ := p.Stops(was)
	after, _ := p.Stops(is)
	return after.Sub(before).Floor(), after.Sub(before).Denominator() == 1
}

func (p *Pieces) gains(was, is cgt.Game, gain int64) bool {
	if p.Impartial {
		return int64(p.grundy(is)-p.grundy(was)) == gain
	}
	return is == p.Add(was, p.Integer(gain))
}

func (p *Pieces) fitPeriod(units int) (Period, bool) {
	period, latest := Period{Start: leastStart, Units: units}, (p.Last()+1)/2-units
	var gains []int64
	for _, terms := range p.series {
		gain, isInteger := p.gain(terms, units)
		k := p.Last() - units
		for isInteger && k >= period.Start && p.gains(terms[k], terms[k+units], gain) {
			k--
		}
		period.Start = k + 1
		gains = append(gains, gain)
		if period.Start > latest {
			return period, false
		}
	}
	period.Gain = slices.Max(gains)
	switch {
	case p.Impartial && period.Gain > 0:
		return p.fitGrowth(period, gains)
	case slices.Min(gains) != period.Gain || p.Impartial && period.Gain < 0:
		return period, false
	}
	for period.Start <= latest && !p.isPastZero(period) {
		period.Start++
	}
	return period, period.Start <= latest
}

// isPastZero reports whether the integers in the last period of the window have the sign of the gain. That is
// enough for the side condition.
func (p *Pieces) isPastZero(period Period) bool {
	window := 2*period.Start + period.Units
	for _, terms := range p.series {
		for _, term := range terms[window : window+period.Units] {
			if z, isInteger := p.AsInteger(term); isInteger && period.Gain != 0 && z*period.Gain <= 0 {
				return false
			}
		}
	}
	return true
}

// fitGrowth finds the k from which the series that gain are large enough for the theorem on growing values.
func (p *Pieces) fitGrowth(period Period, gains []int64) (Period, bool) {
	gain, width := int(period.Gain), len(p.Suffix)+len(p.Unit)+1
	step, ceiling := gain&-gain, 0
	isLarge := func(g cgt.Game) bool { return p.grundy(g) >= step }
	for _, row := range p.terms {
		if slices.ContainsFunc(row, func(terms []cgt.Game) bool { return isLarge(terms[0]) }) {
			return period, false
		}
	}
	var growing [][]cgt.Game
	for i, terms := range p.series {
		if gains[i] == 0 && !slices.ContainsFunc(terms, isLarge) {
			continue
		}
		for part := range p.Unit {
			before, after := i-i%width+width-1-part, (len(p.Prefix)+part+1)*width+i%width
			if gains[i] != period.Gain || gains[before] > 0 && gains[after] > 0 {
				return period, false
			}
		}
		for _, term := range terms[:period.Start+period.Units] {
			ceiling = max(ceiling, (p.grundy(term)/step+1)*step)
		}
		growing = append(growing, terms)
	}
	period.Long = period.Start + 2*period.Units
	for _, terms := range growing {
		for k, term := range terms {
			if p.grundy(term) < ceiling+gain {
				period.Long = max(period.Long, k+1)
			}
		}
	}
	return period, 2*(period.Long+period.Units) <= p.Last()+1
}

// A Block is a number of units that is worth at least a cut, which costs 2, and a gain.
type Block struct {
	Units int
	Gain  cgt.Dyadic
}

// Blocks returns those that are worth trying in a bound, shortest first: the first that loses nothing, the
// first that gains, and the one that gains the most for its length. The sign is 1 for lower bounds, and −1
// for upper bounds. The pattern has no prefix or suffix.
func (p *Pieces) Blocks(sign int64) (blocks []Block) {
	var best Block
	for units := 1; units <= p.Last(); units++ {
		value := p.Multiple(sign, p.Terms()[units])
		_, least := p.Stops(value)
		if !p.LessEq(p.Number(least), value) {
			least = least.Sub(cgt.NewDyadic(1, 3))
		}
		b := Block{units, least.Sub(cgt.Int(2))}
		if units == 1 || b.Gain.Float64()*float64(best.Units) > best.Gain.Float64()*float64(units) {
			if b.Gain.Sign() >= 0 && (units == 1 || b.Gain.Sign() > best.Gain.Sign()) {
				blocks = append(blocks, b)
			}
			best = b
		}
	}
	if best.Units > 0 {
		blocks = slices.Compact(append(blocks, best))
	}
	for i := range blocks {
		if sign < 0 {
			blocks[i].Gain = blocks[i].Gain.Neg()
		}
	}
	return blocks
}
