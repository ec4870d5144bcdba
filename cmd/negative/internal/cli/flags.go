package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"negative/internal/lists"
	"negative/internal/usertext"
	"negative/pipeline"
	"negative/retro"
)

// parsedFlag is a flag whose text goes through a parser.
type parsedFlag[T any] struct {
	value *T
	kind  string
	parse func(string) (T, error)
}

func (f parsedFlag[T]) Type() string   { return f.kind }
func (f parsedFlag[T]) String() string { return "" }
func (f parsedFlag[T]) Set(text string) (err error) {
	*f.value, err = f.parse(text)
	return err
}

// addFlag adds a flag that sets a variable. The help calls its value by the word in kind.
func addFlag[T any](c *command, into *T, name, kind, usage string, parse func(string) (T, error)) {
	c.Flags().Var(parsedFlag[T]{value: into, kind: kind, parse: parse}, name, usage)
}

func boolFlag(c *command, into *bool, name, usage string) {
	c.Flags().BoolVar(into, name, false, usage)
}

// given reports whether the user gave any of some flags.
func (c *command) given(flags ...string) bool { return slices.ContainsFunc(flags, c.Flags().Changed) }

// parseInt reads a whole number. It is decimal even if it starts with a 0.
func parseInt(text string) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil {
		return 0, errors.New("give a whole number")
	}
	return n, nil
}

// intWithin returns a parser of the whole numbers in a range.
func intWithin(least, most int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n < least || n > most {
			return 0, fmt.Errorf("give a whole number from %d to %d", least, most)
		}
		return n, nil
	}
}

func parseDuration(text string) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	if err != nil || d <= 0 {
		return 0, errors.New("give a length of time, such as 30s or 2m")
	}
	return d, nil
}

func folderFlag(c *command, into *string, name, usage string) {
	addFlag(c, into, name, "DIR", usage, usertext.ParsePath)
	cobra.CheckErr(c.MarkFlagDirname(name))
}

// These match the endings by which a user asks for a format: of a picture, any ending does.
var (
	anyFormat   = regexp.MustCompile(`.`)
	knownFormat = regexp.MustCompile(`^\.(arrow|csv|db|duckdb|feather|gz|html?|jpe?g|jsonl?|md|ndjson|` +
		`parquet|pdf|png|sqlite|svg|tex|toml|tsv|txt|xlsx?|zip)$`)
)

// fileOf returns a parser of the name of a file to write, in one of the formats that have the given endings.
// It refuses any other ending that formats matches.
func fileOf(formats *regexp.Regexp, endings ...string) func(string) (string, error) {
	return func(text string) (string, error) {
		path, err := usertext.ParsePath(text)
		if err != nil {
			return "", err
		}
		if info, err := os.Stat(path); err == nil && info.IsDir() || os.IsPathSeparator(text[len(text)-1]) {
			return "", fmt.Errorf("it is a folder; name a %s file", usertext.List(endings, "or"))
		}
		if asked := strings.ToLower(filepath.Ext(path)); !slices.Contains(endings, asked) && formats.MatchString(asked) {
			return "", fmt.Errorf("this writes a %s file, and no %s file", usertext.List(endings, "or"), usertext.Clip(asked))
		}
		return path, nil
	}
}

// forceFlag adds --force, for a command that can write markdown or LaTeX.
func forceFlag(c *command) {
	boolFlag(c, &c.options.Force, "force", "replace a .tex or .md file even if you wrote or edited it")
}

func rulesFlag(c *command) {
	names := lists.Map(retro.AllRules(), retro.Rules.String)
	addFlag(c, &c.settings.Rules, "rules", "RULES", choices(names), retro.ParseRules)
	completeWith(c, "rules", names...)
}

// choices words a flag's choices, of which the first is the default.
func choices(names []string) string {
	return names[0] + " (the default), " + usertext.List(names[1:], "or")
}

func completeWith(c *command, flag string, words ...string) {
	cobra.CheckErr(c.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}

// memoryFlag adds --memory, which puts the command under the guard.
func memoryFlag(c *command) {
	c.options.Memory = pipeline.DefaultMemory()
	addFlag(c, &c.options.Memory, "memory", "SIZE",
		"the most memory to use, such as 2GiB (default: most of what the machine or job has)", usertext.ParseBytes)
}

// machineFlags adds --workers and --memory.
func machineFlags(c *command) {
	c.options.Workers = runtime.GOMAXPROCS(0)
	addFlag(c, &c.options.Workers, "workers", "N", "how many cores to use (default: all)", intWithin(1, 4096))
	memoryFlag(c)
}

// solverFlags adds --rules and --data.
func solverFlags(c *command) {
	rulesFlag(c)
	folderFlag(c, &c.data, "data", "read the tables of the dataset in DIR")
}

func jsonFlag(c *command) { boolFlag(c, &c.asJSON, "json", "print one JSON object a line") }
