package cgt

import "unsafe"

// A Describer answers as the methods of [Store] with the same names do, but remembers what it has
// worked out. For many games with followers in common, that is over ten times as fast. It is for
// one goroutine.
type Describer struct {
	store  *Store
	memory int64

	sorter       sorter
	plain, input printer
	heats        map[form]*heat // by unswapped forms, with a right stop of 0
	reductions   map[form]value // likewise
}

// What a describer holds for each thing that it remembers, with a share of a map.
const (
	nodeBytes      = int64(unsafe.Sizeof(node{})) + 40
	linkBytes      = 8
	heatBytes      = 400
	reductionBytes = 40
)

// Describer returns a describer that starts afresh whenever it holds more than memory bytes, or
// 1 GiB if that is less. They do not count towards the store's budget.
func (s *Store) Describer(memory int64) *Describer {
	d := &Describer{store: s, memory: min(max(memory, 0), 1<<30)}
	d.forget()
	return d
}

func (d *Describer) forget() {
	d.sorter = sorter{Store: d.store}
	d.plain, d.input = printer{sorter: &d.sorter, style: plain}, printer{sorter: &d.sorter, style: input}
	d.heats, d.reductions = map[form]*heat{}, map[form]value{}
}

func (d *Describer) bytes() int64 {
	return int64(len(d.sorter.nodes))*nodeBytes + int64(d.sorter.links)*linkBytes +
		d.plain.bytes() + d.input.bytes() +
		int64(len(d.heats))*heatBytes + int64(len(d.reductions))*reductionBytes
}

// begin makes room for a question about a game, and returns its value.
func (d *Describer) begin(g Game) value {
	if d.bytes() > d.memory {
		d.forget()
	}
	return d.store.value(g)
}

// String is [Store.String]. The text shares memory with the describer, so clone it to keep it long.
func (d *Describer) String(g Game) string { return d.plain.whole(d.begin(g)) }

// CGSuite is [Store.CGSuite], and shares memory as [Describer.String] does.
func (d *Describer) CGSuite(g Game) string { return d.input.whole(d.begin(g)) }

// Birthday is [Store.Birthday].
func (d *Describer) Birthday(g Game) int64 { return d.birthday(d.sorter.node(d.begin(g))) }

func (d *Describer) birthday(n *node) int64 {
	switch {
	case n.birthday > 0:
	case d.store.isNamed(n.value):
		n.birthday = d.store.namedBirthday(n.value).numerator
	case d.bytes()-d.memory > d.store.budget.limit:
		panic(exceeded(ErrMemory, "the game has too many followers"))
	default:
		d.store.poll()
		d.sorter.options(n)
		var latest int64
		for _, option := range n.options {
			latest = max(latest, d.birthday(option))
		}
		n.birthday = Int(latest).Add(Int(1)).numerator
	}
	return n.birthday
}

// Reduced is [Store.Reduced].
func (d *Describer) Reduced(g Game) Game { return d.store.game(d.reduced(d.begin(g))) }

// reduced works once on a form, since reduction commutes with translation and negation.
func (d *Describer) reduced(v value) value {
	s := d.store
	switch {
	case v.numberish():
		return number(v.left)
	case v.form&swapped != 0:
		return d.reduced(v.neg()).neg()
	}
	reduced, ok := d.reductions[v.form]
	if !ok {
		s.poll()
		reduced = s.reduce(s.shift(v, v.right.neg()), d.reduced)
		d.reductions[v.form] = reduced
	}
	return s.shift(reduced, v.right)
}

// Mean is [Store.Mean].
func (d *Describer) Mean(g Game) Dyadic { return d.foot(d.begin(g)).Value }

// Temperature is [Store.Temperature].
func (d *Describer) Temperature(g Game) Dyadic { return d.foot(d.begin(g)).Temperature }

func (d *Describer) foot(v value) Point {
	if v.form&swapped != 0 {
		foot := d.foot(v.neg())
		return Point{foot.Temperature, foot.Value.Neg()}
	}
	stop := d.store.dyadic(v.right)
	switch {
	case v.isNumber():
		return Point{stop.unit().Neg(), stop}
	case v.numberish():
		return Point{Value: stop}
	}
	foot := d.heat(v).foot
	return Point{foot.Temperature, foot.Value.Add(stop)}
}

// A heat is the thermograph of a hot form, true from temperature 0 up. There it moves with the game
// when that is translated, and a number plus an infinitesimal is only a mast.
type heat struct {
	rights [2]wall // the right walls of the game and of its negative, each less its right stop
	foot   Point
}

// heat returns the heat of a hot value that is not swapped.
func (d *Describer) heat(v value) *heat {
	h := d.heats[v.form]
	if h == nil {
		s := d.store
		s.poll()
		width := s.dyadic(v.left).Sub(s.dyadic(v.right))
		left, right := d.scaffold(v.form), d.scaffold(v.form.neg()).reflect(width)
		foot := meeting(left, right)
		h = &heat{[2]wall{right.withMast(foot), left.withMast(foot).reflect(width)}, foot}
		d.heats[v.form] = h
	}
	return h
}

// scaffold returns Left's scaffold in a form, less its right stop.
func (d *Describer) scaffold(f form) (w wall) {
	var cold bound // the best of the options that are only masts
	for _, option := range d.store.list(f) {
		if !option.numberish() {
			w = upper(w, d.rightWall(option))
		} else if !cold.set || d.store.less(cold.at, option.right) {
			cold = bound{at: option.right, set: true}
		}
	}
	if cold.set {
		w = upper(w, wall{{Point{coldest, d.store.dyadic(cold.at)}, 0}})
	}
	return w.taxed()
}

func (d *Describer) rightWall(v value) wall {
	unswapped, stop := v, d.store.dyadic(v.right)
	if v.form&swapped != 0 {
		unswapped = v.neg()
	}
	return mapped(d.heat(unswapped).rights[v.form&swapped], func(p piece) piece {
		p.Value = p.Value.Add(stop)
		return p
	})
}

// reflect turns each value x of a wall into sum − x, in place.
func (w wall) reflect(sum Dyadic) wall {
	for i, p := range w {
		w[i] = piece{Point{p.Temperature, sum.Sub(p.Value)}, -p.slope}
	}
	return w
}
