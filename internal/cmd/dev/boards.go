package main

import (
	"fmt"
	"log"
	"math/bits"
	"strings"

	"negative/internal/graph"
)

// largeBoards solves the known boards that are marked timed, each by a command of its own, with two workers and 2 GiB.
func (b bench) largeBoards() {
	baseline := b.compiled("oneboard")
	ours := trial{name: "solve --outcome, on all the timed boards", run: func() measure {
		return onTimedBoards(`"outcome":"%s"`, b.program, "solve", "--outcome", "--json", "--workers=2", "--memory=2GiB")
	}}
	theirs := trial{name: "oneboard.cc", run: func() measure { return onTimedBoards("%s ", baseline) }}
	b.compare(ours, yardstick(theirs))
}

// onTimedBoards adds up the runs of a program, whose output must give each outcome in some format.
func onTimedBoards(format, program string, args ...string) (total measure) {
	for _, f := range known("boards") { // set, board, outcome, positions
		if f[0] != "timed" || program == "" {
			continue
		}
		m := timed(program, append(args, f[1])...)
		if !strings.Contains(m.output, fmt.Sprintf(format, f[2])) {
			log.Fatalf("%s is %s, but %s says: %s", f[1], f[2], program, m.output)
		}
		total.seconds += m.seconds
		total.memory = max(total.memory, m.memory)
	}
	return total
}

// mirroredBoards times the whole of solve on boards that involutions decide.
func (b bench) mirroredBoards() {
	allA := func(vertices int, joined func(v, w int) bool) string {
		return fmt.Sprintf("graph:%s:A^%d", must(graph.Build(vertices, joined)), vertices)
	}
	differInOneBit := func(v, w int) bool { return bits.OnesCount(uint(v^w)) == 1 }
	b.compare(b.command("the ladder of 100 columns", "solve", "A^100/A^100"),
		b.command("the hypercube of 64 vertices", "solve", allA(64, differInOneBit)),
		b.command("the complete graph of 100", "solve", allA(100, func(_, _ int) bool { return true })))
}
