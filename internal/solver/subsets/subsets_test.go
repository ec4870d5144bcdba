package subsets

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"negative/internal/oracle"
	"negative/internal/testkit"
	"negative/retro"
	"negative/retro/cgt"
)

var players = []retro.Player{retro.Alice, retro.Bob}

func unlimited(workers int) Budget {
	return Budget{Workers: workers, Spend: func(int64) error { return nil }}
}

func outcome(t testing.TB, s *Search, budget Budget, b retro.Board, store *cgt.Store, beside cgt.Game) retro.Outcome {
	t.Helper()
	p, ok := s.Find(b, store, beside)
	if !ok {
		t.Fatalf("the search does not hold %s", b)
	}
	return retro.OutcomeOf(testkit.Must(s.Wins(budget, p, retro.Alice)), testkit.Must(s.Wins(budget, p, retro.Bob)))
}

// eager returns a search that, even on a small board, uses symmetries and has parts too large to value at once.
func eager(random *rand.Rand, rules retro.Rules, b retro.Board) *Search {
	s := New(rules, b)
	s.smallPart = 1 + random.IntN(4)
	s.symmetries = s.findSymmetries()
	return s
}

func TestEqualsMinimaxOnRandomGraphs(t *testing.T) {
	random, store := rand.New(rand.NewPCG(1, 0)), cgt.NewStore(0)
	for _, rules := range retro.AllRules() {
		for range testkit.Sized(20, 100, 1000) {
			b, plain := oracle.RandomBoard(random, 1+random.IntN(11)), retro.NewMinimax(rules)
			s := eager(random, rules, b)
			for left := b; ; left = left.Take(random.IntN(left.Squares())) {
				if got, want := outcome(t, s, unlimited(1), left, store, 0), plain.Outcome(left); got != want {
					t.Fatalf("%s, %s from %s: outcome %s, want %s", rules, left, b, got, want)
				}
				if left.Squares() == 0 {
					break
				}
			}
		}
	}
}

func TestAGameBesideTheBoardAddsToItsValue(t *testing.T) {
	random, store := rand.New(rand.NewPCG(2, 0)), cgt.NewStore(0)
	games := map[retro.Rules][]string{
		retro.Partisan:  {"1", "-2", "1/2", "-3/4", "*", "^", "*2", "{2|-1}", "{3|{1|-2}}", "5000", "{5000|-5000}", "{5000|1}"},
		retro.Impartial: {"*", "*2", "*5"},
	}
	for _, rules := range []retro.Rules{retro.Partisan, retro.Impartial} {
		for range testkit.Sized(20, 100, 1000) {
			b := oracle.RandomBoard(random, 1+random.IntN(9))
			s, value := eager(random, rules, b), oracle.NewMinimax(rules).Value(store, b)
			besides := []cgt.Game{store.Neg(value)}
			for _, text := range games[rules] {
				besides = append(besides, store.MustParse(text))
			}
			for _, g := range besides {
				want := retro.Outcome(store.Outcome(store.Add(value, g)))
				if got := outcome(t, s, unlimited(1), b, store, g); got != want {
					t.Fatalf("%s, %s + %s: outcome %s, want %s", rules, b, store.String(g), got, want)
				}
			}
		}
	}
}

// Under misère rules, of two players with lone squares alone, the one who has fewer runs out first and wins.
func TestMoreLoneSquaresThanCanBeCounted(t *testing.T) {
	for text, want := range map[string]retro.Outcome{"(A-)^31B": retro.R, "(A-)^33B": retro.R, "A(-B)^33": retro.L} {
		b := retro.MustParseBoard(text)
		if got := outcome(t, New(retro.PartisanMisere, b), unlimited(1), b, nil, 0); got != want {
			t.Errorf("%s: outcome %s, want %s", text, got, want)
		}
	}
}

var errSpent = errors.New("spent")

func stopAfter(positions int64) func(int64) error {
	return func(more int64) error {
		if positions -= more; positions < 0 {
			return errSpent
		}
		return nil
	}
}

func TestWorkersAndMemoryChangeNoAnswer(t *testing.T) {
	random, store := rand.New(rand.NewPCG(3, 0)), cgt.NewStore(0)
	for _, rules := range retro.AllRules() {
		shape := retro.RectangleShape(4, 5)
		if rules == retro.Partisan {
			shape = retro.RectangleShape(5, 5)
		}
		for range testkit.Sized(1, 2, 20) {
			b := shape.Board(random.Uint64N(1 << shape.Squares()))
			want := outcome(t, New(rules, b), unlimited(1), b, store, 0)
			cramped := unlimited(4)
			cramped.Memory = 1 << 19
			for _, budget := range []Budget{unlimited(3), cramped} {
				if got := outcome(t, New(rules, b), budget, b, store, 0); got != want {
					t.Fatalf("%s, %s: outcome %s with %d workers, and %s with one", rules, b, got, budget.Workers, want)
				}
			}
		}
	}
}

