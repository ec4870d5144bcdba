// Command negative solves the combinatorial game Negative: it sweeps every board up to a size,
// writes the results as Parquet and Arrow, and tests conjectures against them.
package main

import (
	"os"

	"negative/cmd/negative/internal/cli"
	"negative/internal/interrupt"
)

func main() {
	os.Exit(int(cli.Main(interrupt.Watch(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)))
}
