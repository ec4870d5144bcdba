package kernel

//go:noescape
func replyAVX2(dst []uint64, from [][]uint64, reversed bool, shuffles *[3][16]byte)

//go:noescape
func replyAVX512(dst []uint64, from [][]uint64, reversed bool, shuffles *[3][16]byte)

// reversals are shuffles that reverse 16 bytes, and then the low and the high half of each.
var reversals = [3][16]byte{
	{15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0},
	{0x00, 0x80, 0x40, 0xc0, 0x20, 0xa0, 0x60, 0xe0, 0x10, 0x90, 0x50, 0xd0, 0x30, 0xb0, 0x70, 0xf0},
	{0x00, 0x08, 0x04, 0x0c, 0x02, 0x0a, 0x06, 0x0e, 0x01, 0x09, 0x05, 0x0d, 0x03, 0x0b, 0x07, 0x0f},
}

func (k *Kernel) replyVector(dst []uint64, from [][]uint64, reversed bool) {
	if k.wide {
		replyAVX512(dst, from, reversed, &reversals)
	} else {
		replyAVX2(dst, from, reversed, &reversals)
	}
}
