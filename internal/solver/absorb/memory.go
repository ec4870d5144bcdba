package absorb

import (
	"cmp"
	"slices"
)

// A memoryPlan follows which pieces are in memory through the steps of a schedule. When there is no
// room, it lets go of those that are next needed last, which is the best that can be done.
type memoryPlan struct {
	*schedule
	room  int     // in pieces
	uses  [][]int // by piece: the steps to come that need it
	held  []bool
	count int
}

// newMemoryPlan takes at least the room that the largest step needs.
func newMemoryPlan(s *schedule, room int) *memoryPlan {
	r := &memoryPlan{schedule: s, room: max(room, s.least()), uses: make([][]int, len(s.solved)), held: make([]bool, len(s.solved))}
	for i, step := range s.steps {
		for _, piece := range step.pieces {
			r.uses[piece] = append(r.uses[piece], i)
		}
	}
	return r
}

// least returns the most pieces that one step needs.
func (s *schedule) least() (pieces int) {
	for _, step := range s.steps {
		pieces = max(pieces, len(step.pieces))
	}
	return pieces
}

// rehearse goes through the steps with room for some pieces. It returns the most that are in memory at once,
// and a piece for each time that one is spilled.
func (s *schedule) rehearse(room int) (most int, spilled []int) {
	r := newMemoryPlan(s, room)
	for i := range s.steps {
		out, _ := r.enter(i)
		spilled = append(spilled, out...)
		most = max(most, r.count)
		r.leave(i)
	}
	return most, spilled
}

// enter returns the pieces that leave memory before a step, and those that then come in.
func (r *memoryPlan) enter(step int) (out, in []int) {
	for _, piece := range r.steps[step].pieces {
		if !r.held[piece] {
			in = append(in, piece)
		}
	}
	if excess := r.count + len(in) - r.room; excess > 0 {
		out = r.all()
		slices.SortStableFunc(out, func(a, b int) int { return cmp.Compare(r.uses[b][0], r.uses[a][0]) })
		out = out[:excess]
	}
	for _, piece := range out {
		r.held[piece] = false
	}
	for _, piece := range in {
		r.held[piece] = true
	}
	r.count += len(in) - len(out)
	return out, in
}

// leave returns the pieces that nothing needs after a step.
func (r *memoryPlan) leave(step int) (spent []int) {
	for _, piece := range r.steps[step].pieces {
		if r.uses[piece] = r.uses[piece][1:]; len(r.uses[piece]) == 0 {
			r.held[piece], spent = false, append(spent, piece)
		}
	}
	r.count -= len(spent)
	return spent
}

// all returns the pieces in memory.
func (r *memoryPlan) all() (pieces []int) {
	for piece, held := range r.held {
		if held {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}
