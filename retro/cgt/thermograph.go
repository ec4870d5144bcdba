package cgt

import (
	"fmt"
	"slices"
	"sync/atomic"
)

// A Point is a corner of a wall of a [Thermograph].
type Point struct{ Temperature, Value Dyadic }

// A Thermograph shows the stops of a game as it is cooled. Each wall is a line through its corners,
// from temperature −1 up to the foot of the mast, which rises from (Temperature, Mean) for ever.
type Thermograph struct {
	Left, Right       []Point
	Mean, Temperature Dyadic
}

// At returns where the walls stand at a temperature of at least −1.
func (t Thermograph) At(temperature Dyadic) (left, right Dyadic) {
	return wallThrough(t.Left).at(temperature).Value, wallThrough(t.Right).at(temperature).Value
}

// Thermograph returns the thermograph of g.
func (s *Store) Thermograph(g Game) Thermograph {
	t := s.thermograph(s.value(g))
	return Thermograph{t.left.corners(t.foot), t.right.corners(t.foot), t.foot.Value, t.foot.Temperature}
}

// Mean returns what each copy of g is worth in a sum of many.
func (s *Store) Mean(g Game) Dyadic { return s.thermograph(s.value(g)).foot.Value }

// Temperature returns how much a move in g is worth. It is −1 for an integer, and −1/2^k for
// another number with that denominator.
func (s *Store) Temperature(g Game) Dyadic { return s.thermograph(s.value(g)).foot.Temperature }

// Cool returns g with a tax of t on each move. The tax must be above −1.
func (s *Store) Cool(g Game, t Dyadic) (cooled Game, err error) {
	defer Catch(&err)
	if t.Cmp(coldest) <= 0 {
		return 0, fmt.Errorf("cannot cool by %s: the temperature must be above -1", t)
	}
	tax, thermograph := s.num(t), s.thermographer()
	return s.game(recursive(s, func(cool func(value) value, v value) value {
		if s.isNamed(v) && t.Sign() > 0 {
			return number(v.left)
		}
		if foot := thermograph(v).foot; t.Cmp(foot.Temperature) > 0 {
			return number(s.num(foot.Value))
		}
		if t.Sign() == 0 {
			return v
		}
		return s.fromOptions(
			mapped(s.lefts(v), func(option value) value { return s.shift(cool(option), tax.neg()) }),
			mapped(s.rights(v), func(option value) value { return s.shift(cool(option), tax) }))
	})(s.value(g))), nil
}

var coldest = Int(-1)

// thermal is the thermograph of a value. It is never changed.
type thermal struct {
	of          value
	left, right wall
	foot        Point
}

// A thermographCache keeps recent thermographs, since games have most followers in common.
type thermographCache [1 << 12]atomic.Pointer[thermal]

func (c *thermographCache) slot(v value) *atomic.Pointer[thermal] {
	return &c[v.hash(0)%uint64(len(c))]
}

func (s *Store) thermograph(v value) *thermal {
	if t := s.thermographs.slot(v).Load(); t != nil && t.of == v {
		return t
	}
	return s.thermographer()(v)
}

func (s *Store) thermographer() func(value) *thermal {
	return recursive(s, func(thermograph func(value) *thermal, v value) *thermal {
		slot := s.thermographs.slot(v)
		t := slot.Load()
		if t == nil || t.of != v {
			t = s.newThermal(v, thermograph)
			slot.Store(t)
		}
		return t
	})
}

