package summary

import (
	"context"
	"slices"
	"strings"
	"sync"

	"negative/internal/graph"
	"negative/internal/packed"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/rows"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// Distinct returns the tables among some files, with each graph in only one of its numberings, so that no
// total counts it twice. It keeps the first numbering that the settings list or, if they list none, the first of all.
func Distinct(workers int, files layout.Files, settings config.Settings) (tables layout.Files) {
	listed := sync.OnceValue(func() map[retro.Shape]bool {
		listed := map[retro.Shape]bool{}
		for _, sweep := range settings.Sweeps {
			for _, shape := range sweep.Shapes {
				listed[shape] = true
			}
		}
		return listed
	})
	for _, f := range files {
		switch {
		case f.IsRows():
		case f.Family == retro.Tree || f.Family == retro.Graph:
			table := *f
			table.Spans = oneOfEachGraph(workers, f, listed)
			tables = append(tables, &table)
		default:
			tables = append(tables, f)
		}
	}
	return tables
}

// oneOfEachGraph finds the identity of a graph only if another has the same invariant, which is seldom.
func oneOfEachGraph(workers int, f *layout.File, listed func() map[retro.Shape]bool) []rows.Span {
	invariants := make([]uint64, len(f.Spans))
	_ = work.Runs(context.Background(), workers, len(f.Spans), func(from, to int) error { // nothing fails
		g, labelling := make(graph.Graph, f.Squares), new(graph.Labelling)
		for i := from; i < to; i++ {
			packed.Edges(f.Spans[i].Shape, g)
			invariants[i] = labelling.Invariant(g)
		}
		return nil
	})
	sharing := make(map[uint64]int32, len(invariants))
	for _, invariant := range invariants {
		sharing[invariant]++
	}
	kept := make([]rows.Span, 0, len(f.Spans))
	chosen := map[string]int{} // an index of kept, by identity
	for i, s := range f.Spans {
		if sharing[invariants[i]] > 1 {
			id := identity(s.Shape)
			if other, found := chosen[id]; found {
				if !listed()[s.Shape] || listed()[kept[other].Shape] {
					continue
				}
				kept[other] = rows.Span{}
			}
			chosen[id] = len(kept)
		}
		kept = append(kept, s)
	}
	return slices.DeleteFunc(kept, func(s rows.Span) bool { return s.Boards() == 0 })
}

// identity returns a text that two shapes share just if they are one shape, or two numberings of one graph.
func identity(s retro.Shape) string {
	name := s.Name()
	if !strings.HasPrefix(name, "graph:") {
		return name
	}
	return canonicalForm(s.Neighbours(), s.Family() == retro.Tree)
}
