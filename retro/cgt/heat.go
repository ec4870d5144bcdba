package cgt

import (
	"math"
	"slices"
)

// This is the describer's fast way to the foot of a mast, and thermograph.go is its plain twin. From
// temperature 0 up, a thermograph moves with its game when that is translated, a number plus an
// infinitesimal is only a mast, and a right wall is either upright or rising with slope 1.

// A fixed is a temperature or a value, as a fixed-point number.
type fixed int64

const fixedBits = 2 * fractionBits

func fixedOf(small num) fixed  { return fixed(small) << (fixedBits - fractionBits) }
func (x fixed) dyadic() Dyadic { return NewDyadic(int64(x), fixedBits) }

// turns are the temperatures at which a right wall starts to rise, stops, starts again and so on.
type turns []fixed

// A heat is the thermograph of a hot form.
type heat struct {
	rights      [2]turns // of the game and of its negative
	temperature fixed
	mean        fixed // less the right stop
}

// unmeasured stands for the heat of a form that has numbers too large or too fine for a fixed.
var unmeasured = new(heat)

// heat returns the heat of a hot form, as if it were not swapped.
func (d *Describer) heat(f form) *heat {
	if f&swapped != 0 {
		f = f.neg()
	}
	h := d.heats.get(uint64(f))
	if h == nil {
		d.store.poll()
		h = d.measure(f)
		d.heats.put(uint64(f), h)
		d.turns += len(h.rights[0]) + len(h.rights[1])
	}
	return h
}

// measure cools a form. A player's scaffold moves inwards just where the best of the walls of the
// options is upright, and the mast starts where the two scaffolds meet.
func (d *Describer) measure(f form) *heat {
	var buffers [2][2 * few]fixed
	mine, width, ok := d.bestWall(buffers[0][:0], f)
	theirs, _, alsoOK := d.bestWall(buffers[1][:0], f.neg())
	if !ok || !alsoOK {
		return unmeasured
	}
	top, exact := meet(mine, theirs, width)
	if !exact {
		return unmeasured
	}
	h := &heat{temperature: top}
	both := theirs.appendInwards(make(turns, 0, len(mine)+len(theirs)+4), top)
	h.rights = [2]turns{both, mine.appendInwards(both[len(both):], top)}
	for rise := range slices.Chunk(both, 2) {
		h.mean += rise[1] - rise[0]
	}
	return h
}

// bestWall returns the greatest of the right walls of Left's options, and where it starts.
func (d *Describer) bestWall(best turns, f form) (_ turns, start fixed, ok bool) {
	for i, option := range d.store.list(f) {
		var wall turns
		if !option.numberish() {
			h := d.heat(option.form)
			if h == unmeasured {
				return nil, 0, false
			}
			wall = h.rights[option.form&swapped]
		}
		if option.right >= smallLimit {
			return nil, 0, false
		}
		stop := fixedOf(option.right)
		if i == 0 {
			best, start = append(best, wall...), stop
		} else {
			var buffer [2 * few]fixed
			best, start = append(best[:0], appendHigher(buffer[:0], best, wall, start-stop)...), max(start, stop)
		}
	}
	return best, start, true
}

// A wallPair goes up two walls together.
type wallPair struct {
	walls  [2]turns // what is left of them
	slopes [2]fixed
	at     fixed
}

// endless is above every turn, and can be doubled.
const endless = math.MaxInt64 / 4

// turn passes any turns at the present temperature, and returns how far it is to the next.
func (c *wallPair) turn() (step fixed) {
	step = endless
	for i, wall := range c.walls {
		if len(wall) > 0 && wall[0] == c.at {
			wall = wall[1:]
			c.walls[i], c.slopes[i] = wall, 1-c.slopes[i]
		}
		if len(wall) > 0 {
			step = min(step, wall[0]-c.at)
		}
	}
	return step
}

// appendHigher appends the greater of two walls at each temperature, where a starts ahead by lead.
func appendHigher(higher, a, b turns, lead fixed) turns {
	for c := (wallPair{walls: [2]turns{a, b}}); ; {
		step := c.turn()
		rising := lead >= 0 && c.slopes[0] == 1 || lead <= 0 && c.slopes[1] == 1
		if rising != (len(higher)%2 == 1) {
			higher = append(higher, c.at)
		}
		if step == endless {
			return higher
		}
		gain := c.slopes[0] - c.slopes[1]
		if gain*lead < 0 { // the walls may cross first
			step = min(step, -gain*lead)
		}
		c.at, lead = c.at+step, lead+gain*step
	}
}

// meet returns the temperature at which the scaffolds on two walls close a gap, and whether a
// fixed can hold it.
func meet(a, b turns, gap fixed) (top fixed, exact bool) {
	for c := (wallPair{walls: [2]turns{a, b}}); ; {
		step := c.turn()
		speed := 2 - c.slopes[0] - c.slopes[1]
		if gap <= speed*step {
			return c.at + gap/speed, gap%speed == 0
		}
		c.at, gap = c.at+step, gap-speed*step
	}
}

// appendInwards appends to an empty list the wall that rises just where w is upright, up to top.
func (w turns) appendInwards(inwards turns, top fixed) turns {
	if len(w) > 0 && w[0] == 0 {
		w = w[1:]
	} else {
		inwards = append(inwards, 0)
	}
	for ; len(w) > 0 && w[0] < top; w = w[1:] {
		inwards = append(inwards, w[0])
	}
	if len(inwards)%2 == 1 {
		inwards = append(inwards, top)
	}
	return inwards
}
