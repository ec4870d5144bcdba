// Command dev does the work of the justfile's longer recipes. Run it from the module's root:
//
//	go run ./internal/cmd/dev bench [-baseline DIR] [-earlier PROGRAM] [-rounds N] [SECTION ...]
//	go run ./internal/cmd/dev dist [SYSTEM/ARCH ...]
//	go run ./internal/cmd/dev paper REPORTS PAPER.md
package main

import (
	"log"
	"os"
)

func main() {
	log.SetFlags(0)
	switch args := os.Args[1:]; {
	case len(args) > 0 && args[0] == "bench":
		runBench(args[1:])
	case len(args) > 0 && args[0] == "dist":
		buildArchives(args[1:])
	case len(args) == 3 && args[0] == "paper":
		must(0, fillPaper(args[1], args[2]))
	default:
		log.Fatal("usage: dev bench [FLAG ...] [SECTION ...] | dist [SYSTEM/ARCH ...] | paper REPORTS PAPER.md")
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func copyFile(to, from string) { must(0, os.WriteFile(to, must(os.ReadFile(from)), 0o666)) }
