package pages

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"negative/internal/listing"
	"negative/internal/plot"
	"negative/retro"
)

const outcomeKey = "**L**: Alice wins, whoever starts. **R**: Bob does. **N**: the first player wins. **P**: the second player wins."

// outcomeName names the line of an outcome in a plot.
func outcomeName(rules retro.Rules, o retro.Outcome) string {
	if o == retro.L && rules.Symmetric() {
		return "L or R, each"
	}
	return outcomeNames[o]
}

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

	groups := map[retro.Rules][]censusGroup{}
	for _, g := range s.census {
		groups[g.rules] = append(groups[g.rules], g)
	}
	if len(groups) > 1 {
		var contents []span
		for _, rules := range sortedKeys(groups) {
			contents = append(contents, link(rulesHeading(rules), ""))
		}
		p.OnScreen(func() { p.Paragraph("%s", join(contents, " · ")) })
	}
	for _, rules := range sortedKeys(groups) {
		p.Heading(2, rulesHeading(rules))
		p.Paragraph("%s", rulesInWords(rules))
		for _, g := range groups[rules] {
			p.censusOfFamily(g)
		}
		p.stripsAgainstRectangles(rules)

		measures := s.censusMeasures(rules)
		if kind, ok := s.valuesUnder(rules); ok {
			p.Heading(3, kind.distinct())
			p.distinctChart(kind)
			p.Paragraph("The figures are on the %s.", link("page of values", valuesPage))
			measures = append(measures, measure{
				heading: kind.distinct(),
				file:    "distinct-" + kind.file,
				about:   "Number of distinct " + kind.noun + "s among all colourings",
				figures: kind.distinctByShape(),
			})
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
	p.Table(censusTable(g.rules, g.lines, listing.Numerous(g.family)))
	if !listing.OnGrid(g.family) && listing.Numerous(g.family) {
		p.censusOfGraphs(g)
	}
}

// censusOfGraphs adds a line for each graph if they are few, and the totals of graphs and trees together.
func (p *page) censusOfGraphs(g censusGroup) {
	const few = 30
	if g.shapes() <= few {
		var each []censusLine
		for _, row := range p.Census {
			if row.Rules == g.rules && row.Shape.Family() == g.family {
				each = append(each, censusLine{shape: row.Shape, census: row.Census})
			}
		}
		slices.SortFunc(each, func(a, b censusLine) int { return a.shape.Compare(b.shape) })
		p.Paragraph("One by one:")
		p.Table(censusTable(g.rules, each, false))
	}
	trees := slices.IndexFunc(p.census, func(t censusGroup) bool { return t.rules == g.rules && t.family == retro.Tree })
	if g.family != retro.Graph || trees < 0 {
		return
	}
	all := slices.Clone(g.lines)
	for _, line := range p.census[trees].lines {
		if i := slices.IndexFunc(all, func(l censusLine) bool { return l.squares == line.squares }); i >= 0 {
			all[i].shapes += line.shapes
			addCensus(&all[i].census, line.census)
		}
	}
	if !slices.Equal(all, g.lines) {
		p.Paragraph("With the trees of those sizes:")
		p.Table(censusTable(g.rules, all, true))
	}
}

// newLinesTable starts a table whose rows are lines of a census, each of one shape or each of one size.
func newLinesTable(bySize bool) *table {
	if bySize {
		return newTable(">Squares", ">Shapes", ">Boards")
	}
	return newTable("Shape", ">Boards")
}

// firstCells returns a line's cells for the columns of [newLinesTable].
func (line censusLine) firstCells() []span {
	if line.shape.Squares() == 0 {
		return []span{line.squares, line.shapes, boards(line.census)}
	}
	return []span{line.shape.Name(), boards(line.census)}
}

func censusTable(rules retro.Rules, lines []censusLine, bySize bool) *table {
	t := newLinesTable(bySize)
	for _, o := range outcomes(rules) {
		t.Column(">%s", o)
	}
	for _, o := range distinctOutcomes(rules) {
		t.Column(">Share %s", o)
	}
	for _, line := range lines {
		cells := line.firstCells()
		for _, o := range outcomes(rules) {
			cells = append(cells, line.census[o])
		}
		for _, o := range distinctOutcomes(rules) {
			cells = append(cells, percent(line.census[o], boards(line.census)))
		}
		t.Add(cells...)
	}
	return t
}

func outcomeShares(g censusGroup) plot.Chart {
	var series []plot.Series
	for _, o := range slices.Backward(distinctOutcomes(g.rules)) { // so that P and N look the same under all rules
		s := plot.Series{Name: outcomeName(g.rules, o)}
		for _, line := range g.lines {
			s.Add(line.squares, share(line.census[o], boards(line.census)))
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
	for _, o := range distinctOutcomes(rules) {
		t.Column(">Share %s", o)
	}
	t.Column(">%s", kind.distinct())
	const against = "**%s** / %s"
	for _, shape := range shapes {
		strip := retro.StripShape(shape.Squares())
		if _, ok := census[strip]; !ok || !isRectangle(shape) {
			continue
		}
		cells := []span{strong{shape.Name()}, strip.Name()}
		for _, o := range distinctOutcomes(rules) {
			shareOf := func(s retro.Shape) string { return percent(census[s][o], boards(census[s])) }
			cells = append(cells, textf(against, shareOf(shape), shareOf(strip)))
		}
		values := onlyIf(distinct[shape] > 0 && distinct[strip] > 0, textf(against, distinct[shape], distinct[strip]))
		t.Add(append(cells, values)...)
	}

	if !t.IsEmpty() {
		p.Heading(3, "A strip against a rectangle of the same area")
	}
	for _, o := range []retro.Outcome{retro.N, retro.P} {
		if o == retro.N && rules.Impartial() {
			continue // it is all that is not P
		}
		series := byHeight(shapes, func(s retro.Shape) float64 { return share(census[s][o], boards(census[s])) })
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
		for shape, census := range s.censusByShape(rules) {
			m.figures[shape] = census[o]
		}
		measures = append(measures, m)
	}
	return measures
}
