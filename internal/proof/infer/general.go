package infer

import (
	"cmp"
	"slices"
	"strings"

	"negative/internal/lang"
	"negative/internal/proof/infer/clause"
)

// This file turns a claim that has n into claims about strips alone, any one of which implies it.

// longestSpare is the most squares that are written beside an unknown that stands for repeated units.
const longestSpare = 24

// A Generalisation is such a claim.
type Generalisation struct {
	lang.Formula
	Unit   string // whose copies an unknown stands for
	IsHalf bool   // whether x stands for only the first half of them
}

// Generalisations returns the claims about strips of which one is enough for a claim that has n.
func Generalisations(f lang.Formula) (general []Generalisation) {
	for _, isSecondWay := range []bool{false, true} {
		for _, after := range []bool{false, true} {
			g := generaliser{Inference: withoutLaws(f), after: after}
			found := Generalisation{Formula: lang.Formula{Rules: f.Rules, Variables: []string{"x"}, Strips: true}}
			switch {
			case slices.Equal(f.Variables, []string{"n"}) && !isSecondWay:
				found.Claim = g.forAnyStrip(f.Claim)
			case slices.Equal(f.Variables, []string{"n"}) && !after:
				found.Claim, found.IsHalf = g.forAnyHalf(f.Claim), true
			case slices.Equal(f.Variables, []string{"x", "n"}) && f.Strips && !mentions(f.Given, "n"):
				found.Given, found.Variables = f.Given, []string{"x", "y"}
				found.Claim = g.induction(f.Claim, isSecondWay)
			}
			if g.unit != "" && !mentions(found.Claim, "n") {
				found.Unit = g.unit
				general = append(general, found)
			}
		}
	}
	return general
}

// A generaliser rewrites a claim, in which n is its least plus t. What it cannot rewrite keeps its n.
type generaliser struct {
	*Inference
	after bool   // whether the units that are written out come after the unknown
	unit  string // that of the first repeat
}

// repeat reads a call of repeat as some letters and t copies of a unit, which commute.
func (g *generaliser) repeat(t *lang.Tree) (letters, unit string, ok bool) {
	if t.Name != "repeat" {
		return "", "", false
	}
	word, isStrip := stripOf(t.Args[0])
	count, _ := g.evaluate(t.Args[1]).(Linear)
	squares := count.scaled(int64(len(word)))
	isShort := squares.At-squares.Step <= longestSpare && squares.Step <= longestWritten
	if !isStrip || word == "" || count.At < 0 || count.Step < 1 || !isShort {
		return "", "", false
	}
	unit = strings.Repeat(word, int(count.Step))
	if g.unit == "" {
		g.unit = unit
	}
	return strings.Repeat(word, int(count.At)), unit, true
}

// written returns some letters beside an unknown that stands for copies of the first unit. For copies of that unit's reverse or
// colour swap it turns the unknown likewise, and for any other unit it returns nil.
func (g *generaliser) written(letters, unit string, unknown *lang.Tree) *lang.Tree {
	for _, way := range [][]string{{}, {"reverse"}, {"swap"}, {"swap", "reverse"}} {
		image, turned := clause.Word(g.unit), unknown
		for _, how := range way {
			image, turned = image.Turn(how), call("board", how, turned)
		}
		switch {
		case string(image) != unit:
		case g.after != slices.Contains(way, "reverse"):
			return call("board", "concat", turned, fixedBoard(letters))
		default:
			return call("board", "concat", fixedBoard(letters), turned)
		}
	}
	return nil
}

// forAnyStrip writes x for t + 1 units.
func (g *generaliser) forAnyStrip(claim *lang.Tree) *lang.Tree {
	return substitute(claim, func(t *lang.Tree) *lang.Tree {
		if letters, unit, ok := g.repeat(t); ok && len(letters) >= len(unit) {
			return g.written(letters[len(unit):], unit, call("board", "x"))
		}
		return nil
	})
}

// forAnyHalf writes x for the first half of the first repeat, if that is its own reverse with the colours swapped.
func (g *generaliser) forAnyHalf(claim *lang.Tree) *lang.Tree {
	first, x := "", call("board", "x")
	return substitute(claim, func(t *lang.Tree) *lang.Tree {
		letters, unit, ok := g.repeat(t)
		first = cmp.Or(first, letters)
		isSame := ok && letters != "" && letters == first && unit == g.unit
		if isSame && clause.Word(unit).Swap().Reverse() == clause.Word(unit) {
			return call("board", "concat", x, call("board", "swap", call("board", "reverse", x)))
		}
		return nil
	})
}

// induction returns the base and the step of an induction on n. The step says that the claim for one n implies that for
// the next. For a comparison of values, unless byImplication, it says that the two sides move in its favour.
func (g *generaliser) induction(claim *lang.Tree, byImplication bool) *lang.Tree {
	base := substitute(claim, func(t *lang.Tree) *lang.Tree {
		if letters, _, ok := g.repeat(t); ok {
			return fixedBoard(letters)
		} else if r, isRay := g.ray(t); isRay {
			return &lang.Tree{Type: "value", Constant: g.Store.String(r.At)}
		}
		return nil
	})
	step := call("condition", "implies", g.later(claim, 0), g.later(claim, 1))
	if !byImplication && slices.Contains([]string{"==", "<", "<=", ">", ">="}, claim.Name) && claim.Args[0].Type == "value" {
		step = call("condition", claim.Name[:1]+"=", g.change(claim.Args[0]), g.change(claim.Args[1]))
	}
	return call("condition", "&&", base, step)
}

// later returns an expression at t + steps. In it y without its first square, which is any strip or none, stands for t units.
func (g *generaliser) later(whole *lang.Tree, steps int) *lang.Tree {
	anyStrip := call("board", "[:]", call("board", "y"), &lang.Tree{Type: "integer", Constant: int64(1)})
	return substitute(whole, func(t *lang.Tree) *lang.Tree {
		if letters, unit, ok := g.repeat(t); ok {
			return g.written(letters+strings.Repeat(unit, steps), unit, anyStrip)
		}
		return nil
	})
}

// change returns what a value gains from t to t + 1.
func (g *generaliser) change(t *lang.Tree) *lang.Tree {
	r, isRay := g.ray(t)
	switch {
	case isRay || !mentions(t, "n"):
		return &lang.Tree{Type: "value", Constant: g.Store.String(r.Step)}
	case t.Name == "+" || t.Name == "-":
		changes := call("value", t.Name)
		for _, arg := range t.Args {
			changes.Args = append(changes.Args, g.change(arg))
		}
		return changes
	}
	return call("value", "-", g.later(t, 1), g.later(t, 0))
}

// ray reads a value that arithmetic on n gives, such as 2·n or n/2.
func (g *generaliser) ray(t *lang.Tree) (_ Ray, ok bool) {
	if t.Type != "value" || !mentions(t, "n") {
		return Ray{}, false
	}
	b, _ := g.evaluate(t).(Bounds)
	return b.Exact()
}
