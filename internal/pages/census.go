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
	return [...]string{retro.L: "L: Alice wins", retro.R: "R: Bob wins", retro.N: "N: first player wins", retro.P: "P: second player wins"}[o]
}

func rulesInWords(rules retro.Rules) string {
	words := "Alice removes an A and Bob a B."
	if rules.Impartial() {
		words = "Both players remove B squares."
	}
	lacking := "square to remove"
	if pass, ok := rules.Pass(); ok {
		words += " " + pass.Sentence
		lacking = "move"
	}
	words += fmt.Sprintf(" A player with no %s %s.", lacking, map[bool]string{false: "loses", true: "wins"}[rules.Misere()])
	if rules.Symmetric() && !rules.Impartial() {
		words += " Swapping colours turns L into R, so their counts are equal."
	}
	return words
}

func (s *site) writeCensus() {
	if len(s.census) == 0 {
		return
	}
	p := s.newPage(censusPage, "Census")
	defer p.save()
	p.paragraph("Who wins, counted over every colouring of each shape. A board and its mirror image are counted apart. " + outcomeKey)

	var ruleSets []retro.Rules
	var contents []string
	for _, g := range s.census {
		if !slices.Contains(ruleSets, g.rules) {
			ruleSets = append(ruleSets, g.rules)
			contents = append(contents, anchor(rulesHeading(g.rules)))
		}
	}
	if len(ruleSets) > 1 {
		p.paragraph("%s", strings.Join(contents, " · "))
	}
	for _, rules := range ruleSets {
		p.heading(2, rulesHeading(rules))
		p.paragraph("%s", rulesInWords(rules))
		for _, g := range s.census {
			if g.rules == rules {
				p.censusOfFamily(g)
			}
		}
		p.stripsAgainstRectangles(rules)

		if kind, ok := s.valuesUnder(rules); ok {
			p.heading(3, "Distinct "+kind.noun+"s")
			p.distinctChart(kind)
			p.paragraph("The figures are on the %s.", p.link("page of values", valuesPage))
		}
		p.sequences(3, s.censusMeasures(rules))
	}
}

func rulesHeading(rules retro.Rules) string { return capital(rulesName(rules)) + " rules" }

// anchor links to a heading of plain words on the same page.
func anchor(heading string) string {
	return fmt.Sprintf("[%s](#%s)", heading, strings.ReplaceAll(strings.ToLower(heading), " ", "-"))
}

func (p *page) censusOfFamily(g censusGroup) {
	p.heading(3, capital(familyPlural(g.family)))
	switch g.family {
	case retro.Polyomino:
		p.paragraph("The connected shapes of the sweep that are neither strips nor rectangles, totalled by size.")
	case retro.Scattered:
		p.paragraph("The shapes of the sweep that are in several parts, totalled by size.")
	case retro.Tree:
		p.paragraph("The trees of the sweep, totalled by size. Each counts once, however it is numbered.")
	case retro.Graph:
		p.paragraph("The graphs of the sweep that are not trees, totalled by size. Each counts once, however it is numbered.")
	}
	if g.family.Thin() || listing.Numerous(g.family) { // or several lines have one size
		p.chart(fmt.Sprintf("plots/outcomes-%s-%s.svg", g.rules, g.family), outcomeShares(g))
	}
	p.table(censusTable(g.rules, g.lines, listing.Numerous(g.family)))
	if !listing.OnGrid(g.family) && listing.Numerous(g.family) {
		p.censusOfGraphs(g)
	}
}

// censusOfGraphs adds a line for each graph if they are few, and the totals of graphs and trees together.
func (p *page) censusOfGraphs(g censusGroup) {
	const few = 30
	if g.shapes() <= few {
		var each []censusLine
		for _, row := range p.site.Census {
			if row.Rules == g.rules && row.Shape.Family() == g.family {
				each = append(each, censusLine{shape: row.Shape, census: row.Census})
			}
		}
		slices.SortFunc(each, func(a, b censusLine) int { return a.shape.Compare(b.shape) })
		p.paragraph("One by one:")
		p.table(censusTable(g.rules, each, false))
	}
	trees := slices.IndexFunc(p.site.census, func(t censusGroup) bool { return t.rules == g.rules && t.family == retro.Tree })
	if g.family != retro.Graph || trees < 0 {
		return
	}
	all := slices.Clone(g.lines)
	for _, line := range p.site.census[trees].lines {
		if i := slices.IndexFunc(all, func(l censusLine) bool { return l.squares == line.squares }); i >= 0 {
			all[i].shapes += line.shapes
			addCensus(&all[i].census, line.census)
		}
	}
	if !slices.Equal(all, g.lines) {
		p.paragraph("With the trees of those sizes:")
		p.table(censusTable(g.rules, all, true))
	}
}

