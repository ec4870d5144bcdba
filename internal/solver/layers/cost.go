package layers

import (
	"math"

	"negative/internal/solver"
)

// A sizing is the cost of a job, with what decides how its layers share the memory.
type sizing struct {
	solver.Cost
	planMemory float64 // held by the plan itself
	recurrence recurrence
	pieceBytes float64
}

// Cost returns the exact price of the plan.
func (p *Plan) Cost() solver.Cost { return p.sizing().Cost }

func (p *Plan) sizing() *sizing {
	c := &sizing{planMemory: float64(p.classes.bytes()), recurrence: p.recurrence, pieceBytes: 8 * float64(p.pieceWords)}
	shapes, classes := make([]float64, len(p.layers)), make([]float64, len(p.layers))
	for k := range p.layers {
		shapes[k], classes[k] = float64(p.layers[k].len()), float64(p.classes[k].len())
		c.planMemory += float64(p.layers[k].bytes() + sizeOf(p.children[k]))
	}
	return c.priced(shapes, classes)
}

// What work takes on one core of a recent processor, in seconds.
const (
	perCut       = 1e-6
	perMove      = 4e-7
	perChildByte = 1 / 10e9
)

// priced completes a cost from the numbers of shapes and classes of each size.
func (c *sizing) priced(shapes, classes []float64) *sizing {
	_, time := c.recurrence.weight()
	for k, n := range shapes {
		bytes := n * shapeBytes(c.recurrence, k)
		c.Layers = append(c.Layers, solver.LayerCost{Shapes: n, Bytes: bytes})
		c.Positions += math.Ldexp(n, k)
		c.Seconds += float64(k) * (classes[k]*perCut + n*perMove + bytes/2*time*perChildByte)
	}
	least := c.extent(0).piece
	for k := 1; k < len(shapes); k++ {
		least = max(least, c.extent(k).piece+c.extent(k-1).piece)
	}
	c.Bytes = c.reserve() + least
	c.Peak = c.peak
	return c
}

func planeBytes(k int) float64 { return math.Ldexp(8, max(k-6, 0)) }

func shapeBytes(r recurrence, k int) float64 { return float64(r.planes(k)) * planeBytes(k) }

// reserve returns the memory that layers cannot use: the plan's, and enough for the caller to hold
// two planes of the largest shape, and any larger table that it gives.
func (c *sizing) reserve() float64 {
	top := len(c.Layers) - 1
	bytes, _ := c.recurrence.weight()
	return c.planMemory + 2*planeBytes(top) + math.Ldexp(bytes, top)
}

// room returns the bytes that a budget leaves for layers. If they must spill it is a whole number
// of cache lines, so that the buffer at the far end of the arena is aligned.
func (c *sizing) room(budget int64) float64 {
	if budget <= 0 {
		return math.Inf(1)
	}
	room := max(float64(budget), c.Bytes) - c.reserve()
	if room >= c.mostHeld() {
		return room
	}
	return max(math.Floor(room/64)*64, c.Bytes-c.reserve())
}

// mostHeld returns the size of the largest two neighbouring layers.
func (c *sizing) mostHeld() float64 {
	most := c.Layers[0].Bytes
	for k := 1; k < len(c.Layers); k++ {
		most = max(most, c.Layers[k].Bytes+c.Layers[k-1].Bytes)
	}
	return most
}

// peak is the cost's Peak. The memory includes the plan's, and room for the caller to hold two
// tables of the largest shape. Saving for
// Options.SaveEvery can raise the disk to that of the largest two neighbouring layers.
func (c *sizing) peak(budget int64) (memory, disk float64) {
	if math.IsInf(c.mostHeld(), 1) {
		return math.Inf(1), math.Inf(1)
	}
	room := min(c.room(budget), c.mostHeld())
	var kept float64 // the last layer to be stored, which stays until a later one is
	for k := 1; k < len(c.Layers); k++ {
		parents, children := c.extent(k), c.extent(k-1)
		here, below := divide(room, parents, children)
		if below < children.bytes && c.stillHeld(room, k-1) {
			disk, kept = max(disk, kept+children.bytes), children.bytes
		}
		if here < parents.bytes {
			disk, kept = max(disk, kept+parents.bytes), parents.bytes
		}
	}
	return c.reserve() + room, disk
}

// stillHeld reports whether layer k is solved without spilling it.
func (c *sizing) stillHeld(room float64, k int) bool {
	here, _ := divide(room, c.extent(k), c.extent(max(k-1, 0)))
	return here == c.Layers[k].Bytes
}

// An extent is the size of some pieces, and of the largest of them.
type extent struct{ bytes, piece float64 }

func (c *sizing) extent(k int) extent {
	shapes, each := c.Layers[k].Shapes, shapeBytes(c.recurrence, k)
	return extent{shapes * each, min(shapes, max(math.Floor(c.pieceBytes/each), 1)) * each}
}

// held returns the size of some pieces of layer k, and of the whole layer below.
func (c *sizing) held(k, pieces int) float64 {
	return c.extent(k).first(pieces).bytes + c.extent(k-1).bytes
}

// first returns the extent of the given number of pieces.
func (e extent) first(pieces int) extent {
	return extent{min(e.bytes, float64(pieces)*e.piece), e.piece}
}

// within returns the size of as many whole pieces as fit in the given room.
func (e extent) within(room float64) float64 {
	if e.bytes <= room {
		return e.bytes
	}
	return math.Floor(room/e.piece) * e.piece
}

// divide shares memory between parents and their children. If both cannot fit, the children are
// loaded once for each window of parents, so those windows are as few as can be.
func divide(room float64, parents, children extent) (here, below float64) {
	if room-children.bytes >= min(parents.bytes, max(parents.piece, room/8)) {
		return parents.within(room - children.bytes), children.bytes
	}
	here = max(parents.within(room-max(children.piece, room/8)), parents.piece)
	windows := math.Ceil(parents.bytes / here)
	here = parents.first(int(min(math.Ceil(parents.bytes/windows/parents.piece), 1<<62))).bytes
	return here, children.within(room - here)
}
