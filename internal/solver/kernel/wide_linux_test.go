package kernel

import (
	"math/rand/v2"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// sparseTable returns a table that takes memory only where it is touched.
func sparseTable(t *testing.T, bits int) []uint64 {
	mapped, err := unix.Mmap(-1, 0, 8*Words(bits), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE|unix.MAP_NORESERVE)
	if err != nil {
		t.Skipf("cannot reserve a table of %d bits: %v", bits, err)
	}
	t.Cleanup(func() { _ = unix.Munmap(mapped) })
	_ = unix.Madvise(mapped, unix.MADV_NOHUGEPAGE) // fails only where there are no huge pages
	return unsafe.Slice((*uint64)(unsafe.Pointer(&mapped[0])), Words(bits))
}

// Indexes pass 2^31 and 2^32 at 32 and 33 bits, offsets in bytes at 35 and 36, and offsets in words
// at 38 and 39. One small part of each move is enough to reach them.
func TestWideIndexes(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	for _, n := range []int{32, 33, 35, 36, 38, 39} {
		for _, k := range everyKernel() {
			m, split := randomMove(rng, n), n-blockBits
			m.From = sparseTable(t, m.Bits)
			dst, fixed := sparseTable(t, n), m.splitBits(split)
			if m.Taken != None {
				m.Flip |= 1 << m.Taken
			}
			// The last part is the one in which every fixed bit of dst is set.
			want := map[uint64]uint64{}
			for range 100 {
				i := rng.Uint64N(1 << m.Bits)
				for j, to := range m.To[:m.Bits] {
					i ^= fixed &^ image(m, i) >> to & 1 << j
				}
				m.From[i/64] |= rng.Uint64N(2) << (i % 64)
				want[i] = image(m, i)
			}
			k.ApplyPart(dst, m, split, 1<<split-1)
			for i, at := range want {
				if bit(dst, at) != bit(m.From, i)^uint64(n-m.Bits) {
					t.Fatalf("%d bits, %s: index %#x did not reach %#x", n, k.name(), i, at)
				}
			}
		}
	}
}
