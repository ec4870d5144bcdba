package lang

import (
	"cmp"
	"strconv"
	"strings"

	"negative/internal/lang/plan"
	"negative/retro"
)

// A Spec is a conjecture as a config or a command line states it. Its expressions may use three
// variables: the boards x and y, and the integer n. Each that is used is varied, and x is varied
// unless n stands alone.
type Spec struct {
	Name        string `toml:"name" json:"name,omitempty"`
	Description string `toml:"description" json:"description,omitempty"` // the conjecture in words
	Over        string `toml:"over" json:"over,omitempty"`               // the shapes of x; strips by default
	Rules       string `toml:"rules" json:"rules,omitempty"`             // partisan by default
	Given       string `toml:"given" json:"given,omitempty"`             // which cases are tested; all by default
	Claim       string `toml:"claim" json:"claim,omitempty"`             // what must hold of each
	UpTo        int    `toml:"up_to" json:"up_to,omitempty"`             // the most squares of x or, without x, the largest n

	From      int     `toml:"from" json:"from,omitempty"`           // the fewest squares of x; 1 by default
	Colouring string  `toml:"colouring" json:"colouring,omitempty"` // which cells # of x are A; every colouring by default
	Sample    int64   `toml:"sample" json:"sample,omitempty"`       // how many cases of each size are drawn; all are taken by default
	Seed      int64   `toml:"seed" json:"seed,omitempty"`           // of the sample
	Effort    float64 `toml:"effort" json:"effort,omitempty"`       // multiplies the steps that one board may take; 1 by default

	YOver string `toml:"y_over" json:"y_over,omitempty"`   // the shapes of y; those of x by default
	YUpTo int    `toml:"y_up_to" json:"y_up_to,omitempty"` // the most squares of y; UpTo by default
	NFrom *int   `toml:"n_from" json:"n_from,omitempty"`   // the least n; 1 by default
	NUpTo *int   `toml:"n_up_to" json:"n_up_to,omitempty"` // the largest n; UpTo by default

	// In place of a Claim: Total, an integer or a condition that counts 1, is added up over the cases
	// of each size, and must give Terms, the first of which is for size 1 or, without x, for n = 1.
	Total string  `toml:"total" json:"total,omitempty"`
	Terms []int64 `toml:"terms" json:"terms,omitempty"`

	// Files holds the text of each of [Spec.FileNames], a graph on each line, in graph6 or sparse6, or the line
	// "board" and then a board on each. Package pipeline reads those that are missing. They are left out of a
	// verdict, which names in BoardFiles those that held boards.
	Files      map[string]string `toml:"-" json:"files,omitempty"`
	BoardFiles []string          `toml:"-" json:"board_files,omitempty"`

	// Prove asks a sweep to look for a proof of the Claim, unless it is refuted or vacuous.
	Prove bool `toml:"prove" json:"prove,omitempty"`
}

func (s Spec) firstN() int { return *cmp.Or(s.NFrom, new(1)) }

func (s Spec) lastN() int { return *cmp.Or(s.NUpTo, &s.UpTo) }

func (s Spec) effort() float64 { return cmp.Or(s.Effort, 1) }

// choice says which of the boards of its shapes the range has.
func (s Spec) choice() plan.Choice {
	choice := plan.Choice{Coloured: s.Colouring != "", Sample: s.Sample, Seed: s.Seed}
	if s.From > 1 {
		choice.From = s.From
	}
	return choice
}

// listsX reports whether x has only some colourings of its shapes, which may then be too large to have numbers.
func (s Spec) listsX() bool { return s.Sample > 0 || s.Colouring != "" }

// settings reads the rules and the shapes of x and y.
func (s Spec) settings() (rules retro.Rules, xOver, yOver plan.Over, fault *Error) {
	var errs [3]error
	rules, errs[0] = retro.ParseRules(cmp.Or(s.Rules, rules.String()))
	xOver, errs[1] = s.over(s.Over, plan.Over{})
	yOver = xOver
	if s.YOver != "" && s.YOver != s.Over {
		yOver, errs[2] = s.over(s.YOver, xOver)
	}
	for i, field := range []string{"rules", "over", "y_over"} {
		if errs[i] != nil {
			return rules, xOver, yOver, fieldError(field, "%v", errs[i])
		}
	}
	return rules, xOver, yOver, nil
}

// arguments returns the spec as arguments of the check command, with the given definitions.
func (s Spec) arguments(definitions []Definition) []string {
	var args []string
	flag := func(name, value string) {
		if value != "" {
			args = append(args, "--"+name, value)
		}
	}
	bound := func(name string, n int64) {
		if n != 0 {
			flag(name, strconv.FormatInt(n, 10))
		}
	}
	if strings.HasPrefix(s.Claim, "-") && strings.Contains(s.Claim, "//") {
		args = append(args, " "+s.Claim) // a comment would swallow a bracket
	} else if strings.HasPrefix(s.Claim, "-") {
		args = append(args, "("+s.Claim+")") // so that it is not read as a flag
	} else if s.Claim != "" {
		args = append(args, s.Claim)
	}
	flag("given", s.Given)
	flag("total", s.Total)
	terms := make([]string, len(s.Terms))
	for i, term := range s.Terms {
		terms[i] = strconv.FormatInt(term, 10)
	}
	flag("terms", strings.Join(terms, ","))
	for _, d := range definitions {
		flag("define", d.Name+"="+d.Expression)
	}
	flag("over", s.Over)
	flag("rules", s.Rules)
	flag("colouring", s.Colouring)
	bound("from", int64(s.From))
	bound("up-to", int64(s.UpTo))
	bound("sample", s.Sample)
	bound("seed", s.Seed)
	if s.Effort != 0 {
		flag("effort", strconv.FormatFloat(s.Effort, 'f', -1, 64))
	}
	flag("y-over", s.YOver)
	bound("y-up-to", int64(s.YUpTo))
	if s.NFrom != nil {
		flag("n-from", strconv.Itoa(*s.NFrom))
	}
	if s.NUpTo != nil {
		flag("n-up-to", strconv.Itoa(*s.NUpTo))
	}
	return args
}

// A Definition gives a name, such as "hot" or "hot(b)", to an expression.
type Definition struct {
	Name       string `json:"name"`
	Expression string `json:"expression"`
}
