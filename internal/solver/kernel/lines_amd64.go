package kernel

import (
	"math/bits"

	"golang.org/x/sys/cpu"
)

// hasLines reports whether this processor has the parts of AVX-512 that the kernel uses.
var hasLines = Vectorised && cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI && cpu.X86.HasAVX512GFNI

// With AVX-512 a vector is a whole line, and five instructions put its nine levels in any order. So
// a move shuffles each line of From, until every bit that stays in the line is in its place, and
// every bit that leaves holds the level of one that arrives. What is left is one exchange for each
// bit that arrives. A pass makes up to three of those in registers, so most moves need no buffer.

const (
	passExchanges = 3
	bufferedBits  = 8 // the least address bits of a block in the buffer, so that each pass is long
)

// What a pass does with the lines that it has made.
const (
	store = iota // dst = line
	merge        // dst |= line ^ negate
	widen        // two lines of dst each gain half of it, negated
)

// A linePass shuffles the lines of a walk, and exchanges the walk's first bits with some levels.
type linePass struct {
	walk      // when widening, its pair leads from one line of dst to the other
	exchanges uint64
	levels    [passExchanges + 1]*level // the last is the taken one, when widening
	shuffle   shuffle
	output    uint64
	negate    uint64 // when widening, all ones if the taken square is A
}

//go:noescape
func passAVX512(dst, src *uint64, dstAt, srcAt uint64, carry *offsets, lines uint64, ahead uintptr,
	exchanges uint64, levels **level, shuffle *uint64, output, negate, pair uint64)

func (p *linePass) run(dst, src *uint64, at offsets, ahead uintptr) {
	passAVX512(dst, src, at.dst, at.src, &p.carry[0], 1<<p.bits, ahead,
		p.exchanges, &p.levels[0], &p.shuffle[0], p.output, p.negate, p.pair)
}

// A level has the operands that select the half of a line in which it is set, and that swap the halves.
type level struct {
	set   line
	bytes [64]byte // for VPERMB
	bits  line     // for VGF2P8AFFINEQB
}

var lineLevels = func() (all [lineBits]level) {
	for l := range all {
		for i := range 1 << lineBits {
			all[l].set[i/64] |= uint64(i>>l&1) << (i % 64)
			other := i ^ 1<<l
			all[l].bytes[i/8] = byte(other / 8)
			all[l].bits[i/64] |= 1 << (other % 8) << (56 - i%8*8)
		}
	}
	return all
}()

// A shuffle reorders the levels of a line by three permutations of its bytes. Between them the 8×8
// bits of each word are transposed, which swaps the three levels within a byte with the next three,
// and inverts those. Each permutation is a matrix over GF(2), from 64 plus a byte's place to the
// place that it comes from. The zero shuffle does nothing.
type shuffle [3]uint64

// shuffleTo returns the shuffle that sends each level j to to[j], and then inverts those of flip.
func shuffleTo(to *[lineBits]uint8, flip uint64) (s shuffle) {
	if flip == 0 && *to == [lineBits]uint8{0, 1, 2, 3, 4, 5, 6, 7, 8} {
		return s
	}
	// row says that the level at one of the six places above the byte goes to another.
	row := func(from, to uint8, inverted uint64) uint64 {
		return (1<<(to%8) | inverted&1<<6) << ((56 - 8*from) % 64)
	}

	// The first transposition sets aside three levels that do not end within the byte.
	second, third := [8]uint8{to[0], to[1], to[2]}, [8]uint8{} // where the level at each place is bound
	aside, kept := uint8(0), uint8(3)
	for from, bound := range to[3:] {
		if bound >= 3 && aside < 3 {
			s[0] |= row(uint8(from), aside, 1)
			third[aside], aside = bound, aside+1
		} else {
			s[0] |= row(uint8(from), kept, 0)
			second[kept%8], kept = bound, kept+1
		}
	}
	// The second takes them back, for the three that do.
	kept = 3
	for from, bound := range second[:6] {
		if bound < 3 {
			s[1] |= row(uint8(from), bound, ^flip>>bound)
		} else {
			s[1] |= row(uint8(from), kept, 0)
			third[kept%8], kept = bound, kept+1
		}
	}
	for from, bound := range third[:6] {
		s[2] |= row(uint8(from), bound-3, flip>>(bound%64))
	}
	return s
}

