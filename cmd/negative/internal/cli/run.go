package cli

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"negative/configs"
	"negative/internal/usertext"
	"negative/pipeline"
)

func runCommand(c *command) {
	c.Command = &cobra.Command{
		Use:   "run [CONFIG]",
		Short: "Solve every board of a sweep, and write its dataset and reports",
		Long: `Solve every board that a config asks for, write the dataset, check the conjectures and write the
reports. CONFIG is a TOML file or a preset: ` + strings.Join(configs.Names(), ", ") + `. The default is quick.
It may also be a dataset's folder, which stands for the settings that it was last run with.

A run keeps every file in its folder that is still right. So the same command carries on after an
interruption, mends a damaged dataset, and does nothing if all is done.

With --for, each size in the config is a ceiling. The run grows in steps, as far as the time, the memory
and the disk allow, and ends with a complete dataset. Given more time, it goes on from there.`,
		Example: `  negative run
  negative run claims
  negative run overnight --for 8h
  negative run sweep.toml --out results --memory 8GiB`,
		Args: takes(0, 1, "one config"),

		Annotations: map[string]string{afterInterrupt: "; what is finished is kept, and the same command carries on"},
	}
	c.options.SaveEvery = time.Minute
	boolFlag(c, &c.options.Portable, "portable", "do without vector instructions")
	addFlag(c, &c.options.SaveEvery, "save-every", "DURATION", "how much work a crash may lose (default: 1m)", parseDuration)
	verdictsFlag(c)
	forFlag(c)
	onConfig(c, func(config *pipeline.Config) error {
		return c.printResult(pipeline.Run(c.Context(), config, c.options))
	})
}

// onConfig makes c a command on a config, which is a file, a preset or a dataset, with the flags that all
// such commands share.
func onConfig(c *command, run func(*pipeline.Config) error) {
	var out string
	machineFlags(c)
	folderFlag(c, &out, "out", "write the dataset to DIR, in place of the config's output")
	boolFlag(c, &c.options.Prune, "prune", "delete what the folder holds and the config does not ask for")
	c.ValidArgsFunction = cobra.FixedCompletions(configs.Names(), cobra.ShellCompDirectiveDefault)
	c.run = func(args []string) error {
		config, err := pipeline.LoadConfig(append(args, "quick")[0])
		if err != nil {
			return err
		}
		config.Output = cmp.Or(out, config.Output)
		return run(config)
	}
}

func reportCommand(c *command) {
	c.Command = &cobra.Command{
		Use:   "report DIR [CONFIG]",
		Short: "Write a dataset's reports again, with new conjectures if given",
		Long: `Write the reports of the dataset in DIR again. The conjectures, tables, definitions and [discover]
section of CONFIG, a file or a preset, are first added to the dataset's, and replace any of the same
name. Its sweeps are not run.

With --latex it also writes each table and plot as a file for a paper to \input, and report.tex, a
document of them all.`,
		Example: "  negative report out/quick\n  negative report out/quick hunches.toml\n  negative report out/quick --latex paper/results",
		Args:    takes(1, 2, "a dataset's folder and, for new conjectures, one config"),
	}
	verdictsFlag(c)
	machineFlags(c)
	forceFlag(c)
	folderFlag(c, &c.options.LaTeX, "latex", "also write the reports as LaTeX in DIR")
	c.run = func(args []string) (err error) {
		var more *pipeline.Config
		if len(args) > 1 {
			if more, err = pipeline.LoadConfigFor(args[0], args[1]); err != nil {
				return err
			}
		}
		return c.printResult(pipeline.Report(c.Context(), args[0], more, c.options))
	}
}

func presetCommand(c *command) {
	c.Command = &cobra.Command{
		Use:       "preset [NAME]",
		Short:     "List the presets, or print one to start a config from",
		Example:   "  negative preset\n  negative preset quick > sweep.toml",
		Args:      takes(0, 1, "one name"),
		ValidArgs: configs.Names(),
	}
	c.run = func(args []string) error {
		if len(args) == 0 {
			for _, name := range configs.Names() {
				text, _ := configs.Preset(name)
				first, _, _ := strings.Cut(text, "\n")
				c.Printf("%-10s %s\n", name, strings.Trim(first, "# \r"))
			}
			return nil
		}
		text, ok := configs.Preset(args[0])
		if !ok {
			return refuse("there is no preset %q%s", args[0], usertext.Suggest(args[0], configs.Names()))
		}
		c.Print(text)
		return nil
	}
}

