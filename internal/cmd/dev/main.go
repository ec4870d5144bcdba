// Command dev does the work of the justfile's longer recipes. Run it from the module's root:
//
//	go run ./internal/cmd/dev bench [-baseline DIR] [-earlier PROGRAM] [-rounds N] [SECTION ...]
//	go run ./internal/cmd/dev dist [SYSTEM/ARCH ...]
//	go run ./internal/cmd/dev paper REPORTS PAPER.md
//	go run ./internal/cmd/dev weights FILE
package main

import (
	"log"
	"os"

	"negative/internal/solver/subsets"
)

func main() {
	log.SetFlags(0)
	switch args := os.Args[1:]; {
	case len(args) > 0 && args[0] == "bench":
		runBench(args[1:])
	case len(args) > 0 && args[0] == "dist":
		buildArchives(args[1:])
	case len(args) == 3 && args[0] == "paper":
		check(fillPaper(args[1], args[2]))
	case len(args) == 2 && args[0] == "weights":
		check(os.WriteFile(args[1], must(subsets.Fit()), 0o666))
	default:
		log.Fatal("usage: dev bench [FLAG ...] [SECTION ...] | dist [SYSTEM/ARCH ...] | paper REPORTS PAPER.md | weights FILE")
	}
}

// check ends the program on an error.
func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// must returns a call's result, or ends the program on its error.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func copyFile(to, from string) { check(os.WriteFile(to, must(os.ReadFile(from)), 0o666)) }
