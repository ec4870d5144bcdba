// Package mine looks for patterns in the values of strips. It takes each from the shorter strips, and
// keeps it only if it holds on the longer ones too.
package mine

import (
	"math/rand/v2"

	"negative/internal/packed"
	"negative/retro/cgt"
)

// A Range says which strips are looked at, by their most squares.
type Range struct {
	Prefix int // of a rule's prefix
	Tested int // of the strips on which it must hold
}

// Prefixes returns the prefix rules that hold throughout a range and that accept agrees to, shortest
// first and then lowest. A prefix is tried only if no shorter rule applies to it, and becomes the
// least strip that will do.
func Prefixes(values *Values, within Range, accept func(Rule) bool) []Rule {
	var rules []Rule
	// Two prefixes that differ by a constant gain the same from one more square.
	byGains := map[[2]cgt.Game][]packed.Strip{}
	for queue := []packed.Strip{packed.Empty}; len(queue) > 0 && queue[0].Len() <= within.Prefix; queue = queue[1:] {
		p := queue[0]
		withA, withB := p.Then(packed.A), p.Then(packed.B)
		gains := [2]cgt.Game{values.Sub(values.Of(withA), values.Of(p)), values.Sub(values.Of(withB), values.Of(p))}
		if r, found := firstRule(values, within, p, byGains[gains], accept); found {
			rules = append(rules, r)
		} else {
			byGains[gains] = append(byGains[gains], p)
			queue = append(queue, withA, withB)
		}
	}
	return rules
}

func firstRule(values *Values, within Range, p packed.Strip, candidates []packed.Strip, accept func(Rule) bool) (Rule, bool) {
	for _, q := range candidates {
		r := Rule{Prefix: p, Becomes: q, Plus: values.Sub(values.Of(p), values.Of(q))}
		if values.obeysUpTo(r, within.Tested) && accept(r) {
			return r, true
		}
	}
	return Rule{}, false
}

// obeysUpTo reports whether a rule holds on all strips of up to some squares.
func (v *Values) obeysUpTo(r Rule, squares int) bool {
	for tail := range packed.Strips(0, squares-r.Prefix.Len()) {
		if !v.Obeys(r, tail) {
			return false
		}
	}
	return true
}

// Probe reports whether a rule holds on seeded random strips of each length in a closed range. Their
// tails come in pairs, so that a rule and its colour swap fail together.
func Probe(values *Values, r Rule, shortest, longest, samples int) bool {
	for squares := shortest; squares <= longest; squares++ {
		top := packed.Empty << (squares - r.Prefix.Len())
		random := rand.NewPCG(uint64(top), 0)
		for range samples {
			tail := top | packed.Strip(random.Uint64())&(top-1)
			if !values.Obeys(r, tail) || !values.Obeys(r, tail.Swap()) {
				return false
			}
		}
	}
	return true
}
