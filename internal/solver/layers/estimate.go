package layers

import (
	"context"
	"hash/maphash"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"negative/internal/graph"
	"negative/internal/solver"
	"negative/retro"
)

// Estimate prices a job in a fraction of a second, however large it is. Small jobs and thin families
// are counted exactly; for the rest it samples each layer. Figures too large for a float are +Inf.
func Estimate(job Job) solver.Cost {
	others := job.bySize()
	shapes, classes := make([]float64, len(others)), make([]float64, len(others))
	longest, degree, subsets := 0, 0, 0.0
	for k, list := range others {
		others[k] = list[:0]
		for i, shape := range list {
			if shape.OnGrid() || i%(1+len(list)/1000) == 0 { // of very many graphs, some will do
				degree = max(degree, mostNeighbours(shape))
			}
			switch {
			case k == 0:
			case min(shape.Height(), shape.Width()) > 1 || !shape.Family().Thin():
				others[k] = append(others[k], shape)
				subsets += math.Ldexp(1, k)
			case shape.OnGrid():
				longest = k
			default: // a cycle, in which every move leaves one strip
				shapes[k], classes[k], longest = 1, 1, max(longest, k-1)
			}
		}
	}
	if subsets <= 1<<17 && longest <= 24 {
		if p, err := NewPlan(context.Background(), job, 0); err == nil {
			return p.Cost()
		}
	}
	for k, count := range stripLayers(longest) {
		shapes[k] += count
		classes[k]++
	}
	if subsets > 0 {
		_ = graph.Parallel(context.Background(), graph.Workers(0), len(others)-1, func(_, i int) error { // cannot fail
			count, connected := sampleLayer(others, i+1)
			shapes[i+1] += count
			classes[i+1] += count * connected
			return nil
		})
	}
	c := &sizing{pieceBytes: pieceBytes}
	c.recurrence, _ = job.recurrence()
	for k := range shapes {
		const perShape, perClass, spare = 32, 24, 1.15 // bytes, and the room that lists have to grow
		c.planMemory += spare * (shapes[k]*float64(perShape+4*k) + classes[k]*float64(perClass+k*(k+2+4*degree)))
	}
	return c.priced(shapes, classes).Cost
}

// mostNeighbours bounds the degree of a shape.
func mostNeighbours(shape retro.Shape) int {
	if shape.OnGrid() || shape.Squares() == 0 {
		return min(shape.Height(), shape.Width(), 3) + 1
	}
	return len(slices.MaxFunc(shape.Neighbours(), func(a, b []int) int { return len(a) - len(b) }))
}

// mostPriced is the size past which one table is too large for a float, and counting is idle.
const mostPriced = 1030

// stripLayers counts the shapes in each layer of a strip. They are the partitions of k into at most
// n-k+1 parts, since parts need a gap between them.
func stripLayers(n int) []float64 {
	counts, partitions := make([]float64, n+1), make([]float64, n+1)
	counts[0], partitions[0] = 1, 1
	for parts := 1; parts <= n; parts++ {
		k := n - parts + 1
		for sum := parts; sum <= k && n <= mostPriced; sum++ {
			partitions[sum] += partitions[sum-parts]
		}
		counts[k] = max(partitions[k], 1)
	}
	return counts
}

// sampleLayer estimates how many shapes of k squares lie inside the given ones, which are listed by
// size, and the share of them that are connected. It draws sets of k squares at random, and sees
// how often it meets a shape again.
func sampleLayer(sizes [][]retro.Shape, k int) (count, connected float64) {
	top := len(sizes) - 1
	if top > mostPriced {
		return 1, 1
	}
	const mostSampled = 40 // past this, repeats are too rare to see in time
	subsets, ceiling, onGrid := make([]float64, len(sizes)), 0.0, true
	for n := k; n <= top; n++ {
		subsets[n] = subsets[n-1]
		if len(sizes[n]) > 0 {
			subsets[n] += float64(len(sizes[n])) * binomial(n, k)
			ceiling += float64(len(sizes[n])) * math.Ceil(binomial(n, k)/symmetries(sizes[n]))
			onGrid = onGrid && !slices.ContainsFunc(sizes[n], func(s retro.Shape) bool { return !s.OnGrid() })
		}
	}
	if onGrid {
		ceiling = min(ceiling, math.Pow(3, float64(k))) // graphs on a grid are fewer than 3^k
	}
	if top > mostSampled || ceiling == 0 {
		return ceiling, 0.25
	}

	s := sampler{rng: rand.New(rand.NewPCG(0, uint64(k))), graphs: map[retro.Shape]graph.Graph{}}
	met, times := map[uint64]int{}, map[int]float64{} // how often each shape, and how many that often
	most := min(5_000_000/(top*top), 10_000)
	for draws := 0; draws < most && times[2] < 400 && draws < 64+4*len(met); draws++ {
		n := k
		for x := s.rng.Float64() * subsets[top]; subsets[n] <= x && n < top; {
			n++
		}
		name, whole := s.draw(sizes[n][s.rng.IntN(len(sizes[n]))], k)
		if met[name] == 0 && whole {
			connected++
		}
		times[met[name]]--
		met[name]++
		times[met[name]]++
	}
	seen := float64(len(met))
	return max(seen, math.Round(min(seen+unseen(seen, times[1], times[2], times[3]), ceiling))), connected / seen
}

// unseen estimates how many shapes a sample has missed, from how many it has seen in all, and once,
// twice and three times.
func unseen(seen, once, twice, thrice float64) float64 {
	if twice < 8 && once > 100 {
		return math.Inf(1)
	}
	// Chao's estimate is right if all shapes are equally likely, and falls short otherwise. Both
	// corrections are then 1 in a small sample. Their form is fitted to rectangles of 20 to 26 squares.
	chao := once * (once - 1) / (2 * (twice + 1))
	uneven := 3 * thrice * once / (2*twice*twice + 1)
	return chao * (1 + uneven) / 2 * seen / (once + twice + 1)
}

func binomial(n, k int) float64 {
	lgamma := func(x int) float64 {
		y, _ := math.Lgamma(float64(x + 1))
		return y
	}
	return math.Round(math.Exp(lgamma(n) - lgamma(k) - lgamma(n-k)))
}

// symmetries returns a number of symmetries that each of some shapes is known to have.
func symmetries(shapes []retro.Shape) float64 {
	least := 8.0
	for _, shape := range shapes {
		if !shape.OnGrid() || shape.Squares() != shape.Height()*shape.Width() {
			return 1
		}
		if shape.Height() != shape.Width() {
			least = 4
		}
	}
	return least
}

type sampler struct {
	graph.Labelling
	rng    *rand.Rand
	graphs map[retro.Shape]graph.Graph
}

// draw keeps k random squares of a shape. It returns a hash of their graph, and whether that is
// connected.
func (s *sampler) draw(shape retro.Shape, k int) (name uint64, connected bool) {
	g := s.graphs[shape]
	if g == nil {
		g = graphOf(shape)
		s.graphs[shape] = g
	}
	kept := g.All()
	for bits.OnesCount64(kept) > k {
		kept &^= 1 << s.rng.IntN(len(g))
	}
	for part := range g.Components(kept) {
		s.Label(g, part)
		name, connected = name+maphash.Bytes(seed, s.Key), part == kept
	}
	return name, connected
}
