package main

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"

	"negative/internal/packed"
)

// These sections measure the ranges that list their boards.

var colourings = map[string]string{"all-A": "true", "even-degree": "degree(x, #) % 2 == 0"}

// oneColouring reproduces the known outcomes of one colouring of each graph. It sets those of 9 vertices against
// smallgraphs.cc, which solves all their colourings.
func (b bench) oneColouring() {
	files := map[string]string{}
	var trials []trial
	for _, vertices := range []string{"6", "8", "9"} {
		path, baseline := b.listGraphs(vertices)
		files[vertices], trials = path, []trial{baseline}
	}
	for _, f := range known("one-colouring") { // shapes, colouring, count, L, R, N, P
		family, size, _ := strings.Cut(f[0], " ")
		over := family
		if family == "graphs" {
			over = files[size]
		}
		census := b.command(f[0]+", "+f[1], "tabulate", "outcome(x)", "--json", "--colouring", colourings[f[1]],
			"--over", over, "--from", size, "--up-to", size)
		if got := fmt.Sprint(boardsByOutcome(census.run())); got != fmt.Sprint(f[3:]) {
			log.Fatalf("%s has the outcomes %s, against %s", census.name, got, f[3:])
		}
		if size == "9" || size == "16" {
			trials = append(trials, census)
		}
	}
	b.compare(trials...)
}

// samples holds a sample of strips to the census, and measures the rate at sizes that have none.
func (b bench) samples() {
	b.rounds = 1
	sample := func(squares, cases int) (shares [4]float64) {
		size := strconv.Itoa(squares)
		run := b.compare(b.command(fmt.Sprint(cases, " strips of ", size), "tabulate", "outcome(x)", "--json",
			"--from", size, "--up-to", size, "--sample", strconv.Itoa(cases)))[0]
		for i, boards := range boardsByOutcome(run) {
			shares[i] = float64(boards) / float64(cases)
		}
		fmt.Printf("    %.3g a second; the shares of L, R, N and P are %.4f\n", float64(cases)/run.seconds, shares)
		return shares
	}
	const drawn = 10_000
	shares := sample(32, drawn)
	for _, f := range known("census") { // shape, rules, L, R, N, P
		for i := 0; i < len(shares) && f[0] == "1x32" && f[1] == "partisan"; i++ {
			want := math.Ldexp(must(strconv.ParseFloat(f[2+i], 64)), -32)
			fmt.Printf("    %c is %+.2f standard errors from the census\n", "LRNP"[i], (shares[i]-want)/math.Sqrt(want*(1-want)/drawn))
		}
	}
	sample(40, 1000)
	sample(60, 100)
	sample(80, 20)
}

// boardFile measures a table of a million strips of 20 squares from a file, against one of all such strips.
func (b bench) boardFile() {
	var text strings.Builder
	random := rand.New(rand.NewPCG(20, 1))
	for range 1_000_000 {
		fmt.Fprintln(&text, packed.Strip(1<<20|random.Uint64N(1<<20)))
	}
	check(os.WriteFile(b.path("boards.txt"), []byte(text.String()), 0o666))
	b.compare(yardstick(b.command("all strips of 20", "tabulate", "outcome(x)", "--from=20", "--up-to=20")),
		b.command("a million from a file", "tabulate", "outcome(x)", "--over", b.path("boards.txt")))
}