func censusTable(rules retro.Rules, lines []censusLine, bySize bool) *table {
	columns := []string{"Shape"}
	if bySize {
		columns = []string{">Squares", ">Shapes"}
	}
	columns = append(columns, ">Boards")
	for _, o := range outcomes(rules) {
		columns = append(columns, ">"+o.String())
	}
	for _, o := range distinctOutcomes(rules) {
		columns = append(columns, ">Share "+o.String())
	}
	t := newTable(columns...)
	for _, line := range lines {
		cells := []string{text(line.shape.Name())}
		if bySize {
			cells = []string{count(line.squares), count(line.shapes)}
		}
		cells = append(cells, count(boards(line.census)))
		for _, o := range outcomes(rules) {
			cells = append(cells, count(line.census[o]))
		}
		for _, o := range distinctOutcomes(rules) {
			cells = append(cells, percent(line.census[o], boards(line.census)))
		}
		t.add(cells...)
	}
	return t
}

func outcomeShares(g censusGroup) plot.Chart {
	c := plot.Chart{
		Title: fmt.Sprintf("Outcomes of %s, %s rules", familyPlural(g.family), rulesName(g.rules)),
		X:     "Squares", Y: "Share of boards", Percent: true,
	}
	for _, o := range slices.Backward(distinctOutcomes(g.rules)) { // so that P and N look the same under all rules
		s := plot.Series{Name: outcomeName(g.rules, o)}
		for _, line := range g.lines {
			s.Points = append(s.Points, plot.Point{X: line.squares, Y: share(line.census[o], boards(line.census))})
		}
		c.Series = append(c.Series, s)
	}
	return c
}

// stripsAgainstRectangles sets each rectangle beside the strip with as many squares.
func (p *page) stripsAgainstRectangles(rules retro.Rules) {
	census := p.site.censusByShape(rules)
	kind, _ := p.site.valuesUnder(rules)
	distinct := kind.distinctByShape()
	shapes := slices.SortedFunc(maps.Keys(census), retro.Shape.Compare)

	columns := []string{"Rectangle", "Strip"}
	for _, o := range distinctOutcomes(rules) {
		columns = append(columns, ">Share "+o.String())
	}
	t := newTable(append(columns, ">Distinct "+kind.noun+"s")...)
	against := func(rectangle, strip string) string { return "**" + rectangle + "** / " + strip }
	for _, shape := range shapes {
		strip := retro.StripShape(shape.Squares())
		stripCensus, ok := census[strip]
		if !ok || shape.Family() != retro.Rectangle {
			continue
		}
		cells, values := []string{"**" + shape.Name() + "**", strip.Name()}, ""
		for _, o := range distinctOutcomes(rules) {
			cells = append(cells, against(percent(census[shape][o], boards(census[shape])), percent(stripCensus[o], boards(stripCensus))))
		}
		if distinct[shape] > 0 && distinct[strip] > 0 {
			values = against(count(distinct[shape]), count(distinct[strip]))
		}
		t.add(append(cells, values)...)
	}

	if len(t.rows) > 0 {
		p.heading(3, "A strip against a rectangle of the same area")
	}
	if slices.ContainsFunc(shapes, func(s retro.Shape) bool { return s.Family() == retro.Rectangle }) {
		for _, o := range []retro.Outcome{retro.N, retro.P} {
			if o == retro.N && rules.Impartial() {
				continue // it is all that is not P
			}
			p.chart(fmt.Sprintf("plots/share-%s-%s.svg", strings.ToLower(o.String()), rules), plot.Chart{
				Title: fmt.Sprintf("Boards with outcome %s, %s rules", o, rulesName(rules)),
				X:     "Squares", Y: "Share of boards", Percent: true, Log: o == retro.P && !rules.Impartial(),
				Series: byHeight(shapes, func(s retro.Shape) float64 { return share(census[s][o], boards(census[s])) }),
			})
		}
	}
	if len(t.rows) > 0 {
		p.paragraph("Each cell gives the rectangle's figure in bold, then the strip's.")
		p.table(t.withoutBlanks())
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
		s := &all[shape.Height()-1]
		s.Points = append(s.Points, plot.Point{X: shape.Squares(), Y: figure(shape)})
	}
	return all
}

func (s *site) censusMeasures(rules retro.Rules) []measure {
	var measures []measure
	census := s.censusByShape(rules)
	for _, o := range distinctOutcomes(rules) {
		m := measure{
			heading: o.String(),
			file:    fmt.Sprintf("%s-%s", rules, strings.ToLower(o.String())),
			about:   fmt.Sprintf("Number of colourings with outcome %s under %s rules", o, rules),
			figures: map[retro.Shape]int64{},
		}
		for shape, c := range census {
			m.figures[shape] = c[o]
		}
		measures = append(measures, m)
	}
	if kind, ok := s.valuesUnder(rules); ok {
		measures = append(measures, measure{
			heading: "Distinct " + kind.noun + "s",
			file:    "distinct-" + kind.file,
			about:   "Number of distinct " + kind.noun + "s among all colourings",
			figures: kind.distinctByShape(),
		})
	}
	return measures
}
