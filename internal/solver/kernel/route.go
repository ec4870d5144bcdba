package kernel

import "math/bits"

// offsets are places in two tables, in words.
type offsets struct{ dst, src uint64 }

// stride returns the distance in words that an address bit of an index stands for.
func stride(bit uint8) uint64 { return 1 << ((bit - wordBits) % 64) }

// A walk visits every combination of some address bits, in two tables at once. Where each visit
// writes a line, its two vectors come from src at the offset and at the offset ^ pair.
type walk struct {
	bits  uint64
	pair  uint64
	carry [64]offsets // what changes when counting carries into each bit
}

// add appends a bit, which changes more slowly than those before it.
func (w *walk) add(dst, src uint64) {
	if w.bits > 0 {
		dst, src = dst|w.carry[w.bits-1].dst, src|w.carry[w.bits-1].src
	}
	w.carry[w.bits] = offsets{dst, src}
	w.bits++
}

// set makes a walk of the address bits with the given strides.
func (w *walk) set(strides []offsets) {
	var carry offsets
	for i, s := range strides {
		carry = offsets{carry.dst | s.dst, carry.src | s.src}
		w.carry[i%64] = carry
	}
	w.bits = uint64(len(strides))
}

// next returns where a walk goes from at, after the given number of visits.
func (w *walk) next(at offsets, visits uint64) offsets {
	carry := &w.carry[0]
	if visits%2 == 0 { // counting zeros is slow on some processors
		carry = &w.carry[bits.TrailingZeros64(visits|1<<63)]
	}
	return offsets{at.dst ^ carry.dst, at.src ^ carry.src}
}

// An exchange swaps a level with the address bit of the buffer whose stride is apart, and inverts
// both if crossed.
type exchange struct {
	level   uint8
	crossed bool
	apart   uint64
}

// paddedBits is the size to which a small block is padded, so that each step's loop is long.
const paddedBits = 16

// A route is a move worked out as walks and exchanges. Throughout, an index bit is named by its
// place in dst.
type route struct {
	direct   bool   // the levels stay as they are, so out leads straight from From to dst
	widens   bool   // the taken bit lies within a line, so a block doubles before it leaves
	blocks   walk   // from block to block
	in, out  walk   // into the buffer, and out of it
	lineFlip uint64 // out.pair, if the two vectors of each line change places

	exchanges [2*levels + 1]exchange
	steps     int // the exchanges before any widening

	level [levels]uint8 // the bit that each level holds
	apart [64]uint64    // the stride of each address bit in what out reads
	flip  uint64        // the bits yet to be inverted
}

// plan works out the part of a move that leaves the fixed bits alone.
func (r *route) plan(m *Move, fixed uint64) {
	r.in.bits, r.out.bits, r.blocks.bits, r.steps, r.flip = 0, 0, 0, 0, m.Flip
	r.level = [levels]uint8(m.To[:levels])
	r.widens = m.widens()
	r.direct = !r.widens && r.level == [levels]uint8{0, 1, 2, 3, 4, 5, 6, 7} && uint8(m.Flip) == 0

	// A block holds whole lines of both tables.
	block := uint64(inLine)
	for _, to := range m.To[:lineBits] {
		block |= 1 << to
	}
	padding := paddedBits - bits.OnesCount64(block)
	var addresses uint64 // the address bits of the buffer
	apart := uint64(vectorWords)
	for from := uint8(levels); int(from) < m.Bits; from++ {
		to := m.To[from] % 64
		switch {
		case fixed>>to&1 != 0:
		case r.direct && to == levels:
			r.out.pair = stride(from)
		case r.direct:
			r.out.add(stride(to), stride(from))
		case block>>to&1 == 0 && padding <= 0:
			r.blocks.add(stride(to), stride(from))
		default:
			padding -= int(^block >> to & 1)
			if from > levels {
				r.in.add(apart, stride(from))
			}
			addresses |= r.place(to, apart)
			apart *= 2
		}
	}

	if !r.direct {
		r.in.pair = vectorWords
		addresses = r.sortLevels(addresses)
		if r.widens {
			addresses |= r.place(uint8(m.Taken), apart)
			if m.Taken < levels {
				r.exchanges[r.steps], addresses = r.bring(uint8(m.Taken), uint8(m.Taken), addresses)
			}
		}
		r.out.pair = r.apart[levels]
		for rest := addresses &^ inLine; rest != 0; rest &= rest - 1 {
			to := uint8(bits.TrailingZeros64(rest))
			r.out.add(stride(to), r.apart[to])
		}
	}
	r.lineFlip = r.flip >> levels & 1 * r.out.pair
}

// place records the stride of a bit in the buffer, and returns the bit as a set.
func (r *route) place(bit uint8, apart uint64) uint64 {
	r.apart[bit%64] = apart
	return 1 << (bit % 64)
}

// sortLevels adds exchanges until every level but the taken one holds its own bit, inverted if need
// be. It takes and returns the set of bits that are addresses in the buffer.
func (r *route) sortLevels(addresses uint64) uint64 {
	for ; ; r.steps++ {
		if waiting := uint8(addresses); waiting != 0 {
			bit := uint8(bits.TrailingZeros8(waiting))
			r.exchanges[r.steps], addresses = r.bring(bit, bit, addresses)
			continue
		}
		// No bit is waiting for its level, so turn out one that is in the wrong level or needs
		// inverting, to make it wait.
		level := uint8(0)
		for ; level < levels; level++ {
			if bit := r.level[level]; bit < levels && (bit != level || r.flip>>bit&1 != 0) {
				break
			}
		}
		if level == levels {
			return addresses
		}
		r.exchanges[r.steps], addresses = r.bring(uint8(bits.TrailingZeros64(addresses)), level, addresses)
	}
}

// bring returns the exchange that puts an address bit in a level, inverted if it has to be, and
// the set of address bits after it.
func (r *route) bring(bit, level uint8, addresses uint64) (exchange, uint64) {
	bit %= 64
	leaving := r.level[level] % 64
	e := exchange{level, r.flip>>bit&1 != 0, r.apart[bit]}
	if e.crossed {
		r.flip ^= 1<<bit | 1<<leaving
	}
	r.level[level] = bit
	return e, addresses&^(1<<bit) | r.place(leaving, e.apart)
}
