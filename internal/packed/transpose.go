package packed

// Transpose swaps bit i of word j with bit j of word i.
func Transpose(square *[64]uint64) {
	for i := range 8 {
		exchange(square, i, 8, 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff)
	}
	for i := 0; i < 64; i += 8 {
		exchange(square, i, 1, 0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f)
	}
}

// exchange does three of the six rounds of a transposition, on eight words that are a step apart.
func exchange(square *[64]uint64, i, step int, by1, by2, by4 uint64) {
	swap := func(a, b uint64, shift int, mask uint64) (_, _ uint64) {
		delta := (a>>(shift&63) ^ b) & mask
		return a ^ delta<<(shift&63), b ^ delta
	}
	at := func(j int) *uint64 { return &square[(i+j*step)&63] }
	a, b, c, d, e, f, g, h := *at(0), *at(1), *at(2), *at(3), *at(4), *at(5), *at(6), *at(7)
	a, b = swap(a, b, step, by1)
	c, d = swap(c, d, step, by1)
	e, f = swap(e, f, step, by1)
	g, h = swap(g, h, step, by1)
	a, c = swap(a, c, 2*step, by2)
	b, d = swap(b, d, 2*step, by2)
	e, g = swap(e, g, 2*step, by2)
	f, h = swap(f, h, 2*step, by2)
	*at(0), *at(4) = swap(a, e, 4*step, by4)
	*at(1), *at(5) = swap(b, f, 4*step, by4)
	*at(2), *at(6) = swap(c, g, 4*step, by4)
	*at(3), *at(7) = swap(d, h, 4*step, by4)
}
