package conjecture

import (
	"cmp"
	"fmt"
	"slices"

	"negative/reports/conjecture/internal/plan"
	"negative/retro"
)

var strips = plan.OverFamily(retro.Strip)

// overNamed reads an over that needs no file.
func overNamed(text string) (plan.Over, error) {
	family, err := retro.ParseFamily(cmp.Or(text, retro.Strip.Plural()))
	return plan.OverFamily(family), err
}

// FileNames returns those of Over and YOver that can only be the names of files.
func (s Spec) FileNames() []string {
	return slices.DeleteFunc(slices.Compact([]string{s.Over, s.YOver}), func(text string) bool {
		_, err := overNamed(text)
		return err == nil
	})
}

// over reads the text of Over or YOver.
func (s Spec) over(text string) (plan.Over, error) {
	file, given := s.Files[text]
	if !given {
		return overNamed(text)
	}
	graphs, err := retro.ParseGraphs(file)
	if err != nil {
		return plan.Over{}, fmt.Errorf("%s: %w", text, err)
	}
	return plan.OverList(overPlural(text), graphs), nil
}

// overPlural names the shapes of an over that has been compiled.
func overPlural(text string) string {
	if over, err := overNamed(text); err == nil {
		return over.Plural()
	} else if text == retro.Graph.Plural() {
		return "graphs of the sweep"
	}
	return "graphs of " + text
}

// Whole returns the size at which x has had all of its shapes, or 0 if they have no end.
func (c *Conjecture) Whole() int {
	if !c.x {
		return 0
	}
	return c.xOver.Last()
}

// Shapes returns about how many shapes a check up to a size lists, at once however many they are.
func (c *Conjecture) Shapes(upTo int) float64 {
	b, counts := c.bounds(upTo), map[plan.Over]float64{}
	count := func(over plan.Over, upTo int) {
		shapes := 0.0
		for squares := range min(upTo, retro.MaxNumbered) {
			shapes += over.Count(squares + 1)
		}
		counts[over] = max(counts[over], shapes)
	}
	count(b.XOver, b.X)
	if count(b.YOver, b.Y); b.YOver == b.XOver {
		return counts[b.XOver]
	}
	return counts[b.XOver] + counts[b.YOver]
}
