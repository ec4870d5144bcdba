// Package conjecture checks conjectures about Negative on every board up to a size.
//
// [Compile] reads and type-checks a [Spec]. [Conjecture.Units] cuts its cases into shards,
// [Conjecture.Check] counts some shards, and [Conjecture.Verdict] draws the conclusion from the counts.
// Package pipeline does all that in one call, and first solves the tables that make it fast. The language
// is described in docs/language.md.
package conjecture

import (
	"context"
	"errors"

	"negative/internal/lang"
	"negative/retro"
)

// A Conjecture is a compiled [Spec]. It is safe for concurrent use.
type Conjecture lang.Question

// Compile reads and type-checks a conjecture. Each key of definitions is a name, or a name with
// parameters such as "hot(b)". Any error is an [*Error].
func Compile(spec Spec, definitions map[string]string) (*Conjecture, error) {
	q, err := lang.Compile(lang.Statement{Spec: spec}, definitions)
	return (*Conjecture)(q), err
}

// A Unit is a shard of a check: a run of the cases of one size.
type Unit struct {
	upTo  int
	cases lang.Unit
}

// Units cuts a check up to a size into shards of some seconds each, smallest boards first.
func (c *Conjecture) Units(upTo int) (units []Unit, err error) {
	shards, err := (*lang.Question)(c).UpTo(upTo).Units()
	for _, shard := range shards {
		units = append(units, Unit{upTo: upTo, cases: shard})
	}
	return units, err
}

// Options say how to run a check. The zero Options will do.
type Options = lang.Options

// A Tally is the count of some units.
type Tally struct {
	upTo   int
	counts lang.Tally
}

var errMixed = errors.New("these are not all of one check up to one size")

// Check counts the cases of some units. Tables may be nil: what they lack is solved from the top down.
func (c *Conjecture) Check(ctx context.Context, tables retro.Tables, units []Unit, options Options) (t Tally, err error) {
	var shards []lang.Unit
	for _, u := range units {
		if u.upTo != units[0].upTo {
			return Tally{}, errMixed
		}
		t.upTo, shards = u.upTo, append(shards, u.cases)
	}
	t.counts, err = (*lang.Question)(c).UpTo(t.upTo).Count(ctx, tables, shards, options)
	return t, err
}

// Verdict draws the conclusion from the tallies of a check, in any order. If they cover only its first
// sizes, so does the verdict, and a caveat says so.
func (c *Conjecture) Verdict(ctx context.Context, tallies ...Tally) (Verdict, error) {
	var all Tally
	for _, t := range tallies {
		if t.upTo != tallies[0].upTo {
			return Verdict{}, errMixed
		}
		all = Tally{upTo: t.upTo, counts: append(all.counts, t.counts...)}
	}
	answer, err := (*lang.Question)(c).UpTo(all.upTo).Answer(ctx, all.counts, 0)
	if err != nil {
		return Verdict{}, err
	}
	return *answer.Verdict, nil
}
