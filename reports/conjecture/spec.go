package conjecture

import (
	"strconv"
	"strings"
)

// A Spec is a conjecture as a config or a command line states it. Its expressions may use three
// variables: the boards x and y, and the integer n. Each that is used is varied, and x is varied
// unless n stands alone.
type Spec struct {
	Name        string `toml:"name" json:"name,omitempty"`
	Description string `toml:"description" json:"description,omitempty"` // the conjecture in words
	Over        string `toml:"over" json:"over,omitempty"`               // the family of x; strips by default
	Rules       string `toml:"rules" json:"rules,omitempty"`             // partisan by default
	Given       string `toml:"given" json:"given,omitempty"`             // which cases are tested; all by default
	Claim       string `toml:"claim" json:"claim,omitempty"`             // what must hold of each
	UpTo        int    `toml:"up_to" json:"up_to,omitempty"`             // the most squares of x or, without x, the largest n

	YOver string `toml:"y_over" json:"y_over,omitempty"`   // the family of y; that of x by default
	YUpTo int    `toml:"y_up_to" json:"y_up_to,omitempty"` // the most squares of y; UpTo by default
	NFrom *int   `toml:"n_from" json:"n_from,omitempty"`   // the least n; 1 by default
	NUpTo int    `toml:"n_up_to" json:"n_up_to,omitempty"` // the largest n; UpTo by default

	// In place of a Claim: Total, an integer or a condition that counts 1, is added up over the cases
	// of each size, and must give Terms, the first of which is for size 1 or, without x, for the least n.
	Total string  `toml:"total" json:"total,omitempty"`
	Terms []int64 `toml:"terms" json:"terms,omitempty"`
}

// arguments returns the spec as arguments of the check command, with the given definitions.
func (s Spec) arguments(definitions []Definition) []string {
	var args []string
	flag := func(name, value string) {
		if value != "" {
			args = append(args, "--"+name, value)
		}
	}
	bound := func(name string, n int) {
		if n != 0 {
			flag(name, strconv.Itoa(n))
		}
	}
	if strings.HasPrefix(s.Claim, "-") {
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
	bound("up-to", s.UpTo)
	flag("y-over", s.YOver)
	bound("y-up-to", s.YUpTo)
	if s.NFrom != nil {
		flag("n-from", strconv.Itoa(*s.NFrom))
	}
	bound("n-up-to", s.NUpTo)
	return args
}

// A Definition gives a name, such as "hot" or "hot(b)", to an expression.
type Definition struct {
	Name       string `json:"name"`
	Expression string `json:"expression"`
}
