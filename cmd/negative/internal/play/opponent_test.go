package play

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"negative/internal/solver/search"
	"negative/internal/testkit"
	"negative/retro"
)

func randomBoard(random *rand.Rand, shape retro.Shape) retro.Board {
	colours := make([]retro.Colour, shape.Squares())
	for i := range colours {
		colours[i] = retro.Colour(random.IntN(2))
	}
	return shape.Paint(colours)
}

// wonGames visits seeded boards of a shape that the player to move can win, with the moves that do.
func wonGames(ctx context.Context, shape retro.Shape, count int, visit func(g game, winning []int)) {
	random := rand.New(rand.NewPCG(18, uint64(shape.Squares())))
	for found := 0; found < count; {
		g := game{board: randomBoard(random, shape), turn: retro.Player(random.IntN(2)), opponent: strong}
		if winning := testkit.Must(search.New(search.Options{}).WinningMoves(ctx, g.rules, g.board, g.turn)); len(winning) > 0 {
			visit(g, winning)
			found++
		}
	}
}

// TestPiecesAreWhatMovesLeave holds the pieces of short lines, whose thermographs are exact, to the rules.
func TestPiecesAreWhatMovesLeave(t *testing.T) {
	solver, random := search.New(search.Options{}), rand.New(rand.NewPCG(3, 4))
	for _, outline := range []string{"A", "AA", "A^9", "ring:AAA", "ring:A^8", "AAA/A-A/AAA", "-AAA/-A-A/AA-A"} {
		for range 10 {
			b := randomBoard(random, retro.MustParseBoard(outline).Shape())
			l := linesOf(b)[0]
			if err := l.fill(t.Context(), solver, retro.Partisan); err != nil || len(l.squares) != b.Squares() {
				t.Fatalf("%s: a line of %d squares, and error %v", b, len(l.squares), err)
			}
			for at, square := range l.squares {
				left := l.without(at)
				for _, part := range b.Take(square).Components() {
					want := sample(solver.Store().Thermograph(testkit.Must(solver.Value(t.Context(), retro.Partisan, part))))
					i := slices.IndexFunc(left, func(g *thermograph) bool { return *g == want })
					if i < 0 {
						t.Fatalf("%s without square %d: no piece is %s", b, square, part)
					}
					left = slices.Delete(left, i, i+1)
				}
				if slices.ContainsFunc(left, func(g *thermograph) bool { return *g != thermograph{} }) {
					t.Fatalf("%s without square %d has a piece too many", b, square)
				}
			}
		}
	}
}

func TestEstimatesMostlyWin(t *testing.T) {
	solver := search.New(search.Options{})
	for _, outline := range []string{"A^24", "ring:A^20", "A^18+A^5+ring:A^6"} {
		const boards = 40
		won := 0
		wonGames(t.Context(), retro.MustParseBoard(outline).Shape(), boards, func(g game, winning []int) {
			if slices.Contains(winning, testkit.Must(rankMoves(t.Context(), solver, g.rules, g.board, g.turn))[0]) {
				won++
			}
		})
		if won < boards*9/10 {
			t.Errorf("%s: the estimate wins %d of %d", outline, won, boards)
		}
	}
}

func BenchmarkStrength(b *testing.B) {
	for _, c := range []struct{ squares, boards int }{{50, 100}} {
		b.Run(fmt.Sprint(c.squares), func(b *testing.B) {
			shares := map[string]float64{}
			wonGames(b.Context(), retro.StripShape(c.squares), c.boards, func(g game, winning []int) {
				solver := search.New(search.Options{})
				shares["%chance"] += float64(len(winning)) / float64(len(g.legal()))
				square, _, err := choose(b.Context(), solver, g, strongTime)
				testkit.Check(b, err)
				brief, cancel := context.WithTimeout(b.Context(), strongTime/5)
				defer cancel()
				for name, move := range map[string]int{
					"%lookahead": solver.Rank(brief, g.rules, g.board, g.turn)[0],
					"%estimate":  testkit.Must(rankMoves(b.Context(), solver, g.rules, g.board, g.turn))[0],
					"%strong":    square,
				} {
					if slices.Contains(winning, move) {
						shares[name]++
					}
				}
			})
			for name, wins := range shares {
				b.ReportMetric(100*wins/float64(c.boards), name)
			}
			b.ReportMetric(float64(c.boards), "boards")
		})
	}
}

// BenchmarkBroadStrength counts how often the strong opponent's move wins, on whole 6x6 boards that its player can win.
func BenchmarkBroadStrength(b *testing.B) {
	const boards = 100
	random, options := rand.New(rand.NewPCG(18, 36)), search.Options{Memory: 2 << 30, Workers: runtime.GOMAXPROCS(0)}
	var wins, proved float64
	for found := 0; found < boards; {
		g := game{board: randomBoard(random, retro.RectangleShape(6, 6)), turn: retro.Player(random.IntN(2))}
		judge := search.New(options)
		if !testkit.Must(g.moverWins(b.Context(), judge)) {
			g.turn = g.turn.Opponent()
		}
		if !testkit.Must(g.moverWins(b.Context(), judge)) {
			continue
		}
		found++
		square, isPerfect, err := choose(b.Context(), search.New(options), g, strongTime)
		testkit.Check(b, err)
		if !testkit.Must(g.after(square).moverWins(b.Context(), judge)) {
			wins++
		}
		if isPerfect {
			proved++
		}
	}
	b.ReportMetric(wins, "wins")
	b.ReportMetric(proved, "proved")
	b.ReportMetric(boards, "boards")
}

// BenchmarkStrongMove times the reply of a server that has just started.
func BenchmarkStrongMove(b *testing.B) {
	for _, c := range []struct{ squares, boards int }{{100, 20}, {maxCells, 3}} {
		b.Run(fmt.Sprint(c.squares), func(b *testing.B) {
			random, worst := rand.New(rand.NewPCG(18, 0)), time.Duration(0)
			for range c.boards {
				board, start := randomBoard(random, retro.StripShape(c.squares)), time.Now()
				if w := post(newServer(Options{}), "reply", "board="+board.String()); w.Code != 200 {
					b.Fatal(w.Body)
				}
				worst = max(worst, time.Since(start))
			}
			b.ReportMetric(worst.Seconds(), "worst-s")
			b.ReportMetric(float64(c.boards), "boards")
		})
	}
}
