package checker

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"negative/internal/oracle"
	"negative/internal/testkit"
	"negative/retro"
	"negative/retro/cgt"
)

func TestInvolutionsGiveTheirFixedSquares(t *testing.T) {
	for line, want := range map[string]string{
		"partisan strips keep 2 x,A,x'~":                      "A",
		"partisan strips keep 3 x(AB),A,A,(AB)x'~":            "",
		"partisan strips flip keep xy/xy":                     "",
		"partisan strips flip keep x/(A)/x'":                  "rejected", // the rows differ in length
		"partisan strips flip keep xA/Ax/x'B":                 "middle",
		"partisan strips keep 2 x,A,x'~/x~,B,x'":              "AB",
		"partisan strips flip 2 x,A,x/x~,B,x'/x'~,B,x'~":      "B",
		"partisan rings keep rotate A(BA),(BA)B":              "",
		"partisan rings keep rotate A(BA),(BA)B AB(ABAB)":     "",
		"partisan rings keep rotate A(BA),(BA)B AB(AB)":       "rejected",
		"partisan rings keep rotate A(BA),(BA)B AB(ABAB)/A":   "rejected",
		"partisan rings keep rotate A(BA),(BA)B AB?(ABAB)":    "rejected",
		"partisan rings keep 0 A,x,B,x'~":                     "A+B",
		"partisan rings keep 4 A,x,B,x'~,A":                   "B",
		"impartial strips keep 2 x,B,x~":                      "B",
		"impartial strips flip keep x/x'":                     "",
		"impartial rings keep rotate x,x":                     "",
		"partisan strips keep 2 x,A,x~":                       "rejected",
		"partisan strips keep 2 x,A,x'":                       "rejected",
		"partisan strips keep 2 x,A,y'~":                      "rejected",
		"partisan strips keep 1 x,x'~":                        "rejected", // the two middle squares are neighbours, and differ
		"partisan strips keep 2 x,-,x'~":                      "rejected",
		"partisan strips keep 2 x,(A),x'~":                    "rejected",
		"partisan strips keep 2 x,ABA,x'~":                    "rejected",
		"partisan strips keep 3 x,A,B,x'~":                    "rejected",
		"partisan strips keep 0 A,x,B,x'~":                    "rejected",
		"partisan strips keep rotate x,x'":                    "rejected",
		"partisan strips keep keep x":                         "rejected",
		"partisan strips flip keep x":                         "rejected",
		"partisan strips flip keep x/x'":                      "rejected",
		"partisan strips flip 0 x/x'~":                        "rejected", // as for x = A
		"partisan rings keep 2 x,A,x'~":                       "rejected",
		"partisan rings keep rotate x,x',-":                   "rejected",
		"partisan rings keep rotate x,x":                      "rejected",
		"partisan rings keep rotate A(AB),(BA)B(A)":           "rejected",
		"impartial strips keep 2 x,B,x'~":                     "rejected",
		"impartial strips flip keep x/x":                      "rejected",
		"partisan strips keep 2 x,A,((x))":                    "malformed",
		"partisan strips keep 2 x,A,":                         "malformed",
		"partisan tori keep 2 x,A,x'~":                        "malformed",
		"partisan strips keep 2 x,A,x'~\ncase x y not:1":      "malformed",
		"partisan strips keep 2 " + strings.Repeat("A", 5000): "malformed",
	} {
		rules, rest, _ := strings.Cut(line, " ")
		theorem, err := Check(t.Context(), "negative certificate 3 "+rules+"\ninvolution "+rest)
		var got string
		switch {
		case errors.Is(err, ErrRejected):
			got = "rejected"
		case errors.Is(err, ErrMalformed):
			got = "malformed"
		case theorem.Involutions[0].Middle:
			got = "middle"
		default:
			got = strings.Join(theorem.Involutions[0].Fixed, "+")
		}
		if got != want {
			t.Errorf("%.60s gives %q, want %q: %v", line, got, want, err)
		}
	}
}

// spelt returns the letters of a part, for some x, y and t.
func spelt(part string, f filling, t int) string {
	repeated := regexp.MustCompile(`\(.*?\)`).ReplaceAllStringFunc(part, func(unit string) string { return strings.Repeat(strings.Trim(unit, "()"), t) })
	return string(word(repeated).with(f))
}

