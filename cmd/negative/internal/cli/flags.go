package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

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

func addFlag[T any](cmd *cobra.Command, name, kind, usage string, initial T, parse func(string) (T, error)) *T {
	cmd.Flags().Var(parsedFlag[T]{value: &initial, kind: kind, parse: parse}, name, usage)
	return &initial
}

// intFlag adds a whole number. It is decimal even if it starts with a 0.
func intFlag(cmd *cobra.Command, into *int, name, usage string) {
	cmd.Flags().Var(parsedFlag[int]{value: into, kind: "N", parse: parseInt}, name, usage)
}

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

// folderFlag adds a folder, which is "" unless the flag is given.
func folderFlag(cmd *cobra.Command, name, usage string) *string {
	folder := addFlag(cmd, name, "DIR", usage, "", usertext.ParsePath)
	cobra.CheckErr(cmd.MarkFlagDirname(name))
	return folder
}

// otherFormats are endings by which a user asks for a format.
var otherFormats = strings.Fields(`.arrow .csv .db .duckdb .feather .gz .htm .html .jpeg .jpg .json .jsonl .md .ndjson
	.parquet .pdf .png .sqlite .svg .tex .toml .tsv .txt .xls .xlsx .zip`)

// fileFlag adds a file to write in one of the formats that have the given endings. It refuses the
// ending of another format, and takes any ending that names none.
func fileFlag(cmd *cobra.Command, name, usage string, endings ...string) *string {
	namesFormat := func(ending string) bool { return slices.Contains(otherFormats, ending) }
	return addFlag(cmd, name, "FILE", usage, "", fileParser(endings, namesFormat))
}

// fileParser returns a parser of the name of a file to write. An ending that is not one of those given is
// refused if it names a format.
func fileParser(endings []string, namesFormat func(ending string) bool) func(string) (string, error) {
	return func(text string) (string, error) {
		path, err := usertext.ParsePath(text)
		if err != nil {
			return "", err
		}
		if info, err := os.Stat(path); err == nil && info.IsDir() || os.IsPathSeparator(text[len(text)-1]) {
			return "", fmt.Errorf("it is a folder; name a %s file", either(endings))
		}
		if asked := strings.ToLower(filepath.Ext(path)); !slices.Contains(endings, asked) && namesFormat(asked) {
			return "", fmt.Errorf("this writes a %s file, and no %s file", either(endings), usertext.Clip(asked))
		}
		return path, nil
	}
}

// forceFlag adds --force, for a command that can write markdown or LaTeX.
func forceFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("force", false, "replace a .tex or .md file even if you wrote or edited it")
}

// rulesFlag adds --rules.
func rulesFlag(cmd *cobra.Command) *retro.Rules {
	var names []string
	for _, r := range retro.AllRules() {
		names = append(names, r.String())
	}
	rules := addFlag(cmd, "rules", "RULES", choices(names), retro.AllRules()[0], retro.ParseRules)
	completeWith(cmd, "rules", names...)
	return rules
}

// choices words a flag's choices, of which the first is the default.
func choices(names []string) string { return names[0] + " (the default), " + either(names[1:]) }

// either lists some words as "a, b or c".
func either(words []string) string {
	last := len(words) - 1
	return strings.TrimPrefix(strings.Join(words[:last], ", ")+" or "+words[last], " or ")
}

func completeWith(cmd *cobra.Command, flag string, words ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}

// memoryFlag adds --memory, in bytes.
func memoryFlag(cmd *cobra.Command) *int64 {
	return addFlag(cmd, "memory", "SIZE", "the most memory to use, such as 2GiB (default: most of what the machine or job has)",
		pipeline.DefaultMemory(), usertext.ParseBytes)
}

// workersFlag adds --workers.
func workersFlag(cmd *cobra.Command) *int {
	return addFlag(cmd, "workers", "N", "how many cores to use (default: all)", runtime.GOMAXPROCS(0), intWithin(1, 4096))
}

// dataFlag adds --data, for openData.
func dataFlag(cmd *cobra.Command) *string {
	return folderFlag(cmd, "data", "read the tables of the dataset in DIR")
}

// jsonFlag adds --json, for printJSON.
func jsonFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print one JSON object a line")
}

// printJSON writes one object on one line, with the program's version as its last field.
func printJSON(w io.Writer, object any) error {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(object); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, "%s,\"version\":%q}\n", bytes.TrimSuffix(line.Bytes(), []byte("}\n")), pipeline.Version)
	return err
}
