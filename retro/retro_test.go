package retro_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"negative/internal/listing"
	"negative/internal/oracle"
	"negative/internal/symmetry"
	"negative/retro"
)

var board = retro.MustParseBoard

func TestNotation(t *testing.T) {
	for text, want := range map[string]string{
		"aBa/bbb/ABA":                 "ABA/BBB/ABA",
		" AB\r\n\r\n b_ \n":           "AB/B-",
		"A.\nbb":                      "A-/BB",
		"13":                          "BAB",
		"5":                           "AB",
		"1":                           "-",
		"{B} + {AB}":                  "B-AB",
		"6+AB/BA":                     "BA-AB/---BA",
		"Ring:aab":                    "ring:AAB",
		"B+ring:AB-A+ring:AAA":        "B+ring:AB-A+ring:AAA",
		"ring:AAB+AB/BB":              "ring:AAB+AB/BB",
		"(ab)^3":                      "ABABAB",
		"A^5B":                        "AAAAAB",
		"B(A^2-)^2B^0A^1":             "BAA-AA-A",
		"((AB)^2B)^2":                 "ABABBABABB",
		"A^3/B^3":                     "AAA/BBB",
		"{A^{2}}+ring:(AB)²":          "AA+ring:ABAB",
		"(A^0)^99999999999999999999B": "B",
		"(A^64)^64":                   strings.Repeat("A", 4096),
		"\u2013AA/ABB":                "-AA/ABB",
	} {
		if got := board(text).String(); got != want {
			t.Errorf("%q reads as %s, want %s", text, got, want)
		}
	}
}