func (s *Store) newThermal(v value, thermograph func(value) *thermal) *thermal {
	if n, ok := s.asInteger(v); ok {
		foot := Point{coldest, Int(n)}
		return &thermal{v, wall{{foot, 0}}, wall{{foot, 0}}, foot}
	}
	like := v
	if s.isNamed(v) { // past a few ups or a small nimber, more of them move neither wall
		n := s.name(v.form)
		like = s.shift(s.named(name{max(min(n.ups, 4), -4), min(n.nim, 4)}), v.left)
	}
	var left, right wall // Left's scaffolds in the game and in its negative
	for _, option := range s.lefts(like) {
		left = upper(left, thermograph(option).right)
	}
	for _, option := range s.rights(like) {
		right = upper(right, thermograph(option).left.neg())
	}
	left, right = left.taxed(), right.taxed().neg()
	foot := meeting(left, right)
	return &thermal{v, left.withMast(foot), right.withMast(foot), foot}
}

// A wall is a value that depends on temperature, in straight pieces from −1 upwards.
type wall []piece

// A piece runs from its point to the next piece, with a slope of −1, 0 or 1.
type piece struct {
	Point
	slope int
}

func wallThrough(corners []Point) wall {
	w := make(wall, len(corners))
	for i, corner := range corners {
		w[i].Point = corner
		if i > 0 {
			w[i-1].slope = corner.Value.Cmp(w[i-1].Value)
		}
	}
	return w
}

func (w wall) corners(foot Point) []Point {
	corners := mapped(w, func(p piece) Point { return p.Point })
	return slices.Compact(append(corners, foot))
}

// at returns the part of a piece from a temperature upwards.
func (w wall) at(t Dyadic) piece {
	p := w[0]
	for _, next := range w[1:] {
		if next.Temperature.Cmp(t) <= 0 {
			p = next
		}
	}
	if p.slope > 0 {
		p.Value = p.Value.Add(t.Sub(p.Temperature))
	} else if p.slope < 0 {
		p.Value = p.Value.Sub(t.Sub(p.Temperature))
	}
	p.Temperature = t
	return p
}

func (w wall) neg() wall {
	return mapped(w, func(p piece) piece { return piece{Point{p.Temperature, p.Value.Neg()}, -p.slope} })
}

// taxed returns the wall less the temperature.
func (w wall) taxed() wall {
	return mapped(w, func(p piece) piece { return piece{Point{p.Temperature, p.Value.Sub(p.Temperature)}, p.slope - 1} })
}

func (w wall) then(p piece) wall {
	if len(w) > 0 && w[len(w)-1].slope == p.slope {
		return w
	}
	return append(w, p)
}

func (w wall) withMast(foot Point) wall {
	return slices.DeleteFunc(w, func(p piece) bool { return p.Temperature.Cmp(foot.Temperature) >= 0 }).then(piece{foot, 0})
}

// nextEvent returns the first temperature above t at which either wall bends or they cross.
func nextEvent(a, b wall, t Dyadic) (next Dyadic, found bool) {
	consider := func(event Dyadic) {
		if event.Cmp(t) > 0 && (!found || event.Cmp(next) < 0) {
			next, found = event, true
		}
	}
	for _, w := range [...]wall{a, b} {
		for _, p := range w {
			consider(p.Temperature)
		}
	}
	p, q := a.at(t), b.at(t)
	if p.slope < q.slope {
		p, q = q, p
	}
	switch p.slope - q.slope {
	case 1:
		consider(t.Add(q.Value.Sub(p.Value)))
	case 2:
		consider(t.Add(q.Value.Sub(p.Value).Half()))
	}
	return next, found
}

// upper returns the greater of two walls at each temperature. The first may be missing.
func upper(a, b wall) (w wall) {
	if a == nil {
		return b
	}
	for t, more := coldest, true; more; t, more = nextEvent(a, b, t) {
		p, q := a.at(t), b.at(t)
		if order := p.Value.Cmp(q.Value); order < 0 || order == 0 && p.slope < q.slope {
			p = q
		}
		w = w.then(p)
	}
	return w
}

// meeting returns the lowest point that two scaffolds share.
func meeting(left, right wall) Point {
	t := coldest
	for left.at(t).Value.Cmp(right.at(t).Value) > 0 {
		t, _ = nextEvent(left, right, t)
	}
	return left.at(t).Point
}
