package retro

import (
	"slices"

	"negative/internal/graph"
)

var treeFamily = family{one: "tree", many: "trees", shapes: remembered(trees)}

// trees lists each tree once, hung from its centre and numbered depth first.
//
// A rooted tree is the list of its vertices' depths in that order, and is written with the greatest
// subtrees first. Beyer and Hedetniemi's rule steps from each such list to the next below it.
func trees(n int) (shapes []Shape) {
	depths := make([]int, n)
	for v := range depths { // a path, hung from its middle
		depths[v] = v
		if v > n/2 {
			depths[v] -= n / 2
		}
	}
	for {
		if hangsFromCentre(depths) {
			shapes = append(shapes, treeOf(depths))
		}
		last := n - 1
		for depths[last] == 1 {
			last--
		}
		if last == 0 {
			slices.SortFunc(shapes, Shape.Compare)
			return shapes
		}
		for v, period := last, last-parentOf(depths, last); v < n; v++ {
			depths[v] = depths[v-period]
		}
	}
}

func parentOf(depths []int, v int) int {
	parent := v
	for depths[parent] >= depths[v] {
		parent--
	}
	return parent
}

// hangsFromCentre reports whether a root is the middle of a longest path or, if that has two middles,
// the one whose half of the tree is not the less.
func hangsFromCentre(depths []int) bool {
	if len(depths) <= 2 {
		return true
	}
	second := 2 + slices.Index(depths[2:], 1) // the root's second child
	if second < 2 {
		return false
	}
	first, rest := depths[1:second], depths[second:]
	if taller := slices.Max(first) - slices.Max(rest); taller != 1 {
		return taller == 0
	}
	return slices.CompareFunc(first[1:], rest, func(a, b int) int { return a - 1 - b }) <= 0
}

func treeOf(depths []int) Shape {
	parents := make([][]int, len(depths))
	for v := 1; v < len(depths); v++ {
		parents[v] = []int{parentOf(depths, v)}
	}
	return shapeOf(graph.Encode(parents))
}
