package plot

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/png"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"pgregory.net/rapid"

	"negative/internal/oracle"
	"negative/internal/testkit"
	"negative/retro"
	"negative/retro/cgt"
)

// A picture is an image read back.
type picture struct {
	Width  float64 `xml:"width,attr"`
	Height float64 `xml:"height,attr"`
	Title  string  `xml:"title"`
	Style  string  `xml:"style"`
	Texts  []word  `xml:"text"`
	Paths  []struct {
		Class  string `xml:"class,attr"`
		Stroke string `xml:"stroke,attr"`
		D      string `xml:"d,attr"`
	} `xml:"path"`
}

type word struct {
	X    float64 `xml:"x,attr"`
	Y    float64 `xml:"y,attr"`
	Text string  `xml:",chardata"`
}

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

// read parses an image, and checks that it is all within its bounds and has a dark theme.
func read(t failer, image []byte, err error) picture {
	t.Helper()
	var p picture
	if err == nil {
		err = xml.Unmarshal(image, &p)
	}
	if err != nil {
		t.Fatalf("%v in\n%s", err, image)
	}
	places := slices.Clone(p.Texts)
	for _, path := range p.Paths {
		places = append(places, corners(path.D)...)
		if path.Class != "" && !strings.Contains(p.Style, path.Class+"{") {
			t.Fatalf("no dark shade for %s in\n%s", path.Class, image)
		}
	}
	for _, at := range places {
		if at.X < 0 || at.X > p.Width || at.Y < 0 || at.Y > p.Height {
			t.Fatalf("%v is outside\n%s", at, image)
		}
	}
	return p
}

var corner = regexp.MustCompile(`[ML]([-\d.]+) ([-\d.]+)`)

func corners(path string) (places []word) {
	for _, m := range corner.FindAllStringSubmatch(path, -1) {
		x, _ := strconv.ParseFloat(m[1], 64)
		y, _ := strconv.ParseFloat(m[2], 64)
		places = append(places, word{X: x, Y: y})
	}
	return places
}

// line returns the last path stroked in an ink, which is the one in the plot and not in the legend.
func (p picture) line(i ink) (d string) {
	for _, path := range p.Paths {
		if path.Class == fmt.Sprint("c", int(i)) && path.Stroke != "" {
			d = path.D
		}
	}
	return d
}

// wantAt checks that a point is level with one label of the y axis and above one of the x axis.
func (p picture) wantAt(t *testing.T, point word, x, y string) {
	t.Helper()
	centre := func(w word) float64 { return w.X + float64(lettering(fontSize).Width(w.Text))/2 }
	if !slices.ContainsFunc(p.Texts, func(w word) bool { return w.Text == x && math.Abs(centre(w)-point.X) < 1 }) ||
		!slices.ContainsFunc(p.Texts, func(w word) bool { return w.Text == y && math.Abs(w.Y-point.Y) < fontSize/2 }) {
		t.Errorf("%v is not at (%s, %s) among %v", point, x, y, p.Texts)
	}
}

func TestPointsStandAtTheirLabels(t *testing.T) {
	for _, c := range []struct {
		chart  Chart
		ys     []float64
		labels []string
	}{
		{Chart{}, []float64{0, 6000, 2000}, []string{"0", "6,000", "2,000"}},
		{Chart{Percent: true}, []float64{0.1, 0.3, 0.15}, []string{"10%", "30%", "15%"}},
		{Chart{Percent: true}, []float64{0, 0}, []string{"0%", "0%"}},
		{Chart{Log: true}, []float64{1, 1000, 10}, []string{"1", "1,000", "10"}},
		{Chart{Log: true, Percent: true}, []float64{1e-5, 1}, []string{"0.001%", "100%"}},
	} {
		var s Series
		for i, y := range c.ys {
			s.Add(11+i, y)
		}
		c.chart.Series = []Series{s}
		image, err := asSVG(c.chart.Draw())
		p := read(t, image, err)
		points := corners(p.line(blue))
		if len(points) != len(c.ys) {
			t.Fatalf("%v has %d points", c.ys, len(points))
		}
		for i, point := range points {
			p.wantAt(t, point, strconv.Itoa(11+i), c.labels[i])
		}
	}
}

func TestNoLinePassesOverAZeroOnALogScale(t *testing.T) {
	image, err := asSVG(Chart{Log: true, Series: []Series{{Points: []Point{{X: 1, Y: 1}, {X: 2, Y: 2}, {X: 3, Y: 0}, {X: 4, Y: 4}, {X: 5, Y: 5}}}}}.Draw())
	if d := read(t, image, err).line(blue); strings.Count(d, "M") != 2 || strings.Count(d, "L") != 2 {
		t.Errorf("want two separate lines, got %s", d)
	}
}

