package retro_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"negative/internal/graph"
	"negative/internal/listing"
	"negative/internal/oracle"
	"negative/internal/symmetry"
	"negative/internal/testkit"
	"negative/retro"
)

func shapeNamed(name string) retro.Shape { return testkit.Must(retro.ParseShape(name)) }

func TestNamesOfOtherShapes(t *testing.T) {
	for text, want := range map[string]string{
		"Torus 4 × 3": "torus3x4 torus", "cylinder4x3": "cylinder4x3 cylinder", "cylinder1x5": "ring5 ring",
		"king3x2": "king2x3 king", "king4x1": "1x4 strip", "GRAPH:D~{": "graph:D~{ graph", "graph:Cs": "graph:Cs tree", "graph:0-1, 0-2,3-0": "graph:Cs tree",
		"graph:@": "graph:@ tree", "graph:B?": "graph:B? graph", "graph:Cw": "graph:Cw graph", "graph::Fa@x^": "graph:Fw??G graph",
		"torus:-##/###/###": "torus:###/###/##- graph", "torus:#-#/---/#-#": "2x2 rectangle", "king:#-/-#": "king:#-/-# graph",
		"cylinder:#-#/#-#": "2x2 rectangle", "king:#-#/#-#": "#-#/#-# scattered",
	} {
		if s, err := retro.ParseShape(text); err != nil || fmt.Sprint(s, " ", s.Family()) != want || shapeNamed(s.Name()) != s {
			t.Errorf("%s is %v, a %v, want %s: %v", text, s, s.Family(), want, err)
		}
	}
	for text, want := range map[string]string{
		"torus:AB/BA/AA": "at least 3", "cylinder:AB/BA/AA": "at least 3", "tours:AAA": `"torus"`, "graph:D~{": "a colon and a colour",
		"graph:D~{:AB": "needs 5", "graph:d~{:ABBAA": "37 vertices", "graph:A_:A/B": "one row", "graph:A_:AC": "column 2",
		"graph:1-2,2-3:AAB": "needs 4, for the vertices 0 to 3", "graph:0-1,1-0:AB": "1 to 0 is repeated", "graph:0-0:A": "has a loop",
		"graph:0-1-2:AAB": `"0-1-2" is no edge`, "graph:0-512:AB": "limit of 512", "graph:0-1,1-2": "a colon and a colour",
	} {
		if _, err := retro.ParseBoard(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", text, err, want)
		}
	}
}

