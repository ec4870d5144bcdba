package cli

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"negative/internal/lang"
	"negative/internal/listing"
	"negative/internal/lists"
	"negative/internal/usertext"
	"negative/pipeline"
	"negative/reports/conjecture"
	"negative/retro"
)

// caseFlags adds the flags that check, tabulate, repair and prove share. Most of them choose the cases, and are
// read into c.spec and c.definitions before the command runs. Only prove needs no bound on the cases.
func caseFlags(c *command, needsBound bool) {
	families := lists.Map(listing.Families(), retro.Family.Plural)
	flags, spec := c.Flags(), &c.spec
	flags.StringVar(&spec.Given, "given", "", "take only the cases that meet `EXPR`")
	flags.StringVar(&spec.Over, "over", "",
		"the `SHAPES` of x: one such as 3x3, a series such as 2xn, a file of graphs or boards, - for standard input, or "+choices(families))
	flags.StringVar(&spec.Colouring, "colouring", "", "take one board of each shape, with A on the cells # that meet `EXPR`")
	addFlag(c, &spec.From, "from", "N", "the fewest squares of x (default: 1)", intWithin(1, retro.MaxCells))
	addFlag(c, &spec.UpTo, "up-to", "N", "the most squares of x or, without x, the largest n (with --data: as far as that goes)", parseInt)
	addFlag(c, &spec.Sample, "sample", "N", "draw N cases of each size at random, and not all", parseCount)
	addFlag(c, &spec.Seed, "seed", "S", "draw the sample that the whole number S gives (default: 0)", parseInt64)
	flags.StringVar(&spec.YOver, "y-over", "", "the `SHAPES` of y (default: those of x)")
	addFlag(c, &spec.YUpTo, "y-up-to", "N", "the most squares of y (default: --up-to)", parseInt)
	addFlag(c, &spec.NFrom, "n-from", "N", "the least n (default: 1)", parseOptionalInt)
	addFlag(c, &spec.NUpTo, "n-up-to", "N", "the largest n (default: --up-to)", parseOptionalInt)
	defined := defineFlag(c)
	completeWith(c, "over", families...)
	effortFlag(c, &spec.Effort)
	solverFlags(c)
	machineFlags(c)
	jsonFlag(c)

	c.PreRunE = func(*cobra.Command, []string) error {
		if c.given("rules") {
			spec.Rules = c.settings.Rules.String()
		}
		spec.Effort = min(spec.Effort, lang.FullEffort)
		_, notFamily := retro.ParseFamily(cmp.Or(spec.Over, families[0]))
		isEndless := notFamily == nil && !c.given("data", "n-up-to") // one shape, a file or a dataset has an end
		if spec.UpTo < 1 && (needsBound && isEndless || c.given("up-to")) {
			return refuse("say how far to check with --up-to N, where N is at least 1; only --n-up-to can be less")
		}
		if spec.YUpTo < 1 && c.given("y-up-to") {
			return refuse("--y-up-to must be at least 1, as y has at least 1 square")
		}
		if c.given("colouring") && spec.Colouring == "" {
			return refuse("--colouring is empty; true gives the boards that are all A")
		}
		return c.define(*defined)
	}
}

func parseInt64(text string) (int64, error) {
	n, err := parseInt(text)
	return int64(n), err
}

func parseCount(text string) (int64, error) {
	if n, err := parseInt64(text); err == nil && n > 0 {
		return n, nil
	}
	return 0, errors.New("give a whole number, at least 1")
}

func parseOptionalInt(text string) (*int, error) {
	n, err := parseInt(text)
	return &n, err
}

// resultFlags adds --out, for a file of results, and --force.
func resultFlags(c *command, into *string, what string) {
	addFlag(c, into, "out", "FILE", "write "+what+" to FILE: .csv, .md, .tex, or else Parquet",
		fileOf(knownFormat, ".parquet", ".csv", ".md", ".tex"))
	forceFlag(c)
}

// namingFlag puts a flag in the place of the config's key with which an error of compiling starts.
func (c *command) namingFlag(err error) error {
	fault, ok := errors.AsType[*conjecture.Error](err)
	if !ok || !errors.Is(err, pipeline.ErrRefused) {
		return err
	}
	name := fault.Field
	if flag := c.Flags().Lookup(name); flag != nil {
		name = "--" + flag.Name
	} else if defined, ok := strings.CutPrefix(name, "definitions."); ok {
		name = "--define " + defined
	} else if name == "of" {
		name = "expression"
	}
	return refuse("%s", strings.Replace(err.Error(), fault.Field, name, 1))
}

func defineFlag(c *command) *[]string {
	return c.Flags().StringArray("define", nil, "give a name to an expression, as `NAME=EXPR` or NAME(b)=EXPR")
}

// define reads the values of --define.
func (c *command) define(texts []string) error {
	c.definitions = map[string]string{}
	for _, text := range texts {
		name, expression, ok := strings.Cut(text, "=")
		name = strings.TrimSpace(name)
		if !ok {
			return refuse("--define %q: write it as NAME=EXPR", usertext.Clip(text))
		}
		if _, twice := c.definitions[name]; twice {
			return refuse("--define: %s is defined twice", name)
		}
		c.definitions[name] = expression
	}
	return nil
}