func TestAnyChartFitsItsImage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := Chart{Title: rapid.SampledFrom([]string{`<a> & "b"`, strings.Repeat("long ", 40)}).Draw(t, "title"),
			Log: rapid.Bool().Draw(t, "log"), Percent: rapid.Bool().Draw(t, "percent")}
		for range rapid.IntRange(1, 9).Draw(t, "series") {
			s := Series{Name: "a name of some length"}
			for _, x := range slices.Sorted(slices.Values(rapid.SliceOfN(rapid.IntRange(-5, 5000), 1, 3).Draw(t, "x"))) {
				y := float64(rapid.Int64Range(1, 1<<40).Draw(t, "y"))
				if c.Percent {
					y /= 1 << 40
				}
				s.Add(x, y)
			}
			c.Series = append(c.Series, s)
		}
		image, err := asSVG(c.Draw())
		if p := read(t, image, err); p.Title != c.Title {
			t.Fatalf("the title is %q", p.Title)
		}
	})
}

func TestChartRefusesWhatItCannotDraw(t *testing.T) {
	for _, points := range [][]Point{nil, {{X: 1, Y: 0}}, {{X: 1, Y: -1}}, {{X: 1, Y: math.NaN()}}, {{X: 1, Y: math.Inf(1)}}} {
		if _, err := (Chart{Log: true, Series: []Series{{Points: points}}}).Draw(); err == nil {
			t.Errorf("drew %v", points)
		}
	}
}

func TestBoardShowsEachSquareInItsPlace(t *testing.T) {
	for _, notation := range []string{"A", "-AA/ABB/ABA", "AB-B", "-"} {
		b := retro.MustParseBoard(notation)
		rows := make([][]byte, b.Height())
		for i := range rows {
			rows[i] = []byte(strings.Repeat("-", b.Width()))
		}
		for _, letter := range read(t, DrawBoard(b).SVG(), nil).Texts {
			rows[int(letter.Y)/cell][int(letter.X)/cell] = letter.Text[0]
		}
		if got := string(bytes.Join(rows, []byte("/"))); got != notation {
			t.Errorf("%s is drawn as %s", notation, got)
		}
	}
	read(t, DrawBoard(retro.Board{}).SVG(), nil)
}

// outlines returns those that have a style's ink and width of line.
func (p Picture) outlines(i ink, line vg.Length) (all []outline) {
	for _, m := range p.marks {
		if m.ink == i && m.line == line {
			all = append(all, m.outlines...)
		}
	}
	return all
}

func TestNeighboursThatStandApartAreJoined(t *testing.T) {
	for notation, want := range map[string]int{
		"AAB": 0, "AAB/BBA": 0, "ring:AAB": 1, "ring:A-BB": 1, "ring:AAB+AB+ring:ABBA": 2, "king:ABA/BBA": 4,
		"cylinder:ABA/BBA": 4, "cylinder:ABA/-BA": 2, "torus:ABAB/BBAA/ABBA": 14, "AB+graph:D~{:ABBAA+ring:AAB": 11,
	} {
		p := DrawBoard(retro.MustParseBoard(notation))
		if got := len(p.outlines(grey, 1.5)) + len(p.outlines(rim, 2)); got != want {
			t.Errorf("%s has %d lines, want %d", notation, got, want)
		}
		read(t, p.SVG(), nil)
	}
}

// An edge that passed under a third vertex would be read as two.
func TestAGraphsEdgesTouchOnlyTheirEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		graph := make([][]int, rapid.IntRange(4, 16).Draw(t, "vertices"))
		for v := 1; v < len(graph); v++ {
			for _, other := range rapid.SliceOfNDistinct(rapid.IntRange(0, v-1), 0, rapid.IntRange(1, 2).Draw(t, "most"), rapid.ID).Draw(t, "edges") {
				graph[v], graph[other] = append(graph[v], other), append(graph[other], v)
			}
		}
		p := DrawBoard(oracle.GraphShape(graph).Board(0))
		read(t, p.SVG(), nil)
		for _, edge := range p.outlines(grey, 1.5) {
			from, along := edge.points[0], edge.points[1].Sub(edge.points[0])
			for _, vertex := range p.outlines(black, 0) {
				to := vertex.points[0].Sub(from)
				off := to.Sub(along.Scale(min(1, max(0, to.Dot(along)/along.Dot(along)))))
				if vertex.radius > 0 && !slices.Contains(edge.points, vertex.points[0]) && off.Dot(off) <= disc*disc {
					t.Fatalf("the edge %v touches %v", edge.points, vertex.points)
				}
			}
		}
	})
}

