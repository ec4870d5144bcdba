package eval

import (
	"math/bits"

	"negative/internal/packed"
	"negative/reports/conjecture/internal/typed"
	"negative/retro"
)

// A Parallel evaluates a condition on 64 strips x at once. Bit i stands for the colouring base + i,
// and base is a multiple of 64. It returns those of the wanted strips that meet the condition.
//
// The commonest conjectures only join strips and look up who wins, billions of times. This does
// that in tight loops, where closures would spend most of their time calling one another.
type Parallel func(base, wanted uint64) uint64

// Parallel returns the bit-parallel form of a condition for strips x of a size. It is nil unless the condition is
// made of connectives, lowest, and outcomes that the tables hold, of x joined to fixed strips.
func (m *Machine) Parallel(p *typed.Program, n *typed.Node, squares int) Parallel {
	if n == nil {
		return func(_, wanted uint64) uint64 { return wanted }
	}
	return parallel{m, p.X, squares}.condition(n)
}

type parallel struct {
	m       *Machine
	x       *typed.Variable
	squares int
}

func (s parallel) condition(n *typed.Node) Parallel {
	if n = n.Unnamed(); n.Kind != typed.Call {
		return nil
	}
	switch name := n.Function.Name; name {
	case "!":
		return not(s.condition(n.Args[0]))
	case "&&":
		return both(s.condition(n.Args[0]), s.condition(n.Args[1]))
	case "||":
		return not(both(not(s.condition(n.Args[0])), not(s.condition(n.Args[1]))))
	case "implies":
		return not(both(s.condition(n.Args[0]), not(s.condition(n.Args[1]))))
	case "lowest":
		return s.lowest(n.Args[0])
	case "wins_first":
		return s.wins(n, retro.Alice)
	case "wins_second":
		return not(s.wins(n, retro.Bob))
	case "==":
		return s.outcomeIs(n.Args[0].Unnamed(), n.Args[1])
	case "!=":
		return not(s.outcomeIs(n.Args[0].Unnamed(), n.Args[1]))
	}
	return nil
}

func not(a Parallel) Parallel {
	if a == nil {
		return nil
	}
	return func(base, wanted uint64) uint64 { return wanted &^ a(base, wanted) }
}

func both(a, b Parallel) Parallel {
	if a == nil || b == nil {
		return nil
	}
	return func(base, wanted uint64) uint64 { return b(base, a(base, wanted)) }
}

func (s parallel) lowest(arg *typed.Node) Parallel {
	strip, ok := s.strip(arg)
	if !ok {
		return nil
	}
	low, mirrored := strip.lowBits(), strip.reverse().lowBits()
	return func(base, wanted uint64) (met uint64) {
		high := strip.colouring(base)
		mirror := packed.Reversed(high, strip.squares)
		for ; wanted != 0; wanted &= wanted - 1 {
			i := bits.TrailingZeros64(wanted) & 63
			_, greater := bits.Sub64(mirror^mirrored[i], high^low[i], 0)
			met |= (greater ^ 1) << i
		}
		return met
	}
}

// wins tests whether a player wins moving first the board of a call that asks about one.
func (s parallel) wins(call *typed.Node, mover retro.Player) Parallel {
	strip, ok := s.strip(call.Args[0])
	if !ok {
		return nil
	}
	table, _, err := s.m.outcomes[call.Rules()].find(packed.StripBoard(strip.squares, 0))
	if table == nil || err != nil {
		return nil // the closures will meet the error again
	}
	if mover == retro.Bob && !table.Rules.Impartial() {
		strip = strip.swap()
	}
	low, won := strip.lowBits(), table.AliceWinsFirst
	if [6]uint64(strip.images[:6]) == [6]uint64{1, 2, 4, 8, 16, 32} {
		// The strip ends as x does, so the results are one word of the table, backwards if x is swapped.
		return func(base, wanted uint64) uint64 {
			high := strip.colouring(base)
			if high&63 != 0 {
				return wanted & bits.Reverse64(won[high>>6])
			}
			return wanted & won[high>>6]
		}
	}
	return func(base, wanted uint64) (met uint64) {
		high := strip.colouring(base)
		for ; wanted != 0; wanted &= wanted - 1 {
			i := bits.TrailingZeros64(wanted) & 63
			c := high ^ low[i]
			met |= won[c>>6] >> (c & 63) & 1 << i
		}
		return met
	}
}

func (s parallel) outcomeIs(call, literal *typed.Node) Parallel {
	outcome, fixed := literal.Constant.(retro.Outcome)
	if !fixed || call.Kind != typed.Call || call.Function.Name != "outcome" {
		return nil
	}
	result := func(mover retro.Player) Parallel {
		if outcome.WinsFirst(mover) {
			return s.wins(call, mover)
		}
		return not(s.wins(call, mover))
	}
	return both(result(retro.Alice), result(retro.Bob))
}

// An affine is a strip each of whose squares is fixed, or is a square of x or its opposite. Its
// colouring is fixed, exclusive-or the images of the bits that are set in that of x.
type affine struct {
	squares int
	fixed   uint64
	images  [retro.MaxNumbered]uint64
}

func (a *affine) colouring(x uint64) uint64 {
	c := a.fixed
	for ; x != 0; x &= x - 1 {
		c ^= a.images[bits.TrailingZeros64(x)]
	}
	return c
}

// lowBits returns what each of the 64 strips of a word changes in the colouring of its base.
func (a affine) lowBits() *[64]uint64 {
	var low [64]uint64
	for i := range low {
		low[i] = a.colouring(uint64(i)) ^ a.fixed
	}
	return &low
}

func (a affine) each(change func(uint64) uint64) affine {
	a.fixed = change(a.fixed)
	for i := range a.images {
		a.images[i] = change(a.images[i])
	}
	return a
}

func (a affine) reverse() affine {
	return a.each(func(c uint64) uint64 { return packed.Reversed(c, a.squares) })
}

func (a affine) swap() affine {
	a.fixed ^= 1<<a.squares - 1
	return a
}

func (a affine) concat(b affine) affine {
	a = a.each(func(c uint64) uint64 { return c << b.squares })
	a.squares, a.fixed = a.squares+b.squares, a.fixed|b.fixed
	for i := range a.images {
		a.images[i] |= b.images[i]
	}
	return a
}

func (s parallel) strip(n *typed.Node) (a affine, ok bool) {
	switch n = n.Unnamed(); {
	case n.Type != typed.Board:
		return a, false
	case n.Kind == typed.Literal:
		a.squares, a.fixed, ok = n.Constant.(packed.Board).AsStrip()
		return a, ok
	case n.Kind == typed.Read && n.Variable == s.x:
		for i := range s.squares {
			a.images[i] = 1 << i
		}
		a.squares = s.squares
		return a, true
	case n.Kind != typed.Call:
		return a, false
	}
	switch a, ok = s.strip(n.Args[0]); n.Function.Name {
	case "reverse":
		return a.reverse(), ok
	case "swap":
		return a.swap(), ok
	case "concat":
		for _, arg := range n.Args[1:] {
			next, fits := s.strip(arg)
			if ok = ok && fits && a.squares+next.squares <= retro.MaxNumbered; ok {
				a = a.concat(next)
			}
		}
		return a, ok
	}
	return a, false
}