// Lines are written at random, and mended part by part until the checker accepts them or a few tries are over.
func TestWhateverInvolutionIsAcceptedHoldsByTheRules(t *testing.T) {
	random, store, accepted := rand.New(rand.NewPCG(3, 4)), cgt.NewStore(0), map[string]int{}
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	alike := [][]string{{"A", "B"}, {"A", "B"}, {"A", "B"}, {"-"}, {"x", "x'", "x~", "x'~"}, {"(A)", "(B)"}, {"A(B)", "(A)B", "(B)B", "A(A)"}}
	for range testkit.Sized(150, 150, 3000) {
		rules, shape := []retro.Rules{retro.Partisan, retro.Impartial}[random.IntN(2)], pick("strips", "rings")
		kinds := make([][]string, 1+random.IntN(4))
		for j := range kinds {
			kinds[j] = alike[random.IntN(len(alike))]
		}
		kinds[len(kinds)-1] = kinds[random.IntN(len(kinds))]
		height := 1 + random.IntN(min(3, 6/len(kinds)))
		symmetry := pick("keep ", "flip ") + pick("keep", "rotate", fmt.Sprint(len(kinds)-1), fmt.Sprint(random.IntN(4)))
		for range 12 {
			var rows []string
			for range height {
				var parts []string
				for _, kind := range kinds {
					parts = append(parts, pick(kind...))
				}
				rows = append(rows, strings.Join(parts, ","))
			}
			text := fmt.Sprintf("negative certificate 3 %s\ninvolution %s %s %s", rules, shape, symmetry, strings.Join(rows, "/"))
			theorem, err := Check(t.Context(), text)
			if err != nil {
				continue
			}
			accepted[shape+" "+symmetry[:4]]++
			for i, x := range []word{"", "A", "AB", "BB", "BAA"} {
				if board, fixed, ok := instance(theorem.Involutions[0], rows, filling{x}, i%3); ok {
					plain := oracle.NewMinimax(rules)
					if plain.Value(store, board) != plain.Value(store, fixed) {
						t.Fatalf("%s\nis accepted, but %s is not worth %s", text, board, fixed)
					}
				}
			}
			break
		}
	}
	if t.Log(accepted); len(accepted) < 4 {
		t.Errorf("too few kinds were accepted: %v", accepted)
	}
}

// instance returns a board of an involution and its fixed squares, unless it is too small to be a ring or too large to solve.
func instance(v Involution, rows []string, f filling, t int) (board, fixed retro.Board, ok bool) {
	var letters []string
	for _, row := range rows {
		letters = append(letters, spelt(strings.NewReplacer(",", "", "-", "").Replace(row), f, t))
	}
	width, prefix := len(letters[0]), ""
	if v.Rings {
		prefix = "cylinder:"
	}
	if width == 0 || v.Rings && width < 3 || width*len(rows) > 10 {
		return board, fixed, false
	}
	text := written(strings.Join(v.Fixed, "+"))
	if v.Middle {
		text = prefix + letters[len(rows)/2]
	}
	return retro.MustParseBoard(prefix + strings.Join(letters, "/")), retro.MustParseBoard(text), true
}

func TestTidyingKeepsTheStrips(t *testing.T) {
	random, changed := rand.New(rand.NewPCG(1, 2)), 0
	factors := []string{"A", "B", "x", "x'", "(A)", "(AB)", "(BA)", "(ABAB)", "(x)", "(Ax')", "(x~B)"}
	for range 500 {
		part := ""
		for range 5 {
			part += factors[random.IntN(len(factors))]
		}
		if tidied(part) != part {
			changed++
		}
		differs := func(t int) bool { return spelt(part, filling{"AAB"}, t) != spelt(tidied(part), filling{"AAB"}, t) }
		if slices.ContainsFunc([]int{0, 1, 2, 3}, differs) {
			t.Errorf("%s becomes %s", part, tidied(part))
		}
	}
	if changed < 100 {
		t.Errorf("only %d were changed", changed)
	}
}
