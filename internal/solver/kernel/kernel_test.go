package kernel

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"testing"

	"negative/internal/testkit"
)

// image returns p(i) ^ Flip, straight from the definition of a move.
func image(m *Move, i uint64) uint64 {
	at := m.Flip
	for j, to := range m.To[:m.Bits] {
		at ^= i >> j & 1 << to
	}
	return at
}

func bit(table []uint64, i uint64) uint64 { return table[i/64] >> (i % 64) & 1 }

func applyPlainly(dst []uint64, m *Move) {
	low := make([]uint64, 1<<min(m.Bits, 12))
	for i := range low {
		low[i] = image(m, uint64(i)) ^ m.Flip
	}
	negate := uint64(m.dstBits() - m.Bits)
	for high := uint64(0); high < 1<<m.Bits; high += uint64(len(low)) {
		base := image(m, high)
		for i, offset := range low {
			at := base ^ offset
			dst[at/64] |= (bit(m.From, high+uint64(i)) ^ negate) << (at % 64)
		}
	}
}

// randomMove returns a move into a table of n bits, without its From. Some leave the low bits
// alone, or nearly, as most real moves do.
func randomMove(rng *rand.Rand, n int) *Move {
	order := rng.Perm(n)
	kept := rng.IntN(2) * rng.IntN(min(n, 12)+1)
	order = slices.DeleteFunc(order, func(to int) bool { return to < kept })
	for to := range kept {
		order = slices.Insert(order, to, to)
	}
	m := &Move{Taken: None, Flip: rng.Uint64N(1 << n)}
	if rng.IntN(2) == 0 {
		m.Flip &^= 1<<kept - 1
	}
	if rng.IntN(5) > 0 {
		j := rng.IntN(n)
		m.Taken = order[j]
		order = slices.Delete(order, j, j+1)
	}
	m.Bits = len(order)
	for j, to := range order {
		m.To[j] = uint8(to)
	}
	return m
}

const margin = 2 * lineWords

// guarded returns a random table with random words on either side.
func guarded(rng *rand.Rand, bits int) []uint64 {
	words := make([]uint64, Words(bits)+2*margin)
	for i := range words {
		words[i] = rng.Uint64() & rng.Uint64()
	}
	return words
}

func inside(words []uint64) []uint64 { return words[margin : len(words)-margin] }

// everyKernel returns a kernel of each form that this processor runs.
func everyKernel() []*Kernel {
	kernels := []*Kernel{New(true)}
	if Vectorised {
		kernels = append(kernels, New(false))
		kernels[1].wide = false
	}
	if hasLines {
		kernels = append(kernels, New(false))
	}
	return kernels
}

func (k *Kernel) name() string {
	switch {
	case k.wide:
		return "lines"
	case k.vector:
		return "vectors"
	}
	return "portable"
}

func TestKernelsMatchTheDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	kernels, largest := everyKernel(), 24
	if testing.Short() {
		largest = 19
	}
	for n := 1; n <= largest; n++ {
		for range min(200, max(3, 1<<(largest-n))) {
			m := randomMove(rng, n)
			m.From = inside(guarded(rng, m.Bits))
			before := guarded(rng, n)
			want := slices.Clone(before)
			applyPlainly(inside(want), m)
			if rng.IntN(2) == 0 {
				m.Next = make([]uint64, len(m.From))
			}
			for _, k := range kernels {
				got, split := slices.Clone(before), rng.IntN(max(n-blockBits, 0)+1)
				for part := range 1 << split {
					k.ApplyPart(inside(got), m, split, part)
				}
				if !slices.Equal(got, want) {
					t.Fatalf("%s, 2^%d parts: to %v, taken %d, flip %b", k.name(), split, m.To[:m.Bits], m.Taken, m.Flip)
				}
			}
		}
	}
}

// Reversing an index exchanges every level, which random moves seldom do.
func TestTablesGainTheirMirrorImagesInPlace(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 12))
	for n := 1; n <= 20; n++ {
		m, before := &Move{Bits: n, Taken: None, Flip: rng.Uint64N(2) * (1<<n - 1)}, guarded(rng, n)
		for j := range n {
			m.To[j] = uint8(n - 1 - j)
		}
		want := slices.Clone(before)
		m.From = inside(before)
		applyPlainly(inside(want), m)
		for _, k := range everyKernel() {
			got := slices.Clone(before)
			m.From = inside(got)
			if k.Apply(m.From, m); !slices.Equal(got, want) {
				t.Errorf("%s: %d bits, flip %b", k.name(), n, m.Flip)
			}
		}
	}
}

func TestPartsWriteApart(t *testing.T) {
	const n, split = 20, 2
	rng, kernels := rand.New(rand.NewPCG(3, 4)), everyKernel()
	local := 0
	for round := range 20 {
		m, k := randomMove(rng, n), kernels[round%len(kernels)]
		m.From = inside(guarded(rng, m.Bits))
		written := make([]bool, Words(n))
		for part := range 1 << split {
			dst := make([]uint64, Words(n))
			k.ApplyPart(dst, m, split, part)
			for i, word := range dst {
				if word != 0 && (written[i] || m.Local(split) && i/Words(n-split) != part) {
					t.Fatalf("part %d of %v strays to word %d", part, m.To[:m.Bits], i)
				}
				written[i] = written[i] || word != 0
			}
		}
		if m.Local(split) {
			local++
		}
	}
	if local == 0 || local == 20 {
		t.Errorf("%d of 20 moves are local; the test needs both kinds", local)
	}
}

func TestMisfitMovesPanic(t *testing.T) {
	for name, spoil := range map[string]func(*Move){
		"short table":  func(m *Move) { m.From = m.From[1:] },
		"repeated bit": func(m *Move) { m.To[0] = m.To[1] },
		"wide flip":    func(m *Move) { m.Flip = 1 << 12 },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			m := randomMove(rand.New(rand.NewPCG(5, 6)), 12)
			m.From = make([]uint64, Words(m.Bits))
			spoil(m)
			New(false).Apply(make([]uint64, Words(12)), m)
		})
	}
}

func TestAssemblyIsFresh(t *testing.T) {
	testkit.OnlyLong(t)
	fresh, err := exec.Command("go", "run", "-tags", "asmgen", "./asmgen").Output()
	if err != nil {
		t.Fatal(err)
	}
	kept, err := os.ReadFile("steps_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	body := func(text []byte) []byte { // the first line quotes the command
		_, rest, _ := bytes.Cut(bytes.ReplaceAll(text, []byte("\r"), nil), []byte("\n"))
		return rest
	}
	if !bytes.Equal(body(fresh), body(kept)) {
		t.Error("steps_amd64.s is stale: run go generate")
	}
}

func BenchmarkRandomMoves(b *testing.B) {
	for _, n := range []int{12, 17, 22} {
		for _, k := range everyKernel() {
			b.Run(fmt.Sprintf("bits=%d/%s", n, k.name()), func(b *testing.B) {
				rng := rand.New(rand.NewPCG(7, 8))
				dst, src := make([]uint64, Words(n)), make([]uint64, Words(n))
				var moves [256]*Move
				for i := range moves {
					moves[i] = randomMove(rng, n)
					moves[i].From = src[:Words(moves[i].Bits)]
				}
				b.SetBytes(int64(8 * Words(n-1)))
				for i := 0; b.Loop(); i++ {
					k.Apply(dst, moves[i%len(moves)])
				}
			})
		}
	}
}
