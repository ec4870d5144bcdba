package search

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"negative/internal/oracle"
	"negative/internal/testkit"
	"negative/retro"
	"negative/retro/cgt"
)

var players = []retro.Player{retro.Alice, retro.Bob}

// painted returns a board with the given squares in seeded random colours.
func painted(shape retro.Shape, seed uint64) retro.Board {
	random := rand.New(rand.NewPCG(seed, 1))
	colours := make([]retro.Colour, shape.Squares())
	for i := range colours {
		colours[i] = retro.Colour(random.IntN(2))
	}
	return shape.Paint(colours)
}

// sample returns seeded boards of every kind: whole, and with squares taken.
func sample(rounds int) []retro.Board {
	outlines := []string{
		"-", "A", "AAAAAAAAA", "A/A/A/A", "AA/AA", "AAA/AAA/AAA", "AA/AA/AA/AA/AA", "AAAA/AAAA/AAA-", "AAA/A-A/AAA", "-A-/AAA/-A-/AAA/A-A",
		"ring:AAA", "ring:AAAAAAAA", "ring:AAAA+AA/AA+A", "AAA/-A-+ring:AAA+ring:AAA", "AAA+AAA+AA+A",
	}
	var boards []retro.Board
	for round := range rounds {
		for _, outline := range outlines {
			b := painted(retro.MustParseBoard(outline).Shape(), uint64(len(boards)))
			if round%2 == 1 && b.Squares() > 0 {
				b = b.Take(round % b.Squares())
			}
			boards = append(boards, b)
		}
	}
	return boards
}

func rounds() int {
	if testing.Short() {
		return 2
	}
	return 8
}

func TestEqualsMinimax(t *testing.T) {
	solvers := map[string]*Solver{
		"unbounded":  New(Options{}),
		"forgetful":  New(Options{Store: cgt.NewStore(0), Memory: 400 << 10}),
		"full store": New(Options{Store: fullStore()}),
	}
	for _, rules := range retro.AllRules() {
		plain := oracle.NewMinimax(rules)
		for _, b := range sample(rounds()) {
			for name, s := range solvers {
				if got, want := testkit.Must(s.Outcome(t.Context(), rules, b)), plain.Outcome(b); got != want {
					t.Fatalf("%s, %s, %s: outcome %s, want %s", name, rules, b, got, want)
				}
				for _, p := range players {
					if got, want := testkit.Must(s.WinningMoves(t.Context(), rules, b, p)), plain.WinningMoves(b, p); !slices.Equal(got, want) {
						t.Fatalf("%s, %s, %s: %s wins by %v, want %v", name, rules, b, p, got, want)
					}
					if got, want := testkit.Must(s.Remoteness(t.Context(), rules, b, p)), plain.Remoteness(b, p); got != want {
						t.Fatalf("%s, %s, %s: remoteness %d for %s, want %d", name, rules, b, got, p, want)
					}
					checkLine(t, plain, rules, b, p, testkit.Must(s.BestLine(t.Context(), rules, b, p)))
				}
			}
		}
	}
}

// checkLine checks that each move is legal and brings the end exactly one move nearer.
func checkLine(t *testing.T, plain *oracle.Minimax, rules retro.Rules, b retro.Board, p retro.Player, line []int) {
	t.Helper()
	for i := 0; ; i++ {
		if plain.Remoteness(b, p) != len(line)-i || i < len(line) && !slices.Contains(b.Moves(rules, p), line[i]) {
			t.Fatalf("%s: the line %v goes wrong at %s", rules, line, b)
		}
		if i == len(line) {
			return
		}
		if b, p = b.Take(line[i]), p.Opponent(); line[i] == retro.Pass {
			rules = rules.After(retro.Pass)
			plain = oracle.NewMinimax(rules)
		}
	}
}

func TestValuesEqualTheDefinition(t *testing.T) {
	s := New(Options{})
	for _, rules := range []retro.Rules{retro.Partisan, retro.Impartial} {
		plain := oracle.NewMinimax(rules)
		value := func(b retro.Board) cgt.Game { return plain.Value(s.Store(), b) }
		for _, b := range sample(rounds()) {
			if got, want := testkit.Must(s.Value(t.Context(), rules, b)), value(b); got != want {
				t.Fatalf("%s, %s: value %s, want %s", rules, b, s.Store().String(got), s.Store().String(want))
			}
			if rules.Impartial() && s.Store().Nimber(testkit.Must(s.Grundy(t.Context(), b))) != value(b) {
				t.Fatalf("%s: the Grundy value is wrong", b)
			}
			for _, p := range players {
				var want []Move
				for _, square := range b.Moves(rules, p) {
					g := value(b.Take(square))
					want = append(want, Move{square, b.Take(square), retro.Outcome(s.Store().Outcome(g)), g})
				}
				if got := testkit.Must(s.Moves(t.Context(), rules, b, p)); !slices.Equal(got, want) {
					t.Fatalf("%s, %s: %s has moves %v, want %v", rules, b, p, got, want)
				}
			}
		}
	}
}

