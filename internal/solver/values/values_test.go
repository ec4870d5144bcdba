package values_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"negative/internal/listing"
	"negative/internal/oracle"
	"negative/internal/solver/values"
	"negative/internal/testkit"
	"negative/retro"
	"negative/retro/cgt"
)

func strips(upTo int) (shapes []retro.Shape) {
	for n := 1; n <= upTo; n++ {
		shapes = append(shapes, retro.StripShape(n))
	}
	return shapes
}

func named(t testing.TB, names ...string) (shapes []retro.Shape) {
	for _, name := range names {
		shape, err := retro.ParseShape(name)
		if err != nil {
			t.Fatal(err)
		}
		shapes = append(shapes, shape)
	}
	return shapes
}

func collect[V values.Value](into *[]*values.Table[V]) func(*values.Table[V]) error {
	return func(table *values.Table[V]) error {
		*into = append(*into, table)
		return nil
	}
}

func partisan(t testing.TB, s *cgt.Store, shapes []retro.Shape, opts values.Options) (tables []*values.Table[cgt.Game]) {
	t.Helper()
	if err := values.Partisan(t.Context(), s, shapes, opts, collect(&tables)); err != nil {
		t.Fatal(err)
	}
	return tables
}

func grundy(t testing.TB, shapes []retro.Shape, opts values.Options) (tables []*values.Table[uint8]) {
	t.Helper()
	if err := values.Grundy(t.Context(), shapes, opts, collect(&tables)); err != nil {
		t.Fatal(err)
	}
	return tables
}

// agree holds tables to want: whole if they are small, or by a sample.
func agree[V values.Value](t *testing.T, tables []*values.Table[V], want func(retro.Board) V) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, table := range tables {
		colourings := random.Perm(len(table.Values))
		if table.Shape.Squares() > 8 {
			colourings = colourings[:1]
		}
		for _, c := range colourings {
			if b := table.Shape.Board(uint64(c)); table.Values[c] != want(b) {
				t.Fatalf("the value of %s is wrong", b)
			}
		}
	}
}

func TestAgreesWithTheRules(t *testing.T) {
	shapes := slices.Concat(retro.Polyomino.Shapes(5), listing.Inside(retro.RectangleShape(2, 3)),
		named(t, "ring3", "ring4", "ring6", "-#-/###/-#-/--#"))
	if !testing.Short() {
		shapes = append(shapes, named(t, "1x8", "2x4", "ring8", "3x3", "1x14", "ring13", "####-/#-###/###--/-#-##")...)
	}
	if testkit.Long() {
		shapes = slices.Concat(shapes, retro.Polyomino.Shapes(7), retro.Polyomino.Shapes(8))
	}
	s := cgt.NewStore(0)
	plain, impartial := oracle.NewMinimax(retro.Partisan), oracle.NewMinimax(retro.Impartial)
	agree(t, partisan(t, s, shapes, values.Options{}), func(b retro.Board) cgt.Game { return plain.Value(s, b) })
	agree(t, grundy(t, shapes, values.Options{}), func(b retro.Board) uint8 {
		n, _ := s.AsNimber(impartial.Value(s, b))
		return uint8(n)
	})
}

