package clause

import (
	"slices"

	"negative/reports/laws/checker"
	"negative/retro/cgt"
)

// This file finds an inequality between strips that is enough for one with rings, means or stops.

// ShortestRing is the fewest squares of a ring.
const ShortestRing = 3

// A total is a sum as a claim has it. Its First means nothing.
type total struct {
	Inequality        // the strips and the constant, each without any mean or stop that is taken of it
	rings      []Term // likewise

	// How many summands of each kind it has, beside fixed numbers. The negative of a left stop is a right stop.
	games, means, leftStops, rightStops int
}

func (a total) plus(store *cgt.Store, b total) total {
	return total{
		Inequality: a.Add(store, b.Inequality), rings: slices.Concat(a.rings, b.rings),
		games: a.games + b.games, means: a.means + b.means, leftStops: a.leftStops + b.leftStops, rightStops: a.rightStops + b.rightStops,
	}
}

func (a total) negative(store *cgt.Store) total {
	a.Inequality, a.rings = a.Denial(store), Inequality{Terms: a.rings}.Denial(store).Terms
	a.leftStops, a.rightStops = a.rightStops, a.leftStops
	return a
}

func (a total) isMeasured() bool { return a.means+a.leftStops+a.rightStops > 0 }

// measure reads the mean or a stop of a sum.
func (t *translator) measure(n *tree) (_ total, ok bool) {
	if !t.corollaries {
		return total{}, false
	}
	of, ok := t.sum(n.Args[0])
	measured := total{Inequality: of.Inequality, rings: of.rings}
	switch n.Name {
	case "mean":
		measured.means = 1
	case "left_stop":
		measured.leftStops = 1
	default:
		measured.rightStops = 1
	}
	t.Measures = true
	return measured, ok && !of.isMeasured()
}

// ring reads the strip that a ring is joined from, which must be long enough.
func (t *translator) ring(n *tree) (_ total, ok bool) {
	if !t.corollaries {
		return total{}, false
	}
	w, ok := t.word(n.Args[0])
	if ok && w.Letters() < ShortestRing && !t.trustsRings {
		ok = !w.Known() && t.want(w.Start(w.Lead()))
	}
	return total{rings: []Term{{1, w}}, games: 1}, ok
}

// suffices returns clauses that show Alice to win a total moving first, or else second.
func (t *translator) suffices(sum total, first bool) [][]Inequality {
	q := t.withRingsCut(sum)
	q.First = first
	if !sum.isMeasured() {
		return [][]Inequality{{q}}
	}
	// Such a total is a number, and at least the right stop of the sum of the games that it measures.
	if sum.games > 0 || sum.rightStops > 1 || sum.rightStops == 1 && sum.means > 0 {
		return never
	}
	if first {
		margin := t.store.Number(cgt.NewDyadic(1, 6)) // any positive number would be as sound
		q.First, q.Plus = false, t.store.Sub(q.Plus, margin)
	}
	return [][]Inequality{{q}}
}

// withRingsCut returns a sum of strips that is no greater than a partisan total. Two rings may cancel. Any other is cut
// open, if it can be so as to cancel a strip, at the cost of the ring bound.
func (t *translator) withRingsCut(sum total) Inequality {
	q, rings := sum.Inequality, slices.Clone(sum.rings)
	for len(rings) > 0 {
		ring := rings[0]
		rings = rings[1:]
		if _, i := ring.cutToCancel(rings); i >= 0 {
			rings = slices.Delete(rings, i, i+1)
			continue
		}
		strip, _ := ring.cutToCancel(q.Terms)
		q = q.Add(t.store, Inequality{Terms: []Term{strip}, Plus: t.store.Integer(-checker.CutBound)})
		t.RingBound = true
	}
	return q
}

// cutToCancel returns a rotation of a ring that is the negative of another term, and the place of that. If there is
// none, it returns the ring as it is and −1.
func (ring Term) cutToCancel(others []Term) (_ Term, place int) {
	for at := range max(len(ring.Word), 1) {
		w := ring.Word[at:] + ring.Word[:at]
		opposites := []Term{{-ring.Sign, w}, {-ring.Sign, w.Reverse()}, {ring.Sign, w.Swap()}, {ring.Sign, w.Swap().Reverse()}}
		if i := slices.IndexFunc(others, func(other Term) bool { return slices.Contains(opposites, other) }); i >= 0 {
			return Term{ring.Sign, w}, i
		}
	}
	return ring, -1
}
