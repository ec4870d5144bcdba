package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"negative/internal/listing"
	"negative/internal/usertext"
	"negative/pipeline"
	"negative/reports/conjecture"
	"negative/retro"
)

// cases holds the flags that say which cases check, tabulate, repair or prove is to cover.
type cases struct {
	spec        conjecture.Spec
	definitions map[string]string
	data        string
}

// caseFlags adds the flags that choose the cases. The function that it returns reads them.
func caseFlags(cmd *cobra.Command) func() (cases, error) { return boundedCaseFlags(cmd, true) }

// boundedCaseFlags is caseFlags for a command that may not need to be told how far to go.
func boundedCaseFlags(cmd *cobra.Command, needsBound bool) func() (cases, error) {
	var families []string
	for _, f := range listing.Families() {
		families = append(families, f.Plural())
	}
	flags := cmd.Flags()
	spec := new(conjecture.Spec)
	nFrom := new(int)
	nUpTo := new(int)
	flags.StringVar(&spec.Given, "given", "", "take only the cases that meet `EXPR`")
	flags.StringVar(&spec.Over, "over", "",
		"the `SHAPES` of x: one such as 3x3, a series such as 2xn, a file of graphs, or "+choices(families))
	intFlag(cmd, &spec.UpTo, "up-to", "the most squares of x or, without x, the largest n (with --data: as far as that goes)")
	flags.StringVar(&spec.YOver, "y-over", "", "the `SHAPES` of y (default: those of x)")
	intFlag(cmd, &spec.YUpTo, "y-up-to", "the most squares of y (default: --up-to)")
	intFlag(cmd, nFrom, "n-from", "the least n (default: 1)")
	intFlag(cmd, nUpTo, "n-up-to", "the largest n (default: --up-to)")
	defined := flags.StringArray("define", nil, "give a name to an expression, as `NAME=EXPR` or NAME(b)=EXPR")
	completeWith(cmd, "over", families...)
	rules, data := rulesFlag(cmd), dataFlag(cmd)

	return func() (cases, error) {
		if flags.Changed("rules") {
			spec.Rules = rules.String()
		}
		if flags.Changed("n-from") {
			spec.NFrom = nFrom
		}
		if flags.Changed("n-up-to") {
			spec.NUpTo = nUpTo
		}
		_, notFamily := retro.ParseFamily(cmp.Or(spec.Over, families[0]))
		isEndless := notFamily == nil && *data == "" && !flags.Changed("n-up-to") // one shape, a file or a dataset has an end
		if spec.UpTo < 1 && (needsBound && isEndless || flags.Changed("up-to")) {
			return cases{}, badInput(errors.New("say how far to check with --up-to N, where N is at least 1; only --n-up-to can be less"))
		}
		if spec.YUpTo < 1 && flags.Changed("y-up-to") {
			return cases{}, badInput(errors.New("--y-up-to must be at least 1, as y has at least 1 square"))
		}
		definitions, err := parseDefinitions(*defined)
		return cases{spec: *spec, definitions: definitions, data: *data}, badInput(err)
	}
}

// resultFlag adds --out, for a file of results.
func resultFlag(cmd *cobra.Command, what string) *string {
	return fileFlag(cmd, "out", "write "+what+" to FILE: .csv, .md, .tex, or else Parquet", ".parquet", ".csv", ".md", ".tex")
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
	} else if name == "of" {
		name = "expression"
	}
	return badInput(errors.New(strings.Replace(err.Error(), fault.Field, name, 1)))
}

func parseDefinitions(texts []string) (map[string]string, error) {
	definitions := map[string]string{}
	for _, text := range texts {
		name, expression, ok := strings.Cut(text, "=")
		name = strings.TrimSpace(name)
		if !ok {
			return nil, fmt.Errorf("--define %q: write it as NAME=EXPR", usertext.Clip(text))
		}
		if _, twice := definitions[name]; twice {
			return nil, fmt.Errorf("--define: %s is defined twice", name)
		}
		definitions[name] = expression
	}
	return definitions, nil
}
