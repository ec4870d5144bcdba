package summary

import (
	"maps"
	"slices"
	"strings"

	"negative/pipeline/internal/config"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/rows"
	"negative/retro"
)

// Distinct returns the tables among some files, with each graph in only one of its numberings, so that no
// total counts it twice. It keeps the first numbering that the settings list or, if they list none, the first of all.
func Distinct(files layout.Files, settings config.Settings) (tables layout.Files) {
	listed := map[retro.Shape]bool{}
	for _, sweep := range settings.Sweeps {
		for _, shape := range sweep.Shapes {
			listed[shape] = true
		}
	}
	for _, f := range files {
		switch {
		case f.IsRows():
		case f.Family == retro.Tree || f.Family == retro.Graph:
			table := *f
			table.Spans = oneOfEachGraph(f.Spans, listed)
			tables = append(tables, &table)
		default:
			tables = append(tables, f)
		}
	}
	return tables
}

func oneOfEachGraph(spans []rows.Span, listed map[retro.Shape]bool) []rows.Span {
	chosen := map[string]int{} // an index of spans, by identity
	for i, s := range spans {
		id := identity(s.Shape)
		if other, found := chosen[id]; !found || listed[s.Shape] && !listed[spans[other].Shape] {
			chosen[id] = i
		}
	}
	var kept []rows.Span
	for _, i := range slices.Sorted(maps.Values(chosen)) {
		kept = append(kept, spans[i])
	}
	return kept
}

// identity returns a text that two shapes share just if they are one shape, or two numberings of one graph.
func identity(s retro.Shape) string {
	name := s.Name()
	if !strings.HasPrefix(name, "graph:") {
		return name
	}
	return canonicalForm(s.Neighbours(), s.Family() == retro.Tree)
}
