package cli

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"negative/internal/usertext"
)

// flagLike matches a word that is meant as a flag: it has a letter that no board or value has.
var flagLike = regexp.MustCompile(`^--?[abv-]*[c-uw-z][a-z_-]*(=|$)`)

// flagName lets a flag be written as its key in a config is: --up_to, in any letter case.
func flagName(_ *pflag.FlagSet, name string) pflag.NormalizedName {
	return pflag.NormalizedName(flagSpellings.Replace(strings.ToLower(name)))
}

var flagSpellings = strings.NewReplacer("_", "-", "coloring", "colouring")

// namedFlag returns the flag that a word names, if any, and the word with two plain hyphens where
// a word processor has made a dash of them.
func namedFlag(cmd *cobra.Command, word string) (*pflag.Flag, string) {
	for _, dash := range []string{"--", "\u2013", "\u2014"} {
		if rest, ok := strings.CutPrefix(word, dash); ok {
			name, _, _ := strings.Cut(rest, "=")
			if flag := cmd.Flags().Lookup(name); flag != nil {
				return flag, "--" + rest
			}
		}
	}
	return nil, word
}

// separateArguments moves a command's arguments behind "--", so that those that start with a
// hyphen, such as -AA/ABB/ABA and -1/2, are not taken for flags. It refuses a second value for a
// flag, which the parser would silently put in the place of the first.
func separateArguments(root *cobra.Command, args []string) ([]string, error) {
	if len(args) == 0 {
		return []string{}, nil
	}
	cmd, _, err := root.Find(args[:1])
	if err != nil || cmd == root {
		if flagLike.MatchString(args[0]) && !slices.Contains([]string{"-h", "--help", "--version"}, args[0]) {
			return nil, fmt.Errorf("the command comes before %s, as in: negative solve --json AB", usertext.Clip(args[0]))
		}
		return args, nil
	}
	flags, arguments, seen := []string{args[0]}, []string{"--"}, map[*pflag.Flag]bool{}
	for i := 1; i < len(args); i++ {
		flag, word := namedFlag(cmd, args[i])
		switch {
		case word == "--":
			return slices.Concat(flags, arguments, args[i+1:]), nil
		case flag == nil && !flagLike.MatchString(word):
			arguments = append(arguments, word)
			continue
		}
		flags = append(flags, word)
		if flag == nil || flag.NoOptDefVal != "" {
			continue
		}
		if _, isList := flag.Value.(pflag.SliceValue); seen[flag] && !isList {
			return nil, fmt.Errorf("--%s is given twice, and takes one value", flag.Name)
		}
		seen[flag] = true
		if !strings.Contains(word, "=") {
			i++
			if i == len(args) {
				return flags, nil // the parser says that the value is missing
			}
			flags = append(flags, args[i])
		}
	}
	return append(flags, arguments...), nil
}

// takes requires from least to most arguments, and words them for a user who gives too few or many.
func takes(least, most int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("%s needs %s", cmd.Name(), what)
		case len(args) > most:
			return fmt.Errorf("unexpected argument %q; %s takes %s", usertext.Clip(args[most]), cmd.Name(), what)
		}
		return nil
	}
}

// refuseUnknownTopics makes help and completion fail on a word that they do not know. Left alone,
// they print their usage and succeed.
func refuseUnknownTopics(root *cobra.Command, args []string) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd(args...)
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = func(_ *cobra.Command, topic []string) error {
				_, _, err := root.Find(topic)
				return err
			}
		case "completion":
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		}
	}
}

// suggestFlag adds the nearest flag to the error for an unknown one.
func suggestFlag(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden {
			names = append(names, "--"+flag.Name)
		}
	})
	word := "--" + unknown.GetSpecifiedName()
	if letters := unknown.GetSpecifiedShortnames(); letters != "" {
		word = "-" + letters
	}
	return fmt.Errorf("unknown flag %s%s", word, usertext.Suggest(word, names))
}
