package ask

import (
	"context"
	"math"

	"negative/internal/lang"
	"negative/internal/proof"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// A Search is a search for the laws of one rule set.
type Search struct {
	Rules retro.Rules
	UpTo  int
}

// SearchesOf returns the searches that a [discover] section asks for. It may be nil.
func SearchesOf(d *config.Discover) (searches []Search) {
	for i := 0; d != nil && i < len(d.Rules); i++ {
		searches = append(searches, Search{Rules: d.Rules[i], UpTo: d.UpTo})
	}
	return searches
}

// Key returns the key of what the search finds.
func (s Search) Key() Key {
	return Key{Subject: "laws-" + s.Rules.String(), Extent: lang.Extent{X: s.UpTo}}
}

// Laws returns as much of a [discover] section as has been found, or nil.
func (r Results) Laws(d *config.Discover) *config.Discover {
	var found config.Discover
	for _, search := range SearchesOf(d) {
		if result, ok := r.Farthest(search.Key()); ok {
			found.UpTo = max(found.UpTo, result.X)
			found.Rules = append(found.Rules, search.Rules)
		}
	}
	if found.Rules == nil {
		return nil
	}
	return &found
}

// Tables returns those that the search learns from.
func (s Search) Tables() layout.Wants {
	wants, kind := layout.Wants{}, kinds.Values
	if s.Rules.Impartial() {
		kind = kinds.Grundy
	}
	for squares := 1; squares <= s.UpTo; squares++ {
		wants.Add(kind, s.Rules, retro.StripShape(squares))
	}
	return wants
}

// Cost prices the search, with the tables that are not held. Most of it is on one core.
func (s Search) Cost(held layout.Wants, env work.Env) kinds.Cost {
	const families, rulesAt16, growth = 2.5, 3, 1.55 // in seconds, and for each further square
	cost := gatherCost(s.Tables(), held, env)
	cost.What, cost.Count, cost.Unit = s.Rules.String()+" laws", math.Ldexp(2, s.UpTo), "strips"
	cost.Memory += s.options(env).Memory()
	cost.Seconds += families + rulesAt16*math.Pow(growth, float64(s.UpTo-16))
	return cost
}

// options gives the search as many workers as fit in a quarter of the memory, or else one.
func (s Search) options(env work.Env) proof.Options {
	o := proof.Options{UpTo: s.UpTo, Rules: s.Rules, Workers: env.Workers}
	for o.Workers > 1 && o.Memory() > float64(env.Memory)/4 {
		o.Workers /= 2
	}
	return o
}

// KeepLaws returns what a search finds, first running it if the dataset does not have that.
func (r *Runner) KeepLaws(ctx context.Context, s Search) (found proof.Findings, err error) {
	err = r.data.Remember(s.Key().Path(), Recipe, &found, func() (any, error) {
		r.Close()
		tables, err := Gather(ctx, r.Env, s.Tables(), r.data, nil)
		if err != nil {
			return nil, err
		}
		r.Display.Logf("finding and proving %s laws", s.Rules)
		return proof.Discover(ctx, tables, s.options(r.Env))
	})
	return found, err
}
