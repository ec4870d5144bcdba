package summary

import (
	"cmp"

	"negative/internal/pages"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/retro"
)

// places counts the boards of each place, on each shape in some files.
func places(reader *dataset.Reader, files []*layout.File) ([]pages.SplitRow, error) {
	return split(reader, retro.Places, files, func(places []uint8, _ int, boards *[3]int64) {
		var counts [256]int64 // so that no byte can be out of range
		for _, place := range places {
			counts[place]++
		}
		copy(boards[:], counts[1:])
	})
}

// bidding counts the boards whose bidding value is above, at and below 1/2.
func bidding(reader *dataset.Reader, files []*layout.File) ([]pages.SplitRow, error) {
	return split(reader, retro.Bidding, files, func(entries []uint32, squares int, boards *[3]int64) {
		half := uint32(1) << squares
		for _, entry := range entries {
			boards[1+cmp.Compare(half, entry)]++
		}
	})
}

// split counts each shape once, under however many rules it is held.
func split[T any](reader *dataset.Reader, kind retro.Kind[T], files []*layout.File, count func(table T, squares int, boards *[3]int64)) ([]pages.SplitRow, error) {
	var rows []pages.SplitRow
	counted := map[string]bool{}
	for _, f := range layout.OfKind(files, kinds.Named(string(kind))) {
		for _, s := range f.Spans {
			id := identity(s.Shape)
			if counted[id] {
				continue
			}
			table, err := dataset.ReadAs(reader, kind, s.Rules, s.Shape)
			if err != nil {
				return nil, err
			}
			counted[id] = true
			rows = append(rows, pages.SplitRow{Shape: s.Shape})
			count(table, f.Group.Squares, &rows[len(rows)-1].Boards)
		}
	}
	return rows, nil
}
