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

	"negative/internal/usertext"
	"negative/retro"
)

var sections = []struct {
	name string
	run  func(*bench)
}{
	{"4x5", outcomes("4x5", "layers")}, {"1x28", outcomes("1x28", "absorb")}, {"2x12", outcomes("2x12", "layers")}, {"5x5", outcomes("5x5", "layers")},
	{"1x32", absorption(32)}, {"1x34", absorption(34)}, {"ring", ring}, {"grundy", grundy}, {"small", small}, {"earlier", earlier},
	{"rules", rules}, {"passes", passes}, {"plays", plays}, {"values", values}, {"solve", solve}, {"rows", rows}, {"check", check},
	{"conjectures", conjectures}, {"forms", forms}, {"repair", repair}, {"opponent", opponent},
	{"torus", torus}, {"graphs", graphs},
}

// runBench measures whole runs of negative against one another and against the C++ baselines. Each
// figure is the median of runs taken in turn, so the machine should be quiet.
func runBench(args []string) {
	baseline := flag.String("baseline", "", "the folder of outcomes.cc, values.cc and absorb.cc, or any of those files")
	earlier := flag.String("earlier", "", "an earlier build of negative, for the sections small and earlier")
	rounds := flag.Int("rounds", 3, "how many times to run each command")
	must(0, flag.CommandLine.Parse(args))
	b := newBench(*baseline, *rounds)
	b.earlier = *earlier
	defer os.RemoveAll(b.dir)
	fmt.Printf("%s/%s, %d cores, medians of %d runs\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), *rounds)
	for _, section := range sections {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), section.name) {
			fmt.Printf("\n%s\n", section.name)
			section.run(b)
		}
	}
}

func shapeSweep(shape string, rules retro.Rules) string {
	return fmt.Sprintf("shapes = [%q]\nrules = %q\nrows_up_to = 0", shape, rules)
}

func stripSweep(upTo, rowsUpTo, valuesUpTo int) string {
	return fmt.Sprintf("family = 'strips'\nup_to = %d\nrows_up_to = %d\nvalues_up_to = %d", upTo, rowsUpTo, valuesUpTo)
}

// outcomes runs a sweep twice in a row. A virtual machine may take seconds to back memory that has
// lain free, so the first run is the one to set against the baseline, and the second is the one to
// set against our own other runs, which also follow a run of their size.
func outcomes(shape, solver string) func(*bench) {
	return func(b *bench) {
		sweep := shapeSweep(shape, retro.Partisan)
		m := b.inTurn(b.sweep(sweep), b.sweep(sweep), b.sweep(sweep, "--workers=1"), b.sweep(sweep, "--portable"),
			b.baseline("outcomes", strings.Split(shape, "x")...))
		first, again := m[0].seconds, m[1].seconds
		stream := goBenchmark("./retro/"+solver, "Stream/"+shape, b.rounds)["s"]
		fmt.Printf("  first run: %.2f s, %s%s\n", first, usertext.Bytes(m[0].memory), against(first, m[4]))
		fmt.Printf("  run again: %.2f s, %.1f times the streaming limit of %.2f s\n", again, again/stream, stream)
		fmt.Printf("  one worker takes %.2f times as long as that, and the portable kernel %.2f\n", m[2].seconds/again, m[3].seconds/again)
	}
}

// absorption is [outcomes] for a strip. Its baseline frees more memory than the first run takes, so
// here it is the run again that may find less of it ready.
func absorption(squares int) func(*bench) {
	return func(b *bench) {
		shape := retro.StripShape(squares).Name()
		sweep := b.sweep(shapeSweep(shape, retro.Partisan))
		m := b.inTurn(b.baseline("absorb", fmt.Sprint(squares)), sweep, sweep)
		stream := goBenchmark("./internal/solver/absorb", "Stream/"+shape, b.rounds)["s"]
		for i, run := range []string{"first run", "run again"} {
			ours := m[1+i]
			fmt.Printf("  %s: %.2f s, %s, %.1f times the streaming limit of %.2f s%s\n",
				run, ours.seconds, usertext.Bytes(ours.memory), ours.seconds/stream, stream, against(ours.seconds, m[0]))
		}
		if m[0].memory > 0 {
			fmt.Printf("  the baseline takes %s\n", usertext.Bytes(m[0].memory))
		}
	}
}

func ring(b *bench) {
	strip := shapeSweep("1x32", retro.Partisan)
	names := []string{"impartial 1x32", "ring32", "1x32 on one worker", "1x32 on the portable kernel"}
	m := b.inTurn(b.sweep(strip), b.sweep(shapeSweep("1x32", retro.Impartial)), b.sweep(shapeSweep("ring32", retro.Partisan)),
		b.sweep(strip, "--workers=1"), b.sweep(strip, "--portable"))
	for i, ours := range m[1:] {
		fmt.Printf("  %s: %.2f s, %s; %.2f of partisan 1x32's %.2f s\n", names[i], ours.seconds, usertext.Bytes(ours.memory), ours.seconds/m[0].seconds, m[0].seconds)
	}
}

func grundy(b *bench) {
	m := b.inTurn(b.sweep(stripSweep(30, 0, 30)+"\nrules = 'impartial'"), b.baseline("absorb", "32"))
	fmt.Printf("  strips to 30: %.2f s, %s%s\n", m[0].seconds, usertext.Bytes(m[0].memory), against(m[0].seconds, m[1]))
}

// against words a time's ratio to a baseline's, if there is one.
func against(seconds float64, baseline measure) string {
	if baseline.seconds == 0 {
		return ""
	}
	return fmt.Sprintf("; %.3f of the baseline's %.2f s", seconds/baseline.seconds, baseline.seconds)
}

