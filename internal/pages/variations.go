package pages

import (
	"fmt"

	"negative/internal/plot"
	"negative/retro"
)

// A split is a page that counts boards in three classes.
type split struct {
	name, title string
	inIndex     string // what the index says of it, with %s for the number of shapes
	about       words
	classes     [3]class
}

type class struct {
	heading, file string
	phrase        string // which follows "colourings", in ASCII
}

var places = split{
	name:    "three-players",
	title:   "Three players",
	inIndex: "who comes first, second and third on %s",
	about: "Three players take turns to remove B squares. The first who cannot move comes third, the player before comes first, " +
		"and the one before that second. Each plays for the best place. A board's **place** is that of the player to move.",
	classes: [3]class{
		{heading: "First", file: "first", phrase: "on which the first of three players to move comes first"},
		{heading: "Second", file: "second", phrase: "on which the first of three players to move comes second"},
		{heading: "Third", file: "third", phrase: "on which the first of three players to move comes third"},
	},
}

var bidding = split{
	name:    "bidding",
	title:   "Bidding",
	inIndex: "whom the bidding values of %s favour",
	about: "Alice and Bob bid for each turn, and a player who must move and cannot loses. A board's **bidding value** is the mean of " +
		"the greatest among Alice's options, or 0 if she has none, and the least among Bob's, or 1 if he has none. It is " +
		"Alice's chance if a fair coin picks each mover. Swapping colours turns v into 1 − v, so as many are below 1/2 as above.",
	classes: [3]class{
		{heading: "Above 1/2", file: "above-half", phrase: "whose bidding value is above 1/2"},
		{heading: "Exactly 1/2", file: "half", phrase: "whose bidding value is 1/2"},
		{heading: "Below 1/2", file: "below-half", phrase: "whose bidding value is below 1/2"},
	},
}

// writeSplit counts the classes as the census counts outcomes, with the first three counts of a census for them.
func (s *site) writeSplit(of split, rows []SplitRow) {
	if len(rows) == 0 {
		return
	}
	p := s.newTopic(of.name+".md", of.title, fmt.Sprintf(of.inIndex, plural(len(rows), "shape")))
	p.Paragraph(of.about)

	var measures []measure
	census := make([]CensusRow, len(rows))
	for i, c := range of.classes {
		m := newMeasure(c.heading, of.name+"-"+c.file, "Number of colourings "+c.phrase)
		for j, row := range rows {
			m.figures[row.Shape] = row.Boards[i]
			census[j].Shape, census[j].Census[i] = row.Shape, row.Boards[i]
		}
		measures = append(measures, m)
	}
	for _, g := range groupCensus(census) {
		p.Heading(2, familyHeading(g.family))
		t, series := newTable(), make([]plot.Series, len(of.classes))
		for _, line := range g.lines {
			line.startRow(t)
			for i, c := range of.classes {
				t.Extend(line.census[i], ">%s", c.heading)
				t.Extend(line.percent(retro.Outcome(i)), ">Share")
				series[i].Name = c.heading
				series[i].Add(line.squares, line.share(retro.Outcome(i)))
			}
		}
		if g.family.Thin() {
			p.chart(fmt.Sprintf("plots/%s-%s.svg", of.name, g.family), sharesChart(of.title+" on "+familyPlural(g.family), series))
		}
		p.longTable(t, 60)
	}
	p.sequences(2, measures...)
}
