package packs_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"negative/formats"
	"negative/internal/testkit"
	"negative/pipeline/internal/packs"
	"negative/retro"
	"negative/retro/cgt"
)

func packBytes(t testing.TB, write func(*packs.Writer) error) []byte {
	t.Helper()
	var file bytes.Buffer
	w := packs.NewWriter(&file)
	testkit.Check(t, errors.Join(write(w), w.Close()))
	return file.Bytes()
}

func openPack(t testing.TB, data []byte) *packs.Pack {
	t.Helper()
	p, err := packs.Open(testkit.Save(t, "pack", data))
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
	p := openPack(t, packBytes(t, func(w *packs.Writer) error {
		for i, size := range sizes {
			testkit.Check(t, packs.WriteSection(w, strconv.Itoa(i), slices.Collect(slices.Chunk(data[:size], 1+random.IntN(2*block)))...))
		}
		return nil
	}))
	for i := range sizes {
		name := strconv.Itoa(i)
		s, want := p.Section(name), data[:sizes[i]]
		if !bytes.Equal(testkit.Must(packs.ReadSection[byte](p, name, int64(len(want)))), want) {
			t.Errorf("section %s is wrong", name)
		}
		for range 30 {
			at := random.IntN(len(want) + 1)
			at -= random.IntN(2) * (at % block)
			got := make([]byte, random.IntN(len(want)+2))
			n, err := s.ReadAt(got, int64(at))
			if !bytes.Equal(got[:n], want[at:min(len(want), at+len(got))]) || (n < len(got)) != errors.Is(err, io.EOF) {
				t.Fatalf("section %s, %d bytes at %d: read %d, %v", name, len(got), at, n, err)
			}
		}
	}
	testkit.Check(t, iotest.TestReader(io.NewSectionReader(p.Section("7"), 0, 100), data[:100]))
}

func TestArrays(t *testing.T) {
	data := packBytes(t, func(w *packs.Writer) error { return packs.WriteSection(w, "a", []uint32{1, 2, 0x01020304}) })
	if want := "NEGPACK\n\x01\x00\x00\x00\x00\x00\x01\x00\x01\x00\x00\x00\x02\x00\x00\x00\x04\x03\x02\x01"; !strings.HasPrefix(string(data), want) {
		t.Errorf("the pack starts %q", data)
	}
	p, got := openPack(t, data), make([]uint32, 1)
	part := testkit.Must(packs.OpenArray[uint32](p, "a", 3)).Slice(0, 2).Slice(1, 2)
	if err := part.Read(got, 0); err != nil || got[0] != 2 {
		t.Error(got, err)
	}
	_, missing := packs.OpenArray[uint32](p, "b", -1)
	_, count := packs.OpenArray[uint32](p, "a", 4)
	_, width := packs.OpenArray[uint64](p, "a", -1)
	for i, err := range []error{missing, count, width, part.Read(got, 1)} {
		if !errors.Is(err, formats.ErrDamaged) {
			t.Errorf("case %d: %v", i, err)
		}
	}
}

