package play

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"reflect"
	"slices"
	"testing"
	"time"

	"negative/internal/solver/search"
	"negative/retro"
)

func TestPosition(t *testing.T) {
	s := newServer(Options{})
	p := ask[position](t, s, "position", "board=A/B%2Bring:ABB&moves=r1c3")
	at := func(row, column int) retro.Place { return retro.Place{Row: row, Column: column} }
	want := []square{
		{"r1c1", "row 1, column 1", at(1, 1), "A", false, []string{"r2c1"}},
		{"r1c3", "row 1, column 3", at(1, 3), "", false, []string{}},
		{"r1c4", "row 1, column 4", at(1, 4), "A", false, []string{"r1c5"}},
		{"r1c5", "row 1, column 5", at(1, 5), "A", false, []string{"r1c4"}},
		{"r2c1", "row 2, column 1", at(2, 1), "B", true, []string{"r1c1"}},
	}
	if !reflect.DeepEqual(p.Squares, want) || !slices.Equal(p.Regions, []region{{retro.Ring, 1, 3, 1, 5}}) || p.Turn != "Bob" || p.Winner != "" {
		t.Errorf("got %+v", p)
	}

	for form, want := range map[string]string{
		"board=BB":                                  "Bob",
		"board=BB&rules=partisan-misere":            "Alice",
		"board=BB&rules=impartial&moves=r1c1":       "Alice",
		"board=AA&rules=impartial-misere&first=bob": "Bob",
		"board=BB&rules=partisan-pass":              "Bob",
		"board=BB&rules=button":                     "",
		"board=AA&rules=button&moves=button":        "Alice",
	} {
		if got := ask[position](t, s, "position", form).Winner; got != want {
			t.Errorf("%s: the winner is %q, want %s", form, got, want)
		}
	}
}

func TestAPassIsMadeOnlyWhereTheRulesAllow(t *testing.T) {
	for form, want := range map[string]string{
		"board=AB&rules=partisan-pass&moves=pass,pass": "move 2: the pass has been used",
		"board=BB&rules=partisan-pass&moves=pass":      "move 1: Alice has no square to take, and so cannot use the pass",
		"board=AB&rules=button&moves=pass":             `move 1: there is no square "pass" on AB`,
		"board=AB&rules=button&moves=button,r1c1":      "move 2: Bob cannot take r1c1, which is A",
	} {
		fields, _ := url.ParseQuery(form)
		if _, err := readGame(fields); fmt.Sprint(err) != want {
			t.Errorf("%s: got %v", form, err)
		}
	}
}

// TestRepliesAndVerdicts holds the answers to minimax on seeded boards of every kind.
func TestRepliesAndVerdicts(t *testing.T) {
	s, random := newServer(Options{Time: patience}), rand.New(rand.NewPCG(1, 2))
	lost := 0
	for _, rules := range retro.AllRules() {
		oracle := retro.NewMinimax(rules)
		for _, outline := range []string{"AAAAAAA", "AAA/AAA", "AA-/-AA/AAA", "ring:AAAAAA", "AA+ring:AAAA+A"} {
			for range 12 {
				board, turn := retro.MustParseBoard(outline).Shape().Board(random.Uint64()), retro.Player(random.IntN(2))
				form := url.Values{"board": {board.String()}, "rules": {rules.String()}, "first": {turn.String()}}.Encode()
				form += "&opponent=perfect"
				names, winning := game{rules: rules, board: board}.names, oracle.WinningMoves(board, turn)

				want := verdict{oracle.Outcome(board), names(winning...)}
				if got := ask[verdict](t, s, "verdict", form); !reflect.DeepEqual(got, want) {
					t.Errorf("%s: verdict %v, want %v", form, got, want)
				}

				if len(board.Moves(rules, turn)) == 0 {
					continue
				}
				best := winning
				if len(winning) == 0 {
					best = hardestMoves(rules, board, turn)
					lost++
				}
				if got := ask[reply](t, s, "reply", form); !got.Perfect || !slices.Contains(names(best...), got.Square) {
					t.Errorf("%s: reply %v, want one of %v", form, got, names(best...))
				}
			}
		}
	}
	if lost < 30 {
		t.Errorf("only %d boards were lost", lost)
	}
}

