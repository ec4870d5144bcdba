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

// A split is a page that counts boards in three classes.
type split struct {
	page, title, about string
	classes            [3]class
}

type class struct {
	heading, file string
	phrase        string // which follows "colourings", in ASCII
}

var places = split{placesPage, "Three players",
	"Three players take turns to remove B squares. The first who cannot move comes third, the player before comes first, " +
		"and the one before that second. Each plays for the best place. A board's **place** is that of the player to move.",
	[3]class{
		{"First", "first", "on which the first of three players to move comes first"},
		{"Second", "second", "on which the first of three players to move comes second"},
		{"Third", "third", "on which the first of three players to move comes third"},
	},
}

var bidding = split{biddingPage, "Bidding",
	"Alice and Bob bid for each turn, and a player who must move and cannot loses. A board's **bidding value** is the mean of " +
		"the greatest among Alice's options, or 0 if she has none, and the least among Bob's, or 1 if he has none. It is " +
		"Alice's chance if a fair coin picks each mover. Swapping colours turns v into 1 − v, so as many are below 1/2 as above.",
	[3]class{
		{"Above 1/2", "above-half", "whose bidding value is above 1/2"},
		{"Exactly 1/2", "half", "whose bidding value is 1/2"},
		{"Below 1/2", "below-half", "whose bidding value is below 1/2"},
	},
}

func (s *site) writeSplit(of split, rows []SplitRow) {
	if len(rows) == 0 {
		return
	}
	p := s.newPage(of.page, of.title)
	defer p.save()
	p.paragraph("%s", of.about)

	name := strings.TrimSuffix(of.page, ".md")
	var measures []measure
	for _, c := range of.classes {
		measures = append(measures, measure{c.heading, name + "-" + c.file, "Number of colourings " + c.phrase, map[retro.Shape]int64{}})
	}
	families := map[retro.Family][]SplitRow{}
	for _, row := range rows {
		family := row.Shape.Family()
		families[family] = append(families[family], row)
		for i, boards := range row.Boards {
			measures[i].figures[row.Shape] = boards
		}
	}
	for _, family := range slices.Sorted(maps.Keys(families)) {
		p.heading(2, capital(familyPlural(family)))
		t, series := of.tabulate(family, families[family])
		if family.Thin() {
			p.chart(fmt.Sprintf("plots/%s-%s.svg", name, family), plot.Chart{
				Title: of.title + " on " + familyPlural(family), X: "Squares", Y: "Share of boards", Percent: true, Series: series,
			})
		}
		p.longTable(t, 60)
	}
	p.sequences(2, measures)
}

// tabulate gives a row and a point to each shape of a family or, if it has very many, to each size.
func (of split) tabulate(family retro.Family, rows []SplitRow) (*table, []plot.Series) {
	t, series := newTable("Shape", ">Boards"), make([]plot.Series, len(of.classes))
	if listing.Numerous(family) {
		t = newTable(">Squares", ">Shapes", ">Boards")
	}
	for i, c := range of.classes {
		t.columns, series[i].Name = append(t.columns, ">"+c.heading, ">Share"), c.heading
	}
	slices.SortFunc(rows, func(a, b SplitRow) int { return a.Shape.Compare(b.Shape) })
	for len(rows) > 0 {
		shape, shapes, sum := rows[0].Shape, 0, [3]int64{}
		for ; len(rows) > 0 && (shapes == 0 || listing.Numerous(family) && rows[0].Shape.Squares() == shape.Squares()); rows, shapes = rows[1:], shapes+1 {
			for i, boards := range rows[0].Boards {
				sum[i] += boards
			}
		}
		all := int64(shapes) * colourings(shape)
		cells := []string{text(shape.Name()), count(all)}
		if listing.Numerous(family) {
			cells = []string{count(shape.Squares()), count(shapes), count(all)}
		}
		for i, boards := range sum {
			cells = append(cells, count(boards), percent(boards, all))
			series[i].Points = append(series[i].Points, plot.Point{X: shape.Squares(), Y: share(boards, all)})
		}
		t.add(cells...)
	}
	return t, series
}
