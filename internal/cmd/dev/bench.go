package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"negative/internal/lists"
	"negative/retro"
)

var sections = []struct {
	name string
	run  func(bench)
}{
	{"4x5", outcomes("4x5", "layers")},
	{"1x28", outcomes("1x28", "absorb")},
	{"2x12", outcomes("2x12", "layers")},
	{"5x5", outcomes("5x5", "layers")},
	{"1x32", longStrip("32")},
	{"1x34", longStrip("34")},
	{"ring", bench.ring},
	{"grundy", bench.grundy},
	{"small", againstEarlier(bench.smallSweeps)},
	{"earlier", againstEarlier(bench.eachSolver)},
	{"rules", underEachRules("1x26")},
	{"passes", underEachRules("4x5")},
	{"plays", bench.variations},
	{"values", bench.values},
	{"recursion", bench.recursion},
	{"solve", bench.solve},
	{"boards", bench.largeBoards},
	{"mirrors", bench.mirroredBoards},
	{"rows", bench.rows},
	{"check", bench.evaluator},
	{"conjectures", bench.conjectures},
	{"forms", bench.wordings},
	{"repair", bench.repair},
	{"opponent", bench.opponent},
	{"torus", bench.torus},
	{"symmetric", bench.symmetric},
	{"shapes", bench.manyShapes},
	{"graphs", bench.smallGraphs},
	{"stream", bench.stream},
	{"colouring", bench.oneColouring},
	{"samples", bench.samples},
	{"file", bench.boardFile},
	{"each", bench.each},
	{"python", bench.pythonPackage},
}

// runBench measures whole runs of negative against one another and against the C++ baselines. Each
// figure is the median of runs taken in turn, so the machine should be quiet.
func runBench(args []string) {
	b := bench{dir: must(os.MkdirTemp("", "negative-bench-"))}
	defer os.RemoveAll(b.dir)
	flag.StringVar(&b.baselines, "baseline", "", "the folder of the C++ baselines, or any of those files")
	flag.StringVar(&b.earlier, "earlier", "", "an earlier build of negative, for the sections small and earlier")
	flag.IntVar(&b.rounds, "rounds", 3, "how many times to run each command")
	check(flag.CommandLine.Parse(args))
	b.rounds = max(b.rounds, 1)
	if b.baselines != "" && !must(os.Stat(b.baselines)).IsDir() {
		b.baselines = filepath.Dir(b.baselines)
	}
	b.program = b.path("negative")
	timed("go", "build", "-o", b.program, "./cmd/negative")
	fmt.Printf("%s/%s, %d cores, medians of %d runs\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), b.rounds)
	for _, section := range sections {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), section.name) {
			fmt.Printf("\n%s\n", section.name)
			section.run(b)
		}
	}
}

// shape returns a sweep of one shape's partisan outcomes.
func (b bench) shape(shape string, flags ...string) trial {
	return b.shapeUnder(retro.Partisan, shape, flags...)
}

func (b bench) shapeUnder(rules retro.Rules, shape string, flags ...string) trial {
	name := strings.Join(append([]string{rules.String(), shape}, flags...), " ")
	return b.sweep(name, fmt.Sprintf("shapes = [%q]\nrules = %q\nrows_up_to = 0", shape, rules), flags...)
}

// strips returns a sweep of strips, with some further lines of its table.
func (b bench) strips(upTo int, lines ...string) trial {
	table := fmt.Sprintf("family = 'strips'\nup_to = %d\n%s", upTo, strings.Join(lines, "\n"))
	return b.sweep(fmt.Sprint("strips to ", upTo, " ", lines), table)
}

// Lines for [bench.strips].
const (
	noRows    = "rows_up_to = 0"
	allValues = "values_up_to = 99"
	impartial = "rules = 'impartial'"
)

// streamingLimit returns the time that a solver takes just to read the tables that it needs for a shape.
func (b bench) streamingLimit(shape, solver string) trial {
	return fixed("the streaming limit", goBenchmark("./internal/solver/"+solver, "Stream/"+shape, b.rounds)["s"])
}

// outcomes runs a sweep twice in a row. A virtual machine may take seconds to back memory that has
// lain free, so the first run is the one to set against the baseline, and the second is the one to
// set against our own other runs, which also follow a run of their size.
func outcomes(shape, solver string) func(bench) {
	return func(b bench) {
		first := b.shape(shape)
		again := trial{name: "run again", run: first.run, isYardstick: true}
		b.compare(first, again, b.shape(shape, "--workers=1"), b.shape(shape, "--portable"),
			b.baseline("outcomes", strings.Split(shape, "x")...), b.streamingLimit(shape, solver))
	}
}

