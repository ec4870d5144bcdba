package retro

import (
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// The tests have one more family, of any graph at all, defined just as a real one would be. Its
// boards are written "any:EDGES:COLOURS", with two bytes in hexadecimal for each edge.
var AnyGraph = func() Family {
	parse := func(text string) (grid, error) {
		digits, colours, _ := strings.Cut(text, ":")
		edges, err := hex.DecodeString(digits)
		return grid{width: len(colours), cells: colours}.joinedAs(anyGraph{string(edges), len(colours)}), err
	}
	families = append(families, family{
		one: "any", many: "any graphs", numerous: true, parseBoard: parse,
		example: "any:0001:AA", name: regexp.MustCompile(`^any:(.*)$`),
		parseName: func(match []string) (Shape, error) {
			g, err := parse(match[1])
			return Shape{g}, err
		},
	})
	return Family(len(families) - 1)
}()

type anyGraph struct {
	edges    string
	vertices int
}

func (anyGraph) family() Family                       { return AnyGraph }
func (g anyGraph) prefix() string                     { return fmt.Sprintf("any:%x:", g.edges) }
func (g anyGraph) name(_, n int) string               { return g.prefix() + strings.Repeat("A", n) }
func (anyGraph) symmetries(_, _ int) ([][]int, int)   { return nil, 0 }
func (anyGraph) flattened(string) (_ string, ok bool) { return "", false }

func (g anyGraph) neighbours(_, _, cell int) (list []int) {
	for i, end := range []byte(g.edges) {
		if int(end) == cell {
			list = append(list, int(g.edges[i^1]))
		}
	}
	slices.Sort(list)
	return list
}

func (g anyGraph) mirrored(t turn) topology {
	edges := []byte(g.edges)
	for i := 0; i < len(edges) && t&mirrorColumns != 0; i++ {
		edges[i] = byte(g.vertices-1) - edges[i]
	}
	return anyGraph{string(edges), g.vertices}
}
