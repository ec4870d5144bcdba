package graph

import (
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"negative/internal/usertext"
)

// Prefix starts the name of a graph's shape, and its graph6 follows.
const Prefix = "graph:"

// MostWritten is the most vertices that a graph read from text can have.
const MostWritten = 512

// ErrTooMany says that a graph would pass [MostWritten].
var ErrTooMany = fmt.Errorf("the graph has more than the limit of %d vertices", MostWritten)

// The most graphs that are held in memory, and the most bytes of their graph6.
const mostHeld, mostHeldBytes = 2_000_000, 64_000_000

// Read yields the graph on each line, in graph6 or sparse6, with or without the header of either. It passes
// over blank lines, a heading, what follows a #, and a graph that repeats one of as many as can be held.
// A text with an edge on each line is one graph. It ends at an error, which starts with its line.
func Read(r io.Reader) iter.Seq2[Graph6, error] {
	return func(yield func(Graph6, error) bool) {
		seen := set{short: make([]uint64, leastSlots), long: map[Graph6]bool{}}
		var edges edgeFile
		for line := range usertext.Lines(r) {
			g, err := graphOn(line)
			if err != nil {
				err = fmt.Errorf("line %d: %w", line.Number, err)
			}
			if seen.graphs == 0 && (err != nil || edges.noGraph != nil) {
				g, err = "", edges.read(line, err)
			}
			if err != nil {
				yield("", err)
				return
			}
			if g != "" && seen.add(g) && !yield(g, nil) {
				return
			}
		}
		if seen.graphs == 0 {
			yield(edges.graph())
		}
	}
}

// Collect returns all of some graphs, in order of size and then of their graph6.
func Collect(graphs iter.Seq2[Graph6, error]) (all []Graph6, _ error) {
	bytes := 0
	for g, err := range graphs {
		if err != nil {
			return nil, err
		}
		all, bytes = append(all, g), bytes+len(g)
		if len(all) > mostHeld || bytes > mostHeldBytes {
			return nil, fmt.Errorf("a list that is held in memory is limited to %s graphs, and to %s in graph6; "+
				"check and tabulate take any number, if x is the only variable", usertext.Count(mostHeld), usertext.Bytes(mostHeldBytes))
		}
	}
	slices.Sort(all)
	return all, nil
}

// noGraph matches a blank line, the heading of a column, and a fence of markdown. None has the length of a graph6.
var noGraph = regexp.MustCompile("^(?i:|g6|graph6?|graphs|sparse6|```(te?xt)?)$")

// graphOn returns the graph on a line, or "" if it has none.
func graphOn(line usertext.Line) (Graph6, error) {
	if g, err := Parse(line.Text, MostWritten); err == nil || line.Err != nil {
		return g, line.Err
	}
	// Nothing that may stand around a graph can be part of one.
	text, _, _ := strings.Cut(line.Text, "#")
	text = strings.Trim(text, " \t\"',\u00a0\u200b\ufeff\x1a")
	for _, prefix := range []string{">>graph6<<", ">>sparse6<<", Prefix} {
		text = strings.TrimPrefix(text, prefix)
	}
	if noGraph.MatchString(text) {
		return "", nil
	}
	g, err := Parse(text, MostWritten)
	if err != nil {
		return "", fmt.Errorf("%q: %w", usertext.Clip(text), err)
	}
	return g, nil
}
