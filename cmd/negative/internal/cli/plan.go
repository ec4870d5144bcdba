package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"negative/internal/usertext"
	"negative/pipeline"
)

func planCommand(c *command) {
	c.Command = &cobra.Command{
		Use:   "plan [CONFIG]",
		Short: "Price a sweep without solving it",
		Long: `Say how many boards and positions a sweep has, the memory, disk and rough time that it needs, and
what it would keep, compute and delete in its folder. A sweep that does not fit here is priced too,
and ends with the reason and exit status 2. To price one for a cluster, give --workers and --memory.`,
		Example: "  negative plan overnight --for 8h\n  negative plan sweep.toml --memory 2GiB",
		Args:    takes(0, 1, "one config"),
	}
	jsonFlag(c)
	forFlag(c)
	onConfig(c, func(config *pipeline.Config) error {
		f, err := pipeline.Plan(config, c.options)
		switch {
		case err != nil:
			return err
		case c.asJSON:
			printJSON(c, f)
		default:
			c.printForecast(f)
		}
		if f.Refusal != "" {
			return refuse("%s", f.Refusal)
		}
		return nil
	})
}

func (c *command) printForecast(f *pipeline.Forecast) {
	c.printReach(f.Reach)
	w := c.inColumns()
	defer w.Flush()
	fmt.Fprintf(w, "Folder\t%s\n", f.Dir)
	fmt.Fprintf(w, "Boards\t%s, of which %s get rows\n", usertext.Amount(f.Boards), usertext.Amount(f.Rows))
	fmt.Fprintf(w, "Positions\t%s\n", usertext.Amount(f.Positions))
	fmt.Fprintf(w, "Memory\t%s at the peak\n", usertext.Bytes(f.Memory))
	fmt.Fprintf(w, "Disk\t%s, and %s at the peak\n", usertext.Bytes(f.Disk), usertext.Bytes(f.PeakDisk))
	fmt.Fprintf(w, "Time\tabout %s on %s\n", usertext.Duration(f.Seconds), usertext.Plural(f.Workers, "worker"))
	if len(f.Steps) > 0 {
		fmt.Fprintln(w, "\nStep\tSize\tMemory\tDisk\tTime")
	}
	for _, s := range f.Steps {
		fmt.Fprintf(w, "%s\t%s %s\t%s\t%s\t%s\n", s.What, usertext.Amount(s.Count), s.Unit,
			usertext.Bytes(s.Memory), usertext.Bytes(s.Disk+s.Scratch), usertext.Duration(s.Seconds))
	}
	fmt.Fprintln(w)
	printList(w, "Keep", f.Keep)
	printList(w, "Compute", f.Compute)
	printList(w, "Delete", f.Delete)
	if f.Note != "" {
		fmt.Fprintf(w, "\n%s\n", f.Note)
	}
}

// printList prints items one a line, for a tabwriter, with a label beside the first.
func printList(w io.Writer, label string, items []string) {
	if len(items) == 0 {
		items = []string{"nothing"}
	}
	for _, item := range items {
		fmt.Fprintf(w, "%s\t%s\n", label, item)
		label = ""
	}
}