// longStrip also runs a sweep twice. Its baseline frees more memory than the first run takes, so here it
// is the second run that may find less of it ready.
func longStrip(squares string) func(bench) {
	return func(b bench) {
		sweep := b.shape("1x" + squares)
		b.compare(b.baseline("absorb", squares), sweep, sweep, b.streamingLimit("1x"+squares, "absorb"))
	}
}

func (b bench) ring() {
	b.compare(yardstick(b.shape("1x32")), b.shapeUnder(retro.Impartial, "1x32"), b.shape("ring32"),
		b.shape("1x32", "--workers=1"), b.shape("1x32", "--portable"))
}

func (b bench) grundy() {
	b.compare(b.strips(30, noRows, allValues, impartial), b.baseline("absorb", "32"))
}

func underEachRules(shape string) func(bench) {
	return func(b bench) {
		sweeps := lists.Map(retro.AllRules(), func(rules retro.Rules) trial { return b.shapeUnder(rules, shape) })
		sweeps[retro.Partisan].isYardstick = true
		sweeps[0].run() // so that no timed run is the first to touch its memory
		b.compare(sweeps...)
	}
}

// variations sets the places of three players, and bidding values, against misère outcomes.
func (b bench) variations() {
	const misere = "rules = 'impartial-misere'"
	b.compare(b.strips(26, noRows, "three_players = true"), yardstick(b.strips(26, noRows, misere)))
	b.compare(b.strips(22, noRows, "bidding = true"), yardstick(b.strips(22, noRows, misere)))
}

func (b bench) values() {
	b.compare(b.strips(20, noRows, allValues), b.baseline("values", "20"))
	b.compare(b.strips(21, noRows, allValues), b.baseline("values", "21"))
}

// solve times single boards. Each of its ten rounds has another random board of each shape.
func (b bench) solve() {
	b.rounds = 10
	boards := func(name, wanted string, shape retro.Shape, colours int) trial {
		var seed uint64
		return trial{name: "the " + wanted + " of " + name, run: func() measure {
			random := rand.New(rand.NewPCG(seed, 0))
			seed++
			colouring := lists.Map(shape.Places(), func(retro.Place) retro.Colour { return retro.Colour(random.IntN(colours)) })
			m := timed(b.program, "solve", "--json", shape.Paint(colouring).String())
			if !strings.Contains(m.output, `"`+wanted+`":"`) {
				log.Fatalf("solve gave no %s: %s", wanted, m.output)
			}
			return m
		}}
	}
	b.compare(b.baseline("values", "17"),
		boards("200 As", "value", retro.StripShape(200), 1),
		boards("a random 1x60", "value", retro.StripShape(60), 2),
		boards("a random 4x4", "value", retro.RectangleShape(4, 4), 2),
		boards("a random 5x5", "outcome", retro.RectangleShape(5, 5), 2))
}

// rows sets the writing of rows against pqarrow's encoding of as many, and shows that its memory does not grow.
func (b bench) rows() {
	const millions = (1<<25 - 2) / 1e6 // of rows, for strips to 24
	encoding := goBenchmark("./pipeline/internal/rows", "AgainstPqarrow", max(b.rounds, 5))
	pqarrowRate := encoding["Mrows/s/core"] * float64(runtime.GOMAXPROCS(0)) / encoding["x-pqarrow"]
	m := b.compare(b.strips(24), fixed("pqarrow alone", millions/pqarrowRate))[0]
	fmt.Printf("  %.1f million rows a second, %.2f bytes a row\n", millions/m.seconds, m.rowBytes/millions/1e6)
	b.compare(b.strips(26, "rows_up_to = 22"), b.strips(26))
	goBenchmark("./pipeline/internal/sweep", "RowsMemory/22", b.rounds)
	goBenchmark("./pipeline/internal/sweep", "RowsMemory/26", b.rounds)
}

// opponent measures how often the strong opponent of play wins, and how long it takes to move.
func (bench) opponent() {
	goBenchmark("./cmd/negative/internal/play", "(Strength|StrongMove)", 1)
}

// torus sets a torus against the rectangle of its size.
func (b bench) torus() {
	b.compare(yardstick(b.shape("5x5")), b.shape("torus5x5"))
}
