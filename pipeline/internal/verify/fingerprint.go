package verify

import (
	"context"
	"iter"
	"math/bits"
	"math/rand/v2"
	"sync"

	"negative/pipeline/internal/work"
	"negative/retro"
)

// A table of bits is a polynomial: the sum, over the colourings that it marks, of the product of a
// variable for each B square. Turning the boards permutes the variables. If that changes the table, it
// changes the polynomial's value at a random point too, but for a chance of under 2^-55.

const (
	prime            = 1<<61 - 1
	fingerprintBits  = 18 // of the index, within a block
	fingerprintWords = 1 << fingerprintBits / 64
)

// sameFingerprint reports whether a turn leaves a table as it is. It reads the table in order, and so
// is many times as fast as a look at each board's image, but cannot say which board is wrong.
func sameFingerprint(ctx context.Context, workers, squares int, table retro.Bits, turn func(uint64) uint64) bool {
	point, turned := make([]uint64, squares), make([]uint64, squares)
	for bit := range point {
		point[bit] = rand.Uint64N(prime)
	}
	for bit := range turned {
		turned[bit] = point[bits.TrailingZeros64(turn(1<<bit))]
	}
	return fingerprint(ctx, workers, table, point) == fingerprint(ctx, workers, table, turned)
}

func fingerprint(ctx context.Context, workers int, table retro.Bits, point []uint64) (total uint64) {
	ofBit := products(point[:6])
	ofWord := products(point[6:fingerprintBits])
	ofBlock := products(point[fingerprintBits:])
	var ofByte [8][256]uint64
	for bit, weight := range ofBit {
		for b := range 256 {
			ofByte[bit/8][b] = (ofByte[bit/8][b] + weight*uint64(b>>(bit%8)&1)) % prime
		}
	}
	var mu sync.Mutex
	_ = work.Deal(ctx, workers, len(ofBlock), func(blocks iter.Seq[int]) error { // the caller sees if ctx is done
		for block := range blocks {
			var sum uint64
			for i, w := range table[block*fingerprintWords:][:fingerprintWords] {
				word := ofByte[0][byte(w)] + ofByte[1][byte(w>>8)] + ofByte[2][byte(w>>16)] + ofByte[3][byte(w>>24)] +
					ofByte[4][byte(w>>32)] + ofByte[5][byte(w>>40)] + ofByte[6][byte(w>>48)] + ofByte[7][w>>56]
				sum = fold(sum + times(word, ofWord[i]))
			}
			mu.Lock()
			total = (total + times(sum, ofBlock[block])) % prime
			mu.Unlock()
		}
		return nil
	})
	return total
}

// products returns the product of each subset of some numbers.
func products(numbers []uint64) []uint64 {
	all := []uint64{1}
	for _, x := range numbers {
		for _, product := range all {
			all = append(all, times(product, x)%prime)
		}
	}
	return all
}

// fold returns a number under 2^62 that equals x modulo the prime.
func fold(x uint64) uint64 { return x&prime + x>>61 }

// times returns a number under 2^63 that equals x·y modulo the prime, where y is under 2^61.
func times(x, y uint64) uint64 {
	high, low := bits.Mul64(x, y)
	return fold(high<<3) + fold(low)
}
