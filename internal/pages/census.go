package pages

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"negative/internal/listing"
	"negative/internal/lists"
	"negative/internal/plot"
	"negative/retro"
)

const outcomeKey = "**L**: Alice wins, whoever starts. **R**: Bob does. **N**: the first player wins. **P**: the second player wins."

// outcomeNames name the lines of a plot.
var outcomeNames = [...]string{
	retro.L: "L: Alice wins",
	retro.R: "R: Bob wins",
	retro.N: "N: first player wins",
	retro.P: "P: second player wins",
}

func rulesInWords(rules retro.Rules) string {
	text := "Alice removes an A and Bob a B."
	if rules.Impartial() {
		text = "Both players remove B squares."
	}
	if pass, ok := rules.Pass(); ok {
		text += " " + pass.Sentence + " A player with no move"
	} else {
		text += " A player with no square to remove"
	}
	if rules.Misere() {
		text += " wins."
	} else {
		text += " loses."
	}
	if rules.Symmetric() && !rules.Impartial() {
		text += " Swapping colours turns L into R, so their counts are equal."
	}
	return text
}

func (s *site) writeCensus() {
	if len(s.census) == 0 {
		return
	}
	p := s.newTopic("census.md", "Census", "outcomes by size and shape, with plots and sequences for the OEIS")
	p.Paragraph("Who wins, counted over every colouring of each shape. A board and its mirror image are counted apart. " + outcomeKey)

	ruleSets := slices.Compact(lists.Map(s.census, func(g censusGroup) retro.Rules { return g.rules }))
	if len(ruleSets) > 1 {
		contents := lists.Map(ruleSets, func(rules retro.Rules) span { return link(rulesHeading(rules), "") })
		p.OnScreen(func() { p.Add(join(contents, " · ")) })
	}
	for _, rules := range ruleSets {
		p.Heading(2, rulesHeading(rules))
		p.Add(rulesInWords(rules))
		for _, g := range s.census {
			if g.rules == rules {
				p.censusOfFamily(g)
			}
		}
		p.stripsAgainstRectangles(rules)

		measures := s.censusMeasures(rules)
		if kind, ok := s.valuesUnder(rules); ok {
			p.Heading(3, kind.heading)
			p.distinctChart(kind)
			p.Paragraph("The figures are on the %s.", link("page of values", valuesPage))
			m := newMeasure(kind.heading, "distinct-"+kind.file, "Number of distinct "+kind.noun+"s among all colourings")
			m.figures = kind.distinctByShape()
			measures = append(measures, m)
		}
		p.sequences(3, measures...)
	}
}

func (p *page) censusOfFamily(g censusGroup) {
	p.Heading(3, familyHeading(g.family))
	switch g.family {
	case retro.Polyomino:
		p.Paragraph("The connected shapes of the sweep that are neither strips nor rectangles, totalled by size.")
	case retro.Scattered:
		p.Paragraph("The shapes of the sweep that are in several parts, totalled by size.")
	case retro.Tree:
		p.Paragraph("The trees of the sweep, totalled by size. Each counts once, however it is numbered.")
	case retro.Graph:
		p.Paragraph("The graphs of the sweep that are not trees, totalled by size. Each counts once, however it is numbered.")
	}
	if g.family.Thin() || listing.Numerous(g.family) { // or several lines have one size
		p.chart(fmt.Sprintf("plots/outcomes-%s-%s.svg", g.rules, g.family), outcomeShares(g))
	}
	p.Table(censusTable(g.rules, g.lines))
	if !listing.OnGrid(g.family) && listing.Numerous(g.family) {
		p.censusOfGraphs(g)
	}
}

// censusOfGraphs adds a line for each graph if they are few, and the totals of graphs and trees together.
func (p *page) censusOfGraphs(g censusGroup) {
	const few = 30
	if g.shapes <= few {
		var each []censusLine
		for _, row := range p.Census {
			if row.Rules == g.rules && row.Shape.Family() == g.family {
				each = append(each, censusLine{lineKey: lineKey{shape: row.Shape}, census: row.Census})
			}
		}
		slices.SortFunc(each, func(a, b censusLine) int { return a.shape.Compare(b.shape) })
		p.Paragraph("One by one:")
		p.Table(censusTable(g.rules, each))
	}
	trees := slices.IndexFunc(p.census, func(t censusGroup) bool { return t.rules == g.rules && t.family == retro.Tree })
	if g.family != retro.Graph || trees < 0 {
		return
	}
	all := slices.Clone(g.lines)
	for _, line := range p.census[trees].lines {
		if i := slices.IndexFunc(all, func(l censusLine) bool { return l.squares == line.squares }); i >= 0 {
			all[i].add(line.shapes, line.census)
		}
	}
	if !slices.Equal(all, g.lines) {
		p.Paragraph("With the trees of those sizes:")
		p.Table(censusTable(g.rules, all))
	}
}

