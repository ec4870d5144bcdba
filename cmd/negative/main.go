// Command negative solves the combinatorial game Negative: it sweeps every board up to a size,
// writes the results as Parquet and Arrow, and tests conjectures against them.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"negative/cmd/negative/internal/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once
	os.Exit(cli.Main(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
