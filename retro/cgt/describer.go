package cgt

// A Describer answers as the methods of [Store] with the same names do, but remembers what it has
// worked out. For many games with followers in common, that is over ten times as fast. It is for
// one goroutine.
type Describer struct {
	store  *Store
	memory int64

	sorter       sorter
	text         textArena // of both printers, so that the two texts of a value are fetched together
	plain, input printer
	heats        table[*heat] // by unswapped forms
	turns        int          // in all the heats
	reductions   table[value] // by unswapped forms, with a right stop of 0
}

// What a describer holds for a heat and for each of its turns.
const heatBytes, turnBytes = 96, 8

// Describer returns a describer that starts afresh whenever it holds more than memory bytes, or
// 1 GiB if that is less. They do not count towards the store's budget.
func (s *Store) Describer(memory int64) *Describer {
	d := &Describer{store: s, memory: min(max(memory, 0), 1<<30)}
	d.forget()
	return d
}

func (d *Describer) forget() {
	d.sorter, d.text = sorter{Store: d.store}, textArena{}
	d.plain = printer{sorter: &d.sorter, style: plain, text: &d.text}
	d.input = printer{sorter: &d.sorter, style: input, text: &d.text}
	d.heats, d.turns, d.reductions = table[*heat]{}, 0, table[value]{}
}

func (d *Describer) bytes() int64 {
	return d.sorter.bytes() + d.text.bytes() +
		d.heats.bytes() + int64(d.heats.used)*heatBytes + int64(d.turns)*turnBytes + d.reductions.bytes()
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
		left, right := d.sorter.options(n)
		var latest int64
		for _, options := range [...][]ref{left, right} {
			for _, option := range options {
				latest = max(latest, d.birthday(d.sorter.at(option)))
			}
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
	reduced := d.reductions.get(uint64(v.form))
	if reduced.isNumber() { // a hot game stays hot, so this one is new
		s.poll()
		reduced = s.reduce(s.shift(v, v.right.neg()), d.reduced)
		d.reductions.put(uint64(v.form), reduced)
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
	h := d.heat(v.form)
	if h == unmeasured {
		return d.store.thermograph(v).foot
	}
	return Point{h.temperature.dyadic(), h.mean.dyadic().Add(stop)}
}