// The values of a real game have walls with many turns, and texts that fill many chunks.
func TestDescriberAgreesOnStrips(t *testing.T) {
	s := cgt.NewStore(0)
	table := partisan(t, s, []retro.Shape{retro.StripShape(testkit.Sized(12, 16, 18))}, values.Options{})[0]
	d := s.Describer(1 << 30)
	for _, g := range slices.Compact(slices.Sorted(slices.Values(table.Values))) {
		got := [...]any{d.String(g), d.CGSuite(g), d.Mean(g), d.Temperature(g), d.Reduced(g), d.Birthday(g)}
		if want := [...]any{s.String(g), s.CGSuite(g), s.Mean(g), s.Temperature(g), s.Reduced(g), s.Birthday(g)}; got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestKnownDistinctValues(t *testing.T) {
	most := testkit.Sized(13, 18, 32)
	var shapes []retro.Shape
	want := map[retro.Shape]int64{}
	for _, row := range testkit.Known(t, "distinct-values") {
		if shape := named(t, row["shape"])[0]; shape.Squares() <= most {
			shapes, want[shape] = append(shapes, shape), row.Int(t, "distinct")
		}
	}
	got := map[retro.Shape]int64{}
	for _, table := range partisan(t, cgt.NewStore(0), shapes, values.Options{Workers: 4}) {
		got[table.Shape] = int64(len(slices.Compact(slices.Sorted(slices.Values(table.Values)))))
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestKnownValues(t *testing.T) {
	s := cgt.NewStore(0)
	tables := map[retro.Shape][]cgt.Game{}
	for _, row := range testkit.Known(t, "values") {
		b := retro.MustParseBoard(row["board"])
		if tables[b.Shape()] == nil {
			tables[b.Shape()] = partisan(t, s, []retro.Shape{b.Shape()}, values.Options{})[0].Values
		}
		if got := s.String(tables[b.Shape()][b.Colouring()]); got != row["value"] {
			t.Errorf("%s is %s, want %s", b, got, row["value"])
		}
	}
}

// savedLayers keeps layers in memory, and lists those that were saved.
type savedLayers struct {
	layers map[int][]byte
	saved  []int
}

func (s *savedLayers) Load(squares int) ([]byte, error) { return s.layers[squares], nil }

func (s *savedLayers) Save(squares int, write func(io.Writer) error) error {
	var data bytes.Buffer
	err := write(&data)
	s.layers[squares], s.saved = data.Bytes(), append(s.saved, squares)
	return err
}

func TestResumesToTheSameBytes(t *testing.T) {
	shapes := append(strips(13), named(t, "2x4")...)
	for name, run := range map[string]func(values.Options){
		"partisan": func(opts values.Options) { partisan(t, cgt.NewStore(0), shapes, opts) },
		"grundy":   func(opts values.Options) { grundy(t, shapes, opts) },
	} {
		whole := &savedLayers{layers: map[int][]byte{}}
		run(values.Options{Workers: 1, Layers: whole})
		broken := &savedLayers{layers: maps.Clone(whole.layers)}
		broken.layers[5] = whole.layers[6]
		broken.layers[7] = whole.layers[7][:40]
		broken.layers[9] = slices.Clone(whole.layers[9])
		broken.layers[9][100] ^= 1
		delete(broken.layers, 13)
		var done, total int64
		run(values.Options{Workers: 8, Layers: broken, Progress: func(d, t int64) { done, total = d, t }})
		if !slices.Equal(broken.saved, []int{5, 7, 9, 13}) || !maps.EqualFunc(broken.layers, whole.layers, bytes.Equal) {
			t.Errorf("%s: solved layers %v again, or gave other bytes", name, broken.saved)
		}
		if done != total || total < 1<<13 {
			t.Errorf("%s: progress ended at %d of %d", name, done, total)
		}
	}
}

func TestStops(t *testing.T) {
	ignore := func(*values.Table[cgt.Game]) error { return nil }
	ctx, cancel := context.WithCancel(t.Context())
	cancelling := values.Options{Progress: func(int64, int64) { cancel() }}
	if err := values.Partisan(ctx, cgt.NewStore(0), strips(24), cancelling, ignore); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
	if err := values.Partisan(t.Context(), cgt.NewStore(1), strips(24), values.Options{}, ignore); !errors.Is(err, cgt.ErrMemory) {
		t.Errorf("with too little memory: %v", err)
	}
	if err := values.Grundy(t.Context(), strips(24), values.Options{}, func(*values.Table[uint8]) error { return io.EOF }); !errors.Is(err, io.EOF) {
		t.Errorf("after yield fails: %v", err)
	}
	if err := values.Grundy(t.Context(), strips(33), values.Options{}, nil); err == nil || !strings.Contains(err.Error(), "1x33") {
		t.Errorf("with too many squares: %v", err)
	}
}

func BenchmarkPartisan(b *testing.B) {
	for name, shapes := range map[string][]retro.Shape{"strips20": strips(20), "4x4": named(b, "4x4")} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				partisan(b, cgt.NewStore(0), shapes, values.Options{})
			}
		})
	}
}

func BenchmarkGrundy(b *testing.B) {
	for name, shapes := range map[string][]retro.Shape{"strips26": strips(26), "ring24": named(b, "ring24"), "4x5": named(b, "4x5")} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				grundy(b, shapes, values.Options{})
			}
		})
	}
}
