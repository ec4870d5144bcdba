package cli

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"negative/internal/usertext"
)

// flagLike matches a word that is meant as a flag: it has a letter that no board or value has.
var flagLike = regexp.MustCompile(`^--?[abv-]*[c-uw-z][a-z-]*(=|$)`)

// separateArguments moves a command's arguments behind "--", so that those that start with a
// hyphen, such as -AA/ABB/ABA and -1/2, are not taken for flags.
func separateArguments(root *cobra.Command, args []string) []string {
	if len(args) == 0 {
		return []string{}
	}
	cmd, _, err := root.Find(args[:1])
	if err != nil || cmd == root {
		return args
	}
	flags, arguments := []string{args[0]}, []string{"--"}
	for i := 1; i < len(args); i++ {
		switch word := args[i]; {
		case word == "--":
			return append(flags, append(arguments, args[i+1:]...)...)
		case !flagLike.MatchString(word):
			arguments = append(arguments, word)
		default:
			flags = append(flags, word)
			if flag := cmd.Flags().Lookup(strings.TrimPrefix(word, "--")); flag != nil && flag.NoOptDefVal == "" {
				if i++; i == len(args) {
					return flags // the parser says that the value is missing
				}
				flags = append(flags, args[i])
			}
		}
	}
	return append(flags, arguments...)
}

// suggestFlag adds the nearest flag to the error for an unknown one.
func suggestFlag(cmd *cobra.Command, err error) error {
	var unknown *pflag.NotExistError
	if !errors.As(err, &unknown) {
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
