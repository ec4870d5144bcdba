package price

import (
	"negative/pipeline/internal/answer"
	"negative/pipeline/internal/export"
	"negative/pipeline/internal/layout"
)

// Reading returns the memory that it takes to read some groups' tables a shape at a time, to sum up
// their values and, if asked, to check their rows.
func Reading(groups []*layout.Group, rows bool) float64 {
	const rowMemory = 200 // of a file too short to fill a worker
	most := boards(groups, layout.Values) / boardsPerValue * tallyMemory
	for _, g := range groups {
		var oneShape, checking float64
		for _, kind := range layout.Kinds() {
			switch held := len(g.Holding(kind)); {
			case held == 0 || kind == layout.Takes:
			case !kind.IsRows():
				oneShape += answer.TableBytes([]*layout.Group{g}, kind) / float64(held)
			case rows:
				checking = max(checking, min(boards([]*layout.Group{g}, kind)*rowMemory, export.WorkerMemory))
			}
		}
		// The table before is still there, as garbage, when the next is read.
		most = max(most, 2*oneShape+checking+boards([]*layout.Group{g}, layout.Values)/boardsPerValue*formMemory)
	}
	return answer.IdleMemory + shapes(groups)*shapeMemory + most
}