func TestAStrictSearchTakesTheSameStepsOrFails(t *testing.T) {
	b := retro.MustParseBoard("ABBAB/BBAAB/ABABB/AABAB/BABBA")
	positions := func(memory int64) (int64, error) {
		s, budget := New(retro.Partisan, b), unlimited(1)
		budget.Memory, budget.Strict = memory, true
		p, _ := s.Find(b, nil, 0)
		_, err := s.Wins(budget, p, retro.Bob)
		return s.stored, err
	}
	want, failures := testkit.Must(positions(0)), 0
	for _, memory := range []int64{1 << 15, 1 << 17, 1 << 19, 1 << 21, 1 << 23} {
		if got, err := positions(memory); errors.Is(err, ErrFull) {
			failures++
		} else if got != want {
			t.Errorf("%d positions in %d bytes, and %d with no limit", got, memory, want)
		}
	}
	if failures == 0 || failures == 5 {
		t.Errorf("%d failures", failures)
	}
}

func TestKnownBoards(t *testing.T) {
	for _, row := range testkit.Known(t, "boards") {
		if row.Int(t, "positions") > int64(testkit.Sized(1e5, 8e5, 2e7)) {
			continue
		}
		b := retro.MustParseBoard(row["board"])
		if got := outcome(t, New(retro.Partisan, b), unlimited(2), b, nil, 0); got.String() != row["outcome"] {
			t.Errorf("%s: outcome %s, want %s", b, got, row["outcome"])
		}
	}
}

func TestOnlyPositionsOfTheBoardAreFound(t *testing.T) {
	s := New(retro.Partisan, retro.MustParseBoard("AAB/ABB"))
	for text, want := range map[string]bool{"-BB/BBB": true, "-AB/ABB": false, "AAB/ABB/AAA": false, "king:AAB/ABB": false} {
		if _, got := s.Find(retro.MustParseBoard(text), nil, 0); got != want {
			t.Errorf("%s: found is %t", text, got)
		}
	}
}

func TestASearchThatIsCutShortCarriesOn(t *testing.T) {
	b := retro.MustParseBoard("ABBAB/BBAAB/ABABB/AABAB/BABBA")
	want := outcome(t, New(retro.Partisan, b), unlimited(1), b, nil, 0)
	s, calls := New(retro.Partisan, b), 0
	p, _ := s.Find(b, nil, 0)
	for _, player := range players {
		won, err := false, errSpent
		for ; errors.Is(err, errSpent); calls++ {
			won, err = s.Wins(Budget{Spend: stopAfter(3000)}, p, player)
		}
		if err != nil || won != want.WinsFirst(player) {
			t.Errorf("%s: %t, %v; the outcome is %s", player, won, err, want)
		}
	}
	if calls < 4 {
		t.Errorf("only %d calls", calls)
	}
}

func TestRanksAreWhatIsFitted(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 0))
	for _, rules := range retro.AllRules() {
		s := New(rules, randomBoard(random, 20))
		weights := s.phases[0].weights
		var m model
		for i, weight := range slices.Concat(weights.Square[:], weights.Neighbour[:], weights.Result[:]) {
			m[i] = float64(weight)
		}
		w := &worker{Search: s, round: &round{spend: unlimited(1).Spend, left: math.MaxInt64}}
		p := w.root(Position{all: s.all}, retro.Alice)
		moves := w.moves(nil, &p)
		w.history = history{}
		w.rank(&p, moves)
		var kind [MaxSquares]uint16
		s.findKinds(&kind, p.all, p.mine)
		for _, move := range moves {
			if want := m.sum(s.moveFeatures(&kind, &p, &move)); float64(move.rank) != want {
				t.Errorf("%s: square %d has rank %d, want %g", rules, move.last, move.rank, want)
			}
		}
	}
}

// BenchmarkRandom solves seeded boards of several shapes, on one core.
func BenchmarkRandom(b *testing.B) {
	var positions int64
	budget := Budget{Spend: func(more int64) error {
		positions += more
		return nil
	}}
	for b.Loop() {
		random := rand.New(rand.NewPCG(5, 0))
		for _, size := range [][2]int{{5, 6}, {5, 6}, {4, 8}, {3, 11}, {2, 18}, {2, 19}, {5, 7}} {
			shape := retro.RectangleShape(size[0], size[1])
			board := shape.Board(random.Uint64N(1 << shape.Squares()))
			outcome(b, New(retro.Partisan, board), budget, board, nil, 0)
		}
	}
	b.ReportMetric(float64(positions)/float64(b.N), "positions/op")
}
