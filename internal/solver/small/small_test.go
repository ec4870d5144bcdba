package small

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"testing"

	"negative/internal/graph"
	"negative/internal/testkit"
	"negative/retro"
)

func randomShape(rng *rand.Rand, squares int) retro.Shape {
	neighbours, density := make([][]int, squares), rng.Float64()
	for v := range neighbours {
		for w := range v {
			if rng.Float64() < density {
				neighbours[v] = append(neighbours[v], w)
			}
		}
	}
	return testkit.Must(retro.ParseShape("graph:" + string(graph.Encode(neighbours))))
}

func TestPositionsMatchMinimax(t *testing.T) {
	rng := rand.New(rand.NewPCG(26, 1))
	for _, rules := range retro.AllRules() {
		for i, beside := range []string{"-", "A", "AB-B"} {
			game := Game{Rules: rules, Starter: retro.Player(rng.IntN(2)), Beside: retro.MustParseBoard(beside)}
			vector, portable := New(game, false), New(game, true)
			for _, squares := range []int{1, 11 - i, 5, 9, 2, 12 - i, 7} {
				shape := randomShape(rng, squares)
				vector.Solve(graph.Of(shape.Neighbours()).Reversed())
				portable.Solve(graph.Of(shape.Neighbours()).Reversed())
				for at, line := range portable.lines {
					if vector.lines[at] != line {
						t.Fatalf("%v, %v: the vector code differs from its twin at line %d", game, shape, at)
					}
				}
				checkPositions(t, rng, vector, shape)
			}
		}
	}
}

func checkPositions(t *testing.T, rng *rand.Rand, table *Table, shape retro.Shape) {
	squares, minimax := shape.Squares(), retro.NewMinimax(table.Rules)
	for i := range 8 {
		colouring, gone := rng.Uint64N(1<<squares), rng.Uint64N(1<<squares)
		if i == 0 && squares < 11 {
			gone = 0
		}
		position := shape.Board(colouring)
		for rest := gone; rest != 0; rest &= rest - 1 {
			position = position.Take(squares - 1 - bits.TrailingZeros64(rest))
		}
		mover := table.Starter ^ retro.Player(bits.OnesCount64(gone)%2)
		want := minimax.WinsFirst(retro.Sum(position, table.Beside), mover)

		all, word := retro.NewBits(squares), make([]uint64, 1)
		table.Read(all, gone, 0)
		table.Read(word, gone, colouring&^63)
		if all.Has(colouring) != want || word[0] != all[colouring/64] {
			t.Fatalf("%v: %v less the squares %b: want %v", table.Game, shape.Board(colouring), gone, want)
		}
	}
}

func TestSingleMatchesMinimax(t *testing.T) {
	rng, single := rand.New(rand.NewPCG(28, 1)), new(Single)
	for _, rules := range retro.AllRules() {
		for i := 0; i < 100 && SolvesSingly(rules, 1); i++ {
			squares := 1 + rng.IntN(10)
			shape, colouring, mover := randomShape(rng, squares), rng.Uint64N(1<<squares), retro.Player(rng.IntN(2))
			want := retro.NewMinimax(rules).WinsFirst(shape.Board(colouring), mover)
			if single.WinsFirst(graph.Of(shape.Neighbours()).Reversed(), colouring, rules, mover) != want {
				t.Fatalf("%v, %v, %v first: want %v", shape.Board(colouring), rules, mover, want)
			}
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, squares := range []int{8, 9, 10, 11, 12, 13, 16} {
		b.Run(fmt.Sprint(squares), func(b *testing.B) {
			rng, table := rand.New(rand.NewPCG(1, 2)), New(Game{}, false)
			g := graph.Of(randomShape(rng, squares).Neighbours())
			for b.Loop() {
				table.Solve(g)
			}
			b.ReportMetric(table.Seconds(squares)*1e9, "priced-ns")
		})
	}
}
