package absorb

import (
	"negative/retro/cgt"
)

// A form is the number of a value among a plan's forms. Its negative has the last bit inverted.
type form uint32

// forms lists the canonical forms that short strips are compared with, and those of the strips. Each
// comes after its options.
type forms struct {
	ends    []uint32 // of each form's replies
	replies []form
	depths  []int32 // by pair of forms: the most moves that can be made
	strips  []int   // how many forms the strips of each length need, which are the first
}

// after returns the negatives of Left's options: the games in which she is to move in Right's place.
func (f *forms) after(g form) []form { return f.replies[f.ends[g]:f.ends[g+1]] }

func (f *forms) len() int { return 2 * len(f.depths) }

// listForms gives the plan all that it needs of the planner's values.
func (p *planner) listForms() {
	f, store := &p.forms, p.store
	f.ends = []uint32{0}
	bound := int64(len(p.values)) // beyond the value of any short strip
	var known []form              // by handle, counted from 1
	var pending []cgt.Game        // the options of the forms that are being numbered
	var number func(g cgt.Game) form
	number = func(g cgt.Game) form {
		if int(g) < len(known) && known[g] != 0 {
			return known[g] - 1
		}
		// Any game beyond the bound compares alike with every strip, and may have a million followers.
		if left, right := store.Stops(g); right.Cmp(cgt.Int(bound)) > 0 {
			return number(store.Integer(bound))
		} else if left.Cmp(cgt.Int(-bound)) < 0 {
			return number(store.Integer(-bound))
		}
		first, depth := len(pending), int32(0)
		pending = store.AppendLeftOptions(pending, g)
		lefts := len(pending) - first
		pending = store.AppendLeftOptions(pending, store.Neg(g))
		for _, option := range pending[first:] {
			reply := number(option)
			depth = max(depth, f.depths[reply/2]+1)
		}
		it, start := form(f.len()), len(f.replies)
		for _, option := range pending[first:] {
			f.replies = append(f.replies, number(option)^1)
		}
		f.ends = append(f.ends, uint32(start+lefts), uint32(len(f.replies)))
		f.depths, pending = append(f.depths, depth), pending[:first]
		negative := store.Neg(g)
		known = append(known, make([]form, max(int(max(g, negative))+1-len(known), 0))...)
		known[negative], known[g] = it^1+1, it+1
		return it
	}
	numbers := func(games []cgt.Game) []form {
		list := make([]form, len(games))
		for i, g := range games {
			list[i] = number(g)
		}
		return list
	}
	for _, games := range p.values {
		p.strips = append(p.strips, numbers(games))
		f.strips = append(f.strips, f.len())
	}
	p.heads = numbers(p.cutOff)
	for n := range p.values {
		p.layers[n].added = numbers(p.named[n].list)
	}
}
