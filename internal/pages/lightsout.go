package pages

import (
	"slices"

	"negative/internal/plot"
	"negative/retro"
)

func (s *site) writeLightsOut() {
	if len(s.LightsOut) == 0 {
		return
	}
	p := s.newTopic("lights-out.md", "Lights Out", "the fewest presses on "+plural(len(s.LightsOut), "shape"))
	p.Paragraph("In this puzzle a press flips a square and its neighbours, nothing is removed, and the goal is all A. " +
		"In **white-only** play, only a B may be pressed. **Most presses** is the length of the shortest solution " +
		"of the hardest board that has one.")

	solvable := newMeasure("Solvable", "lights-out-solvable", "Number of colourings that are solvable in Lights Out")
	presses := newMeasure("Most presses", "lights-out-presses", "Most presses in a shortest solution of Lights Out")
	whitePresses := newMeasure("Most presses white-only", "lights-out-white-presses",
		"Most presses in a shortest solution of white-only Lights Out")
	longer := newMeasure("White-only is longer", "lights-out-longer", "Number of colourings that need more presses in white-only Lights Out")

	rows := slices.SortedFunc(slices.Values(s.LightsOut), func(a, b LightsOutRow) int { return a.Shape.Compare(b.Shape) })
	free, white := plot.Series{Name: "Any square"}, plot.Series{Name: "White-only"}
	tables := map[retro.Family]*table{}
	for _, row := range rows {
		shape, family := row.Shape, row.Shape.Family()
		if family == retro.Strip {
			free.Add(shape.Squares(), float64(row.MostPresses))
			white.Add(shape.Squares(), float64(row.MostWhitePresses))
		}
		if tables[family] == nil {
			tables[family] = newTable("Shape", ">Boards", ">Solvable", ">Most presses",
				">Solvable white-only", ">Most presses white-only", ">Boards where white-only is longer")
		}
		tables[family].Add(shape.Name(), colourings(shape), row.Solvable, row.MostPresses, row.WhiteSolvable, row.MostWhitePresses, row.Longer)
		solvable.figures[shape] = row.Solvable
		presses.figures[shape] = int64(row.MostPresses)
		whitePresses.figures[shape] = int64(row.MostWhitePresses)
		longer.figures[shape] = row.Longer
	}
	p.chart("plots/lights-out.svg", plot.Chart{
		Title: "The hardest strip of each size", X: "Squares", Y: "Presses in a shortest solution", Series: []plot.Series{free, white},
	})
	for _, family := range sortedKeys(tables) {
		p.Heading(2, familyHeading(family))
		p.longTable(tables[family], 60)
	}
	p.sequences(2, solvable, presses, whitePresses, longer)
}