func TestNoEdgeOfThePetersenGraphRunsThroughAVertexOrANumber(t *testing.T) {
	petersen := retro.MustParseBoard("graph:IheA@GUAo:AAAAAAAAAA").Neighbours()
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		order, graph := random.Perm(10), make([][]int, 10)
		var d drawing
		for v, neighbours := range petersen {
			for _, w := range neighbours {
				graph[order[v]] = append(graph[order[v]], order[w])
				d.edges = append(d.edges, [2]int{order[v], order[w]})
			}
		}
		l := LayOutGraph(graph)
		for _, vertex := range l.Vertices {
			d.points = append(d.points, vertex.Centre)
		}
		for v, vertex := range l.Vertices {
			for _, e := range d.edges {
				throughVertex := !slices.Contains(e[:], v) && length(d.fromEdge(vertex.Centre, e)) < disc+3
				if throughVertex || length(d.fromEdge(vertex.Number, e)) < numberRoom-1 {
					t.Fatalf("the edge %v runs through vertex %d or its number in %v", e, v, l)
				}
			}
		}
		if len(d.edges) != 30 || l.Width > 13*VertexWidth { // which a phone can show
			t.Fatalf("%d ends of edges take %v pixels", len(d.edges), l.Width)
		}
	}
}

func TestPlayRingsTheMarkedSquareAndWraps(t *testing.T) {
	frame := Frame{Board: retro.MustParseBoard("-AAAAAAAAAAA/AAAAABAAAAAA"), Caption: "1. <Bob>", Marked: []int{16}}
	drawn := DrawPlay("A game", slices.Repeat([]Frame{frame}, 5))
	p, rings := read(t, drawn.SVG(), nil), drawn.outlines(orange, 2.5)
	if p.Width > 800 || len(rings) != 5 || p.Texts[0].Text != frame.Caption {
		t.Fatalf("got %+v", p)
	}
	for _, ring := range rings {
		if at := ring.points[0]; !slices.Contains(p.Texts, word{float64(at.X), float64(at.Y + letterDrop), "B"}) {
			t.Errorf("the ring at %v is not on the B", at)
		}
	}
}

func TestAPNGHasEachSquareInItsColour(t *testing.T) {
	b := retro.MustParseBoard("ABB/BAB")
	image := testkit.Must(png.Decode(bytes.NewReader(testkit.Must(DrawBoard(b).Encode(".PNG")))))
	for square, place := range b.Places() {
		r, _, _, _ := image.At(3*(border+place.Column*cell-3), 3*(border+place.Row*cell-3)).RGBA()
		if (r == 0) != (b.Colours()[square] == retro.A) {
			t.Errorf("%v has the red %d", place, r)
		}
	}
}

func TestThermograph(t *testing.T) {
	store := cgt.NewStore(0)
	for value, walls := range map[string][2][][2]string{
		"{3|1}":    {{{"4", "-1"}, {"2", "1"}}, {{"0", "-1"}, {"2", "1"}}},
		"{2||1|0}": {{{"3", "-1"}, {"5/4", "3/4"}}, {{"1", "-1"}, {"1", "1/2"}, {"5/4", "3/4"}}},
	} {
		image, err := asSVG(DrawThermograph(value, store.Thermograph(store.MustParse(value))))
		p := read(t, image, err)
		left, right := corners(p.line(blue)), corners(p.line(orange))
		if len(left) != len(walls[0]) || len(right) != len(walls[1]) || left[0].X >= right[0].X {
			t.Fatalf("%s has walls %v and %v", value, left, right)
		}
		for i, point := range slices.Concat(left, right) {
			at := slices.Concat(walls[0], walls[1])[i]
			p.wantAt(t, point, at[0], at[1])
		}
	}
	for _, value := range []string{"0", "1/2", "^*", "+-1000000", "{4000000000000000001|4000000000000000000}"} {
		image, err := asSVG(DrawThermograph(value, store.Thermograph(store.MustParse(value))))
		if p := read(t, image, err); len(corners(p.line(pen))) < 2 {
			t.Errorf("%s has no mast", value)
		}
	}
	if _, err := DrawThermograph("nothing", cgt.Thermograph{}); err == nil {
		t.Error("drew a thermograph without walls")
	}
}

func asSVG(p Picture, err error) ([]byte, error) { return p.SVG(), err }
