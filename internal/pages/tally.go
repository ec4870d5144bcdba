package pages

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"negative/internal/listing"
	"negative/internal/usertext"
	"negative/retro"
)

// A censusGroup is the census of one family under one rule set.
type censusGroup struct {
	rules  retro.Rules
	family retro.Family
	lines  []censusLine // smallest first
	shapes int64
}

// A censusLine counts the boards of one shape or, in a family of very many, of one size.
type censusLine struct {
	lineKey
	shapes int64
	census retro.Census
}

type lineKey struct {
	rules   retro.Rules
	family  retro.Family
	squares int
	shape   retro.Shape // empty for the total of a size
}

func (line *censusLine) add(shapes int64, census retro.Census) {
	line.shapes += shapes
	for o, boards := range census {
		line.census[o] += boards
	}
}

// share returns that of the boards with an outcome, and percent writes it.
func (line censusLine) share(o retro.Outcome) float64  { return share(line.census[o], line.boards()) }
func (line censusLine) percent(o retro.Outcome) string { return percent(line.census[o], line.boards()) }

func (line censusLine) boards() (boards int64) {
	for _, n := range line.census {
		boards += n
	}
	return boards
}

// groupCensus sorts rows by rules, family and shape, and totals the large families by size.
func groupCensus(rows []CensusRow) (groups []censusGroup) {
	familyOf := map[retro.Shape]retro.Family{} // a family on the grid is slow to find, and recurs under each rule set
	lines := map[lineKey]*censusLine{}
	for _, row := range rows {
		family, ok := familyOf[row.Shape]
		if !ok {
			family = row.Shape.Family()
		}
		if !ok && row.Shape.OnGrid() {
			familyOf[row.Shape] = family
		}
		k := lineKey{rules: row.Rules, family: family, squares: row.Shape.Squares()}
		if !listing.Numerous(family) {
			k.shape = row.Shape
		}
		if lines[k] == nil {
			lines[k] = &censusLine{lineKey: k}
		}
		lines[k].add(1, row.Census)
	}

	var g *censusGroup
	for _, k := range slices.SortedFunc(maps.Keys(lines), func(a, b lineKey) int {
		return cmp.Or(cmp.Compare(a.rules, b.rules), cmp.Compare(a.family, b.family), a.squares-b.squares, a.shape.Compare(b.shape))
	}) {
		if g == nil || g.rules != k.rules || g.family != k.family {
			groups = append(groups, censusGroup{rules: k.rules, family: k.family})
			g = &groups[len(groups)-1]
		}
		g.lines = append(g.lines, *lines[k])
		g.shapes += lines[k].shapes
	}
	return groups
}

// extent says what a group covers: "9 rectangles of 4 to 16 squares".
func (g censusGroup) extent() string {
	low, high := g.lines[0].squares, g.lines[len(g.lines)-1].squares
	sizes := fromTo(low, high) + " squares"
	if high == 1 {
		sizes = "1 square"
	}
	return fmt.Sprintf("%s %s of %s", usertext.Count(g.shapes), familyName(g.family, g.shapes), sizes)
}

// censusByShape returns the census of every shape that is not totalled, under one rule set.
func (s *site) censusByShape(rules retro.Rules) map[retro.Shape]censusLine {
	byShape := map[retro.Shape]censusLine{}
	for _, g := range s.census {
		if g.rules == rules && !listing.Numerous(g.family) {
			for _, line := range g.lines {
				byShape[line.shape] = line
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

func sortedKeys[K cmp.Ordered, V any](m map[K]V) []K { return slices.Sorted(maps.Keys(m)) }
