package retro

import (
	"strings"
	"unique"
)

// A topology says how the cells of a rectangle are joined, where that is not as on squared paper.
// It is a comparable value. Cells are counted in reading order, gaps included.
type topology interface {
	family() Family
	// prefix returns what a board's notation has before its rows.
	prefix() string
	// name returns the name of the shape with no gaps.
	name(height, width int) string
	// neighbours returns the cells that are joined to one, of which there may be any number.
	neighbours(height, width, cell int) []int
	// symmetries is [grid.symmetries] for the shape with no gaps.
	symmetries(height, width int) (all [][]int, generators int)
	// mirrored returns the topology that keeps the same cells joined after a turn that does not
	// transpose.
	mirrored(turn) topology
	// flattened rearranges cells with gaps so that they are joined as on squared paper, if it can.
	flattened(cells string) (_ string, ok bool)
}

// A region is a rectangle of a grid that has a topology. Only gaps lie above it, below it and in the
// column on either side.
type region struct {
	topology
	top, left, height, width int
}

// A regionList holds a grid's regions from left to right. It is interned, so == compares the regions.
type regionList = unique.Handle[regionLink]

type regionLink struct {
	region
	next unique.Handle[regionLink]
}

// listOf interns some regions, which is quickest if they are those of an old list.
func listOf(regions []region, old regionList) regionList {
	if len(regions) == 0 {
		return regionList{}
	}
	var was regionLink
	if old != (regionList{}) {
		was = old.Value()
	}
	if link := (regionLink{regions[0], listOf(regions[1:], was.next)}); link != was {
		return unique.Make(link)
	}
	return old
}

// OnGrid reports whether the neighbours of each square are just the squares above, below and beside
// it. They are not in a ring, whole or broken.
func (g grid) OnGrid() bool { return g.joined == regionList{} }

// regions yields the grid's regions.
func (g grid) regions(yield func(region) bool) {
	for list := g.joined; list != (regionList{}) && yield(list.Value().region); {
		list = list.Value().next
	}
}

// joinedAs makes the whole grid one region.
func (g grid) joinedAs(t topology) grid {
	g.joined = listOf([]region{{t, 0, 0, g.Height(), g.width}}, g.joined)
	return g
}

// topology returns that of the first region, or nil. A grid with no gaps has no second.
func (g grid) topology() topology {
	if g.OnGrid() {
		return nil
	}
	return g.joined.Value().topology
}

// flattened drops the regions that need no topology any more, as that of a broken ring.
func (g grid) flattened() grid {
	kept := make([]region, 0, 1)
	for r := range g.regions {
		cells := g.cellsIn(r.top, r.top+r.height, r.left, r.left+r.width)
		if flat, ok := r.flattened(cells); ok {
			all := []byte(g.cells)
			paste(all[r.top*g.width+r.left:], g.width, flat, r.width)
			g.cells = string(all)
		} else if strings.ContainsAny(cells, "AB") {
			kept = append(kept, r)
		}
	}
	g.joined = listOf(kept, g.joined)
	return g
}
