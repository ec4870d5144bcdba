package proof

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"negative/internal/graph"
	"negative/internal/proof/search"

	"golang.org/x/sync/errgroup"

	"negative/internal/proof/mine"
	"negative/retro"
	"negative/retro/cgt"
)

// The range of [Options.UpTo].
const (
	MinUpTo = 6
	MaxUpTo = 32
)

// heldOut is how many of the longest sizes are kept from the fit, to test it.
const heldOut = 2

// Options say what to look for.
type Options struct {
	UpTo    int         // the longest strips to read; prefixes of up to half as many squares are tried
	Rules   retro.Rules // partisan or impartial
	Workers int         // 0 means every core; the findings do not depend on it

	FamiliesOnly bool // look for no prefix rules
}

// Validate returns the error that [Discover] would give for these options, without solving anything.
func (o Options) Validate() error {
	if o.UpTo < MinUpTo || o.UpTo > MaxUpTo {
		return fmt.Errorf("laws are found from strips of up to N squares, where N is from %d to %d, not %d", MinUpTo, MaxUpTo, o.UpTo)
	}
	return hasValues(o.Rules)
}

func hasValues(rules retro.Rules) error {
	if !rules.HasValues() {
		return fmt.Errorf("laws are about values, which boards do not have under %s rules", rules)
	}
	return nil
}

// Discover finds laws and proves those that it can. The tables must hold the values or, under
// impartial rules, the Grundy values of all strips of up to UpTo squares.
func Discover(ctx context.Context, tables retro.Tables, o Options) (Findings, error) {
	if err := o.Validate(); err != nil {
		return Findings{}, err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(graph.Workers(o.Workers))
	values, err := mine.ReadValues(ctx, tables, o.Rules, o.UpTo)
	if err != nil {
		return Findings{}, err
	}
	patterns := mine.Patterns(o.Rules)
	findings := Findings{Rules: o.Rules, UpTo: o.UpTo, Families: make([]Family, len(patterns))}
	if !o.FamiliesOnly {
		group.Go(func() error { return findings.addPrefixes(ctx, values) })
	}
	cut := sync.OnceValue(func() string {
		draft := search.CutTheorem(ctx)
		draft.Shorten()
		return draft.Lines()
	})
	certificates := make([]Certificate, len(patterns))
	for i, pattern := range patterns {
		group.Go(func() (err error) {
			defer cgt.Catch(&err)
			findings.Families[i], certificates[i], err = o.family(ctx, tables, pattern, cut)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return Findings{}, err
	}
	findings.Families = slices.DeleteFunc(findings.Families, func(f Family) bool { return f.Period == 0 })
	certificates = slices.DeleteFunc(certificates, func(c Certificate) bool { return c.Name == "" })
	findings.Certificates = append(findings.Certificates, certificates...)
	return findings, nil
}

// addPrefixes finds and proves the laws about the beginnings of strips: prefix rules and inequalities.
func (f *Findings) addPrefixes(ctx context.Context, values *mine.Values) (err error) {
	defer cgt.Catch(&err)
	rules := prefixRules{search.NewRuleSearch(values, mine.Range{Prefix: f.UpTo / 2, Tested: f.UpTo})}
	rules.Run()
	f.Shares = rules.shares()
	f.PrefixRules, f.Certificates, err = rules.certify(ctx)
	if err != nil || f.Rules.Impartial() { // no nimber is greater than another
		return err
	}
	return f.addInequalities(ctx, values)
}

// Memory returns about how many bytes [Discover] needs beside its tables. The figures are fitted to
// the live heap of searches up to 12 to 20 squares.
func (o Options) Memory() float64 {
	const rulesAt14, growth = 12 << 20, 1.53 // of the prefix rules: at 14 squares, and with each square
	const follow = 14 << 20                  // for each worker that follows and proves a family
	families := float64(follow) * float64(max(o.Workers, 1))
	if o.FamiliesOnly {
		return families
	}
	return families + rulesAt14*math.Pow(growth, float64(o.UpTo-14))
}
