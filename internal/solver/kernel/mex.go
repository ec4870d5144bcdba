package kernel

import (
	"math/bits"
	"unsafe"
)

// mexGo gives each colouring in some rows of a block the least value that no option has there.
func mexGo(dst []uint8, options []*option) {
	for row := range len(dst) / side {
		var reached [side]uint32
		for _, o := range options {
			if o.rows>>row&1 == 0 {
				continue
			}
			a, b := &o.views[0], &o.views[1]
			as, i := a.row(row)
			bs, j := b.row(row)
			for c := range reached {
				reached[c] |= 1 << (as[(i^a.columns[c])%side] ^ bs[(j^b.columns[c])%side] | o.closed[c])
			}
		}
		for c, set := range reached {
			dst[row*side+c] = uint8(bits.TrailingZeros32(^set))
		}
	}
}

// row returns the values that a row reads, and the place of its first among them.
func (v *view) row(row int) (*[side]uint8, uint8) {
	at := v.first ^ v.rows[row]
	return (*[side]uint8)(unsafe.Add(unsafe.Pointer(v.values), at&^(side-1))), uint8(at)
}

// The vector code keeps a set of values in four planes of bytes, and looks these up by half a byte.
var mexTables = [4][lane]uint8{
	{1, 2, 4, 8, 16, 32, 64, 128},                         // the bit of a value in an even plane
	{0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128}, // and in an odd one
	{0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 0, 2, 0, 1, 0, 32},     // the first clear bit of a byte's low half
	{4, 5, 4, 6, 4, 5, 4, 7, 4, 5, 4, 6, 4, 5, 4, 32},     // and of its high half
}
