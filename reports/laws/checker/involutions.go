package checker

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// This file checks involutions: symmetries that leave a board worth only the squares that they fix.
// docs/certificates.md proves the theorem.
//
// A part of a row is a word in which (u) stands for t copies of the word u. All share one t, which is 0 or more.

// An Involution shows what a rectangular board is worth, for all strips x and y and every t. If its rows are
// rings, it speaks only of those of 3 squares or more.
type Involution struct {
	Rows  []string // as a certificate writes them
	Rings bool

	Middle bool     // whether the board is worth its middle row
	Fixed  []string // if not, the strips whose sum it is worth
}

// An involution is the line "involution strips|rings keep|flip COLUMNS BOARD", perhaps with the same rows spelt otherwise.
type involution struct {
	line         int
	rings, flips bool
	parts        [][]string // by row and column
	rows         []string   // as they are to be stated

	// The columns are kept, rotated by half, or else reflected, so that column j goes to axis − j.
	keeps, rotates bool
	axis           int
}

// maxBoard is the most characters in the board of an involution.
const maxBoard = 1 << 12

var (
	factor         = regexp.MustCompile(symbol.String() + `|\((?:` + symbol.String() + `)+\)`)
	partText       = regexp.MustCompile(`^(?:-|(?:` + factor.String() + `)+)$`)
	involutionLine = regexp.MustCompile(`^involution (strips|rings) (keep|flip) (keep|rotate|\d{1,3}) (\S+) ?(\S*)$`)
)

func readInvolution(_ *certificate, line int, words []string) (section, error) {
	m := involutionLine.FindStringSubmatch(strings.Join(words, " "))
	if m == nil || len(m[4])+len(m[5]) > maxBoard {
		return nil, fmt.Errorf(`expected "involution strips|rings keep|flip keep|rotate|AXIS", and a board of at most %d characters`, maxBoard)
	}
	v := &involution{line: line, rings: m[1] == "rings", flips: m[2] == "flip", keeps: m[3] == "keep", rotates: m[3] == "rotate"}
	v.axis, _ = strconv.Atoi(m[3])
	for row := range strings.SplitSeq(m[4], "/") {
		parts := strings.Split(row, ",")
		for j, part := range parts {
			if !partText.MatchString(part) {
				return nil, fmt.Errorf("%.40q is not a part of a row, such as xA(AB), or - for none", part)
			}
			parts[j] = strings.TrimPrefix(part, "-")
		}
		v.parts, v.rows = append(v.parts, parts), append(v.rows, strings.Join(parts, ""))
	}
	if m[5] != "" {
		v.rows = strings.Split(m[5], "/")
	}
	return v, nil
}

func (v *involution) read(*certificate, int, []string) error {
	return errors.New("an involution is one line")
}

func (v *involution) check(c *certificate, t *Theorem) error {
	if err := v.checkShape(); err != nil {
		return fmt.Errorf("line %d: %w", v.line, err)
	}
	proved := Involution{Middle: v.keeps && len(v.parts)%2 == 1, Rows: v.rows, Rings: v.rings}
	for j := range v.parts[0] {
		fixed, err := v.checkColumn(j, c.impartial)
		if err != nil {
			return fmt.Errorf("line %d: %w", v.line, err)
		}
		if fixed != "" && !v.keeps {
			proved.Fixed = append(proved.Fixed, fixed)
		}
	}
	t.Involutions = append(t.Involutions, proved)
	return nil
}

