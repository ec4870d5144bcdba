package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/spf13/cobra"

	"negative/internal/usertext"
	"negative/pipeline"
	"negative/reports/conjecture"
	"negative/retro"
)

func init() { register(checkCommand) }

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check CLAIM --up-to N",
		Short: "Check one conjecture on every board up to a size",
		Long: `Check a claim on every board x of up to N squares. It needs no earlier run, and works out for itself
which boards to solve. The claim may also use a second board y and an integer n.

Exit status: 0 if it holds, 1 if it is refuted, 4 if no board meets --given or some were too hard.`,
		Example: `  negative check 'outcome(x) == outcome(reverse(x))' --up-to 16
  negative check 'wins_first(concat(x, "AB")) || wins_first(concat("AB", x))' \
    --given 'lowest(x) && wins_first(x)' --up-to 20
  negative check 'value(repeat("A", n + 3)) == value(repeat("A", n)) + game("1")' --n-from 4 --up-to 100`,
		Args: takes(0, 1, "one claim, in quotes"),
	}
	var families []string
	for _, f := range retro.Families() {
		families = append(families, f.Plural())
	}
	var q pipeline.Question
	flags, spec := cmd.Flags(), &q.Spec
	flags.StringVar(&spec.Given, "given", "", "test only the cases that meet `EXPR`")
	flags.StringVar(&spec.Over, "over", "", "the `FAMILY` of x: "+choices(families))
	intFlag(cmd, &spec.UpTo, "up-to", "the most squares of x or, without x, the largest n (with --data: as far as that goes)")
	flags.StringVar(&spec.YOver, "y-over", "", "the `FAMILY` of y (default: that of x)")
	intFlag(cmd, &spec.YUpTo, "y-up-to", "the most squares of y (default: --up-to)")
	nFrom := new(int)
	intFlag(cmd, nFrom, "n-from", "the least n (default: 1)")
	intFlag(cmd, &spec.NUpTo, "n-up-to", "the largest n (default: --up-to)")
	flags.StringVar(&spec.Total, "total", "", "in place of a claim: add up `EXPR` by size, and compare with --terms")
	terms := addFlag(cmd, "terms", "LIST", "the totals for 1, 2, 3, … squares or, without x, for n = 1, 2, 3, …", nil, parseTerms)
	definitions := flags.StringArray("define", nil, "give a name to an expression, as `NAME=EXPR` or NAME(b)=EXPR")
	flags.BoolVar(&q.StopAtFirst, "first", false, "stop at the first counterexample")
	out := fileFlag(cmd, "out", ".parquet", "write every counterexample to a Parquet FILE")
	completeWith(cmd, "over", families...)
	rules, data, asJSON, options := rulesFlag(cmd), dataFlag(cmd), jsonFlag(cmd), optionFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		spec.Claim, spec.Terms, q.Data, q.Counterexamples = strings.Join(args, ""), *terms, *data, *out
		if flags.Changed("rules") {
			spec.Rules = rules.String()
		}
		if flags.Changed("n-from") {
			spec.NFrom = nFrom
		}
		spec.NUpToZero = flags.Changed("n-up-to") && spec.NUpTo == 0
		if spec.UpTo < 1 && (q.Data == "" && !flags.Changed("n-up-to") || flags.Changed("up-to")) {
			return badInput(errors.New("say how far to check with --up-to N, where N is at least 1; only --n-up-to can be less"))
		}
		if spec.YUpTo < 1 && flags.Changed("y-up-to") {
			return badInput(errors.New("--y-up-to must be at least 1, as y has at least 1 square"))
		}
		if q.Definitions, err = parseDefinitions(*definitions); err != nil {
			return badInput(err)
		}
		verdict, err := pipeline.Check(cmd.Context(), q, options())
		if err != nil {
			return namingFlag(cmd, err)
		}
		if *asJSON {
			err = printJSON(cmd.OutOrStdout(), verdict)
		} else {
			err = printVerdict(cmd.OutOrStdout(), verdict)
		}
		switch {
		case err != nil || verdict.Status == conjecture.Holds:
			return err
		case verdict.Status == conjecture.Refuted:
			return exitError{status: exitRefuted}
		}
		return exitError{status: exitUndecided}
	}
	return cmd
}

// namingFlag puts a flag in the place of the config's key with which an error of compiling starts.
func namingFlag(cmd *cobra.Command, err error) error {
	var fault *conjecture.Error
	if !errors.As(err, &fault) || !errors.Is(err, pipeline.ErrRefused) {
		return err
	}
	name := fault.Field
	if flag := cmd.Flags().Lookup(name); flag != nil {
		name = "--" + flag.Name
	} else if defined, ok := strings.CutPrefix(name, "definitions."); ok {
		name = "--define " + defined
	}
	return badInput(errors.New(strings.Replace(err.Error(), fault.Field, name, 1)))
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

func parseDefinitions(texts []string) (map[string]string, error) {
	definitions := map[string]string{}
	for _, text := range texts {
		name, expression, ok := strings.Cut(text, "=")
		if name = strings.TrimSpace(name); !ok {
			return nil, fmt.Errorf("--define %q: write it as NAME=EXPR", usertext.Clip(text))
		}
		if _, twice := definitions[name]; twice {
			return nil, fmt.Errorf("--define: %s is defined twice", name)
		}
		definitions[name] = expression
	}
	return definitions, nil
}

// printVerdict prints a verdict, its counts by size if any case fails or is undecided, and why its
// smallest counterexample is one.
func printVerdict(out io.Writer, v conjecture.Verdict) error {
	fmt.Fprintln(out, v.Sentence())
	for _, caveat := range v.Caveats {
		fmt.Fprintln(out, caveat)
	}
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if v.Counterexamples+v.Undecided > 0 {
		printSizes(w, v)
	}
	if len(v.Examples) > 0 {
		example := v.Examples[0]
		fmt.Fprintf(w, "\nAt %s:\n", example.Bindings)
		for _, step := range example.Steps {
			fmt.Fprintf(w, "  %s%s\t%s", strings.Repeat("  ", step.Depth), usertext.Clip(step.Expression), usertext.Clip(step.Value))
			if step.Note != "" {
				fmt.Fprintf(w, " (%s)", step.Note)
			}
			fmt.Fprintln(w)
		}
		for _, line := range example.Lines {
			fmt.Fprintf(w, "\n%s\n  %s", line.Caption, line.Start)
			for _, move := range line.Moves {
				fmt.Fprintf(w, ", %s %s", move.Player, move.Board)
			}
			fmt.Fprintln(w)
		}
	}
	return w.Flush()
}

func printSizes(w io.Writer, v conjecture.Verdict) {
	const mostLines = 40
	heading := "n"
	if slices.Contains(v.Variables, "x") {
		heading = "squares"
	}
	fmt.Fprintf(w, "\n%s\ttested\tcounterexamples\tundecided\tsmallest\n", heading)
	for _, size := range v.BySize[:min(len(v.BySize), mostLines)] {
		fmt.Fprintf(w, "%d\t%s\t%s\t%s\t%s\n", size.Squares, usertext.Count(size.Tested), usertext.Count(size.Counterexamples),
			usertext.Count(size.Undecided), cmp.Or(size.Smallest, "-"))
	}
	if len(v.BySize) > mostLines {
		fmt.Fprintf(w, "and %d more, which --json lists\n", len(v.BySize)-mostLines)
	}
}
