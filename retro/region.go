package retro

import "strings"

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
	// turns returns how many of the first turns keep the topology as it is, and the game with it.
	turns() turn
	// mirrored returns the topology that keeps the same cells joined after a turn that does not
	// transpose.
	mirrored(turn) topology
	// flattened rearranges cells with gaps so that they need a simpler topology, or nil if they are
	// then joined as on squared paper. It may drop gaps from cells that are one row.
	flattened(width int, cells string) (string, topology)
}

// A region is a rectangle of a grid that has a topology. Only gaps lie above it, below it and in the
// column on either side.
type region struct {
	topology
	top, left, height, width int
}

// A regionList holds a grid's regions from left to right, and == compares them. It is nil, or a regionLink or,
// for one graph in the top left corner, just its edges, as there may be millions of those.
type regionList any

type regionLink struct {
	region
	next regionList
}

// firstOf returns the first link of a list, unless it is empty.
func firstOf(list regionList) (link regionLink, ok bool) {
	if e, isGraph := list.(edges); isGraph {
		return regionLink{region: region{topology: list.(topology), height: 1, width: e.code().Vertices()}}, true
	}
	link, ok = list.(regionLink)
	return link, ok
}

// listOf links some regions. It allocates nothing if they are those of an old list.
func listOf(regions []region, old regionList) regionList {
	if len(regions) == 0 {
		return nil
	}
	first := regions[0]
	if _, isGraph := first.topology.(edges); isGraph && len(regions) == 1 && first.top == 0 && first.left == 0 {
		return first.topology
	}
	was, _ := firstOf(old)
	if link := (regionLink{first, listOf(regions[1:], was.next)}); link != was {
		return link
	}
	return old
}

// OnGrid reports whether the neighbours of each square are just the squares above, below and beside
// it. They are not in a [Region], whole or broken.
func (g grid) OnGrid() bool { return g.joined == nil }

// A Region is a rectangle of a board whose squares are joined as in a family that is not on the grid:
// a ring, a torus, a cylinder, a king's board or, in one row, a graph. Top and Left count from 0.
type Region struct {
	Family                   Family
	Top, Left, Height, Width int
	IsGraph                  bool // whether the one row is just a list of a graph's vertices
}

// Holds reports whether a place lies in the region.
func (r Region) Holds(p Place) bool { return r.Left < p.Column && p.Column <= r.Left+r.Width }

// Regions returns the regions from left to right. Only gaps lie above and below each.
func (g grid) Regions() (list []Region) {
	for r := range g.regions {
		family := r.family()
		list = append(list, Region{
			Family: family, IsGraph: family == Graph || family == Tree,
			Top: r.top, Left: r.left, Height: r.height, Width: r.width,
		})
	}
	return list
}

// CutAt returns the board with the cells of one of its regions moved round, so that those of a row and a
// column, counted from 0 within the region, come first. It is the same game if the region wraps that way.
func (b Board) CutAt(r Region, row, column int) Board {
	cells := []byte(b.cells)
	for i := range r.Height {
		from, to := (r.Top+(row+i)%r.Height)*b.width+r.Left, cells[(r.Top+i)*b.width+r.Left:]
		copy(to[copy(to, b.cells[from+column:from+r.Width]):], b.cells[from:from+column])
	}
	return Board{b.with(cells)}
}

// regions yields the grid's regions.
func (g grid) regions(yield func(region) bool) {
	for link, ok := firstOf(g.joined); ok && yield(link.region); {
		link, ok = firstOf(link.next)
	}
}

// joinedAs makes the whole grid one region.
func (g grid) joinedAs(t topology) grid {
	g.joined = listOf([]region{{t, 0, 0, g.Height(), g.width}}, g.joined)
	return g
}

// topology returns that of the first region, or nil. A grid with no gaps has no second.
func (g grid) topology() topology {
	if link, ok := g.joined.(regionLink); ok {
		return link.topology
	}
	only, _ := g.joined.(topology)
	return only
}

// flattened drops the regions that need no topology any more, as that of a broken ring, and the
// vertices that are gone from a graph.
func (g grid) flattened() grid {
	kept, dropped := make([]region, 0, 1), 0
	for r := range g.regions {
		r.left -= dropped
		cells := g.cellsIn(r.top, r.top+r.height, r.left, r.left+r.width)
		if !strings.ContainsAny(cells, "AB") {
			continue
		}
		if strings.IndexByte(cells, cellGap) >= 0 {
			cells, r.topology = r.flattened(r.width, cells)
			spare := r.width - len(cells)/r.height
			r.width, dropped = r.width-spare, dropped+spare
			all := make([]byte, 0, len(g.cells))
			for row := range g.Height() {
				all = append(append(all, g.cellsIn(row, row+1, 0, r.left)...), g.cellsIn(row, row+1, r.left+spare, g.width)...)
			}
			g.width -= spare
			paste(all[r.top*g.width+r.left:], g.width, cells, r.width)
			g.cells = string(all)
		}
		if r.topology != nil {
			kept = append(kept, r)
		}
	}
	g.joined = listOf(kept, g.joined)
	return g
}
