package cli

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"negative/cmd/negative/internal/analysis"
	"negative/internal/guard"
	"negative/internal/interrupt"
	"negative/pipeline"
	"negative/reports/conjecture"
	"negative/retro"
	"negative/retro/cgt"
)

// A command is one of cobra's, with the values of the flags that several commands share. Its Print methods
// return no errors, because [Main] sees those of standard output.
type command struct {
	*cobra.Command
	run func(args []string) error
	out *watchedWriter

	options     pipeline.Options  // --workers, --memory, --force and the like
	settings    analysis.Settings // --rules, and the flags of a search
	spec        conjecture.Spec   // see caseFlags
	definitions map[string]string
	data        string
	asJSON      bool
}

// execute runs the command, under the guard if it takes --memory.
func (c *command) execute(_ *cobra.Command, args []string) error {
	forget := interrupt.Cleanup(func() { c.complain(interruption(c.Command)) })
	defer forget()
	if c.options.Memory == 0 {
		return c.run(args)
	}
	abandon := func(refusal error) {
		forget()
		interrupt.Cleanup(func() { c.complain(refusal) })
		interrupt.Exit(int(exitBadInput))
	}
	c.options.Memory = guard.WithinUlimit(c.options.Memory)
	return guard.Run(c.Context(), c.options.Memory, abandon, func(ctx context.Context) error {
		c.SetContext(ctx)
		return c.run(args)
	})
}

func (c *command) complain(err error) { c.PrintErrln("negative:", err) }

// openData returns the tables of the dataset that --data names, or nil if there is none. Their values
// are read into the given store, and they stay open for as long as the command runs.
func (c *command) openData(store *cgt.Store) (retro.Tables, error) {
	if c.data == "" {
		return nil, nil
	}
	tables, closeTables, err := pipeline.OpenTables(c.data, store, pipeline.Options{Log: c.options.Log})
	if err == nil {
		context.AfterFunc(c.Context(), func() { _ = closeTables() }) // they were only read
	}
	return tables, err
}

// printJSON writes each object on one line, with the program's version as its last field.
func printJSON[T any](c *command, objects ...T) { printJSONAfter(c, "", objects) }

// printJSONAfter is [printJSON] with some first fields for every object, each followed by a comma.
func printJSONAfter[T any](c *command, first string, objects []T) {
	out := bufio.NewWriter(c.out)
	defer out.Flush()
	for _, object := range objects {
		var line bytes.Buffer
		encoder := json.NewEncoder(&line)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(object); err != nil {
			c.out.err = err
			return
		}
		fields := line.Bytes()[len("{") : line.Len()-len("}\n")]
		fmt.Fprintf(out, "{%s%s,\"version\":%q}\n", first, fields, pipeline.Version)
	}
}

// inColumns returns standard output as a writer that lines up what is between tabs, once it is flushed.
func (c *command) inColumns() *tabwriter.Writer { return tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0) }
