package cli

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"negative/cmd/negative/internal/analysis"
	"negative/internal/lookalike"
	"negative/internal/solver/search"
	"negative/internal/userlist"
	"negative/internal/usertext"
	"negative/reports/conjecture"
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
from standard input.

An expression that names a function or a definition is one of the conjecture language, with no
x, y or n. It may give a value, a board, an integer, an outcome, a condition or a list.`,
		Example: `  negative calc '{2|0} + {1|-1}' -1/2
  negative calc '"AAAAB" == "AB" + 1'
  negative calc '{4|-1}.Cool(1)' '3 * "(AB)^2" + *:1'
  negative calc 'value(flip(hypercube(3), 0))' 'degrees(biclique(2, 3))'
  negative calc 'nim(10)' --define 'nim(k) = mex(filter([1, 3, 4], # <= k), nim(k - #))'
  negative calc --thermograph hot.svg '{4||1|-2}'`,
		Args: needsArguments("an expression such as '1/2 + *'", strings.Fields("+ - = == != < <= > >= <> <| |> ?")),
	}
	var picture string
	analyserFlags(c)
	jsonFlag(c)
	pictureFlags(c, &picture, "thermograph", "draw the thermograph in FILE")
	boolFlag(c, &c.settings.Brief, "brief", "of a comparison, give the order and not the difference")
	defined := defineFlag(c)
	c.run = func(args []string) error {
		if err := c.define(*defined); err != nil {
			return err
		}
		analyser, err := c.openAnalyser()
		switch {
		case err != nil:
			return err
		case picture != "" && c.settings.Brief:
			return refuse("give only one of --brief and --thermograph")
		case picture != "" && (len(args) > 1 || args[0] == "-"):
			return refuse("--thermograph draws one expression, given as an argument")
		}
		return c.answerAll(args, userlist.Lines, func(text string) (reply, error) {
			result, value, err := c.calculate(analyser, guardedCell.ReplaceAllString(text, "$1$2"))
			switch {
			case err != nil || picture == "":
				return result, err
			case value == nil:
				return nil, refuse("--thermograph draws a value, and the expression gives none")
			}
			return result, writeThermograph(picture, value)
		})
	}
}

// calculate answers one expression, in either notation. Its value is nil if it gives something else.
func (c *command) calculate(analyser *analysis.Analyser, text string) (_ reply, value *analysis.Calculation, err error) {
	if analysis.InLanguage(text, c.definitions) {
		result, err := analyser.Evaluate(c.Context(), text, c.definitions)
		if fault, isWrong := errors.AsType[*conjecture.Error](err); isWrong {
			return nil, nil, c.namingFlag(refuse("%w%s", fault, strings.TrimSuffix("\n"+fault.Caret(), "\n")))
		} else if err != nil {
			return nil, nil, calcError(text, err)
		}
		return result, result.Calculation, nil
	}
	if !analyser.Rules.HasValues() {
		return nil, nil, badInput(search.ErrMisere)
	}
	if value, err = analyser.Calculate(c.Context(), text); err != nil {
		return nil, nil, calcError(text, err)
	}
	for _, note := range lookalike.Notes(text) {
		c.PrintErrln("negative: note:", note)
	}
	return value, value, nil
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