func TestEveryByteOfAPackIsGuarded(t *testing.T) {
	data := packBytes(t, func(w *packs.Writer) error {
		return errors.Join(packs.WriteSection(w, "one", noise(21)), w.Begin("empty"), packs.WriteSection(w, "two", noise(8)))
	})
	testkit.EachDamage(t, "pack", data, 1, func(path string, at int, cut bool) {
		p, err := packs.Open(path)
		if err == nil {
			for _, name := range []string{"one", "empty", "two"} {
				_, readErr := packs.ReadSection[byte](p, name, -1)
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
	data := packBytes(t, func(w *packs.Writer) error { return packs.WriteSection(w, "a", noise(3<<16)) })
	data[100_000]++
	s := openPack(t, data).Section("a")
	for at, damaged := range map[int64]bool{0: false, 1<<16 - 1: true, 1<<17 - 2: true, 1 << 17: false} {
		if _, err := s.ReadAt(make([]byte, 2), at); errors.Is(err, formats.ErrDamaged) != damaged {
			t.Errorf("at %d: %v", at, err)
		}
	}
}

func TestPackWriterKeepsItsError(t *testing.T) {
	for name, misuse := range map[string]func(*packs.Writer) error{
		"no section":  func(w *packs.Writer) error { return packs.WriteArray(w, []byte{1}) },
		"name twice":  func(w *packs.Writer) error { return errors.Join(w.Begin("a"), w.Begin("a")) },
		"line break":  func(w *packs.Writer) error { return w.Begin("a\n") },
		"short table": func(w *packs.Writer) error { return w.WriteGrundy(retro.StripShape(2), []byte{1}) },
	} {
		if w := packs.NewWriter(io.Discard); misuse(w) == nil || w.Close() == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestSolvedTables(t *testing.T) {
	shape, absent := retro.StripShape(2), retro.RingShape(3)
	outcomes := &retro.OutcomeTable{Rules: retro.Impartial, Squares: 2, AliceWinsFirst: retro.Bits{0b1110}}
	presses := &retro.PressTable{Free: []byte{0, 255, 255, 1}, White: []byte{0, 9, 8, 7}}
	pack := func(write func(*packs.Writer) error) *packs.Pack { return openPack(t, packBytes(t, write)) }
	o := pack(func(w *packs.Writer) error { return w.WriteOutcomes(shape, outcomes) })
	g := pack(func(w *packs.Writer) error { return w.WriteGrundy(shape, presses.White) })
	p := pack(func(w *packs.Writer) error { return w.WritePresses(shape, presses) })
	if !reflect.DeepEqual(testkit.Must(o.ReadOutcomes(retro.Impartial, shape)), outcomes) || !bytes.Equal(testkit.Must(g.ReadGrundy(shape)), presses.White) ||
		!reflect.DeepEqual(testkit.Must(p.ReadPresses(shape)), presses) {
		t.Error("a table came back changed")
	}
	if testkit.Must(o.ReadOutcomes(retro.Impartial, absent)) != nil || testkit.Must(g.ReadGrundy(absent)) != nil || testkit.Must(p.ReadPresses(absent)) != nil {
		t.Error("a shape that is not there was read")
	}
	for _, other := range []*packs.Pack{g, p} {
		if _, err := other.ReadOutcomes(retro.Impartial, shape); !errors.Is(err, formats.ErrDamaged) {
			t.Errorf("reading other contents as outcomes: %v", err)
		}
	}
}

func TestValuesDoNotDependOnTheStore(t *testing.T) {
	shapes := []retro.Shape{retro.StripShape(1), retro.StripShape(2)}
	values := func(s *cgt.Store, shape retro.Shape) []cgt.Game {
		hot := s.FromOptions([]cgt.Game{s.Integer(3)}, []cgt.Game{s.Integer(-1)})
		return []cgt.Game{hot, s.Integer(1), s.Integer(7), hot}[:1<<shape.Squares()]
	}
	write := func(s *cgt.Store) []byte {
		return packBytes(t, func(w *packs.Writer) error {
			_, err := w.WriteValues(s, shapes, func(shape retro.Shape) ([]cgt.Game, error) { return values(s, shape), nil })
			return err
		})
	}
	used := cgt.NewStore(0)
	used.Integer(7)
	data := write(used)
	if !bytes.Equal(data, write(cgt.NewStore(0))) {
		t.Error("two stores give different bytes")
	}
	p, store := openPack(t, data), cgt.NewStore(0)
	forms := testkit.Must(p.ReadForms(store))
	for _, shape := range shapes {
		if got := testkit.Must(p.ReadValues(forms, shape)); len(forms) != 3 || !slices.Equal(got, values(store, shape)) {
			t.Errorf("%s: %v from %d forms", shape, got, len(forms))
		}
	}
	if _, err := p.ReadValues(forms[:2], shapes[1]); !errors.Is(err, formats.ErrDamaged) {
		t.Errorf("an id past the forms: %v", err)
	}
}

func TestAStoppedStoreIsNotDamage(t *testing.T) {
	source, shape := cgt.NewStore(0), retro.StripShape(17)
	values := make([]cgt.Game, 1<<shape.Squares())
	for i := range values {
		values[i] = source.Integer(int64(i))
	}
	p := openPack(t, packBytes(t, func(w *packs.Writer) error {
		_, err := w.WriteValues(source, []retro.Shape{shape}, func(retro.Shape) ([]cgt.Game, error) { return values, nil })
		return err
	}))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for want, store := range map[error]*cgt.Store{cgt.ErrMemory: cgt.NewStore(1), context.Canceled: source.WithContext(ctx)} {
		if _, err := p.ReadForms(store); !errors.Is(err, want) || errors.Is(err, formats.ErrDamaged) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func BenchmarkPackRead(b *testing.B) {
	const size = 64 << 20
	p := openPack(b, packBytes(b, func(w *packs.Writer) error { return packs.WriteSection(w, "a", noise(size)) }))
	array, words := testkit.Must(packs.OpenArray[uint64](p, "a", -1)), make([]uint64, size/8)
	b.SetBytes(size)
	for b.Loop() {
		testkit.Check(b, array.Read(words, 0))
	}
}

func BenchmarkOpenPackOfAMillionSections(b *testing.B) {
	path := testkit.Save(b, "pack", packBytes(b, func(w *packs.Writer) error {
		for i := range 1 << 20 {
			testkit.Check(b, packs.WriteSection(w, strconv.Itoa(i), []uint64{1}))
		}
		return nil
	}))
	for b.Loop() {
		testkit.Must(packs.Open(path)).Close()
	}
}
