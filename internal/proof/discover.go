package proof

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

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

	// Progress, if not nil, is told how far the stages "families" and "prefix rules" have come. It is
	// never called concurrently.
	Progress func(stage string, done, total int)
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
	if o.Workers <= 0 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	group.SetLimit(o.Workers)
	values, err := mine.NewValues(ctx, tables, o.Rules, o.UpTo)
	if err != nil {
		return Findings{}, err
	}
	progress := progress{tell: o.Progress, done: map[string]int{}}
	within := mine.Range{Prefix: o.UpTo / 2, Fitted: o.UpTo - heldOut, Tested: o.UpTo}
	patterns := mine.Patterns(values)

	findings := Findings{Rules: o.Rules, UpTo: o.UpTo, Families: make([]Family, len(patterns))}
	group.Go(func() (err error) {
		defer cgt.Catch(&err)
		if o.FamiliesOnly {
			return nil
		}
		book := newRulebook(values, within)
		passes := []func(){book.find, book.retry}
		for _, pass := range passes {
			pass()
			progress.step("prefix rules", len(passes))
		}
		findings.Shares = book.shares()
		if findings.PrefixRules, findings.Certificates, err = book.certify(ctx); err != nil {
			return err
		}
		var proof []Certificate
		findings.Inequalities, proof, err = inequalities(ctx, values, o.UpTo)
		findings.Certificates = append(findings.Certificates, proof...)
		return err
	})
	families, certificates := newFamilyFinder(ctx, tables, o.Rules, within.Fitted), make([]Certificate, len(patterns))
	for i, pattern := range patterns {
		group.Go(func() (err error) {
			defer cgt.Catch(&err)
			findings.Families[i], certificates[i], err = families.discover(pattern)
			progress.step("families", len(patterns))
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return Findings{}, err
	}
	findings.Families = slices.DeleteFunc(findings.Families, func(f Family) bool { return f.Period == 0 })
	findings.Certificates = append(findings.Certificates, slices.DeleteFunc(certificates, func(c Certificate) bool { return c.Name == "" })...)
	return findings, nil
}

type progress struct {
	sync.Mutex
	tell func(stage string, done, total int)
	done map[string]int
}

func (p *progress) step(stage string, total int) {
	p.Lock()
	defer p.Unlock()
	if p.done[stage]++; p.tell != nil {
		p.tell(stage, p.done[stage], total)
	}
}
