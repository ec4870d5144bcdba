package main

import (
	"fmt"
	"log"
	"os/exec"
	"strings"

	"negative/internal/lang"
)

// These sections set many small graphs against smallgraphs.cc. They need nauty's geng, and a shell for its pipes.

// geng returns the command that lists some graphs.
func geng(options string) string {
	if _, err := exec.LookPath("nauty-geng"); err == nil {
		return "nauty-geng -q " + options
	}
	return "geng -q " + options
}

// inShell returns a trial of a line of a shell, in which $0 is a program.
func inShell(name, line, program string) trial {
	return trial{name: name, run: func() measure {
		if program == "" {
			return measure{}
		}
		return timed("sh", "-c", line, program)
	}}
}

// listGraphs writes the connected graphs of a size, and returns their file and the baseline's time for them.
func (b bench) listGraphs(vertices string) (path string, baseline trial) {
	path = b.path("connected" + vertices + ".g6")
	timed("sh", "-c", geng("-c "+vertices)+` > "$0"`, path)
	seconds := b.medians(inShell("", fmt.Sprintf(`"$0" < %q`, path), b.compiled("smallgraphs")))[0].seconds
	return path, fixed("smallgraphs.cc", seconds)
}

// moreClaims are of the same kinds as the known ones, each after its hypothesis.
var moreClaims = [][2]string{
	{`all(degrees(x), # % 2 == 0)`, `outcome(x) != "P"`},
	{`wins_first(x)`, `any(worst(options(x), edges(#)), wins_second(#))`},
	{`all(occupied(x), at(x, #) == "A" || any(neighbours(x, #), at(x, #) == "A"))`, `outcome(x) != "R"`},
	{`count(x, "A") > count(x, "B") && max(degrees(x)) <= 4`, `value(x) >= 0`},
	{`outcome(x) == "L"`, `count(options(x), wins_second(#)) >= 2 || wins_first(x, "partisan-pass")`},
}

// smallGraphs measures a sweep, a table and conjectures on the connected graphs of 9 vertices.
func (b bench) smallGraphs() {
	eight, _ := b.listGraphs("8")
	nine, baseline := b.listGraphs("9")
	trials := []trial{
		baseline,
		b.sweep("sweep", fmt.Sprintf("graphs = %q\nrows_up_to = 0", nine)),
		b.command("tabulate", "tabulate", "outcome(x)", "--over", nine),
	}
	for _, f := range known("graph-conjectures") { // name, rules, given, claim, tested, counterexamples
		over := func(path string) trial { return b.check(f[0], f[3], "--rules", f[1], "--given", f[2], "--over", path) }
		if v := decode[lang.Verdict](over(eight).run()); fmt.Sprint(v.Tested, v.Counterexamples) != f[4]+" "+f[5] {
			log.Fatalf("%s %s", f[0], v.Sentence())
		}
		trials = append(trials, over(nine))
	}
	for _, c := range moreClaims {
		trials = append(trials, b.check(c[1], c[1], "--given", c[0], "--over", nine))
	}
	const cleared = `any(reachable(x, "impartial"), squares(#) == 0) == (count(x, "B") % 2 == 1)`
	b.compare(append(trials, b.check("clearing the trees to 13", cleared, "--over=trees", "--up-to=13"))...)
}

// stream measures the census of the connected graphs of 10 vertices as geng lists them, and a thousandth of that of 11.
func (b bench) stream() {
	b.rounds = 1
	census := func(options string) trial {
		return inShell("geng "+options, geng(options)+` | "$0" tabulate 'outcome(x)' --over - --json`, b.program)
	}
	baseline := yardstick(inShell("smallgraphs.cc", geng("-c 10")+` | "$0"`, b.compiled("smallgraphs")))
	boards := boardsByOutcome(b.compare(census("-c 10"), baseline)[0])
	want := known("small-graphs")[2] // options, graphs, L, R, N, P
	if got := fmt.Sprint(boards); got != fmt.Sprint(want[2:]) {
		log.Fatalf("the census is %s, against %s", got, want[2:])
	}
	const allOfEleven = 1_006_700_565
	part := b.compare(census("-c 11 0/1000"))[0]
	boards = boardsByOutcome(part)
	graphs := float64((boards[0] + boards[1] + boards[2] + boards[3]) >> 11)
	fmt.Printf("  those are %.0f graphs, so all of 11 vertices would take %.1f hours\n", graphs, part.seconds*allOfEleven/graphs/3600)
}

// boardsByOutcome reads how many boards are L, R, N and P from the rows that tabulate printed in JSON.
func boardsByOutcome(m measure) (boards [4]int64) {
	for line := range strings.Lines(m.output) {
		if strings.HasPrefix(line, "{") {
			row := decode[lang.Row](measure{output: line})
			boards[strings.Index("LRNP", row.Results[0])] += row.Cases
		}
	}
	return boards
}

// manyShapes sets a claim on trees, and on polyominoes, against their sweep.
func (b bench) manyShapes() {
	for _, family := range [][2]string{{"trees", "16"}, {"polyominoes", "12"}} {
		b.compare(
			yardstick(b.sweep("sweep of "+family[0], fmt.Sprintf("family = %q\nup_to = %s\nrows_up_to = 0", family[0], family[1]))),
			b.check("a claim", `outcome(x) != "R"`, `--given=count(x, "A") > 2 * count(x, "B")`, "--over", family[0], "--up-to", family[1]))
	}
}

// symmetric measures rows of shapes with very many symmetries.
func (b bench) symmetric() {
	b.compare(yardstick(b.sweep("rows of 1x22", "shapes = ['1x22']")),
		b.sweep("rows of the complete graph of 22", "shapes = ['graph:U~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~w']"),
		b.sweep("rows of the star of 22", "shapes = ['graph:UsaCCA?_C?O?_?_?O?C??_?A??C??C??A???_???']"))
}
