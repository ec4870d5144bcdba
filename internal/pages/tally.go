package pages

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"negative/internal/listing"
	"negative/retro"
)

// A censusGroup is the census of one family under one rule set.
type censusGroup struct {
	rules  retro.Rules
	family retro.Family
	lines  []censusLine // smallest first
}

// A censusLine counts the boards of one shape or, in a family of very many, of one size.
type censusLine struct {
	shape   retro.Shape // empty for the total of a size
	squares int
	shapes  int64
	census  retro.Census
}

// groupCensus sorts rows by rules, family and shape, and totals the large families by size.
func groupCensus(rows []CensusRow) []censusGroup {
	type key struct {
		rules   retro.Rules
		family  retro.Family
		squares int
		shape   retro.Shape
	}
	familyOf := map[retro.Shape]retro.Family{} // a shape's family is slow to find, and recurs under each rule set
	lines := map[key]*censusLine{}
	for _, row := range rows {
		family, ok := familyOf[row.Shape]
		if !ok {
			family = row.Shape.Family()
			familyOf[row.Shape] = family
		}
		k := key{rules: row.Rules, family: family, squares: row.Shape.Squares()}
		if !listing.Numerous(family) {
			k.shape = row.Shape
		}
		line := lines[k]
		if line == nil {
			line = &censusLine{shape: k.shape, squares: k.squares}
			lines[k] = line
		}
		line.shapes++
		addCensus(&line.census, row.Census)
	}

	keys := slices.SortedFunc(maps.Keys(lines), func(a, b key) int {
		return cmp.Or(cmp.Compare(a.rules, b.rules), cmp.Compare(a.family, b.family), a.squares-b.squares, a.shape.Compare(b.shape))
	})
	var groups []censusGroup
	for _, k := range keys {
		if last := len(groups) - 1; last < 0 || groups[last].rules != k.rules || groups[last].family != k.family {
			groups = append(groups, censusGroup{rules: k.rules, family: k.family})
		}
		g := &groups[len(groups)-1]
		g.lines = append(g.lines, *lines[k])
	}
	return groups
}

func (g censusGroup) shapes() (shapes int64) {
	for _, line := range g.lines {
		shapes += line.shapes
	}
	return shapes
}

// extent says what a group covers: "9 rectangles of 4 to 16 squares".
func (g censusGroup) extent() string {
	low, high := g.lines[0].squares, g.lines[len(g.lines)-1].squares
	sizes := fromTo(low, high) + " squares"
	if high == 1 {
		sizes = "1 square"
	}
	return fmt.Sprintf("%s %s of %s", count(g.shapes()), familyName(g.family, g.shapes()), sizes)
}

// censusByShape returns the census of every shape that is not totalled, under one rule set.
func (s *site) censusByShape(rules retro.Rules) map[retro.Shape]retro.Census {
	byShape := map[retro.Shape]retro.Census{}
	for _, g := range s.census {
		if g.rules == rules && !listing.Numerous(g.family) {
			for _, line := range g.lines {
				byShape[line.shape] = line.census
			}
		}
	}
	return byShape
}

var allOutcomes = []retro.Outcome{retro.L, retro.R, retro.N, retro.P}

// outcomes lists those that a rule set allows.
func outcomes(rules retro.Rules) []retro.Outcome {
	if rules.Impartial() {
		return []retro.Outcome{retro.N, retro.P}
	}
	return allOutcomes
}

// distinctOutcomes is [outcomes] without R, if its counts are those of L.
func distinctOutcomes(rules retro.Rules) []retro.Outcome {
	return slices.DeleteFunc(slices.Clone(outcomes(rules)), func(o retro.Outcome) bool { return o == retro.R && rules.Symmetric() })
}

func addCensus(sum *retro.Census, c retro.Census) {
	for o, n := range c {
		sum[o] += n
	}
}

func boards(c retro.Census) int64 { return c[retro.L] + c[retro.R] + c[retro.N] + c[retro.P] }

func sortedKeys[K cmp.Ordered, V any](m map[K]V) []K { return slices.Sorted(maps.Keys(m)) }
