package cgt

import "sync/atomic"

// recentOrders remembers whether one form is at most another, given the gap between their left
// stops. It is small enough for a core's own cache, and each view of a store has its own. Working
// out a shallow comparison again is faster than fetching it from further away.
//
// A slot is one word, so it needs no lock: the gap, all but placeBits of the forms, and the answer.
// The place of the slot gives those bits, so a match is exact.
type recentOrders [1 << placeBits]atomic.Uint64

const (
	placeBits = 13
	gapBits   = 64 - 1 - (2*identityBits - placeBits)
	gapShift  = fractionBits - 8 // so a gap is a multiple of 1/256, from -512 to below 512
)

// slot returns the place of a question about two different forms, and the question as it stands
// there with an answer of 0. If the gap does not fit, the place is nil.
func (r *recentOrders) slot(a, b form, gap num) (*atomic.Uint64, uint64) {
	code := uint64(uint32(gap) + 1<<(gapBits-1+gapShift))
	if code&^((1<<gapBits-1)<<gapShift) != 0 {
		return nil, 0
	}
	forms := b.identity()<<identityBits | a.identity()
	question := (forms>>placeBits<<gapBits | code>>gapShift) << 1
	return &r[(mix(question, 0)^forms)%uint64(len(r))], question
}
