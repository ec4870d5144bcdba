package cli

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"negative/internal/lookalike"
	"negative/internal/solver/search"
	"negative/internal/userlist"
	"negative/internal/usertext"
	"negative/retro"
	"negative/retro/cgt"
)

func calcCommand(c *command) {
	c.Command = &cobra.Command{
		Use:   "calc EXPR...",
		Short: "Calculate with values and boards, and compare them",
		Long: `Evaluate each expression: a sum or difference of values in CGSuite's plain notation, such as
1/2, 1*, ^^*, +-1, Tiny(2) and {2||1|0}, and of boards in quotes. As in CGSuite, n * G is a
multiple, G:H an ordinal sum, and G.Cool(t), G.Heat(T), G.Overheat(S, T), G.NortonProduct(U),
G.Pow(n) and G.PowTo(n) are methods. Uptimal(0.12) is ^ + 2 * ^<2>. But 3*5 is 3 + *5.

Two expressions may be compared with == != < <= > >=, <> (confused with), <| or |> (less or
greater, or confused), or with ? to ask their order. The argument - reads one expression a line
from standard input.`,
		Example: `  negative calc '{2|0} + {1|-1}' -1/2
  negative calc '"AAAAB" == "AB" + 1'
  negative calc '{4|-1}.Cool(1)' '3 * "(AB)^2" + *:1'
  negative calc --thermograph hot.svg '{4||1|-2}'`,
		Args: needsArguments("an expression such as '1/2 + *'", strings.Fields("+ - = == != < <= > >= <> <| |> ?")),
	}
	var picture string
	analyserFlags(c)
	jsonFlag(c)
	pictureFlags(c, &picture, "thermograph", "draw the thermograph in FILE")
	c.run = func(args []string) error {
		analyser, err := c.openAnalyser()
		switch {
		case err != nil:
			return err
		case !analyser.Rules.HasValues():
			return badInput(search.ErrMisere)
		case picture != "" && (len(args) > 1 || args[0] == "-"):
			return refuse("--thermograph draws one expression, given as an argument")
		}
		return c.answerAll(args, userlist.Lines, func(text string) (reply, error) {
			text = guardedCell.ReplaceAllString(text, "$1$2")
			result, err := analyser.Calculate(c.Context(), text)
			if err != nil {
				return nil, calcError(text, err)
			}
			for _, note := range lookalike.Notes(text) {
				c.PrintErrln("negative: note:", note)
			}
			if picture == "" {
				return result, nil
			}
			return result, writeThermograph(picture, result)
		})
	}
}

// guardedCell matches a value as our CSV has it: after an apostrophe, and perhaps in double quotes.
var guardedCell = regexp.MustCompile(`^'([^'"’]+)$|^"'([^'"]+)"$`)

// calcError names the expression, and marks an error that is the fault of its text.
func calcError(text string, err error) error {
	err = fmt.Errorf("expression %q: %w", usertext.Clip(text), err)
	metLimit := errors.Is(err, cgt.ErrMemory) || errors.Is(err, cgt.ErrSteps)
	textIsWrong := errors.As(err, new(*cgt.SyntaxError)) || errors.Is(err, cgt.ErrOverflow)
	if metLimit || !textIsWrong {
		return err
	}
	if b, notBoard := retro.ParseBoard(text); notBoard == nil && b.Squares() > 0 && !errors.Is(err, cgt.ErrOverflow) {
		err = fmt.Errorf(`%w; a board stands in quotes that the shell must pass on, as in '"AB" + 1'`, err)
	}
	return badInput(err)
}
