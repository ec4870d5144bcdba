package lang

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"negative/internal/graph"
	"negative/internal/lang/plan"
	"negative/internal/usertext"
	"negative/retro"
)

var strips = plan.OverFamily(retro.Strip)

// overNamed reads an over that needs no file.
func overNamed(text string) (plan.Over, error) {
	family, err := retro.ParseFamily(cmp.Or(text, retro.Strip.Plural()))
	if err == nil {
		return plan.OverFamily(family), nil
	}
	text = strings.TrimSpace(usertext.Plain(text))
	endsInDigit := strings.TrimRight(text, "0123456789") != text
	if sides.MatchString(text) || strings.ContainsAny(text, "#:") || endsInDigit {
		return overShapes(text)
	}
	return plan.Over{}, fmt.Errorf("%w (it may also be one shape, such as 3x3, a series, such as 2xn, or a file of graphs)", err)
}

// FileNames returns those of Over and YOver that can only be the names of files.
func (s Spec) FileNames() []string {
	return slices.DeleteFunc(slices.Compact([]string{s.Over, s.YOver}), func(text string) bool {
		_, err := overNamed(text)
		return err == nil
	})
}

// HasGaps reports whether x ranges over shapes on squared paper that need not fill their rectangles.
// The notation of such a board or shape may start with a gap.
func (s Spec) HasGaps() bool {
	over, _ := overNamed(s.Over)
	return over.Family == retro.Polyomino || over.Family == retro.Scattered
}

// over reads the text of Over or YOver.
func (s Spec) over(text string) (plan.Over, error) {
	file, given := s.Files[text]
	if !given {
		return overNamed(text)
	}
	graphs, err := graph.Collect(graph.Read(strings.NewReader(file)))
	if err != nil {
		return plan.Over{}, fmt.Errorf("%s: %w", text, err)
	}
	return plan.OverGraphs(overPlural(text), graphs), nil
}

// StandardInput is the name under which graphs come from there.
const StandardInput = "-"

// overPlural names the shapes of an over that has been compiled.
func overPlural(text string) string {
	switch over, err := overNamed(text); {
	case err == nil:
		return over.Plural()
	case text == retro.Graph.Plural():
		return "graphs of the sweep"
	case text == StandardInput:
		return "graphs of standard input"
	}
	return "graphs of " + text
}

// oneShape returns the squares of an over that is one shape, and 0 for any other.
func oneShape(text string) int {
	over, _ := overNamed(text)
	return over.Last()
}

// shapesOf returns those shapes of a family and size whose tables are worth solving. Where x and y range over
// lists of that family's shapes, those are the listed ones. Every strip counts, since moves leave strips.
func (q *Question) shapesOf(f retro.Family, squares int) (shapes []retro.Shape) {
	overs := slices.DeleteFunc(slices.Compact([]plan.Over{q.xOver, q.yOver}), func(o plan.Over) bool { return o.Family != f })
	if f == retro.Strip || len(overs) == 0 || slices.Contains(overs, plan.OverFamily(f)) {
		return f.Shapes(squares)
	}
	for _, over := range overs {
		for _, s := range over.Shapes(squares) {
			if f.Thin() || !s.Family().Thin() { // a series such as 2xn starts with a strip
				shapes = append(shapes, s.Canonical())
			}
		}
	}
	return shapes
}

// Whole returns the size at which x has had all of its shapes, or 0 if they have no end.
func (q *Question) Whole() int {
	if !q.x {
		return 0
	}
	return q.xOver.Last()
}

// OnAllShapes returns the question up to [Question.Whole], unless that is past its limit.
func (q *Question) OnAllShapes() (*Question, error) {
	switch whole := q.Whole(); {
	case q.total != nil && whole > len(q.spec.Terms):
		return nil, fieldError("terms", "they end at size %d, but the %s have up to %d squares", len(q.spec.Terms), q.xOver.Plural(), whole)
	case whole > q.Limit():
		return nil, fieldError("over", "one of the %s has %d squares, and this can be checked on at most %d; "+
			"give a bound to leave the larger ones out", q.xOver.Plural(), whole, q.Limit())
	}
	return q.UpTo(q.Whole()), nil
}

// Shapes returns about how many shapes a check lists, at once however many they are.
func (q *Question) Shapes() float64 {
	count := func(over plan.Over, upTo int) (shapes float64) {
		for squares := range min(upTo, retro.MaxNumbered) {
			shapes += over.Count(squares + 1)
		}
		return shapes
	}
	x, y := count(q.xOver, q.cases.X), count(q.yOver, q.cases.Y)
	if q.xOver == q.yOver {
		return max(x, y)
	}
	return x + y
}
