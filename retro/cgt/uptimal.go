package cgt

import "slices"

// An uptimal is a number, plus multiples of the powers of up, plus a nimber. The powers are
// ↑<1> = ↑ and ↑<n> = ↑[n] − ↑[n−1], where ↑[n] = {↑[n−1] | ∗} is the sum of the first n.
type uptimal struct {
	number num
	ups    []int // how many of each power; the last is not 0
	nim    int
}

// maxPower is the highest power of up that is read or recognised.
const maxPower = 64

func (s *Store) powerSum(n int) (v value) {
	for range n {
		v = s.fromOptions([]value{v}, []value{s.named(name{0, 1})})
	}
	return v
}

func (s *Store) power(n int) value {
	return s.fromOptions([]value{{}}, []value{s.add(s.powerSum(n-1).neg(), s.named(name{0, 1}))})
}

func (u uptimal) neg() uptimal {
	return uptimal{u.number.neg(), mapped(u.ups, func(n int) int { return -n }), u.nim}
}

// isPower reports whether the ups are ↑<n> or its negative, for n above 1.
func (u uptimal) isPower() bool {
	n := len(u.ups)
	return n > 1 && max(u.ups[n-1], -u.ups[n-1]) == 1 && slices.Equal(u.ups[:n-1], make([]int, n-1))
}

// isPowerSum reports whether the ups are ↑[n] or its negative, for n above 1.
func (u uptimal) isPowerSum() bool {
	return len(u.ups) > 1 && max(u.ups[0], -u.ups[0]) == 1 && slices.Min(u.ups) == slices.Max(u.ups)
}

// asUptimal returns the expansion of a value, if it has one.
func (o *sorter) asUptimal(v value) (u uptimal, ok bool) {
	if !v.numberish() {
		return u, false
	}
	if o.isNamed(v) {
		n := o.name(v.form)
		u = (uptimal{number: v.left, nim: n.nim})
		if n.ups != 0 {
			u.ups = []int{n.ups}
		}
		return u, true
	}
	hot := func(option value) bool { return option.left != 0 || option.right != 0 }
	if slices.ContainsFunc(o.list(v.form), hot) || slices.ContainsFunc(o.list(v.form.neg()), hot) {
		return u, false
	}
	found, seen := o.uptimals[v.form]
	if !seen {
		if u, ok := o.expand(value{form: v.form}); ok {
			found = &u
		} else if u, ok := o.expand(value{form: v.form.neg()}); ok {
			found = new(u.neg())
		}
		if o.uptimals == nil {
			o.uptimals = map[form]*uptimal{}
		}
		o.uptimals[v.form] = found
	}
	if found == nil {
		return u, false
	}
	return uptimal{v.left, found.ups, found.nim}, true
}

// expand finds the expansion of an infinitesimal G whose highest power, the nth, has a positive
// multiple. Right's only option is then G − ↑[n] + ∗, and n is the highest power in any option or
// the next. Both guesses are checked by addition.
func (o *sorter) expand(v value) (u uptimal, ok bool) {
	rights := o.rights(v)
	if len(rights) != 1 {
		return u, false
	}
	highest := 0
	for _, option := range append(o.lefts(v), rights[0]) {
		if u, ok = o.asUptimal(option); !ok {
			return u, false
		}
		highest = max(highest, len(u.ups))
	}
	for n := max(highest, 2); n <= min(highest+1, maxPower); n++ {
		if o.add(rights[0], o.add(o.powerSum(n), o.named(name{0, 1}))) == v {
			ups := make([]int, n)
			copy(ups, u.ups)
			return uptimal{ups: mapped(ups, func(n int) int { return n + 1 }), nim: u.nim ^ 1}, ups[n-1] >= 0
		}
	}
	return u, false
}