// checkShape checks that the parts make the rows and stand in columns, and that the map is a symmetry of such a board.
func (v *involution) checkShape() error {
	spells := func(row string, parts []string) bool {
		return row == strings.Join(factor.FindAllString(row, -1), "") && tidied(row) == tidied(strings.Join(parts, ""))
	}
	if !slices.EqualFunc(v.rows, v.parts, spells) {
		return errors.New("the rows are not those that the parts make")
	}
	for _, row := range v.parts {
		if !slices.EqualFunc(row, v.parts[0], func(a, b string) bool { return lengthOf(a) == lengthOf(b) }) {
			return errors.New("the parts of a column must have one length")
		}
	}
	columns, reflects := len(v.parts[0]), !v.keeps && !v.rotates
	switch {
	case v.keeps && (!v.flips || len(v.parts) == 1):
		return errors.New("the map moves no square")
	case v.rotates && (!v.rings || columns%2 == 1):
		return errors.New("only rings of an even number of parts can be rotated")
	case reflects && !v.rings && v.axis != columns-1:
		return errors.New("strips can be reflected only about their middle")
	}
	return nil
}

// checkColumn checks the colours of the images of a column's squares, and returns what the map fixes of it.
func (v *involution) checkColumn(j int, impartial bool) (fixed string, _ error) {
	columns, reflects := len(v.parts[0]), !v.keeps && !v.rotates
	to := j
	if v.rotates {
		to = (j + columns/2) % columns
	} else if reflects {
		to = (v.axis + columns - j) % columns
	}
	apart := max(to-j, j-to)
	isBeside := reflects && (apart == 1 || v.rings && apart > 0 && apart == columns-1)
	for i, row := range v.parts {
		if reflects && (to == j || isBeside) && row[j] != "A" && row[j] != "B" {
			return "", errors.New("a part on the axis, or beside it, must be one letter")
		}
		image, below := row[j], 0 // how many rows lower the image is
		if v.flips {
			below = len(v.parts) - 1 - 2*i
		}
		if to == j && below == 0 {
			fixed += image
			continue
		}
		if reflects {
			image = reversedPart(image)
		}
		areNeighbours := to == j && max(below, -below) == 1 || isBeside && below == 0
		if areNeighbours == impartial {
			image = string(word(image).swapped())
		}
		if tidied(image) != tidied(v.parts[i+below][to]) {
			return "", fmt.Errorf("the image of part %d of row %d must be %.60s", j+1, i+1, written(image))
		}
	}
	return fixed, nil
}

// lengthOf counts the letters, the xs and the ys of a part: first those that stand alone, and then those that are repeated.
func lengthOf(part string) (counts [6]int) {
	for _, f := range factor.FindAllString(part, -1) {
		first := 3 * strings.Count(f, "(")
		counts[first] += strings.Count(f, "A") + strings.Count(f, "B")
		counts[first+1] += strings.Count(f, "x")
		counts[first+2] += strings.Count(f, "y")
	}
	return counts
}

// unitOf returns u if a factor is (u).
func unitOf(factor string) (unit string, repeats bool) {
	return strings.Trim(factor, "()"), factor[0] == '('
}

func reversedPart(part string) (reversed string) {
	for _, f := range factor.FindAllString(part, -1) {
		unit, repeats := unitOf(f)
		f = string(word(unit).reversed())
		if repeats {
			f = "(" + f + ")"
		}
		reversed = f + reversed
	}
	return reversed
}

// tidied writes the same strips with each repeat as far to the left as it can go. It uses that c(uc) is (cu)c,
// and that (u)(v) is (uv) if uv is vu.
func tidied(part string) string {
	var factors []string
	for _, f := range factor.FindAllString(part, -1) {
		unit, repeats := unitOf(f)
		if !repeats {
			factors = append(factors, f)
			continue
		}
		at := len(factors)
		for ; at > 0 && strings.HasSuffix(unit, factors[at-1]); at-- {
			unit = factors[at-1] + strings.TrimSuffix(unit, factors[at-1])
		}
		if at > 0 {
			if before, alsoRepeats := unitOf(factors[at-1]); alsoRepeats && before+unit == unit+before {
				factors[at-1] = "(" + before + unit + ")"
				continue
			}
		}
		factors = slices.Insert(factors, at, "("+unit+")")
	}
	return strings.Join(factors, "")
}
