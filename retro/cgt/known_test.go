package cgt_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"negative/internal/testkit"
	"negative/retro"
	"negative/retro/cgt"
)

// negative is the game of this module, straight from its rules.
type negative struct{}

func (negative) Moves(b retro.Board) (left, right []retro.Board) {
	for square, colour := range b.Colours() {
		if colour == retro.A {
			left = append(left, b.Take(square))
		} else {
			right = append(right, b.Take(square))
		}
	}
	return left, right
}

func (negative) Components(b retro.Board) []retro.Board { return b.Components() }

// property returns a property of g as the files of known results spell it.
func property(s *cgt.Store, g cgt.Game, name string) string {
	left, right := s.Stops(g)
	switch name {
	case "value", "canonical":
		return s.String(g)
	case "outcome":
		return s.Outcome(g).String()
	case "left_stop":
		return left.String()
	case "right_stop":
		return right.String()
	case "mean":
		return s.Mean(g).String()
	case "temperature":
		return s.Temperature(g).String()
	case "reduced":
		return s.String(s.Reduced(g))
	case "birthday":
		return strconv.FormatInt(s.Birthday(g), 10)
	case "negate":
		return s.String(s.Neg(g))
	case "atomic_weight":
		if weight, ok := s.AtomicWeight(g); ok {
			return s.String(weight)
		}
		return "-"
	}
	return "unknown property " + name
}

func TestKnownValues(t *testing.T) {
	s := cgt.NewStore(0)
	boards := cgt.NewEvaluator(s, negative{})
	for _, row := range testkit.Known(t, "values") {
		g := valueOf(t, boards, retro.MustParseBoard(row["board"]))
		for name, want := range row {
			got := property(s, g, name)
			if name == "atomic_weight" && !s.IsAllSmall(g) {
				got = "-" // the file weighs only all-small games
			}
			if name != "board" && got != want {
				t.Errorf("%s of %s is %s, want %s", name, row["board"], got, want)
			}
		}
	}
}

// TestGameFacts checks results from the tests of CGSuite and cgt-tools, which are not kept here.
func TestGameFacts(t *testing.T) {
	dir := os.Getenv("NEGATIVE_KNOWN")
	if dir == "" {
		t.Skip("set NEGATIVE_KNOWN to a folder that holds game-facts.tsv")
	}
	data, err := os.ReadFile(filepath.Join(dir, "game-facts.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	s := cgt.NewStore(0)
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		kind, input, want := fields[0], fields[1], fields[2]
		got := fact(t, s, kind, input)
		if !strings.Contains(fields[3], "cgsuite") && kind != "compare" {
			want = s.String(s.MustParse(want)) // cgt-tools spells values in its own way
		}
		if got != want {
			t.Errorf("%s of %s is %s, want %s", kind, input, got, want)
		}
	}
}

func fact(t *testing.T, s *cgt.Store, kind, input string) string {
	first, second, _ := strings.Cut(input, " ; ")
	switch kind {
	case "compare":
		return s.Compare(s.MustParse(first), s.MustParse(second)).String()
	case "cool":
		return s.String(s.MustParse(first + ".Cool(" + second + ")"))
	}
	if rules, ok := gridGames[kind]; ok {
		return s.String(valueOf(t, cgt.NewEvaluator(s, rules), grid(strings.ToLower(input))))
	}
	return property(s, s.MustParse(input), kind)
}

func valueOf[P comparable](t testing.TB, e *cgt.Evaluator[P], position P) cgt.Game {
	t.Helper()
	g, err := e.Value(position)
	if err != nil {
		t.Fatal(err)
	}
	return g
}