func rules(b *bench) { underEachRules(b, "1x26") }

func passes(b *bench) { underEachRules(b, "4x5") }

// plays times the places of three players, and bidding values, each with its outcomes.
func plays(b *bench) {
	for _, c := range []struct {
		key  string
		upTo int
	}{{"three_players", 26}, {"bidding", 22}} {
		m := b.inTurn(b.sweep(stripSweep(c.upTo, 0, 0)+"\n"+c.key+" = true"), b.sweep(stripSweep(c.upTo, 0, 0)+"\nrules = 'impartial-misere'"))
		fmt.Printf("  %s, strips to %d: %.2f s, %s; %.1f times their misère outcomes\n", c.key, c.upTo, m[0].seconds, usertext.Bytes(m[0].memory), m[0].seconds/m[1].seconds)
	}
}

func underEachRules(b *bench, shape string) {
	var sweeps []trial
	for _, r := range retro.AllRules() {
		sweeps = append(sweeps, b.sweep(shapeSweep(shape, r)))
	}
	sweeps[0]() // so that no timed run is the first to touch its memory
	m := b.inTurn(sweeps...)
	for _, r := range retro.AllRules() {
		fmt.Printf("  %s %-16s %.3f s, %.2f of partisan\n", shape, r, m[r].seconds, m[r].seconds/m[retro.Partisan].seconds)
	}
}

func values(b *bench) {
	for _, n := range []int{20, 21} {
		m := b.inTurn(b.sweep(stripSweep(n, 0, n)), b.baseline("values", fmt.Sprint(n)))
		fmt.Printf("  strips to %d: %.2f s, %s%s\n", n, m[0].seconds, usertext.Bytes(m[0].memory), against(m[0].seconds, m[1]))
	}
}

// solve times single boards: for each shape, the median over ten seeds.
func solve(b *bench) {
	baseline := b.inTurn(b.baseline("values", "17"))[0]
	for _, c := range []struct {
		name, field string
		shape       retro.Shape
		colours     int
	}{
		{"200 As", "value", retro.StripShape(200), 1},
		{"a random 1x60", "value", retro.StripShape(60), 2},
		{"a random 4x4", "value", retro.RectangleShape(4, 4), 2},
		{"a random 5x5", "outcome", retro.RectangleShape(5, 5), 2},
	} {
		var times []measure
		for seed := range uint64(10) {
			random, colours := rand.New(rand.NewPCG(seed, 0)), make([]retro.Colour, c.shape.Squares())
			for i := range colours {
				colours[i] = retro.Colour(random.IntN(c.colours))
			}
			out, m := timed(filepath.Join(b.dir, "negative"), "solve", "--json", c.shape.Paint(colours).String())
			if !strings.Contains(out, `"`+c.field+`":"`) {
				log.Fatalf("solve gave no %s: %s", c.field, out)
			}
			times = append(times, m)
		}
		fmt.Printf("  the %s of %s: %.2f s%s\n", c.field, c.name, median(times).seconds, against(median(times).seconds, baseline))
	}
}

func rows(b *bench) {
	const count = 1<<25 - 2
	m := b.inTurn(b.sweep(stripSweep(24, 24, 0)), b.sweep(stripSweep(26, 22, 0)), b.sweep(stripSweep(26, 26, 0)))
	encoding := goBenchmark("./pipeline/internal/rows", "AgainstPqarrow", max(b.rounds, 5))
	rate, pqarrow := count/m[0].seconds/1e6, encoding["Mrows/s/core"]*float64(runtime.GOMAXPROCS(0))/encoding["x-pqarrow"]
	fmt.Printf("  strips to 24: %.2f s, %.1f million rows a second, %.2f of pqarrow's %.1f; %.2f bytes a row\n",
		m[0].seconds, rate, rate/pqarrow, pqarrow, m[0].rowBytes/count)
	peak := func(squares string) string {
		return usertext.Bytes(goBenchmark("./pipeline/internal/sweep", "RowsMemory/"+squares, b.rounds)["peak-B"])
	}
	fmt.Printf("  peak memory for rows: %s at 22 squares, %s at 26\n", peak("22"), peak("26"))
	fmt.Printf("  peak memory of whole runs of strips to 26, solver and all: %s with rows to 22, %s with rows to 26\n", usertext.Bytes(m[1].memory), usertext.Bytes(m[2].memory))
}

// opponent measures the strong opponent of play.
func opponent(*bench) {
	const pkg = "./cmd/negative/internal/play"
	for _, squares := range []string{"30", "40"} {
		m := goBenchmark(pkg, "Strength/"+squares, 1)
		fmt.Printf("  %.0f won strips of %s squares: its move wins %.1f%%, that of its estimate alone %.1f%%, a move by chance %.1f%%\n",
			m["boards"], squares, m["%strong"], m["%estimate"], m["%chance"])
	}
	for _, squares := range []string{"100", "400"} {
		m := goBenchmark(pkg, "StrongMove/"+squares, 1)
		fmt.Printf("  the slowest first move on %.0f strips of %s squares: %.2f s\n", m["boards"], squares, m["worst-s"])
	}
}

func check(b *bench) {
	m := goBenchmark("./reports/conjecture", "Extension", b.rounds)
	fmt.Printf("  the extension conjecture to 26 squares: %.2f of a loop in Go on one core, %.2f on all, %.1f one board at a time\n",
		m["one-core/hand"], m["all-cores/hand"], m["closures/hand"])
}
