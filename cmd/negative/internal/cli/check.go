package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"negative/internal/pages"
	"negative/internal/usertext"
	"negative/pipeline"
)

func checkCommand(c *command) {
	c.Command = &cobra.Command{
		Use:   "check CLAIM --up-to N",
		Short: "Check one conjecture on every board up to a size",
		Long: `Check a claim on every board x of up to N squares. It needs no earlier run, and works out for itself
which boards to solve. The claim may also use a second board y and an integer n. Each size goes to
standard error as it is settled.

Exit status: 0 if it holds or a sample leaves it unrefuted, 1 if it is refuted, 4 if no board
meets --given or some were too hard.`,
		Example: `  negative check 'outcome(x) == outcome(reverse(x))' --up-to 16
  negative check 'wins_first(concat(x, "AB")) || wins_first(concat("AB", x))' \
    --given 'lowest(x) && wins_first(x)' --up-to 20
  negative check 'outcome(x) in ["L", "R"]' --over torus3x3
  negative check 'outcome(x) == outcome(transpose(x))' --over 2xn --up-to 20
  geng -c 8 | negative check 'outcome(x) != "P"' --given 'grade(x) == 2' --over -
  negative check 'outcome(x) != "R"' --over trees --colouring 'degree(x, #) % 2 == 0' --up-to 14
  negative check 'outcome(x) != "P"' --given 'grade(x) == 2' --from 36 --up-to 40 --sample 1000
  negative check 'value(repeat("A", n + 3)) == value(repeat("A", n)) + game("1")' --n-from 4 --up-to 100`,
		Args: takes(0, 1, "one claim, in quotes"),
	}
	var q pipeline.Question
	c.Flags().StringVar(&c.spec.Total, "total", "", "in place of a claim: add up `EXPR` by size, and compare with --terms")
	addFlag(c, &c.spec.Terms, "terms", "LIST", "the totals for 1, 2, 3, … squares or, without x, for n = 1, 2, 3, …", parseTerms)
	boolFlag(c, &q.StopAtFirst, "first", "stop once the smallest counterexample is known")
	caseFlags(c, true)
	resultFlags(c, &q.Counterexamples, "every counterexample")

	c.run = func(args []string) error {
		if c.spec.Total != "" && len(args)+len(c.spec.Terms) == 0 {
			return refuse("--terms: a total needs the terms that it should give; to see the totals, give: negative tabulate %s",
				usertext.Shell(c.spec.Total))
		}
		c.spec.Claim = strings.Join(args, "")
		q.Spec, q.Definitions, q.Data = c.spec, c.definitions, c.data
		verdict, err := pipeline.Check(c.Context(), q, c.options)
		switch {
		case err != nil && (q.Counterexamples == "" || verdict.Status == ""): // a verdict whose file failed is still printed
			return c.namingFlag(err)
		case c.asJSON:
			printJSON(c, verdict)
		default:
			pages.PrintVerdict(c.out, verdict)
		}
		return cmp.Or(err, exitFor(verdict.Status))
	}
}

// parseTerms reads a sequence as the OEIS or a config writes it.
func parseTerms(text string) (terms []int64, _ error) {
	between := func(r rune) bool { return r == ',' || unicode.IsSpace(r) }
	for _, word := range strings.FieldsFunc(strings.Trim(usertext.Plain(text), "[] "), between) {
		term, err := strconv.ParseInt(word, 10, 64)
		if err != nil {
			return nil, fmt.Errorf("%q is not a whole number", usertext.Clip(word))
		}
		terms = append(terms, term)
	}
	return terms, nil
}
