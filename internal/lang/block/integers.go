package block

import "math/bits"

// AppendIntegers appends one of the results of each tested case, as [Decode] takes them. There must be some.
func (b *Block) AppendIntegers(to []int64, result int) []int64 {
	c := b.results[result]
	for w, tested := range b.Tested {
		if tested == 0 {
			continue
		}
		var above [64]int64 // how far each case of the word is above the base
		for digit, plane := range c.planes {
			if plane == nil {
				continue
			}
			for ones := plane[w] & tested; ones != 0; ones &= ones - 1 {
				above[bits.TrailingZeros64(ones)%64] |= 1 << (digit % 64)
			}
		}
		for ; tested != 0; tested &= tested - 1 {
			to = append(to, c.base+above[bits.TrailingZeros64(tested)%64])
		}
	}
	return to
}
