package lang

import (
	"math/bits"

	"negative/reports/conjecture/internal/packed"
	"negative/retro"
)

// A Sieve evaluates a condition on 64 strips x at once. Bit i stands for the colouring base + i,
// and base is a multiple of 64. It returns those of the wanted strips that meet the condition.
//
// The commonest conjectures only join strips and look up who wins, billions of times. A sieve does
// that in tight loops, where closures would spend most of their time calling one another.
type Sieve func(base, wanted uint64) uint64

// Sieve returns the sieve of a condition for strips x of a size. It is nil unless the condition is
// made of connectives, lowest, and outcomes that the tables hold, of x joined to fixed strips.
func (p *Program) Sieve(m *Machine, n *Node, squares int) Sieve {
	return sifter{m, &p.x, squares}.condition(n)
}

type sifter struct {
	m       *Machine
	x       *variable
	squares int
}

// unnamed looks through the uses of definitions.
func unnamed(n *Node) *Node {
	for n.kind == namedNode {
		n = n.args[0]
	}
	return n
}

func (s sifter) condition(n *Node) Sieve {
	if n = unnamed(n); n.kind != callNode {
		return nil
	}
	switch name := n.function.name; name {
	case "!":
		return not(s.condition(n.args[0]))
	case "&&":
		return both(s.condition(n.args[0]), s.condition(n.args[1]))
	case "||":
		return not(both(not(s.condition(n.args[0])), not(s.condition(n.args[1]))))
	case "implies":
		return not(both(s.condition(n.args[0]), not(s.condition(n.args[1]))))
	case "lowest":
		return s.lowest(n.args[0])
	case "wins_first":
		return s.wins(n, retro.Alice)
	case "wins_second":
		return not(s.wins(n, retro.Bob))
	case "==":
		return s.outcomeIs(unnamed(n.args[0]), n.args[1])
	case "!=":
		return not(s.outcomeIs(unnamed(n.args[0]), n.args[1]))
	}
	return nil
}

func not(a Sieve) Sieve {
	if a == nil {
		return nil
	}
	return func(base, wanted uint64) uint64 { return wanted &^ a(base, wanted) }
}

func both(a, b Sieve) Sieve {
	if a == nil || b == nil {
		return nil
	}
	return func(base, wanted uint64) uint64 { return b(base, a(base, wanted)) }
}

func (s sifter) lowest(arg *Node) Sieve {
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

// wins sieves for whether a player wins moving first the board of a call that asks about one.
func (s sifter) wins(call *Node, mover retro.Player) Sieve {
	strip, ok := s.strip(call.args[0])
	if !ok {
		return nil
	}
	table, err := s.m.answers.StripTable(call.rules(), strip.squares)
	if table == nil || err != nil {
		return nil // the closures will meet the error again
	}
	if mover == retro.Bob && !table.Rules.Impartial() {
		strip = strip.swap()
	}
	low, won := strip.lowBits(), table.AliceWinsFirst
	if [6]uint64(strip.images[:6]) == [6]uint64{1, 2, 4, 8, 16, 32} {
		// The strip ends as x does, so the answers are one word of the table, backwards if x is swapped.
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

func (s sifter) outcomeIs(call, literal *Node) Sieve {
	outcome, fixed := literal.constant.(retro.Outcome)
	if !fixed || call.kind != callNode || call.function.name != "outcome" {
		return nil
	}
	result := func(mover retro.Player) Sieve {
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

func (s sifter) strip(n *Node) (a affine, ok bool) {
	switch n = unnamed(n); {
	case n.Type != Board:
		return a, false
	case n.kind == constantNode:
		a.squares, a.fixed, ok = n.constant.(packed.Board).AsStrip()
		return a, ok
	case n.kind == variableNode && n.variable == s.x:
		for i := range s.squares {
			a.images[i] = 1 << i
		}
		a.squares = s.squares
		return a, true
	case n.kind != callNode:
		return a, false
	}
	switch a, ok = s.strip(n.args[0]); n.function.name {
	case "reverse":
		return a.reverse(), ok
	case "swap":
		return a.swap(), ok
	case "concat":
		for _, arg := range n.args[1:] {
			next, fits := s.strip(arg)
			if ok = ok && fits && a.squares+next.squares <= retro.MaxNumbered; ok {
				a = a.concat(next)
			}
		}
		return a, ok
	}
	return a, false
}
