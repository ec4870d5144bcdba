package cgt

import (
	"math/rand/v2"
	"sync/atomic"
	"testing"
)

// A question that differs from another in one bit must not find the other's answer.
func TestRecentOrdersTellQuestionsApart(t *testing.T) {
	type key struct {
		slot     *atomic.Uint64
		question uint64
	}
	var recent recentOrders
	ask := func(a, b form, gap num) (k key) {
		k.slot, k.question = recent.slot(a, b, gap)
		return k
	}
	r := rand.New(rand.NewPCG(5, 6))
	for range 2000 {
		a, b := form(r.Uint32()>>r.IntN(28))|1<<flagBits, form(r.Uint32()>>r.IntN(28))|1<<flagBits
		gap := num(r.IntN(1<<gapBits)-1<<(gapBits-1)) << gapShift
		k := ask(a, b, gap)
		if k.slot == nil || k.question <= 1 || k.question&1 != 0 {
			t.Fatalf("the forms %#x and %#x with a gap of %d have no room for an answer", a, b, gap)
		}
		for bit := range 32 {
			flip := form(1) << bit
			inIdentity := bit >= flagBits || flip == swapped
			if inIdentity && (ask(a^flip, b, gap) == k || ask(a, b^flip, gap) == k) || ask(a, b, gap^num(flip)) == k {
				t.Fatalf("bit %d is lost from the forms %#x and %#x with a gap of %d", bit, a, b, gap)
			}
		}
	}
}
