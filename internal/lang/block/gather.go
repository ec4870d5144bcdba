package block

import (
	"encoding/binary"
	"math/bits"

	"negative/internal/solver/kernel"
	"negative/retro"
)

// An index says which entry of a table each case reads: fixed, exclusive-or the image of each bit
// that is set in the case's number. No two images share a bit.
type index struct {
	fixed  uint64
	images [retro.MaxNumbered]uint64
}

func (x *index) at(number uint64) uint64 {
	entry := x.fixed
	for ; number != 0; number &= number - 1 {
		entry ^= x.images[bits.TrailingZeros64(number)]
	}
	return entry
}

// offsets returns what six bits of a case's number, from a given one up, change in its entry.
func (x *index) offsets(from int) (offsets [64]uint64) {
	for i := 1; i < 64; i++ {
		offsets[i] = offsets[i&(i-1)] ^ x.images[from+bits.TrailingZeros(uint(i))]
	}
	return offsets
}

// A gather reads a table of bits, 64 cases at a time.
//
// Think of a word as a cube, with six dimensions. A low bit of the case whose image is one of them
// can stay where the table has it. Each other dimension is fixed by the entry, so it is cleared and
// given to a low bit whose image lies elsewhere: the word is put together from one piece for each
// choice of those bits. Exchanges within the word then bring the dimensions into order.
type gather struct {
	index
	words     [words]uint64
	cleared   uint64 // the dimensions that the entry fixes
	kept      uint64 // the places in a word at which they are all 0
	pieces    []piece
	backwards bool // whether the word is reversed before any exchange, which flips every dimension at once
	exchanges []exchange
}

// A piece is read at an offset from the word's first entry, and put in place by a multiplication.
type piece struct{ offset, places uint64 }

// An exchange swaps the bits in a mask with those some places higher.
type exchange struct{ mask, shift uint64 }

// lower[d] holds the places in a word at which dimension d is 0.
var lower = kernel.LowHalves

func newGather(x index) *gather {
	g := &gather{index: x, words: x.offsets(6), cleared: 63, kept: ^uint64(0), pieces: []piece{{0, 1}}}
	var dimension [6]int // of each low bit
	stays := func(image uint64) bool { return image < 64 && bits.OnesCount64(image) == 1 }
	for low, image := range x.images[:6] {
		if stays(image) {
			dimension[low], g.cleared = bits.TrailingZeros64(image), g.cleared^image
		}
	}
	flips := x.fixed & 63 &^ g.cleared
	if g.backwards = bits.OnesCount64(flips) > 3; g.backwards {
		flips ^= 63
	}
	for d, mask := range lower {
		if flips>>d&1 == 1 {
			g.exchanges = append(g.exchanges, exchange{mask, 1 << d})
		}
	}
	free := g.cleared
	for low, image := range x.images[:6] {
		if stays(image) {
			continue
		}
		d := bits.TrailingZeros64(free)
		dimension[low], free, g.kept = d, free&(free-1), g.kept&lower[d]
		for i, p := range g.pieces {
			if image == 0 {
				g.pieces[i].places |= p.places << (1 << d)
			} else {
				g.pieces = append(g.pieces, piece{p.offset ^ image, p.places << (1 << d)})
			}
		}
	}
	for low := range dimension {
		for other := low + 1; other < 6; other++ {
			if d := dimension[low]; dimension[other] == low {
				g.exchanges = append(g.exchanges, exchange{lower[d] &^ lower[low], 1<<d - 1<<low})
				dimension[low], dimension[other] = low, d
			}
		}
	}
	return g
}

// read returns those of the wanted cases of a block whose entries are set. A nil table has none.
func (g *gather) read(a *arena, table retro.Bits, first uint64, wanted Mask) Mask {
	if wanted == nil || table == nil {
		return nil
	}
	m, base, cleared, kept := a.take(), g.at(first), g.cleared&63, g.kept
	if cleared == 0 {
		for w, offset := range &g.words {
			m[w] = table[(base^offset)>>6]
		}
	}
	for w := 0; w < words && cleared != 0; w++ {
		var word uint64
		if start := base ^ g.words[w]; wanted[w] != 0 {
			for _, p := range g.pieces {
				entry := start ^ p.offset
				word |= table[entry>>6] >> (entry & cleared) & kept * p.places
			}
		}
		m[w] = word
	}
	for w := 0; w < words && g.backwards; w++ {
		m[w] = bits.Reverse64(m[w])
	}
	for _, e := range g.exchanges {
		for w, word := range m {
			moved := (word>>(e.shift&63) ^ word) & e.mask
			m[w] = word ^ moved ^ moved<<(e.shift&63)
		}
	}
	return a.and(m, wanted)
}

// A byteGather reads a table of bytes.
type byteGather struct {
	index
	low, words [64]uint64
}

func newByteGather(x index) *byteGather { return &byteGather{x, x.offsets(0), x.offsets(6)} }

// read returns the entries of the wanted cases of a block.
func (g *byteGather) read(c *calculator, table []uint8, first uint64, wanted Mask) column {
	if wanted == nil {
		return column{}
	}
	var entries [words][64]uint8
	var union uint8
	for w, base := 0, g.at(first); w < words; w++ {
		if start := base ^ g.words[w]; wanted[w] != 0 {
			for i, offset := range &g.low {
				entry := table[start^offset]
				entries[w][i], union = entry, union|entry
			}
		}
	}
	read := c.column(0, int64(union))
	for digit := range read.planes {
		plane := c.take()
		for w := range plane {
			var word uint64
			for i := 0; i < 64; i += 8 { // the product moves the low bit of each byte into the top byte
				word |= binary.LittleEndian.Uint64(entries[w][i:]) >> (digit & 7) & 0x0101010101010101 * 0x0102040810204080 >> 56 << i
			}
			plane[w] = word
		}
		read.planes[digit] = plane
	}
	return read
}
