package pages

import (
	"maps"
	"slices"

	"negative/internal/plot"
	"negative/retro"
)

func (s *site) writeLightsOut() {
	if len(s.LightsOut) == 0 {
		return
	}
	p := s.newPage(lightsOutPage, "Lights Out")
	defer p.save()
	p.paragraph("In this puzzle a press flips a square and its neighbours, nothing is removed, and the goal is all A. " +
		"In **white-only** play, only a B may be pressed. **Most presses** is the length of the shortest solution " +
		"of the hardest board that has one.")

	rows := slices.SortedFunc(slices.Values(s.LightsOut), func(a, b LightsOutRow) int { return a.Shape.Compare(b.Shape) })
	free, white := plot.Series{Name: "Any square"}, plot.Series{Name: "White-only"}
	tables := map[retro.Family]*table{}
	for _, row := range rows {
		family := row.Shape.Family()
		if family == retro.Strip {
			free.Points = append(free.Points, plot.Point{X: row.Shape.Squares(), Y: float64(row.MostPresses)})
			white.Points = append(white.Points, plot.Point{X: row.Shape.Squares(), Y: float64(row.MostWhitePresses)})
		}
		if tables[family] == nil {
			tables[family] = newTable("Shape", ">Boards", ">Solvable", ">Most presses",
				">Solvable white-only", ">Most presses white-only", ">Boards where white-only is longer")
		}
		tables[family].add(text(row.Shape.Name()), count(colourings(row.Shape)), count(row.Solvable), count(row.MostPresses),
			count(row.WhiteSolvable), count(row.MostWhitePresses), count(row.Longer))
	}
	p.chart("plots/lights-out.svg", plot.Chart{
		Title: "The hardest strip of each size", X: "Squares", Y: "Presses in a shortest solution", Series: []plot.Series{free, white},
	})
	for _, family := range slices.Sorted(maps.Keys(tables)) {
		p.heading(2, capital(familyPlural(family)))
		p.longTable(tables[family], 60)
	}

	of := func(figure func(LightsOutRow) int64) map[retro.Shape]int64 {
		figures := map[retro.Shape]int64{}
		for _, row := range rows {
			figures[row.Shape] = figure(row)
		}
		return figures
	}
	p.sequences(2, []measure{
		{"Solvable", "lights-out-solvable", "Number of colourings that are solvable in Lights Out",
			of(func(r LightsOutRow) int64 { return r.Solvable })},
		{"Most presses", "lights-out-presses", "Most presses in a shortest solution of Lights Out",
			of(func(r LightsOutRow) int64 { return int64(r.MostPresses) })},
		{"Most presses white-only", "lights-out-white-presses", "Most presses in a shortest solution of white-only Lights Out",
			of(func(r LightsOutRow) int64 { return int64(r.MostWhitePresses) })},
		{"White-only is longer", "lights-out-longer", "Number of colourings that need more presses in white-only Lights Out",
			of(func(r LightsOutRow) int64 { return r.Longer })},
	})
}
