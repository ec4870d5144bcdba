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

// overNamed reads an over that needs no file. A series ends where its boards have no numbers, unless it starts later.
func overNamed(text string) (plan.Over, error) {
	if over, err := overUpTo(text, retro.MaxNumbered); err == nil {
		return over, nil
	}
	return overUpTo(text, plan.MostListed)
}

// overUpTo is [overNamed] for shapes of at most some squares.
func overUpTo(text string, most int) (plan.Over, error) {
	family, err := retro.ParseFamily(cmp.Or(text, retro.Strip.Plural()))
	if err == nil {
		return plan.OverFamily(family), nil
	}
	text = strings.TrimSpace(usertext.Plain(text))
	endsInDigit := strings.TrimRight(text, "0123456789") != text
	if sides.MatchString(text) || strings.ContainsAny(text, "#:") || endsInDigit {
		return overShapes(text, most)
	}
	return plan.Over{}, fmt.Errorf("%w (it may also be one shape, such as 3x3, a series, such as 2xn, or a file of graphs or boards)", err)
}

// FileNames returns those of Over and YOver that can only be the names of files.
func (s Spec) FileNames() []string {
	return slices.DeleteFunc(slices.Compact([]string{s.Over, s.YOver}), func(text string) bool {
		_, err := overNamed(text)
		return err == nil
	})
}

// HasGaps reports whether x ranges over shapes or boards that need not fill their rectangles.
// The notation of such a board or shape may start with a gap.
func (s Spec) HasGaps() bool {
	over, _ := overNamed(s.Over)
	return over.Family == retro.Polyomino || over.Family == retro.Scattered || strings.Contains(s.Files[s.Over], "-")
}

// over reads the text of Over or, after that has been read, of YOver.
func (s Spec) over(text string, after plan.Over) (plan.Over, error) {
	file, given := s.Files[text]
	switch {
	case !given && s.listsX():
		return overUpTo(text, plan.MostListed)
	case !given:
		over, err := overUpTo(text, retro.MaxNumbered)
		if _, never := overNamed(text); err != nil && never == nil {
			err = fmt.Errorf("%w%s", err, goesFarther)
		}
		return over, err
	}
	if boards, ok := strings.CutPrefix(file, boardsHeader); ok {
		return plan.OverBoards(s.withoutFiles().plural(text), boards, after)
	}
	graphs, err := graph.Collect(graph.Read(strings.NewReader(file)))
	if err != nil {
		return plan.Over{}, fmt.Errorf("%s: %w", text, err)
	}
	return plan.OverGraphs(s.plural(text), graphs), nil
}

// StandardInput is the name under which graphs or boards come from there.
const StandardInput = "-"

// plural names the shapes or boards of an over that has been compiled.
func (s Spec) plural(text string) string {
	held := "graphs"
	if slices.Contains(s.BoardFiles, text) {
		held = "boards"
	}
	switch over, err := overNamed(text); {
	case err == nil:
		return over.Plural()
	case text == retro.Graph.Plural():
		return "graphs of the sweep"
	case text == StandardInput:
		return held + " of standard input"
	}
	return held + " of " + text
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
			"give a bound to leave the larger ones out%s", q.xOver.Plural(), whole, q.Limit(), q.pastLimit())
	}
	return q.UpTo(q.Whole()), nil
}

// Shapes returns about how many shapes a check lists, at once however many they are.
func (q *Question) Shapes() float64 {
	count := func(over plan.Over, from, upTo int) (shapes float64) {
		for squares := max(from, 1); squares <= min(upTo, retro.MaxNumbered); squares++ {
			shapes += over.Count(squares)
		}
		return shapes
	}
	x, y := count(q.xOver, q.cases.From, q.cases.X), count(q.yOver, 1, q.cases.Y)
	if q.xOver == q.yOver {
		return max(x, y)
	}
	return x + y
}
