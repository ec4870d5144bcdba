package search

import (
	"slices"

	"negative/retro"
)

// A pass leads to other rules, which have a searcher of their own. That may add up values, though the
// searcher before the pass cannot.

// after returns the searcher for what a move leaves.
func (s *searcher) after(move int) *searcher {
	if move == retro.Pass {
		return s.passed
	}
	return s
}

// afterPass returns a sorted list of parts as the searcher after a pass names them.
func (s *searcher) afterPass(list []part) []part {
	renamed := make([]part, 0, len(list))
	for _, p := range list {
		if name := s.entry(p).passed[p&1]; name != 0 {
			renamed = append(renamed, name)
		} else if parts := s.passed.catalogue.enter(s.catalogue, s.catalogue.form(p)); len(parts) > 0 {
			s.entry(p).passed[p&1], renamed = parts[0], append(renamed, parts[0])
		}
	}
	s.passed.count(1)
	slices.Sort(renamed)
	return renamed
}

// enter returns the part that has a form in another catalogue, or none if it is one that is left out.
func (c *catalogue) enter(other *catalogue, f form) []part {
	switch {
	case f.edges != 0:
		c.graph.loaded = 0 // the number of the edges is the other's, so it must not be taken for one of c's
		c.graph.load(f.edges, other.edges[f.edges], f.cells)
		c.graph.loaded = 0
		return c.extractJoined(nil, 0)
	case f.isCycle():
		return c.addCycle(nil, []byte(f.cells))
	}
	return c.splitCells(nil, f.cells, int(f.width))
}
