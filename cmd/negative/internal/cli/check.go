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
	"negative/reports/conjecture"
)

func init() { register(checkCommand) }

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check CLAIM --up-to N",
		Short: "Check one conjecture on every board up to a size",
		Long: `Check a claim on every board x of up to N squares. It needs no earlier run, and works out for itself
which boards to solve. The claim may also use a second board y and an integer n. Each size goes to
standard error as it is settled.

Exit status: 0 if it holds, 1 if it is refuted, 4 if no board meets --given or some were too hard.`,
		Example: `  negative check 'outcome(x) == outcome(reverse(x))' --up-to 16
  negative check 'wins_first(concat(x, "AB")) || wins_first(concat("AB", x))' \
    --given 'lowest(x) && wins_first(x)' --up-to 20
  negative check 'outcome(x) in ["L", "R"]' --over torus3x3
  negative check 'outcome(x) == outcome(transpose(x))' --over 2xn --up-to 20
  negative check 'value(repeat("A", n + 3)) == value(repeat("A", n)) + game("1")' --n-from 4 --up-to 100`,
		Args: takes(0, 1, "one claim, in quotes"),
	}
	total := cmd.Flags().String("total", "", "in place of a claim: add up `EXPR` by size, and compare with --terms")
	terms := addFlag(cmd, "terms", "LIST", "the totals for 1, 2, 3, … squares or, without x, for n = 1, 2, 3, …", nil, parseTerms)
	first := cmd.Flags().Bool("first", false, "stop at the first counterexample")
	readCases, out, asJSON, options := caseFlags(cmd), resultFlag(cmd, "every counterexample"), jsonFlag(cmd), writingFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, err := readCases()
		if err != nil {
			return err
		}
		c.spec.Claim, c.spec.Total, c.spec.Terms = strings.Join(args, ""), *total, *terms
		if *total != "" && len(args)+len(*terms) == 0 {
			return badInput(fmt.Errorf("--terms: a total needs the terms that it should give; to see the totals, give: negative tabulate %s",
				usertext.Shell(*total)))
		}
		q := pipeline.Question{Spec: c.spec, Definitions: c.definitions, Data: c.data, StopAtFirst: *first, Counterexamples: *out}
		verdict, failure := pipeline.Check(cmd.Context(), q, options())
		if failure != nil && (*out == "" || verdict.Status == "") { // a verdict whose file failed is still printed
			return namingFlag(cmd, failure)
		}
		if *asJSON {
			err = printJSON(cmd.OutOrStdout(), verdict)
		} else {
			err = pages.PrintVerdict(cmd.OutOrStdout(), verdict)
		}
		switch err = cmp.Or(failure, err); {
		case err != nil || verdict.Status == conjecture.Holds:
			return err
		case verdict.Status == conjecture.Refuted:
			return exitError{status: exitRefuted}
		}
		return exitError{status: exitUndecided}
	}
	return cmd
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
