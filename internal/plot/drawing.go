package plot

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// A drawing of a connected graph has a point for each vertex, and straight edges.
type drawing struct {
	points  []vg.Point
	edges   [][2]int
	crowded bool // whether a vertex is too near another, or an edge that passes it
}

// separate pushes apart what is too close, and enlarges the drawing a little for as long as anything is.
func (d *drawing) separate() {
	const rounds, growth, spare = 150, 1.01, 1
	for range rounds {
		d.crowded = false
		for v := range d.points {
			for w := range v {
				if gap := d.points[v].Sub(d.points[w]); gap.Dot(gap) < spacing*spacing {
					d.push(shortfall(gap, spacing+spare), v, w)
				}
			}
			for _, e := range d.edges {
				if v == e[0] || v == e[1] {
					continue
				}
				if gap := d.fromEdge(d.points[v], e); gap.Dot(gap) < clearance*clearance {
					d.push(shortfall(gap, clearance+spare), v, e[:]...)
				}
			}
		}
		if !d.crowded {
			return
		}
		d.enlarge(growth)
	}
}

// makeRoomForNumbers enlarges the drawing, by up to a half, until no number is cramped.
func (d *drawing) makeRoomForNumbers() {
	for range 4 {
		if _, cramped := d.numbers(); cramped == 0 {
			return
		}
		d.enlarge(1.1)
	}
}

func (d *drawing) enlarge(factor vg.Length) {
	for v, p := range d.points {
		d.points[v] = p.Scale(factor)
	}
}

// push moves a vertex by half of a vector, and some others by as much the other way.
func (d *drawing) push(by vg.Point, v int, others ...int) {
	d.crowded = true
	d.points[v] = d.points[v].Add(by.Scale(0.5))
	for _, w := range others {
		d.points[w] = d.points[w].Sub(by.Scale(0.5))
	}
}

// level turns the drawing so that an edge is level, choosing the one that makes it lowest. It then
// reflects it so that the first vertex is towards the top left.
func (d *drawing) level() {
	best, turned := slices.Clone(d.points), make([]vg.Point, len(d.points))
	lowest := vg.Length(math.Inf(1))
	for _, e := range d.edges {
		along := d.points[e[1]].Sub(d.points[e[0]])
		along = along.Scale(1 / length(along))
		for v, p := range d.points {
			turned[v] = pt(p.Dot(along), cross(along, p))
		}
		if height := bounds(turned).Size().Y; height < lowest-0.5 {
			lowest = height
			copy(best, turned)
		}
	}
	box := bounds(best)
	before, after := best[0].Sub(box.Min), box.Max.Sub(best[0])
	for v, p := range best {
		if before.X > after.X {
			p.X = -p.X
		}
		if before.Y > after.Y {
			p.Y = -p.Y
		}
		d.points[v] = p
	}
}

// numbers places each vertex's number on the side that has most room, and counts those that have too little.
func (d *drawing) numbers() (places []vg.Point, cramped int) {
	const sides, reach, plenty = 24, disc + numberRoom + 1, 2 * numberRoom
	for _, centre := range d.points {
		var near [][2]int
		for _, e := range d.edges {
			if length(d.fromEdge(centre, e)) < reach+plenty {
				near = append(near, e)
			}
		}
		best, most := centre, vg.Length(math.Inf(-1))
		for side := range sides {
			at := centre.Add(heading(2 * math.Pi * float64(side) / sides).Scale(reach))
			room := vg.Length(plenty)
			for _, e := range near {
				room = min(room, length(d.fromEdge(at, e)))
			}
			for _, other := range d.points {
				if other != centre {
					room = min(room, length(at.Sub(other))-disc-3) // so that it is nearest to its own
				}
			}
			for _, number := range places {
				room = min(room, length(at.Sub(number))-numberRoom)
			}
			if room > most+0.01 {
				best, most = at, room
			}
		}
		places = append(places, best)
		if most < numberRoom {
			cramped++
		}
	}
	return places, cramped
}

// cost is the drawing's size, made greater by whatever makes it hard to read.
func (d *drawing) cost() float64 {
	_, cramped := d.numbers()
	faults := float64(d.crossings()+3*cramped) / float64(len(d.points))
	return float64(length(bounds(d.points).Size())) * (1 + 2*math.Sqrt(faults))
}

// crossings counts the pairs of edges that cross.
func (d *drawing) crossings() (count int) {
	straddles := func(e, f [2]int) bool {
		from := d.points[e[0]]
		along := d.points[e[1]].Sub(from)
		return cross(along, d.points[f[0]].Sub(from))*cross(along, d.points[f[1]].Sub(from)) < 0
	}
	for i, e := range d.edges {
		for _, f := range d.edges[:i] {
			meet := slices.Contains(f[:], e[0]) || slices.Contains(f[:], e[1])
			if !meet && straddles(e, f) && straddles(f, e) {
				count++
			}
		}
	}
	return count
}

// fromEdge returns the shortest vector from an edge to a point.
func (d *drawing) fromEdge(p vg.Point, e [2]int) vg.Point {
	along, to := d.points[e[1]].Sub(d.points[e[0]]), p.Sub(d.points[e[0]])
	return to.Sub(along.Scale(min(1, max(0, to.Dot(along)/along.Dot(along)))))
}

// shortfall returns what must be added to a vector to give it a length.
func shortfall(v vg.Point, wanted vg.Length) vg.Point {
	if length(v) == 0 {
		return pt(0, wanted)
	}
	return v.Scale(wanted/length(v) - 1)
}

func length(v vg.Point) vg.Length { return vg.Length(math.Sqrt(float64(v.Dot(v)))) }

func cross(v, w vg.Point) vg.Length { return v.X*w.Y - v.Y*w.X }

// heading returns the unit vector at an angle clockwise from the top.
func heading(radians float64) vg.Point {
	sin, cos := math.Sincos(radians)
	return pt(vg.Length(sin), vg.Length(-cos))
}

// rounded returns the nearest pixel. A symmetric drawing has many exact halves, which must all go the same way.
func rounded(p vg.Point) vg.Point {
	return pt(vg.Length(math.Floor(float64(p.X)+0.501)), vg.Length(math.Floor(float64(p.Y)+0.501)))
}

func bounds(points []vg.Point) vg.Rectangle {
	box := vg.Rectangle{Min: points[0], Max: points[0]}
	for _, p := range points {
		box.Min = pt(min(box.Min.X, p.X), min(box.Min.Y, p.Y))
		box.Max = pt(max(box.Max.X, p.X), max(box.Max.Y, p.Y))
	}
	return box
}