// A lineRoute is a move worked out as passes.
type lineRoute struct {
	// The address bits, by their strides. One that arrives in the line is paired with one that
	// leaves, and those pairs come first.
	addresses [MaxBits]offsets
	passes    [lineBits / passExchanges]linePass
	blocks    walk
}

// apply makes the part of a move that starts at the given offsets, and leaves the fixed bits alone.
func (r *lineRoute) apply(dst []uint64, m *Move, at offsets, fixed uint64, buffer *[blockWords]uint64) {
	to := [lineBits]uint8(m.To[:lineBits])
	var leaving, staying uint64
	for j, bit := range to {
		leaving |= uint64(lineBits-1-bit) >> 7 << j // the difference wraps round
		staying |= 1 << (bit % 64)
	}
	// vacate gives a level to a bit that leaves, and returns that bit's stride in dst.
	vacate := func(level uint8) uint64 {
		j := bits.TrailingZeros64(leaving)
		leaving, to[j] = leaving&(leaving-1), level
		return stride(m.To[j])
	}
	last := &r.passes[0]
	output, negate, pair, taken := uint64(merge), m.negate(), uint64(0), (*level)(nil)
	if m.widens() {
		isB := m.Flip >> m.Taken & 1
		output, negate, pair, taken = widen, isB-1, vacate(uint8(m.Taken)), &lineLevels[m.Taken]
		at.dst ^= isB * pair
	}
	exchanges, arrived := bits.OnesCount64(leaving), 0
	addresses := r.addresses[:exchanges]
	for from := uint8(lineBits); int(from) < m.Bits; from++ {
		if bit := m.To[from] % 64; bit < lineBits {
			at.src ^= m.Flip >> bit & 1 * stride(from)
			addresses[arrived] = offsets{vacate(bit), stride(from)}
			last = &r.passes[arrived/passExchanges]
			last.levels[arrived%passExchanges] = &lineLevels[bit]
			arrived++
		} else if fixed>>bit&1 == 0 {
			addresses = append(addresses, offsets{stride(bit), stride(from)})
		}
	}
	first := &r.passes[0]
	first.shuffle = shuffleTo(&to, m.Flip&staying&inLine)
	last.output, last.negate, last.pair, last.levels[passExchanges] = output, negate, pair, taken
	if first != last {
		r.applyThrough(&buffer[0], dst, m, at, addresses, exchanges)
		return
	}
	first.exchanges = uint64(exchanges)
	first.set(addresses)
	first.run(&dst[0], &m.From[0], at, m.ahead(streamAhead))
}

// applyThrough makes a move that needs several passes, a block at a time.
func (r *lineRoute) applyThrough(buffer *uint64, dst []uint64, m *Move, at offsets, addresses []offsets, exchanges int) {
	block := addresses[:min(max(exchanges, bufferedBits), len(addresses))]
	r.blocks.set(addresses[len(block):])
	passes := r.passes[:(exchanges+passExchanges-1)/passExchanges]
	last := len(passes) - 1
	for i := range passes {
		p, own := &passes[i], i*passExchanges
		p.bits, p.exchanges = 0, uint64(min(exchanges-own, passExchanges))
		for j := range block {
			if j += own; j >= len(block) {
				j -= len(block)
			}
			strides := offsets{lineWords << j, lineWords << j}
			switch i {
			case 0:
				strides.src = block[j].src
			case last:
				strides.dst = block[j].dst
			}
			p.add(strides.dst, strides.src)
		}
		if i < last {
			p.output = store
		}
	}
	for visit := uint64(1); visit <= 1<<r.blocks.bits; visit++ {
		next := r.blocks.next(at, visit)
		passes[0].run(buffer, &m.From[0], offsets{0, at.src}, m.ahead(next.src-at.src))
		if last == 2 {
			passes[1].run(buffer, buffer, offsets{}, 0)
		}
		passes[last].run(&dst[0], buffer, offsets{at.dst, 0}, 0)
		at = next
	}
}
