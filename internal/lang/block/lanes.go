package block

import (
	"math/bits"
	"slices"

	"negative/internal/graph"
	"negative/internal/lang/typed"
	"negative/internal/solver/small"
	"negative/retro"
)

// A mixed cohort is compiled once for many shapes of x, and reads their edges as it runs. A case's number is the
// place of its shape in a list, followed by its colouring. So a block has a lane for each of a few shapes, or one
// lane with a part of a shape's cases.

// LeastMixed is the fewest squares of a mixed cohort's shapes. Their 64 colourings then fill one word of a mask.
const LeastMixed = 6

// A lane is the cases of a block that have one shape.
type lane struct {
	shape int         // its place in the cohort's list
	graph graph.Graph // whose vertices are numbered as the bits of a colouring
	first uint64      // the colouring of its first case
}

// laneWords returns how many words of a mask each lane has.
func (c *compiler) laneWords() int {
	if !c.cohort.Mixed {
		return words
	}
	return 1 << (min(c.bits, lowBits) - LeastMixed)
}

// enterLanes finds the lanes of the block in hand.
func (c *compiler) enterLanes() {
	from := int(c.first >> c.bits)
	c.lanes = c.lanes[:min(cap(c.lanes), c.cohort.Shapes.Len()-from)]
	for i := range c.lanes {
		l := &c.lanes[i]
		if l.graph == nil {
			l.graph, l.shape = make(graph.Graph, c.bits), -1
		}
		if l.shape != from+i {
			c.cohort.Shapes.Graph(from+i, l.graph)
		}
		l.shape, l.first = from+i, c.first&(1<<c.bits-1)
	}
}

// inLane returns a lane's words of a mask, or nil if they have no case.
func (c *compiler) inLane(m Mask, i int) []uint64 {
	width := c.laneWords()
	for w := i * width; m != nil && w < (i+1)*width; w++ {
		if m[w] != 0 {
			return m[i*width:][:width]
		}
	}
	return nil
}

// inLanes returns the cases of a set of lanes.
func (c *compiler) inLanes(set uint64) Mask {
	switch set {
	case 0:
		return nil
	case 1<<len(c.lanes) - 1:
		return full
	}
	m, shift := c.take(), bits.TrailingZeros(uint(c.laneWords()))
	for w := range m {
		m[w] = -(set >> (w >> shift) & 1)
	}
	return m
}

// lanesWhere returns the cases of the lanes that pass a test.
func (c *compiler) lanesWhere(test func(graph.Graph) bool) Mask {
	var set uint64
	for i, l := range c.lanes {
		if test(l.graph) {
			set |= 1 << i
		}
	}
	return c.inLanes(set)
}

// perShape returns a function of a lane's place, which works something out once for each shape.
func perShape[T any](c *compiler, find func(shape int) T) func(i int) T {
	found, shapes := make([]T, cap(c.lanes)), slices.Repeat([]int{-1}, cap(c.lanes))
	return func(i int) T {
		if shape := c.lanes[i].shape; shapes[i] != shape {
			found[i], shapes[i] = find(shape), shape
		}
		return found[i]
	}
}

// byLane compiles an integer that depends on nothing but the shape. It is given the place of a lane.
func (c *compiler) byLane(of func(i int) int64) integer {
	c.spend(6)
	return func(wanted Mask) column {
		var integers [words]int64
		least, most := int64(widest), int64(-widest)
		for i := range c.lanes {
			integers[i] = of(i)
			least, most = min(least, integers[i]), max(most, integers[i])
		}
		if least <= -widest/2 || most >= widest/2 {
			c.setAside(wanted)
			return column{}
		}
		a := c.column(least, most-least)
		for digit := range a.planes {
			var set uint64
			for i := range c.lanes {
				set |= uint64(integers[i]-least) >> digit & 1 << i
			}
			a.planes[digit] = c.inLanes(set)
		}
		return a
	}
}

// byMachine compiles a function of the shape that has no form of its own. The machine works it out once for each lane.
func (c *compiler) byMachine(n *typed.Node) form {
	bind, ok := c.binder(n)
	if !ok || !Columnar(n.Type) {
		return nil
	}
	const laneSteps = 400
	c.spend(laneSteps * words / c.laneWords())
	compute := c.m.Integer(n)
	result := c.byLane(func(i int) int64 {
		bind(uint64(i * c.laneWords() * 64))
		value, undecided := compute()
		if undecided != nil {
			c.setAside(c.inLanes(1 << i))
			return 0
		}
		return value
	})
	if n.Type == typed.Condition {
		return c.nonZero(result)
	}
	return result
}

// A laneReader fills a lane's words with whether the player to move wins, once some squares are gone. It starts
// from a colouring, and reports whether it could.
type laneReader func(i int, wins []uint64, gone, first uint64) bool

// mostSolved is the most bytes that one evaluator spends on the tables of a game.
const mostSolved = 160 << 20

// solver returns a reader that solves each lane's graph by itself, or nil if they are too large for that.
func (c *compiler) solver(game small.Game) laneReader {
	c.Solves++
	if reader, known := c.solvers[game]; known {
		return reader
	}
	lanes := cap(c.lanes)
	bytes := game.Bytes(c.bits) * float64(lanes)
	if c.bits+game.Beside.Squares() > small.MaxSquares || bytes > mostSolved {
		return nil
	}
	c.Seconds += game.Seconds(c.bits) / float64(int(1)<<c.bits)
	c.Scratch += bytes
	tables, shapes := make([]*small.Table, lanes), make([]int, lanes)
	c.solvers[game] = func(i int, wins []uint64, gone, first uint64) bool {
		if tables[i] == nil {
			tables[i], shapes[i] = small.New(game, c.tables.portable), -1
		}
		if l := c.lanes[i]; shapes[i] != l.shape {
			tables[i].Solve(l.graph)
			shapes[i] = l.shape
		}
		tables[i].Read(wins, gone, first)
		return true
	}
	return c.solvers[game]
}

// tableReader returns a reader of the tables that the layers have solved, which hold only whole shapes.
func (c *compiler) tableReader(game small.Game) laneReader {
	c.Reads = append(c.Reads, retro.TableKey{Kind: string(retro.Outcomes), Rules: game.Rules})
	tableOf := perShape(c, func(shape int) *retro.OutcomeTable {
		// After an error the lane's cases are set aside, and package eval reports it when it reads the table.
		table, _ := retro.Outcomes.Get(c.tables.solved, game.Rules, c.cohort.Shapes.Shape(shape))
		return table
	})
	return func(i int, wins []uint64, _, first uint64) bool {
		switch table := tableOf(i); {
		case table == nil:
			return false
		case game.Starter == retro.Alice:
			copy(wins, table.AliceWinsFirst[first/64:])
		default:
			copy(wins, table.BobWinsFirst[first/64:])
		}
		return true
	}
}
