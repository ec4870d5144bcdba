package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"negative/internal/usertext"
	"negative/pipeline"
)

func verifyCommand(c *command) {
	c.Command = &cobra.Command{
		Use:   "verify DIR",
		Short: "Look for anything wrong in a dataset",
		Long: `Check every checksum and row count, every row and the census against the tables, and the tables'
symmetries, and solve a sample of boards again from the top down. Anything wrong is named by file
and board, with exit status 1, and the next run makes those files again.`,
		Example: "  negative verify out/quick\n  negative verify out/quick --full",
		Args:    takes(1, 1, "one dataset's folder"),
	}
	var depth pipeline.Depth
	boolFlag(c, &depth.Full, "full", "also solve everything again on the portable path, and compare")
	c.Flags().Uint64Var(&depth.Seed, "seed", 1, "choose another sample")
	jsonFlag(c)
	machineFlags(c)
	c.run = func(args []string) error {
		v, err := pipeline.Verify(c.Context(), args[0], depth, c.options)
		switch {
		case err != nil:
			return err
		case c.asJSON:
			printJSON(c, v)
		case len(v.Problems) > 0:
			for _, p := range v.Problems {
				c.Println(p.Message)
			}
			c.Printf("%s failed, with %s. Running its sweep again makes its own files anew, and moves no others.\n",
				args[0], usertext.Plural(len(v.Problems), "problem"))
		default:
			for _, phrase := range v.Checked {
				c.Println("checked", phrase)
			}
			if v.Complete {
				c.Printf("%s is complete, and nothing is wrong.\n", args[0])
			} else {
				c.Printf("%s is incomplete; nothing is wrong in what it holds.\n", args[0])
			}
		}
		if len(v.Problems) > 0 {
			return exitRefuted
		}
		return nil
	}
}

func statusCommand(c *command) {
	const mostDamaged = 10
	c.Command = &cobra.Command{
		Use:     "status DIR",
		Short:   "Show how far a sweep has come, here or on a cluster",
		Example: "  negative status out/overnight",
		Args:    takes(1, 1, "one dataset's folder"),
	}
	jsonFlag(c)
	c.run = func(args []string) error {
		p, err := pipeline.Status(c.Context(), args[0])
		if err != nil {
			return err
		}
		if c.asJSON {
			printJSON(c, p)
			return nil
		}
		state := "incomplete and stopped; to carry on, submit it again or give: " + runAgain(args[0])
		switch {
		case len(p.Damaged) > 0:
			state = "damaged; to mend it, give: " + runAgain(args[0])
		case p.Complete:
			state = "complete"
		case p.Running || len(p.Jobs) > 0:
			state = "incomplete and under way"
		}
		w := c.inColumns()
		fmt.Fprintf(w, "State\t%s\n", state)
		fmt.Fprintf(w, "Boards\t%s of %s solved\n", usertext.Count(p.BoardsSolved), usertext.Count(p.Boards))
		fmt.Fprintf(w, "Rows\t%s of %s written\n", usertext.Count(p.RowsWritten), usertext.Count(p.Rows))
		if len(p.Damaged) > 0 {
			printList(w, "Damaged", p.Damaged[:min(len(p.Damaged), mostDamaged)])
			if len(p.Damaged) > mostDamaged {
				fmt.Fprintf(w, "\tand %s more\n", usertext.Count(len(p.Damaged)-mostDamaged))
			}
		} else if !p.Complete {
			printList(w, "Missing", append(p.Missing, "the final reports"))
			printList(w, "Saved", p.SavedLayers)
		}
		if len(p.Jobs) > 0 {
			printList(w, "Slurm", p.Jobs)
		}
		return w.Flush()
	}
}
