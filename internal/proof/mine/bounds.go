package mine

import (
	"negative/internal/packed"
	"negative/retro/cgt"
)

// A Bound says that Greater·v + Plus is at least Lesser·v, for every strip v.
type Bound struct {
	Greater, Lesser packed.Strip
	Plus            int64
}

// Bounds returns the least partisan bound between each two prefixes of up to some squares that holds for
// all strips of up to upTo, shortest first. It leaves out colour swaps, and the bounds that follow from
// others, unless one prefix is empty or neither has more than two squares.
func Bounds(values *Values, longest, upTo int) (bounds []Bound) {
	least := map[[2]packed.Strip]int64{}
	for r := range packed.Strips(0, longest) {
		for s := range packed.Strips(0, longest) {
			least[[2]packed.Strip{r, s}] = leastPlus(values, r, s, upTo-longest)
		}
	}
	plus := func(r, s packed.Strip) int64 { return least[[2]packed.Strip{r, s}] }
	follows := func(r, s packed.Strip) bool {
		for between := range packed.Strips(0, longest) {
			if between != r && between != s && plus(r, between)+plus(between, s) <= plus(r, s) {
				return true
			}
		}
		return r&1 == s&1 && plus(r>>1, s>>1) <= plus(r, s)
	}
	for long := range packed.Strips(1, longest) {
		for short := packed.Empty; short < long; short++ {
			for _, pair := range [][2]packed.Strip{{long, short}, {short, long}} {
				r, s := pair[0], pair[1]
				swapLong, swapShort := max(r.Swap(), s.Swap()), min(r.Swap(), s.Swap())
				swapIsEarlier := swapLong < long || swapLong == long && swapShort < short
				if !swapIsEarlier && (short == packed.Empty || long.Len() <= 2 || !follows(r, s)) {
					bounds = append(bounds, Bound{r, s, plus(r, s)})
				}
			}
		}
	}
	return bounds
}

func leastPlus(values *Values, r, s packed.Strip, longestTail int) int64 {
	stop, _ := values.Stops(values.Sub(values.Of(s), values.Of(r)))
	plus, tried := stop.Floor(), map[[2]cgt.Game]bool{}
	for tail := range packed.Strips(0, longestTail) {
		pair := [2]cgt.Game{values.Of(r.Then(tail)), values.Of(s.Then(tail))}
		for !tried[pair] && !values.LessEq(pair[1], values.Add(pair[0], values.Integer(plus))) {
			plus++
		}
		tried[pair] = true
	}
	return plus
}
