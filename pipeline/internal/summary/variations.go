package summary

import (
	"cmp"

	"negative/internal/pages"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/retro"
)

// lightsOut sums up the puzzle on one shape.
func lightsOut(s retro.Shape, table *retro.PressTable) pages.LightsOutRow {
	row := pages.LightsOutRow{Shape: s}
	for c, free := range table.Free {
		if free != retro.Unsolvable {
			row.Solvable++
			row.MostPresses = max(row.MostPresses, int(free))
		}
		if white := table.White[c]; white != retro.Unsolvable {
			row.WhiteSolvable++
			row.MostWhitePresses = max(row.MostWhitePresses, int(white))
			if white > free {
				row.Longer++
			}
		}
	}
	return row
}

// places counts a shape's boards of each place.
func places(s retro.Shape, table []uint8) pages.SplitRow {
	var counts [256]int64 // so that no byte can be out of range
	for _, place := range table {
		counts[place]++
	}
	return pages.SplitRow{Shape: s, Boards: [3]int64(counts[1:])}
}

// bidding counts a shape's boards whose bidding value is above, at and below 1/2.
func bidding(s retro.Shape, table []uint32) pages.SplitRow {
	row := pages.SplitRow{Shape: s}
	half := uint32(1) << s.Squares()
	for _, entry := range table {
		row.Boards[1+cmp.Compare(half, entry)]++
	}
	return row
}

// byShape returns a row for each shape that has a table of some kind, under however many rules that is held.
func byShape[T, Row any](
	reader *dataset.Reader, files layout.Files, kind retro.Kind[T], sumUp func(retro.Shape, T) Row,
) (rows []Row, _ error) {
	counted := map[string]bool{}
	for _, f := range files.OfKind(kinds.Named(string(kind))) {
		for _, s := range f.Spans {
			id := identity(s.Shape)
			if counted[id] {
				continue
			}
			table, err := dataset.ReadAs(reader, kind, s)
			if err != nil {
				return nil, err
			}
			counted[id] = true
			rows = append(rows, sumUp(s.Shape, table))
		}
	}
	return rows, nil
}