func forFlag(c *command) {
	addFlag(c, &c.options.For, "for", "DURATION",
		"take the config's sizes as ceilings, and go as far as fits in this time, such as 8h", parseDuration)
}

// printReach prints the sizes of a timed run.
func (c *command) printReach(parts []pipeline.Reach) {
	if len(parts) == 0 {
		return
	}
	table := c.inColumns()
	defer table.Flush()
	fmt.Fprintln(table, "Part\tUp to\tCeiling")
	var reasons string
	for _, p := range parts {
		size := strconv.Itoa(p.UpTo)
		if p.UpTo == 0 {
			size = "left out"
			reasons += fmt.Sprintf("Left out: %s, as %s.\n", p.What, p.Why)
		}
		fmt.Fprintf(table, "%s\t%s\t%d\n", p.What, size, p.Ceiling)
	}
	fmt.Fprintln(table)
	if reasons != "" {
		fmt.Fprintln(table, reasons)
	}
}

// verdictsFlag adds --json, for printResult.
func verdictsFlag(c *command) {
	boolFlag(c, &c.asJSON, "json", "print just the verdicts, one JSON object a line")
}

// printResult prints the verdicts and, unless it prints JSON, the tables' ranges and the files' places.
// Given an error, it only returns that.
func (c *command) printResult(r *pipeline.Result, err error) error {
	if err != nil {
		return err
	}
	if c.asJSON {
		printJSON(c, r.Verdicts...)
		return nil
	}
	c.printReach(r.Reach)
	for _, v := range r.Verdicts {
		c.Printf("%s: %s\n", v.Spec.Name, v.Sentence())
	}
	for _, t := range r.Tables {
		c.Printf("table %s: %s\n", t.Spec.Name, strings.Join(append([]string{t.Sentence() + "."}, t.Caveats()...), " "))
	}
	if len(r.Verdicts)+len(r.Tables) > 0 {
		c.Println()
	}
	c.printFiles(r)
	return nil
}

// printFiles prints where a dataset's files are, and how to load them.
func (c *command) printFiles(r *pipeline.Result) {
	const roomyRows = 5e6 // pandas holds that many in about half a gigabyte
	var rows int64
	small := 0 // the largest size up to which the rows are few
	sizes := slices.Sorted(maps.Keys(r.Rows))
	for _, squares := range sizes {
		rows += r.Rows[squares]
		if rows <= roomyRows {
			small = squares
		}
	}
	state := ""
	if !r.Complete {
		state = "; incomplete until you give: " + runAgain(r.Dir)
	}
	c.Printf("Dataset  %s (%s solved, %s%s)\n", r.Dir, usertext.Plural(r.Boards, "board"), usertext.Plural(rows, "row"), state)
	c.Printf("Reports  %s\n", filepath.Join(r.Dir, "reports", "index.md"))

	table, glob, filter := readerPath(r.Dir, "boards"), "/*.parquet", ""
	switch {
	case rows == 0:
		table, glob = readerPath(r.Dir, "census.parquet"), ""
	case rows > roomyRows && small > 0:
		filter = fmt.Sprintf(`, filters=[("squares", "<=", %d)]`, small)
	case rows > roomyRows:
		filter = fmt.Sprintf(`, filters=[("number", "<", %d)]`, 1<<sizes[0]+1<<20)
	}
	// DuckDB takes a backslash for a slash, and a folder such as squares=6 for the value of a column.
	escapes := strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]", `\`, "?", "'", "''")
	source := "'" + escapes.Replace(table) + glob + "'"
	if strings.Contains(table, "=") {
		source = "read_parquet(" + source + ", hive_partitioning = false)"
	}
	c.Printf("DuckDB   SELECT * FROM %s LIMIT 10;\n", source)
	c.Printf("pandas   pandas.read_parquet(%q%s)\n", table, filter)
}

// readerPath returns the path of a table, in a form that no reader takes for a home folder or a URL.
func readerPath(dir, table string) string {
	path := filepath.ToSlash(filepath.Join(dir, table))
	if first, _, _ := strings.Cut(path, "/"); filepath.VolumeName(path) == "" && strings.ContainsAny(first, "~:") {
		return "./" + path
	}
	return path
}

// runAgain returns the command that finishes or mends the dataset in a folder.
func runAgain(dir string) string {
	if _, isPreset := configs.Preset(dir); isPreset {
		dir = "./" + dir
	}
	return "negative run " + usertext.Shell(dir)
}
