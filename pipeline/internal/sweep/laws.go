package sweep

import (
	"context"
	"fmt"
	"math"

	"negative/internal/lang"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/reports/laws"
	"negative/retro"
)

// A Search is a search for the laws of one rule set.
type Search struct {
	Rules  retro.Rules
	UpTo   int
	Tables layout.Wants
	Recipe string
}

// Path returns the file of what the search finds.
func (s Search) Path() string { return fmt.Sprintf("%s/laws-%s.json", layout.ResultsDir, s.Rules) }

// searchesOf returns the searches that a [discover] section asks for.
func searchesOf(d *config.Discover) ([]Search, error) {
	if d == nil {
		return nil, nil
	}
	var searches []Search
	for _, rules := range d.Rules {
		if err := (laws.Options{UpTo: d.UpTo, Rules: rules}).Validate(); err != nil {
			return nil, work.Refuse("[discover]: %w", err)
		}
		need := lang.Need{Rules: rules, Family: retro.Strip, UpTo: d.UpTo, Kind: lang.Values}
		if rules.Impartial() {
			need.Kind = lang.Grundy
		}
		searches = append(searches, Search{rules, d.UpTo, wantsOf(need), searchRecipe(rules, d.UpTo)})
	}
	return searches, nil
}

func searchRecipe(rules retro.Rules, upTo int) string {
	return layout.Recipe(dataset.Version, rules, upTo)
}

// seconds returns about how long the search takes beside its tables. Most of it is on one core.
func (s Search) seconds() float64 {
	const families, rulesAt16, growth = 2.5, 3, 1.55
	return families + rulesAt16*math.Pow(growth, float64(s.UpTo-16))
}

// options gives the search as many workers as fit in a quarter of the memory, or else one.
func (s Search) options(env work.Env) laws.Options {
	o := laws.Options{UpTo: s.UpTo, Rules: s.Rules, Workers: env.Workers}
	for o.Workers > 1 && o.Memory() > float64(env.Memory)/4 {
		o.Workers /= 2
	}
	return o
}

// findings returns what the search finds, first running it if that is not saved.
func (s Search) findings(ctx context.Context, env work.Env, data *dataset.Dataset) (laws.Findings, error) {
	return dataset.Remember(data, s.Path(), s.Recipe, func() (laws.Findings, error) {
		tables, err := Gather(ctx, env, s.Tables, data)
		if err != nil {
			return laws.Findings{}, err
		}
		env.Display.Logf("finding and proving %s laws", s.Rules)
		return laws.Discover(ctx, tables, s.options(env))
	})
}
