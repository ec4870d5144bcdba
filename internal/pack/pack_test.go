package pack_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"negative/internal/formats"
	"negative/internal/pack"
	"negative/internal/testkit"
)

func packBytes(t testing.TB, write func(*pack.Writer) error) []byte {
	t.Helper()
	var file bytes.Buffer
	w := pack.NewWriter(&file)
	testkit.Check(t, errors.Join(write(w), w.Close()))
	return file.Bytes()
}

func openPack(t testing.TB, data []byte) *pack.Pack {
	t.Helper()
	p, err := pack.Open(testkit.Save(t, "pack", data))
	testkit.Check(t, err)
	t.Cleanup(func() { p.Close() })
	return p
}

func noise(n int) []byte {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func TestPackReadsAnyRange(t *testing.T) {
	const block = 64 << 10
	random, data := rand.New(rand.NewPCG(1, 2)), noise(6*block+77)
	sizes := []int{0, 1, block - 1, block, block + 1, 0, len(data), 100}
	p := openPack(t, packBytes(t, func(w *pack.Writer) error {
		for i, size := range sizes {
			testkit.Check(t, pack.WriteSection(w, strconv.Itoa(i), slices.Collect(slices.Chunk(data[:size], 1+random.IntN(2*block)))...))
		}
		return nil
	}))
	for i := range sizes {
		name := strconv.Itoa(i)
		s, want := testkit.Must(pack.OpenArray[byte](p, name, -1)), data[:sizes[i]]
		if !bytes.Equal(testkit.Must(pack.ReadSection[byte](p, name, int64(len(want)))), want) {
			t.Errorf("section %s is wrong", name)
		}
		for range 30 {
			at := random.IntN(len(want) + 1)
			at -= random.IntN(2) * (at % block)
			got := make([]byte, random.IntN(len(want)+2))
			err := s.Read(got, int64(at))
			if fits := at+len(got) <= len(want); fits != (err == nil) || fits && !bytes.Equal(got, want[at:at+len(got)]) {
				t.Fatalf("section %s, %d bytes at %d: %v", name, len(got), at, err)
			}
		}
	}
}

func TestArrays(t *testing.T) {
	data := packBytes(t, func(w *pack.Writer) error { return pack.WriteSection(w, "a", []uint32{1, 2, 0x01020304}) })
	if want := "NEGPACK\n\x01\x00\x00\x00\x00\x00\x01\x00\x01\x00\x00\x00\x02\x00\x00\x00\x04\x03\x02\x01"; !strings.HasPrefix(string(data), want) {
		t.Errorf("the pack starts %q", data)
	}
	p, got := openPack(t, data), make([]uint32, 1)
	part := testkit.Must(pack.OpenArray[uint32](p, "a", 3)).Slice(0, 2).Slice(1, 2)
	if err := part.Read(got, 0); err != nil || got[0] != 2 {
		t.Error(got, err)
	}
	_, missing := pack.OpenArray[uint32](p, "b", -1)
	_, count := pack.OpenArray[uint32](p, "a", 4)
	_, width := pack.OpenArray[uint64](p, "a", -1)
	for i, err := range []error{missing, count, width, part.Read(got, 1)} {
		if !errors.Is(err, formats.ErrDamaged) {
			t.Errorf("case %d: %v", i, err)
		}
	}
}

func TestEveryByteOfAPackIsGuarded(t *testing.T) {
	data := packBytes(t, func(w *pack.Writer) error {
		return errors.Join(pack.WriteSection(w, "one", noise(21)), w.Begin("empty"), pack.WriteSection(w, "two", noise(8)))
	})
	testkit.EachDamage(t, "pack", data, 1, func(path string, at int, cut bool) {
		p, err := pack.Open(path)
		if err == nil {
			for _, name := range []string{"one", "empty", "two"} {
				_, readErr := pack.ReadSection[byte](p, name, -1)
				err = errors.Join(err, readErr)
			}
			p.Close()
		}
		want := formats.ErrDamaged
		if !cut && at > 8 && at < 12 || !cut && at == 8 && errors.Is(err, formats.ErrNewer) {
			want = formats.ErrNewer
		}
		if !errors.Is(err, want) || !strings.Contains(err.Error(), path) {
			t.Errorf("byte %d, cut %t: %v", at, cut, err)
		}
	})
}

func TestDamageStaysInItsBlock(t *testing.T) {
	data := packBytes(t, func(w *pack.Writer) error { return pack.WriteSection(w, "a", noise(3<<16)) })
	data[100_000]++
	s := testkit.Must(pack.OpenArray[byte](openPack(t, data), "a", -1))
	for at, damaged := range map[int64]bool{0: false, 1<<16 - 1: true, 1<<17 - 2: true, 1 << 17: false} {
		if err := s.Read(make([]byte, 2), at); errors.Is(err, formats.ErrDamaged) != damaged {
			t.Errorf("at %d: %v", at, err)
		}
	}
}

func TestPackWriterKeepsItsError(t *testing.T) {
	for name, misuse := range map[string]func(*pack.Writer) error{
		"no section": func(w *pack.Writer) error { return pack.WriteArrays(w, []byte{1}) },
		"name twice": func(w *pack.Writer) error { return errors.Join(w.Begin("a"), w.Begin("b"), w.Begin("a"), w.Close()) },
		"line break": func(w *pack.Writer) error { return w.Begin("a\n") },
	} {
		if w := pack.NewWriter(io.Discard); misuse(w) == nil || w.Close() == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func BenchmarkPackRead(b *testing.B) {
	const size = 64 << 20
	p := openPack(b, packBytes(b, func(w *pack.Writer) error { return pack.WriteSection(w, "a", noise(size)) }))
	array, words := testkit.Must(pack.OpenArray[uint64](p, "a", -1)), make([]uint64, size/8)
	b.SetBytes(size)
	for b.Loop() {
		testkit.Check(b, array.Read(words, 0))
	}
}

func BenchmarkOpenPackOfAMillionSections(b *testing.B) {
	path := testkit.Save(b, "pack", packBytes(b, func(w *pack.Writer) error {
		for i := range 1 << 20 {
			testkit.Check(b, pack.WriteSection(w, strconv.Itoa(i), []uint64{1}))
		}
		return nil
	}))
	for b.Loop() {
		testkit.Must(pack.Open(path)).Close()
	}
}
