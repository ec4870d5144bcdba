package block

import (
	"slices"

	"negative/internal/lang/typed"
	"negative/retro"
)

// result compiles a function that asks about a board.
func (c *compiler) result(n *typed.Node, arg form) form {
	b := asBoard(arg)
	if b == nil {
		return nil
	}
	switch n.Function.Name {
	case "value":
		if s, ok := c.valueOf(b, n.Rules()); ok {
			return s
		}
		return nil
	case "grundy":
		return c.overParts(b, func(part *board) form { return c.bytes(retro.Grundy, retro.Impartial, part) }, c.nimSum)
	case "remoteness":
		return c.bytes(retro.Remoteness, n.Rules(), b.sorted())
	case "place":
		return c.bytes(retro.Places, retro.Partisan, b.sorted())
	case "bidding":
		return c.bidding(b)
	case "presses", "white_presses", "solvable":
		return c.presses(b, n.Function.Name)
	}
	return c.ofWinner(n.Function.Name, func(mover retro.Player) form { return c.wins(b, n.Rules(), mover) })
}

// ofWinner compiles wins_first, wins_second or outcome, from whether a player wins moving first. It is nil for
// any other function.
func (c *compiler) ofWinner(name string, wins func(mover retro.Player) form) form {
	switch name {
	case "wins_first":
		return wins(retro.Alice)
	case "wins_second":
		return c.negation(wins(retro.Bob))
	case "outcome":
		return c.outcome(wins(retro.Alice), wins(retro.Bob))
	}
	return nil
}

func (c *compiler) outcome(alice, bob form) form {
	if alice == nil || bob == nil {
		return nil
	}
	wins := [...]condition{retro.Alice: c.condition(alice), retro.Bob: c.condition(bob)}
	return integer(func(wanted Mask) column {
		outcome := c.column(0, int64(retro.N))
		for player, test := range wins {
			outcome.planes[player] = test(wanted)
		}
		return outcome
	})
}

// wins compiles whether a player wins a board moving first. A row of several parts is a sum, if the
// rules let values add; any other board is looked for in the table of its own shape.
func (c *compiler) wins(b *board, rules retro.Rules, mover retro.Player) form {
	if _, _, strip := b.probes[0].AsStrip(); strip || !rules.HasValues() || !b.probes[0].IsRow() {
		if f := c.winsByTable(b, rules, mover); f != nil || !rules.HasValues() {
			return f
		}
	}
	if s, ok := c.valueOf(b, rules); ok {
		return c.winsSum(s, mover)
	}
	return nil
}

func (c *compiler) winsByTable(b *board, rules retro.Rules, mover retro.Player) form {
	bobsOwn := mover == retro.Bob && !rules.Symmetric()
	if mover == retro.Bob && !rules.Impartial() && !bobsOwn {
		b = b.swap()
	}
	ways := []*board{b.sorted().canonical()}
	if b.probes[0].IsRow() && len(b.components()) > 1 {
		ways = append(ways, b.reverse().sorted().canonical())
	}
	key := retro.Outcomes.Key(rules, ways[0].shape())
	table, held := lookUp(c, retro.Outcomes, key)
	if !held {
		return nil
	}
	first, last := ways[0].squares, ways[len(ways)-1].squares
	if bobsOwn {
		return c.read(bobsHalf{key}, func() (retro.Bits, error) { return table.BobWinsFirst, nil }, first, last)
	}
	return c.read(key, func() (retro.Bits, error) { return table.AliceWinsFirst, nil }, first, last)
}

// bobsHalf names Bob's results in a table of outcomes that has them apart.
type bobsHalf struct{ retro.TableKey }

// lookUp returns a table if it is held. A planner's are all nil.
func lookUp[T any](c *compiler, kind retro.Kind[T], key retro.TableKey) (table T, held bool) {
	if c.planning {
		held = c.cohort.Worth(key) && (!c.walks || key.Shape.Family() == retro.Strip) // an induction has too many other shapes
	} else {
		var err error
		table, err = kind.Get(c.tables.solved, key.Rules, key.Shape)
		held = err == nil && !isNil(table) // the machine will meet the error again
	}
	if held {
		c.Reads = append(c.Reads, key)
	}
	return table, held
}

