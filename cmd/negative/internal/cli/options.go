package cli

import (
	"github.com/spf13/cobra"

	"negative/configs"
	"negative/internal/usertext"
	"negative/pipeline"
)

// optionFlags adds --workers and --memory. The function that it returns gives the options for the
// pipeline.
func optionFlags(cmd *cobra.Command) func() pipeline.Options {
	workers, memory := workersFlag(cmd), memoryFlag(cmd)
	return func() pipeline.Options {
		return pipeline.Options{Workers: *workers, Memory: *memory, Log: cmd.ErrOrStderr()}
	}
}

// writingFlags is optionFlags with --force.
func writingFlags(cmd *cobra.Command) func() pipeline.Options {
	options, force := optionFlags(cmd), forceFlag(cmd)
	return func() pipeline.Options {
		o := options()
		o.Force = *force
		return o
	}
}

// runAgain returns the command that finishes or mends the dataset in a folder.
func runAgain(dir string) string {
	if _, isPreset := configs.Preset(dir); isPreset {
		dir = "./" + dir
	}
	return "negative run " + usertext.Shell(dir)
}

// sweepCommand makes cmd a command on a config, which is a file, a preset or a dataset, with the
// flags that all such commands share.
func sweepCommand(cmd *cobra.Command, run func(*pipeline.Config, pipeline.Options) error) *cobra.Command {
	options := optionFlags(cmd)
	out := folderFlag(cmd, "out", "write the dataset to DIR, in place of the config's output")
	prune := cmd.Flags().Bool("prune", false, "delete what the folder holds and the config does not ask for")
	cmd.ValidArgsFunction = cobra.FixedCompletions(configs.Names(), cobra.ShellCompDirectiveDefault)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		config, err := pipeline.LoadConfig(append(args, "quick")[0])
		if err != nil {
			return err
		}
		if *out != "" {
			config.Output = *out
		}
		o := options()
		o.Prune = *prune
		return run(config, o)
	}
	return cmd
}