// startRow adds a row that says which boards a line counts.
func (line censusLine) startRow(t *table) {
	t.Add()
	if line.shape.Squares() == 0 {
		t.Extend(line.squares, ">Squares")
		t.Extend(line.shapes, ">Shapes")
	} else {
		t.Extend(line.shape.Name(), "Shape")
	}
	t.Extend(line.boards(), ">Boards")
}

func censusTable(rules retro.Rules, lines []censusLine) *table {
	t := newTable()
	for _, line := range lines {
		line.startRow(t)
		for _, o := range outcomes(rules) {
			t.Extend(line.census[o], ">%s", o)
		}
		for _, o := range distinctOutcomes(rules) {
			t.Extend(line.percent(o), ">Share %s", o)
		}
	}
	return t
}

func outcomeShares(g censusGroup) plot.Chart {
	var series []plot.Series
	for _, o := range slices.Backward(distinctOutcomes(g.rules)) { // so that P and N look the same under all rules
		s := plot.Series{Name: outcomeNames[o]}
		if o == retro.L && g.rules.Symmetric() {
			s.Name = "L or R, each"
		}
		for _, line := range g.lines {
			s.Add(line.squares, line.share(o))
		}
		series = append(series, s)
	}
	return sharesChart(fmt.Sprintf("Outcomes of %s, %s rules", familyPlural(g.family), rulesName(g.rules)), series)
}

// stripsAgainstRectangles sets each rectangle beside the strip with as many squares.
func (p *page) stripsAgainstRectangles(rules retro.Rules) {
	census := p.censusByShape(rules)
	kind, _ := p.valuesUnder(rules)
	distinct := kind.distinctByShape()
	shapes := slices.SortedFunc(maps.Keys(census), retro.Shape.Compare)
	isRectangle := func(s retro.Shape) bool { return s.Family() == retro.Rectangle }
	if !slices.ContainsFunc(shapes, isRectangle) {
		return
	}

	t := newTable("Rectangle", "Strip")
	const against = "**%s** / %s"
	for _, shape := range shapes {
		strip := retro.StripShape(shape.Squares())
		if _, ok := census[strip]; !ok || !isRectangle(shape) {
			continue
		}
		t.Add(strong{shape.Name()}, strip.Name())
		for _, o := range distinctOutcomes(rules) {
			t.Extend(textf(against, census[shape].percent(o), census[strip].percent(o)), ">Share %s", o)
		}
		t.Extend(onlyIf(distinct[shape] > 0 && distinct[strip] > 0, textf(against, distinct[shape], distinct[strip])), ">%s", kind.heading)
	}

	if !t.IsEmpty() {
		p.Heading(3, "A strip against a rectangle of the same area")
	}
	for _, o := range []retro.Outcome{retro.N, retro.P} {
		if o == retro.N && rules.Impartial() {
			continue // it is all that is not P
		}
		series := byHeight(shapes, func(s retro.Shape) float64 { return census[s].share(o) })
		c := sharesChart(fmt.Sprintf("Boards with outcome %s, %s rules", o, rulesName(rules)), series)
		c.Log = o == retro.P && !rules.Impartial()
		p.chart(fmt.Sprintf("plots/share-%s-%s.svg", strings.ToLower(o.String()), rules), c)
	}
	if !t.IsEmpty() {
		p.Paragraph("Each cell gives the rectangle's figure in bold, then the strip's.")
		p.Table(t)
	}
}

// byHeight plots a figure against size, with a series for the strips among some sorted shapes and
// one for the rectangles of each height.
func byHeight(shapes []retro.Shape, figure func(retro.Shape) float64) []plot.Series {
	var all []plot.Series
	for _, shape := range shapes {
		if f := shape.Family(); f != retro.Strip && f != retro.Rectangle {
			continue
		}
		for len(all) < shape.Height() {
			all = append(all, plot.Series{Name: plural(len(all)+1, "row")})
		}
		all[0].Name = "Strips"
		all[shape.Height()-1].Add(shape.Squares(), figure(shape))
	}
	return all
}

func (s *site) censusMeasures(rules retro.Rules) (measures []measure) {
	for _, o := range distinctOutcomes(rules) {
		file := strings.ToLower(fmt.Sprintf("%s-%s", rules, o))
		m := newMeasure(o.String(), file, fmt.Sprintf("Number of colourings with outcome %s under %s rules", o, rules))
		for shape, line := range s.censusByShape(rules) {
			m.figures[shape] = line.census[o]
		}
		measures = append(measures, m)
	}
	return measures
}
