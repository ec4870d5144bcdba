package cli

import (
	"errors"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"negative/internal/usertext"
	"negative/pipeline"
)

func submitCommand(c *command) {
	c.Command = &cobra.Command{
		Use:   "submit CONFIG",
		Short: "Run a sweep on a Slurm cluster",
		Long: `Queue a sweep as Slurm job arrays, each of which waits for the one before. The folder and this program
must be on a file system that every node shares. The config's [slurm] section gives the partition,
account, time, memory, number of tasks and any further options of sbatch. Submitting again finishes
only what is missing.`,
		Example: "  negative submit sweep.toml --dry-run\n  negative submit sweep.toml\n  negative status out/sweep",
		Args:    takes(1, 1, "one config"),
	}
	var dryRun bool
	boolFlag(c, &dryRun, "dry-run", "check that the sweep fits and print the scripts, but submit nothing")
	onConfig(c, func(config *pipeline.Config) error {
		program, err := os.Executable()
		if err != nil {
			return err
		}
		if dryRun {
			jobs, err := pipeline.Scripts(config, program, c.options)
			for i, job := range jobs {
				c.Printf("# ---- job %d of %d, %s", i+1, len(jobs), job.Name)
				if i > 0 {
					c.Printf(": sbatch --dependency=afterok:<job %d>", i)
				}
				c.Printf("\n%s\n", job.Script)
			}
			return err
		}
		if strings.Contains(program, "go-build") {
			return refuse("the nodes cannot call a program that go run built; go install it, and submit with that")
		}
		jobs, err := pipeline.Submit(c.Context(), config, program, c.options)
		if err == nil && len(jobs) == 0 {
			c.Printf("%s is finished and intact; there is nothing to submit\n", config.Output)
		}
		for _, job := range jobs {
			c.Printf("job %s: %s, %s\n", job.ID, job.Name, usertext.Plural(job.Tasks, "task"))
		}
		return err
	})
}

// taskCommand is what the scripts of submit call.
func taskCommand(c *command) {
	c.Command = &cobra.Command{
		Use:     "task DIR RECIPE JOB TASK TASKS",
		Short:   "Do one task of a submitted sweep",
		Example: "  negative submit sweep.toml --dry-run    # shows each call",
		Hidden:  true,
		Args:    cobra.ExactArgs(5),
	}
	machineFlags(c)
	c.run = func(args []string) error {
		task, taskErr := strconv.Atoi(args[3])
		tasks, tasksErr := strconv.Atoi(args[4])
		if err := errors.Join(taskErr, tasksErr); err != nil {
			return badInput(err)
		}
		return pipeline.RunTask(c.Context(), pipeline.Task{Dir: args[0], Recipe: args[1], Job: args[2], Task: task, Tasks: tasks}, c.options)
	}
}