func TestBadNotation(t *testing.T) {
	for text, want := range map[string]string{
		"ABA/AB":                  "row 2 has 2 cells but row 1 has 3",
		"AB/AC":                   "row 2, column 2: 'C'",
		"AB BA":                   "row 1, column 3: ' '",
		"AB/":                     "row 2 is empty",
		"":                        "it is empty",
		"A+":                      "part 2 of the sum",
		"{AB":                     "no }",
		"0101":                    "decimal",
		"99999999999999999999":    "below 2^63",
		"A^2C":                    "row 1, column 4: 'C'",
		"A²C":                     "row 1, column 3: 'C'",
		"A^":                      "column 2: ^ stands between",
		"^2A":                     "column 1: ^ stands between",
		"A^-1":                    "column 2: ^ stands between",
		"A^2^3":                   "column 4: ^ stands between",
		"(AB)":                    "column 4: brackets need a count",
		"AB)^2":                   "column 3: ')'",
		"A(AB/BA)^2":              "row 1, column 2: the ( has no ) in its row",
		"A^2/B^3":                 "row 2 has 3 cells but row 1 has 2",
		"A^0":                     "row 1 is empty",
		"A^4096B":                 "limit of 4096",
		"A^2049/B^2049":           "limit of 4096",
		"A^2048+B^2048":           "limit of 4096",
		"((A^999)^999)^999":       "limit of 4096",
		"A^99999999999999999999":  "limit of 4096",
		"ring:AB":                 "at least 3",
		strings.Repeat("A", 4097): "limit of 4096",
	} {
		if _, err := retro.ParseBoard(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParseBoard(f *testing.F) {
	for _, text := range []string{"ABA/-BB", "13+ring:AB-", "{a}+{b/.}", "-+ring:AAA+1", "(A^2B)^{2}/(-b)³+ring:A^0B^3"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if b, err := retro.ParseBoard(text); err == nil && board(b.String()).Trim() != b.Trim() {
			t.Errorf("%q prints as %s, which is another board", text, b)
		}
	})
}

func TestTake(t *testing.T) {
	for _, c := range []struct {
		board  string
		square int
		want   string
	}{
		{"ABA/BBB/ABA", 0, "-AA/ABB/ABA"},
		{"ABA/BBB/ABA", 4, "AAA/A-A/AAA"},
		{"AA/AA", 1, "B-/AB"},
		{"A-AA", 1, "A--B"},
		{"ring:AAAA", 0, "ring:-BAB"},
		{"ring:AAA+ring:AAA", 2, "ring:BB-+ring:AAA"},
	} {
		if got := board(c.board).Take(c.square).String(); got != c.want {
			t.Errorf("%s without square %d is %s, want %s", c.board, c.square, got, c.want)
		}
	}
	if got := board("ring:AB-BA").Components(); !slices.Equal(got, []retro.Board{board("BAAB")}) {
		t.Errorf("a broken ring falls into %v, want BAAB", got)
	}
}

func TestShapeNames(t *testing.T) {
	for text, want := range map[string]string{
		"4X3": "3x4 rectangle", "5x1": "1x5 strip", "#/#": "1x2 strip", "-#/##": "##/#- polyomino",
		"--/-#/-#/##": "###/#-- polyomino", "Ring4": "ring4 ring", "##/##": "2x2 rectangle", "#-##": "##-# scattered",
	} {
		s, err := retro.ParseShape(text)
		if got := s.Name() + " " + s.Family().String(); err != nil || got != want {
			t.Errorf("%s is %s (%v), want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"0x3", "ring2", "##/#", "--", "AB", "99999999999999999999x2"} {
		if s, err := retro.ParseShape(text); err == nil {
			t.Errorf("%s reads as %s", text, s)
		}
	}
}

func TestPolyominoCounts(t *testing.T) { // OEIS A000105
	for i, want := range []int{1, 1, 2, 5, 12, 35, 108, 369, 1285, 4655, 17073, 63600} {
		if got := len(retro.Polyomino.Shapes(i + 1)); got != want {
			t.Errorf("%d polyominoes of %d squares, want %d", got, i+1, want)
		}
	}
}

func countLowest(shapes ...retro.Shape) (count int) {
	for _, s := range shapes {
		lowest := symmetry.LowestTest(s)
		for c := range uint64(1) << s.Squares() {
			if lowest(c) {
				count++
			}
		}
	}
	return count
}

func TestLowestCounts(t *testing.T) {
	for name, want := range map[string]int{
		"1x7": 72, "1x8": 136, // OEIS A005418
		"2x5": 288, "2x6": 1072, "3x5": 8640, "3x6": 66816, "4x5": 263680, "4x6": 4197376, // A225910
		"1x1": 2, "2x2": 6, "3x3": 102, "4x4": 8548, "5x5": 4211744, // A054247
		"ring6": 13, "ring8": 30, // A000029
	} {
		s, _ := retro.ParseShape(name)
		if got := countLowest(s); got != want {
			t.Errorf("%s has %d lowest boards, want %d", name, got, want)
		}
	}
	for i, want := range []int{2, 3, 12, 54, 296, 1848, 12492, 88137} {
		if got := countLowest(retro.Polyomino.Shapes(i + 1)...); got != want {
			t.Errorf("%d lowest polyominoes of %d squares, want %d", got, i+1, want)
		}
	}
}

func TestInside(t *testing.T) {
	var names []string
	for _, s := range listing.Inside(retro.RectangleShape(2, 2)) {
		names = append(names, s.Name())
	}
	if got, want := strings.Join(names, " "), "1x1 1x2 #-/-# ##/#- 2x2"; got != want {
		t.Errorf("inside 2x2: %s, want %s", got, want)
	}
	if got := len(listing.Inside(retro.RingShape(4))); got != 5 { // 1x1, 1x2, #-#, 1x3 and the ring
		t.Errorf("%d shapes inside ring4, want 5", got)
	}
}

func TestTurningKeepsTheGame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := board(rapid.StringMatching(`[AB-]{3}(/[AB-]{3}){0,2}|[AB-]{2}(/[AB-]{2}){2}|ring:[AB-]{3,7}`).Draw(t, "board"))
		m := oracle.NewMinimax(rapid.SampledFrom(retro.AllRules()).Draw(t, "rules"))
		for _, same := range []retro.Board{b.Canonical(), b.Reverse(), retro.Sum(b.Components()...)} {
			if m.Outcome(same) != m.Outcome(b) {
				t.Fatalf("%s is %s but %s is %s", b, m.Outcome(b), same, m.Outcome(same))
			}
		}
		c := b.Canonical()
		if c.Shape() != b.Shape().Canonical() || c.Shape().Board(c.Colouring()) != c {
			t.Fatalf("%s is not a colouring of its canonical shape", c)
		}
		if symmetry.LowestTest(c.Shape())(c.Colouring()) != symmetry.Lowest(c) {
			t.Fatalf("the two tests for lowest differ on %s", c)
		}
	})
}

func TestMinimaxCensus(t *testing.T) {
	for _, c := range []struct {
		shape string
		rules retro.Rules
		want  retro.Census // P, L, R, N
	}{
		{"1x4", retro.Partisan, retro.Census{4, 4, 4, 4}},
		{"1x8", retro.Partisan, retro.Census{50, 67, 67, 72}},
		{"3x3", retro.Partisan, retro.Census{32, 153, 153, 174}},
		{"2x3", retro.Impartial, retro.Census{28, 0, 0, 36}},
		{"2x4", retro.PartisanMisere, retro.Census{48, 40, 40, 128}},
		{"1x7", retro.ImpartialMisere, retro.Census{53, 0, 0, 75}},
	} {
		s, _ := retro.ParseShape(c.shape)
		m := oracle.NewMinimax(c.rules)
		table := retro.OutcomeTable{Rules: c.rules, Squares: s.Squares(), AliceWinsFirst: retro.NewBits(s.Squares())}
		var got retro.Census
		for colouring := range uint64(1) << s.Squares() {
			got[m.Outcome(s.Board(colouring))]++
			if m.WinsFirst(s.Board(colouring), retro.Alice) {
				table.AliceWinsFirst.Set(colouring)
			}
		}
		if got != c.want || table.Census() != c.want {
			t.Errorf("%s %s: minimax %v, table %v, want %v", c.rules, s, got, table.Census(), c.want)
		}
	}
}

func TestRemoteness(t *testing.T) {
	m := oracle.NewMinimax(retro.Partisan)
	for text, want := range map[string]int{"B": 0, "A": 1, "AA": 2, "AB": 1, "A-A-B": 3} {
		if got := m.Remoteness(board(text), retro.Alice); got != want {
			t.Errorf("%s lasts %d moves, want %d", text, got, want)
		}
	}
}

func TestGeneratorsGiveEverySymmetry(t *testing.T) {
	for _, s := range []retro.Shape{retro.RingShape(7), retro.RingShape(8), retro.RectangleShape(3, 3), retro.StripShape(5)} {
		orbit := []uint64{0b1101} // which no symmetry of these shapes keeps
		for i := 0; i < len(orbit); i++ {
			for _, generator := range symmetry.Generators(s) {
				if image := generator(orbit[i]); !slices.Contains(orbit, image) {
					orbit = append(orbit, image)
				}
			}
		}
		if len(orbit) != len(symmetry.All(s))+1 {
			t.Errorf("%v: the generators give %d symmetries of %d", s, len(orbit), len(symmetry.All(s))+1)
		}
	}
}