// read compiles the reading of a table of bits, which is fetched when it is first read. Its entry is
// the colouring of some squares, of which there may be several equally good lists.
func (c *compiler) read(key any, fetch func() (retro.Bits, error), ways ...[]square) condition {
	const mirrorSteps = 8 // as many as making a mirror takes
	var best *gather
	var cost int
	mirrored, squares := false, len(ways[0])
	for _, mirror := range []bool{false, true} {
		for _, way := range ways {
			way = slices.Clone(way)
			if mirror {
				slices.Reverse(way)
			}
			g := newGather(indexOf(way))
			steps := 3*len(g.pieces) + 2*len(g.exchanges)
			if mirror {
				steps += mirrorSteps << max(squares-c.bits, 0)
			}
			if best == nil || steps < cost && (!mirror || squares >= leastMirrored && !c.walks) {
				best, cost, mirrored = g, steps, mirror
			}
		}
	}
	c.spend(cost)
	if mirrored {
		c.Made = append(c.Made, Made{mirrorOf{key}, tableBytes(squares)})
	}
	var table retro.Bits
	return func(wanted Mask) Mask {
		if table == nil && wanted != nil && !c.planning {
			var err error
			if table, err = fetch(); mirrored && err == nil {
				table = c.tables.mirror(key, c.cohort, table, squares)
			}
			_ = c.m.Report(err) // a failure stays with the machine
		}
		if table == nil {
			c.setAside(wanted)
			return nil
		}
		return best.read(&c.arena, table, c.first, wanted)
	}
}

// bytes compiles the reading of a board's entry in a table of bytes. It is nil if that is not held.
func (c *compiler) bytes(kind retro.Kind[[]uint8], rules retro.Rules, b *board) form {
	b = b.canonical()
	table, held := lookUp(c, kind, kind.Key(rules, b.shape()))
	if !held {
		return nil
	}
	return c.readBytes(table, b)
}

func (c *compiler) readBytes(table []uint8, b *board) integer {
	g := newByteGather(indexOf(b.squares))
	c.spend(150)
	return func(wanted Mask) column {
		if c.planning {
			c.setAside(wanted)
			return column{}
		}
		return g.read(&c.calculator, table, c.first, wanted)
	}
}

// overParts compiles an integer that adds up, in some way, over the parts of a board.
func (c *compiler) overParts(b *board, of func(part *board) form, add func(a, b column) column) form {
	var terms []integer
	for _, part := range b.components() {
		term, ok := of(part).(integer)
		if !ok {
			return nil
		}
		terms = append(terms, term)
	}
	return integer(func(wanted Mask) (sum column) {
		for _, term := range terms {
			sum = add(sum, term(wanted))
		}
		return sum
	})
}

// nimSum adds, without carries, two columns that are counted from 0.
func (c *compiler) nimSum(a, b column) column {
	sum := c.column(0, a.span|b.span)
	sum.span = 1<<len(sum.planes) - 1
	for i := range sum.planes {
		sum.planes[i] = c.xor(a.plane(i), b.plane(i))
	}
	return sum
}

// presses compiles a function of Lights Out. Whether a board is solvable is whether none of its parts is not.
func (c *compiler) presses(b *board, name string) form {
	sum := c.overParts(b, func(part *board) form {
		part = part.canonical()
		table, held := lookUp(c, retro.Presses, retro.Presses.Key(retro.Partisan, part.shape()))
		if !held {
			return nil
		} else if c.planning {
			table = new(retro.PressTable)
		}
		entries := table.Free
		if name == "white_presses" {
			entries = table.White
		}
		read := c.readBytes(entries, part)
		return integer(func(wanted Mask) column {
			presses := read(wanted)
			unsolvable := c.equal(wanted, presses, column{base: retro.Unsolvable})
			if name == "solvable" {
				return c.indicator(unsolvable)
			}
			c.setAside(unsolvable)
			return presses
		})
	}, c.add)
	if sum == nil || name != "solvable" {
		return sum
	}
	return c.negation(c.nonZero(sum.(integer)))
}