// The lines are as nauty writes them.
func TestListsOfGraphs(t *testing.T) {
	path := make([][]int, 70)
	for v := range 69 {
		path[v] = []int{v + 1}
	}
	for text, want := range map[string]string{
		">>graph6<<CF\nBw\n\n CF # again\r\n": "[graph:Bw graph:CF]", ">>sparse6<<:Cdf\n:Ccf\n": "[graph:Ck graph:Cs]",
		":@\n:An\n:CoJ\n:BcN": "[graph:@ graph:A_ graph:Bw graph:CW]", "Graph6\n\"graph:A_\",": "[graph:A_]",
		string(graph.Encode(oracle.GraphShape(path).Neighbours())): "[graph:~?@EhCGGC@?G?_@?@??_?G?@",
		"A_\n:AN": "line 2: \":AN\": vertex 0 has a loop", ":Ab": "0 to 1 is repeated", "\n&B?o": "line 2: \"&B?o\": it is a directed",
		">>digraph6<<&B?o": "directed", ";Ab": "incremental", "A_\nD~": "length of 3, not 2", "A`": "cannot be '`'", "?": "no vertices",
		"A_\n0 1": "character 1 is '0'", "~~~~~~~~": "limit of 512", "~?": "ends before", "# none\n": "no graphs", ":An~": "goes on past",
		"0 1\n1 2 {}\n\n2 0 # again": "[graph:Bw]", "Graph 7\r\nv1,v2\r\n\"1\",\"2\"\r\n2;3\r\n,\r\n": "[graph:Bg]", "0 1\n1 2 5": `line 2, as a list of edges: "1 2 5" is no edge`,
		"v,w\nNaN,1\n1,2": `line 2, as a list of edges: "NaN,1"`, "0,1\n#N/A,2": "line 2", "0 1\nA_": "line 2", "board,score\n13,2": "line 1", "0 1 7": "just two numbers",
		"my graphs\nA_": `line 1: "my graphs"`, "0 1\n1 0": "vertex 1 to 0 is repeated",
		"3 2\n1 2\n1 3": "line 1, as a list of edges: it may be an edge, or may count 3 vertices", "3 2\n0 1\n1 2": "may count", "2 3\n0 1\n1 2": "[graph:Ch]",
	} {
		shapes, err := retro.ParseGraphs(text)
		if got := fmt.Sprint(shapes, err); !strings.Contains(got, want) {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func FuzzParseGraphs(f *testing.F) {
	for _, seed := range []string{"D~{\n:Fa@x^", ">>sparse6<<:Ab", "~?@E", "&B?o"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		shapes, _ := retro.ParseGraphs(text)
		for _, s := range shapes {
			if shapeNamed(s.Name()) != s || oracle.GraphShape(s.Neighbours()) != s {
				t.Errorf("%v does not read back", s)
			}
		}
	})
}

// rootedForm spells a tree in a way that does not depend on its numbering.
func rootedForm(neighbours [][]int, v, parent int) string {
	var children []string
	for _, w := range neighbours[v] {
		if w != parent {
			children = append(children, rootedForm(neighbours, w, v))
		}
	}
	slices.Sort(children)
	return "(" + strings.Join(children, "") + ")"
}

func TestTreesAreA000055(t *testing.T) {
	counts := []int{1, 1, 1, 2, 3, 6, 11, 23, 47, 106, 235, 551, 1301, 3159, 7741, 19320, 48629, 123867}
	for i, want := range counts[:testkit.Sized(12, 16, 18)] {
		trees, forms := retro.Tree.Shapes(i+1), map[string]bool{}
		for _, tree := range trees[:min(len(trees), 551)] {
			var all []string
			for v := range tree.Squares() {
				all = append(all, rootedForm(tree.Neighbours(), v, -1))
			}
			if forms[slices.Min(all)] || tree.Family() != retro.Tree {
				t.Errorf("%v is listed twice, or is no tree", tree)
			}
			forms[slices.Min(all)] = true
		}
		if len(trees) != want || math.Abs(listing.Count(retro.Tree, i+1)/float64(want)-1) > 0.2 {
			t.Errorf("%d trees of %d vertices, and about %.0f, want %d", len(trees), i+1, listing.Count(retro.Tree, i+1), want)
		}
	}
}

// plainAutomorphisms tries every way of numbering the squares that keeps the edges so far.
func plainAutomorphisms(neighbours [][]int, image []int) (all [][]int) {
	v := len(image)
	if v == len(neighbours) {
		return [][]int{slices.Clone(image)}
	}
	for w := range neighbours {
		fits := true
		for u, x := range image {
			fits = fits && x != w && slices.Contains(neighbours[v], u) == slices.Contains(neighbours[w], x)
		}
		if fits {
			all = append(all, plainAutomorphisms(neighbours, append(image, w))...)
		}
	}
	return all
}

func shuffled(random *rand.Rand, s retro.Shape) retro.Shape {
	to, neighbours := random.Perm(s.Squares()), make([][]int, s.Squares())
	for v, around := range s.Neighbours() {
		for _, w := range around {
			neighbours[to[v]] = append(neighbours[to[v]], to[w])
		}
	}
	return oracle.GraphShape(neighbours)
}

func TestLowestUnderAllAutomorphisms(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	shapes := retro.Tree.Shapes(7)
	for _, name := range strings.Fields("torus3x3 cylinder2x4 cylinder3x3 king2x4 king3x3 ring7 graph:IheA@GUAo graph:E~~w torus:###/#-#/###") {
		shapes = append(shapes, shapeNamed(name))
	}
	shapes = append(shapes, oracle.GraphShape(board("ring:AAA+ring:AAA+ring:AAAA").Neighbours())) // which degrees cannot tell apart
	for range testkit.Sized(10, 40, 400) {
		density := random.Float64()
		shapes = append(shapes, graphOf(t, 1+random.IntN(7), func(_, _ int) bool { return random.Float64() < density }))
	}
	for _, s := range shapes {
		shapes = append(shapes, shuffled(random, s))
	}
	for _, s := range shapes {
		all, test := plainAutomorphisms(s.Neighbours(), nil), symmetry.LowestTest(s)
		if symmetry.Count(s) != float64(len(all)) || len(all) <= symmetry.MaxListed && len(symmetry.All(s)) != len(all)-1 {
			t.Fatalf("%v has %v symmetries, want %d", s, symmetry.Count(s), len(all))
		}
		for c := range uint64(1) << s.Squares() {
			b := s.Board(c)
			colours := b.Colours()
			want := !slices.ContainsFunc(all, func(from []int) bool {
				for square, source := range from {
					if colours[source] != colours[square] {
						return colours[source] == retro.A
					}
				}
				return false
			})
			if symmetry.Lowest(b) != want || test(c) != want {
				t.Fatalf("%v: lowest is %v and %v, want %v", b, symmetry.Lowest(b), test(c), want)
			}
		}
	}
}

// Lowest boards are the colourings up to symmetry, which are known for these shapes.
func TestLowestWithVeryManySymmetries(t *testing.T) {
	spider := func(legs int) retro.Shape {
		return graphOf(t, 2*legs+1, func(a, b int) bool { return a == 0 && b%2 == 1 || a%2 == 1 && b == a+1 })
	}
	complete := func(n int) retro.Shape { return graphOf(t, n, func(_, _ int) bool { return true }) }
	star := func(n int) retro.Shape { return graphOf(t, n, func(a, _ int) bool { return a == 0 }) }
	random := rand.New(rand.NewPCG(5, 6))
	for s, want := range map[retro.Shape]int{
		complete(16): 17, star(16): 32, spider(7): 2 * 120, shuffled(random, spider(7)): 2 * 120, retro.LatticeShape(retro.Torus, 4, 4): 402, // A000616
	} {
		test, got := symmetry.LowestTest(s), 0
		for c := range uint64(1) << s.Squares() {
			if test(c) {
				got++
			}
		}
		if got != want {
			t.Errorf("%v has %d lowest boards, want %d", s, got, want)
		}
	}
	for _, s := range []retro.Shape{complete(70), star(70), spider(35)} {
		sorted := slices.Concat(make([]retro.Colour, 31), slices.Repeat([]retro.Colour{retro.B}, s.Squares()-31))
		if b := s.Paint(sorted); !symmetry.Lowest(b) || symmetry.Lowest(b.Swap()) {
			t.Errorf("%v is not lowest, or its swap is", b)
		}
	}
}

// Trimming may unroll a torus or renumber a graph, and turning may transpose, but the game is the same.
func TestOtherShapesKeepTheirGame(t *testing.T) {
	random, plain := rand.New(rand.NewPCG(7, 8)), oracle.NewMinimax(retro.Partisan)
	shapes := []retro.Shape{retro.LatticeShape(retro.Torus, 4, 3), retro.LatticeShape(retro.Cylinder, 4, 3), retro.LatticeShape(retro.King, 4, 3), shapeNamed("graph:IheA@GUAo")}
	degrees := func(b retro.Board) (list []int) {
		for square, around := range b.Neighbours() {
			list = append(list, 2*len(around)+int(b.Colours()[square]))
		}
		return slices.Sorted(slices.Values(list))
	}
	for range testkit.Sized(50, 200, 2000) {
		b := shapes[random.IntN(len(shapes))].Board(random.Uint64())
		if random.IntN(2) == 0 {
			b = retro.Sum(shapes[random.IntN(len(shapes))].Board(random.Uint64()), b)
		}
		for left := 1 + random.IntN(b.Squares()); b.Squares() > left; {
			b = b.Take(random.IntN(b.Squares()))
		}
		for _, same := range []retro.Board{board(b.String()), b.Canonical(), board(b.Trim().String()), b.Reverse(), retro.Sum(b.Components()...)} {
			if !slices.Equal(degrees(same), degrees(b)) || b.Squares() < 7 && plain.Remoteness(same, retro.Bob) != plain.Remoteness(b, retro.Bob) {
				t.Fatalf("%v does not play as %v does", same, b)
			}
		}
		if c := b.Canonical(); c.Canonical() != c {
			t.Fatalf("%v is canonical, and so is %v", c, c.Canonical())
		}
	}
}