func TestKnownValues(t *testing.T) {
	s := New(Options{})
	for _, row := range testkit.Known(t, "values") {
		b := retro.MustParseBoard(row["board"])
		if testing.Short() && b.Squares() > 12 {
			continue
		}
		if got := testkit.Must(s.Outcome(t.Context(), retro.Partisan, b)); got.String() != row["outcome"] {
			t.Errorf("%s: outcome %s, want %s", b, got, row["outcome"])
		}
		if got := testkit.Must(s.Value(t.Context(), retro.Partisan, b)); got != s.Store().MustParse(row["value"]) {
			t.Errorf("%s: value %s, want %s", b, s.Store().String(got), row["value"])
		}
	}
}

// These boards are too large for minimax, and each is decided in a way that its value does not use.
func TestLargeOutcomesEqualValues(t *testing.T) {
	for _, outline := range []string{"AAAA/AAAA/AAA-/AA--+AAAA+AAAAA", "AAAAA/AAAAA/AAAA-", "AAAAAA/A-AA-A/AAAAAA"} {
		for _, rules := range []retro.Rules{retro.Partisan, retro.Impartial} {
			for seed := range uint64(rounds() / 2) {
				checkAgainstValues(t, rules, painted(retro.MustParseBoard(outline).Shape(), seed))
			}
		}
	}
	if !testing.Short() {
		checkAgainstValues(t, retro.Partisan, painted(retro.StripShape(60), 0))
	}
}

func checkAgainstValues(t *testing.T, rules retro.Rules, b retro.Board) {
	t.Helper()
	prover, valuer := New(Options{}), New(Options{})
	if got, want := testkit.Must(prover.Outcome(t.Context(), rules, b)), valuer.Store().Outcome(testkit.Must(valuer.Value(t.Context(), rules, b))); got != retro.Outcome(want) {
		t.Errorf("%s, %s: outcome %s, want %s", rules, b, got, want)
	}
	for _, p := range players {
		winning := testkit.Must(prover.WinningMoves(t.Context(), rules, b, p))
		for _, m := range testkit.Must(valuer.Moves(t.Context(), rules, b, p)) {
			if m.Outcome.WinsSecond(p) != slices.Contains(winning, m.Square) {
				t.Errorf("%s, %s: %s wins by %v, but square %d leaves %s", rules, b, p, winning, m.Square, m.Outcome)
			}
		}
	}
}

func TestPlacesAndBiddingEqualMinimax(t *testing.T) {
	s, plain := New(Options{}), oracle.NewMinimax(retro.Partisan)
	for _, b := range sample(rounds()) {
		if got, want := testkit.Must(s.Place(t.Context(), b)), plain.Place(b); got != want {
			t.Fatalf("%s: place %d, want %d", b, got, want)
		}
		if got, want := testkit.Must(s.Bidding(t.Context(), b)), plain.Bidding(b); got != want {
			t.Fatalf("%s: bidding value %s, want %s", b, got, want)
		}
	}
}

func TestLongStrips(t *testing.T) {
	s := New(Options{})
	for n := 4; n <= 60; n++ {
		black := retro.MustParseBoard(strings.Repeat("A", n))
		if got, want := testkit.Must(s.Value(t.Context(), retro.Partisan, black)), int64((n-1)/3+1-(n-1)%3); got != s.Store().Integer(want) {
			t.Errorf("%d As have value %s, want %d", n, s.Store().String(got), want)
		}
		if got := testkit.Must(s.Grundy(t.Context(), black.Swap())); (got == 0) != (n%6 == 0) {
			t.Errorf("%d Bs have Grundy value %d", n, got)
		}
	}
}

func TestAPassIsAMoveAndLeavesNoValues(t *testing.T) {
	s, b := New(Options{}), retro.MustParseBoard("ABBAB")
	for _, rules := range []retro.Rules{retro.PartisanPass, retro.ImpartialPass, retro.Button} {
		if _, err := s.Value(t.Context(), rules, b); !errors.Is(err, ErrMisere) {
			t.Errorf("%s: the value gives %v", rules, err)
		}
		moves := testkit.Must(s.Moves(t.Context(), rules, b, retro.Bob))
		if len(moves) != 4 || moves[3].Square != retro.Pass ||
			slices.ContainsFunc(moves, func(m Move) bool { return m.Outcome != oracle.NewMinimax(rules.After(m.Square)).Outcome(m.Board) }) {
			t.Errorf("%s: the moves are %v", rules, moves)
		}
	}
}

func TestMisereHasMovesButNoValues(t *testing.T) {
	s, b := New(Options{}), retro.MustParseBoard("ABBAB")
	for _, rules := range []retro.Rules{retro.PartisanMisere, retro.ImpartialMisere} {
		if _, err := s.Value(t.Context(), rules, b); !errors.Is(err, ErrMisere) {
			t.Errorf("%s: the value gives %v", rules, err)
		}
		moves := testkit.Must(s.Moves(t.Context(), rules, b, retro.Bob))
		if len(moves) != 3 || slices.ContainsFunc(moves, func(m Move) bool { return m.Outcome != oracle.NewMinimax(rules).Outcome(m.Board) }) {
			t.Errorf("%s: the moves are %v", rules, moves)
		}
	}
}