// hardestMoves returns the moves after which an opponent who guesses is least likely to win.
func hardestMoves(rules retro.Rules, b retro.Board, p retro.Player) (hardest []int) {
	least := 1.0
	for _, square := range b.Moves(rules, p) {
		left, chance := b.Take(square), 1.0
		if all := len(left.Moves(rules.After(square), p.Opponent())); all > 0 {
			chance = float64(len(retro.NewMinimax(rules.After(square)).WinningMoves(left, p.Opponent()))) / float64(all)
		}
		if chance < least {
			least, hardest = chance, nil
		}
		if chance == least {
			hardest = append(hardest, square)
		}
	}
	return hardest
}

func TestALostGameGetsAMoveWhenTimeRunsOut(t *testing.T) {
	g := game{rules: retro.PartisanMisere, board: retro.MustParseBoard("ABAB/BBAA/ABBA")}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got := hardestMove(ctx, search.New(search.Options{}), g, 2); got != 2 {
		t.Errorf("with no time to compare the moves, it takes square %d", got)
	}
}

func TestTheComputerMovesOnBoardsThatItCannotSolve(t *testing.T) {
	s := newServer(Options{Time: 20 * time.Millisecond})
	for _, rules := range retro.AllRules() {
		for _, board := range []string{tooHard, "torus:" + tooHard, longStrip + "/" + longStrip} {
			form := url.Values{"board": {board}, "rules": {rules.String()}}
			got := ask[reply](t, s, "reply", form.Encode())
			form.Set("moves", got.Square)
			if g, err := readGame(form); err != nil || len(g.moves) != 1 || got.Perfect {
				t.Errorf("%s under %s rules: reply %v, error %v", board, rules, got, err)
			}
		}
	}
}

func TestHowLongTheComputerThinks(t *testing.T) {
	for form, want := range map[string]float64{"": 2, "opponent=Strong": 2, "opponent=perfect": 10} {
		if got := ask[position](t, newServer(Options{}), "position", "board=AB&"+form).Seconds; got != want {
			t.Errorf("%q: %v seconds, want %v", form, got, want)
		}
	}
}

func TestValues(t *testing.T) {
	s := newServer(Options{})
	for form, want := range map[string]string{
		"board=AB%2BA":                 "{{2|0} map[r1c1:2 r1c4:+-1] [{AB +-1} {A 1}]}",
		"board=B%2BBB&rules=impartial": "{0 map[r1c1:* r1c3:* r1c4:*] [{B *} {BB *}]}",
	} {
		if got := fmt.Sprint(ask[values](t, s, "values", form)); got != want {
			t.Errorf("%s: got %s, want %s", form, got, want)
		}
	}
}

func TestPuzzlesGrowAndHaveOneWinningMove(t *testing.T) {
	last := lastPuzzle
	if os.Getenv("NEGATIVE_LONG") == "" {
		last = 10
	}
	for _, rules := range retro.AllRules() {
		s, oracle := newServer(Options{Time: patience}), retro.NewMinimax(rules)
		for number := 1; number <= last; number++ {
			form := fmt.Sprintf("rules=%s&puzzle=%d", rules, number)
			got := ask[puzzle](t, s, "puzzle", form)
			board := got.Board
			moves, winning := board.Moves(rules, retro.Alice), oracle.WinningMoves(board, retro.Alice)
			if board.Squares() != 5+(number-1)/2 || len(moves) < 2 || len(winning) != 1 {
				t.Fatalf("%s: %s has moves %v, of which %v win", form, board, moves, winning)
			}
			if want := (puzzle{board, number, 24, game{rules: rules, board: board}.names(winning...)[0]}); got != want {
				t.Errorf("%s: got %v, want %v", form, got, want)
			}
			if again := ask[puzzle](t, s, "puzzle", form).Board; again != board {
				t.Errorf("%s: first %s, then %s", form, board, again)
			}
		}
	}
}
