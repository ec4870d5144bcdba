package infer

import (
	"cmp"
	"slices"
	"strings"

	"negative/internal/lang"
	"negative/retro"
)

// longestSpare is the most squares that are written beside x in a generalisation.
const longestSpare = 24

// Generalisations returns claims about every strip x of which a claim in n is a case, with no hypothesis. In
// them x stands for the units of which there is one at the least n, and the others that are repeated are written
// before it, or after it. There are none unless n stands only in repeat(w, n + c), with one w.
func Generalisations(f lang.Formula) (general []lang.Formula) {
	for _, after := range []bool{false, true} {
		g := generaliser{from: int64(f.NFrom), after: after, done: map[*lang.Tree]*lang.Tree{}}
		if claim := g.rewrite(f.Claim); claim != nil && g.unit != "" {
			general = append(general, lang.Formula{Rules: f.Rules, Claim: claim, Variables: []string{"x"}, Strips: true})
		}
	}
	return general
}

type generaliser struct {
	from  int64
	after bool
	unit  string
	done  map[*lang.Tree]*lang.Tree
}

// rewrite returns the expression without n, or nil.
func (g *generaliser) rewrite(t *lang.Tree) *lang.Tree {
	if _, done := g.done[t]; done {
		return g.done[t]
	}
	g.done[t] = nil
	switch t.Name {
	case "n":
	case "repeat":
		g.done[t] = g.repeat(t)
	default:
		copied := *t
		copied.Args = nil
		for _, arg := range t.Args {
			copied.Args = append(copied.Args, g.rewrite(arg))
		}
		if !slices.Contains(copied.Args, nil) {
			g.done[t] = &copied
		}
	}
	return g.done[t]
}

func (g *generaliser) repeat(t *lang.Tree) *lang.Tree {
	board, isFixed := t.Args[0].Constant.(retro.Board)
	more, isShifted := shiftOf(t.Args[1])
	if !isFixed || !isShifted {
		return nil
	}
	unit, spare := board.String(), g.from+more-1
	isStrip := unit != "" && strings.Trim(unit, "AB") == ""
	isOtherUnit := g.unit != "" && g.unit != unit
	if !isStrip || isOtherUnit || spare < 0 || spare*int64(len(unit)) > longestSpare {
		return nil
	}
	g.unit = unit
	parts := []*lang.Tree{
		{Type: t.Type, Constant: retro.MustParseBoard(cmp.Or(strings.Repeat(unit, int(spare)), "-"))},
		{Type: t.Type, Name: "x"},
	}
	if g.after {
		slices.Reverse(parts)
	}
	return &lang.Tree{Type: t.Type, Name: "concat", Args: parts, Text: t.Text}
}

// shiftOf returns c if an expression is n, n + c, c + n or n − (−c), and c is small.
func shiftOf(t *lang.Tree) (_ int64, ok bool) {
	if len(t.Args) != 2 {
		return 0, t.Name == "n"
	}
	n, other := t.Args[0], t.Args[1]
	if t.Name == "+" && other.Name == "n" {
		n, other = other, n
	}
	c, isFixed := other.Constant.(int64)
	if t.Name == "-" {
		c = -c
	}
	isSum := t.Name == "+" || t.Name == "-"
	isSmall := isFixed && -largest < c && c < largest
	return c, isSum && isSmall && n.Name == "n"
}
