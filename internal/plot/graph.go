package plot

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/plot/vg"
)

// A graph is laid out by its stress, as by Kamada and Kawai: the distance between two vertices in the picture
// follows their distance in the graph. Vertices are then pushed clear of each other and of the edges that
// pass them. Of several such drawings, and a circle, the smallest with few crossings is kept.

const (
	// VertexWidth is the width of a vertex in a [GraphLayout].
	VertexWidth = 2 * disc

	disc       = 9  // the radius of a vertex
	spacing    = 34 // the least distance between the centres of vertices
	clearance  = 14 // the least distance from the centre of a vertex to an edge that passes it
	edgeLength = 46
	numberRoom = 7 // the radius of a vertex's number
)

// A GraphLayout places a graph's vertices within a rectangle, from its top left corner.
type GraphLayout struct {
	Vertices      []Vertex
	Width, Height vg.Length
}

// A Vertex of a graph is a disc, with its number nearby.
type Vertex struct{ Centre, Number vg.Point }

// LayOutGraph places the vertices of a graph, given the neighbours of each. The components follow one another in rows.
func LayOutGraph(graph [][]int) GraphLayout {
	const margin, rowWidth = disc + 2, 220
	l := GraphLayout{Vertices: make([]Vertex, len(graph))}
	placed := make([]bool, len(graph))
	var corner vg.Point // of the next component
	for first := range graph {
		if placed[first] {
			continue
		}
		members, part := componentOf(graph, first)
		d := drawComponent(part)
		numbers, _ := d.numbers()
		box := bounds(slices.Concat(d.points, numbers))
		if corner.X > rowWidth {
			corner = pt(0, l.Height+disc)
		}
		shift := corner.Add(pt(margin, margin)).Sub(box.Min)
		for i, v := range members {
			l.Vertices[v] = Vertex{Centre: rounded(d.points[i].Add(shift)), Number: rounded(numbers[i].Add(shift))}
			placed[v] = true
		}
		end := rounded(box.Max.Add(shift).Add(pt(margin, margin)))
		l.Width, l.Height = max(l.Width, end.X), max(l.Height, end.Y)
		corner.X = end.X + disc
	}
	return l
}

// componentOf returns the vertices that are connected to one, in order, and their graph with the vertices numbered afresh.
func componentOf(graph [][]int, first int) (members []int, part [][]int) {
	for v, steps := range distancesFrom(graph, first) {
		if v == first || steps > 0 {
			members = append(members, v)
		}
	}
	part = make([][]int, len(members))
	for i, v := range members {
		for _, w := range graph[v] {
			j, _ := slices.BinarySearch(members, w)
			part[i] = append(part[i], j)
		}
	}
	return members, part
}

// distancesFrom returns the number of edges from one vertex to each, or 0 where there is no path.
func distancesFrom(graph [][]int, from int) []int {
	steps := make([]int, len(graph))
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		for _, w := range graph[queue[0]] {
			if w != from && steps[w] == 0 {
				steps[w] = steps[queue[0]] + 1
				queue = append(queue, w)
			}
		}
	}
	return steps
}

// drawComponent returns the best of some drawings of a connected graph. A large graph gets fewer tries, and
// a very large or dense one gets the circle.
func drawComponent(graph [][]int) drawing {
	const mostTries, effort = 24, 20_000
	const mostPairs, mostEdgesEach = 600_000, 6
	var edges [][2]int
	for v, neighbours := range graph {
		for _, w := range neighbours {
			if v < w {
				edges = append(edges, [2]int{v, w})
			}
		}
	}
	best := inCircle(len(graph), edges)
	pairs := len(graph) * (len(graph) + len(edges)) // that a round of separate looks at
	tooDense := len(edges) > mostEdgesEach*len(graph)
	if len(graph) == 1 || pairs > mostPairs || tooDense {
		return best
	}
	least := best.cost()
	for try := range min(mostTries, 1+effort/pairs) {
		d := drawing{points: byStress(graph, rand.New(rand.NewPCG(uint64(try), 0))), edges: edges}
		d.separate()
		d.level()
		d.makeRoomForNumbers()
		cost := d.cost()
		better := cost < 0.97*least // by enough that rounding errors choose nothing
		if d.crowded != best.crowded {
			better = best.crowded
		}
		if better {
			best, least = d, cost
		}
	}
	return best
}

// inCircle puts the vertices clockwise from the top of a circle so large that no edge touches a third.
// That could take a radius that grows as the square of their number, so it stops at thrice the smallest.
func inCircle(n int, edges [][2]int) drawing {
	half := math.Pi / float64(max(n, 2)) // of the angle between one vertex and the next
	smallest := edgeLength / 2 / math.Sin(half)
	radius := smallest
	for _, e := range edges {
		if apart := float64(min(e[1]-e[0], n+e[0]-e[1])); apart > 1 {
			radius = max(radius, clearance/(math.Cos((apart-2)*half)-math.Cos(apart*half)))
		}
	}
	d := drawing{edges: edges, crowded: radius > 3*smallest}
	for v := range n {
		d.points = append(d.points, heading(2*half*float64(v)).Scale(vg.Length(min(radius, 3*smallest))))
	}
	return d
}

// byStress lowers the stress of a random drawing by stochastic gradient descent. It takes the pairs of vertices
// in a random order, and moves each pair towards its proper distance, by less in each round.
func byStress(graph [][]int, random *rand.Rand) []vg.Point {
	const rounds, lastRate = 80, 0.001
	type pair struct{ v, w, steps int }
	var pairs []pair
	points, diameter := make([]vg.Point, len(graph)), 1
	for v := range graph {
		points[v] = pt(vg.Length(random.Float64()), vg.Length(random.Float64()))
		for w, steps := range distancesFrom(graph, v)[:v] {
			pairs = append(pairs, pair{v: v, w: w, steps: steps})
			diameter = max(diameter, steps)
		}
	}
	rate := float64(diameter * diameter)
	cooling := math.Pow(lastRate/rate, 1.0/rounds)
	for range rounds {
		random.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
		for _, p := range pairs {
			share := vg.Length(min(1, rate/float64(p.steps*p.steps)))
			move := shortfall(points[p.v].Sub(points[p.w]), vg.Length(p.steps*edgeLength)).Scale(share / 2)
			points[p.v], points[p.w] = points[p.v].Add(move), points[p.w].Sub(move)
		}
		rate *= cooling
	}
	return points
}
