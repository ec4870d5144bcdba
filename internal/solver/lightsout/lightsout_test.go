package lightsout

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"negative/internal/oracle"
	"negative/internal/testkit"
	"negative/retro"
)

func shapeOf(t testing.TB, name string) retro.Shape {
	t.Helper()
	shape, err := retro.ParseShape(name)
	if err != nil {
		t.Fatal(err)
	}
	return shape
}

func tableOf(t testing.TB, shape retro.Shape) *retro.PressTable {
	t.Helper()
	table, err := Table(t.Context(), shape)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// plainDistances is the twin of distances, on boards and a queue.
func plainDistances(shape retro.Shape, whiteOnly bool) []uint8 {
	fewest := slices.Repeat([]uint8{retro.Unsolvable}, 1<<shape.Squares())
	fewest[0] = 0
	for queue := []retro.Board{shape.Board(0)}; len(queue) > 0; queue = queue[1:] {
		for square := range shape.Squares() {
			before := oracle.Press(queue[0], square)
			if fewest[before.Colouring()] == retro.Unsolvable && (!whiteOnly || before.Colours()[square] == retro.B) {
				fewest[before.Colouring()] = fewest[queue[0].Colouring()] + 1
				queue = append(queue, before)
			}
		}
	}
	return fewest
}

func TestTableEqualsPlainSearch(t *testing.T) {
	for _, name := range []string{"1x1", "1x2", "1x5", "1x7", "1x10", "2x2", "2x5", "3x3", "ring3", "ring9", "##-#/#-##/##--"} {
		shape := shapeOf(t, name)
		want := &retro.PressTable{Free: plainDistances(shape, false), White: plainDistances(shape, true)}
		if !reflect.DeepEqual(tableOf(t, shape), want) {
			t.Errorf("%s: the tables differ", name)
		}
	}
}

func TestKnownCounts(t *testing.T) {
	for _, row := range testkit.Known(t, "lights-out") {
		shape := shapeOf(t, row["shape"])
		if shape.Squares() > 20 && !testkit.Long() {
			continue
		}
		table := tableOf(t, shape)
		var solvable, most, whiteSolvable, mostWhite, longer int64
		for c, free := range table.Free {
			if free != retro.Unsolvable {
				solvable, most = solvable+1, max(most, int64(free))
			}
			if white := table.White[c]; white != retro.Unsolvable {
				whiteSolvable, mostWhite = whiteSolvable+1, max(mostWhite, int64(white))
				if white > free {
					longer++
				}
			}
		}
		for column, got := range map[string]int64{
			"solvable": solvable, "most_presses": most, "white_solvable": whiteSolvable, "most_white_presses": mostWhite, "longer": longer,
		} {
			if want := row.Int(t, column); got != want {
				t.Errorf("%s: %s is %d, want %d", shape, column, got, want)
			}
		}
	}
}

// The figures are OEIS A075464.
func TestWhiteSquares(t *testing.T) {
	for i, want := range []int{1, 4, 5, 4, 15} {
		b := retro.RectangleShape(i+1, i+1).Board(0).Swap()
		if s, err := Solve(t.Context(), b, nil); err != nil || len(s.Free) != want {
			t.Errorf("%s: %v, %v; want %d presses", b, s.Free, err, want)
		}
	}
}

func TestSequencesAreShortestAndSolve(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"1x1", "1x3", "1x14", "1x16", "3x5", "4x4", "ring12", "##-##-##/------#-/#####-##"} {
		shape := shapeOf(t, name)
		table := tableOf(t, shape)
		for range 60 {
			b := shape.Board(random.Uint64N(1 << shape.Squares()))
			s, err := Solve(t.Context(), b, nil)
			read, readErr := Solve(t.Context(), b, table)
			if err != nil || readErr != nil || !reflect.DeepEqual(s, read) {
				t.Fatalf("%s: %v, %v by search, but %v, %v from the table", b, s, err, read, readErr)
			}
			checkSequence(t, b, s.Free, table.Free[b.Colouring()], false)
			checkSequence(t, b, s.White, table.White[b.Colouring()], true)
		}
	}
}

func checkSequence(t *testing.T, start retro.Board, sequence []int, fewest uint8, whiteOnly bool) {
	t.Helper()
	if sequence == nil && fewest == retro.Unsolvable {
		return
	}
	b := start
	for _, square := range sequence {
		if whiteOnly && b.Colours()[square] != retro.B {
			t.Errorf("%s: %v presses a black square", start, sequence)
		}
		b = oracle.Press(b, square)
	}
	if sequence == nil || len(sequence) != int(fewest) || b.Colouring() != 0 {
		t.Errorf("%s: %v leaves %s; want all A after %d presses", start, sequence, b, fewest)
	}
}

func TestRefusals(t *testing.T) {
	if _, err := Table(t.Context(), retro.StripShape(MaxSquares+1)); err == nil {
		t.Error("a shape past the limit has a table")
	}
	if _, err := Solve(t.Context(), retro.StripShape(100).Board(0), nil); err == nil {
		t.Error("a board past the limit is solved")
	}
	for _, other := range []string{"1x3", "2x2"} {
		if _, err := Solve(t.Context(), retro.MustParseBoard("AAAB"), tableOf(t, shapeOf(t, other))); !errors.Is(err, errWrongTable) {
			t.Errorf("the table of %s gives %v", other, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Table(ctx, retro.StripShape(10)); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search gives %v", err)
	}
}

func BenchmarkTable(b *testing.B) {
	for _, name := range []string{"3x4", "5x5", "1x25"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				tableOf(b, shapeOf(b, name))
			}
		})
	}
	b.Run("3x4-plain", func(b *testing.B) {
		for b.Loop() {
			plainDistances(shapeOf(b, "3x4"), false)
			plainDistances(shapeOf(b, "3x4"), true)
		}
	})
}

func BenchmarkSolve(b *testing.B) {
	for _, name := range []string{"5x5", "1x25"} {
		b.Run(name, func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 2))
			for b.Loop() {
				if _, err := Solve(b.Context(), shapeOf(b, name).Board(random.Uint64N(1<<25)), nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
