package proof

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"strings"

	"negative/internal/proof/infer/clause"
	"negative/internal/proof/search"

	"negative/internal/packed"
	"negative/internal/proof/mine"
	"negative/reports/laws/checker"
	"negative/retro"
	"negative/retro/cgt"
)

const emptyStrip = "-"

// A Reducer shortens strips by proved prefix rules. It is safe for concurrent use.
type Reducer struct {
	store *cgt.Store
	rules []PrefixRule
}

// certificates holds, for each rule set, a proof of all the prefix rules that [Discover] proves within the
// range shipped. "go test -run TestShipped -update" writes them again.
//
//go:embed proofs
var certificates embed.FS

var shipped = mine.Range{Prefix: 11, Tested: 22}

// NewReducer returns a reducer with the rules that the project's findings call proved. It has their
// certificate checked, and needs no tables.
func NewReducer(ctx context.Context, rules retro.Rules) (*Reducer, error) {
	if err := hasValues(rules); err != nil {
		return nil, err
	}
	name := rules.String() + ".proof"
	text, err := certificates.ReadFile("proofs/" + name)
	if err != nil {
		return nil, err
	}
	theorem, err := checker.Check(ctx, string(text))
	if err != nil {
		return nil, err
	}
	s := prefixRules{search.NewRuleSearch(mine.NewValues(ctx, rules), shipped)}
	for _, rule := range theorem.Rules {
		prefix, becomes := packed.StripOf(rule.Prefix), packed.StripOf(rule.Becomes)
		s.Found = append(s.Found, mine.Rule{Prefix: prefix, Becomes: becomes, Plus: s.MustParse(rule.Plus)})
	}
	r := &Reducer{store: cgt.NewStore(0)}
	for _, rule := range s.Found {
		r.rules = append(r.rules, s.describe(rule).provedBy(name, theorem))
	}
	return r, nil
}

// A Reduction shows that a strip has the value of Strip plus Plus.
type Reduction struct {
	Steps []ReductionStep `json:"steps"`
	Strip string          `json:"strip"` // "-" if nothing is left
	Plus  string          `json:"plus"`
}

// A ReductionStep is one use of a rule.
type ReductionStep struct {
	Rule      PrefixRule `json:"rule"`
	FromRight bool       `json:"from_right"` // whether the strip was read backwards
	Strip     string     `json:"strip"`      // what is left, the same way round as it began
	Plus      string     `json:"plus"`       // the total so far
}

// Reduce applies rules at either end of a strip, the left first, until none gives a strip not yet seen.
func (r *Reducer) Reduce(b retro.Board) (_ Reduction, err error) {
	defer cgt.Catch(&err)
	letters := strings.TrimPrefix(b.Canonical().String(), emptyStrip)
	if strings.Trim(letters, "AB") != "" {
		return Reduction{}, errors.New("prefix rules apply only to a single strip")
	}
	steps, total, seen := []ReductionStep{}, cgt.Game(0), map[string]bool{}
	for {
		seen[letters] = true
		step, found := r.next(letters, seen)
		if !found {
			return Reduction{Steps: steps, Strip: cmp.Or(letters, emptyStrip), Plus: r.store.String(total)}, nil
		}
		letters, total = step.Strip, r.store.Add(total, r.store.MustParse(step.Rule.Plus))
		step.Strip, step.Plus = cmp.Or(letters, emptyStrip), r.store.String(total)
		steps = append(steps, step)
	}
}

// next returns the first use of a rule that leaves a strip which has not been seen.
func (r *Reducer) next(letters string, seen map[string]bool) (ReductionStep, bool) {
	for _, fromRight := range []bool{false, true} {
		read := func(strip string) string {
			if fromRight {
				return string(clause.Word(strip).Reverse())
			}
			return strip
		}
		turned := read(letters)
		for _, rule := range r.rules {
			if rest, applies := strings.CutPrefix(turned, rule.Prefix); applies {
				if left := read(strings.TrimPrefix(rule.Becomes, emptyStrip) + rest); !seen[left] {
					return ReductionStep{Rule: rule, FromRight: fromRight, Strip: left}, true
				}
			}
		}
	}
	return ReductionStep{}, false
}

// Lines writes the reduction to be printed under the strip, a step a line.
func (r Reduction) Lines() []string {
	if len(r.Steps) == 0 {
		return []string{"no proved rule applies at either end"}
	}
	var sums []string
	width := 0
	for _, step := range r.Steps {
		sum := step.Strip + search.Plus(step.Plus)
		if step.Strip == emptyStrip {
			sum = step.Plus
		}
		sums, width = append(sums, sum), max(width, len(sum))
	}
	lines := make([]string, len(sums))
	for i, step := range r.Steps {
		lines[i] = fmt.Sprintf("= %-*s  by %s", width, sums[i], step.Rule)
		if step.FromRight {
			lines[i] += ", from the right"
		}
	}
	return lines
}
