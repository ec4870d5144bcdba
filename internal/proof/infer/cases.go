package infer

import (
	"context"
	"slices"

	"negative/internal/lang"
	"negative/reports/laws/checker"
	"negative/retro/cgt"
)

// This file, terms.go, values.go and rings.go decide whether laws of families imply a claim in n.
//
// The claim is evaluated for all n = a + b·t at once, where t is 0, 1, 2 and so on. An expression that has no
// one simple form for all t is unknown. It may then ask for the case to be split: by the residues of t, or into
// the first few t and the rest.

const (
	// MostCases is how many cases of n one claim may be split into.
	MostCases = 50_000

	largest = 1 << 30 // of the integers that are worked with, so that no product overflows

	longestWritten = 1024 // the squares of a strip that is written out
)

// A Linear is the integer At + Step·t.
type Linear struct{ At, Step int64 }

func (x Linear) plus(y Linear) Linear { return Linear{x.At + y.At, x.Step + y.Step} }

func (x Linear) scaled(by int64) Linear { return Linear{x.At * by, x.Step * by} }

// times multiplies two integers, of which one must be the same for all t.
func (x Linear) times(y Linear) Linear { return Linear{x.At * y.At, x.At*y.Step + x.Step*y.At} }

// A truth is what is known of a condition for all t. In this order, min is "and" and max is "or".
type truth int8

const (
	never truth = iota
	unsure
	always
)

func truthOf(holds bool) truth {
	if holds {
		return always
	}
	return never
}

func (t truth) not() truth { return always - t }

func (t truth) equals(u truth) truth { return max(min(t, u), min(t.not(), u.not())) }

// A Case is some values of n, with what the laws say of them.
type Case struct {
	N            Linear
	given, claim truth
	Readings     []Reading
}

func (c Case) holds() truth { return max(c.given.not(), c.claim) }

// Excluded reports whether the hypothesis fails throughout the case.
func (c Case) Excluded() bool { return c.given == never }

// Laws are laws of families, with the store of their values.
type Laws struct {
	Families  []checker.Family
	Store     *cgt.Store
	Impartial bool
	RingBound bool // whether a ring is known to be within 2 of the strip that it is joined from
}

// An Inference is one attempt to derive a claim from laws.
type Inference struct {
	Follows bool // whether the laws imply the claim for every n from its least

	Cases       []Case    // those that were settled, of which only the last may fail to hold
	Wanted      []Pattern // the strips that no law speaks of; with no Unit if they are fixed
	Unsupported string    // the first part of the claim that has no rule here

	UsesRingBound bool

	Laws
	ctx       context.Context
	formula   lang.Formula
	casesLeft int // how many more may be looked at

	// The case in hand.
	current      Case
	results      map[*lang.Tree]any
	split, later int64 // the least modulus and the least t that were asked for, or 0
}

// Derive tries to derive a claim in n from the laws.
func (l Laws) Derive(ctx context.Context, f lang.Formula) *Inference {
	e := &Inference{Laws: l, ctx: ctx, formula: f, casesLeft: MostCases}
	e.Follows = e.holds(Linear{int64(f.NFrom), 1})
	return e
}

// HasTooManyCases reports whether the attempt was given up after [MostCases].
func (e *Inference) HasTooManyCases() bool { return e.casesLeft < 0 }

// Refutes reports whether the last case that was looked at fails.
func (e *Inference) Refutes() bool {
	return len(e.Cases) > 0 && e.Cases[len(e.Cases)-1].holds() == never
}

// FirstFailure returns the least n up to a bound for which the laws say that the claim fails, if they settle all before it.
func (e Inference) FirstFailure(upTo int64) (n int64, fails bool) {
	e.Cases, e.casesLeft = nil, MostCases // of a copy
	for n = int64(e.formula.NFrom); n <= upTo && e.holds(Linear{At: n}); n++ {
		e.Cases = nil
	}
	return n, e.Refutes()
}

// holds reports whether the claim holds for each value of n as t goes from 0.
func (e *Inference) holds(n Linear) bool {
	e.casesLeft--
	if e.casesLeft < 0 || e.ctx.Err() != nil || bounded(n) == nil {
		return false
	}
	e.current, e.results = Case{N: n, given: always}, map[*lang.Tree]any{}
	e.split, e.later = 0, 0
	if e.formula.Given != nil {
		e.current.given = asTruth(e.evaluate(e.formula.Given))
	}
	if e.current.given != never {
		e.current.claim = asTruth(e.evaluate(e.formula.Claim))
	}
	split, later := e.split, e.later
	switch {
	case e.current.holds() != unsure || n.Step == 0 || split+later == 0:
		e.Cases = append(e.Cases, e.current)
		return e.current.holds() == always
	case split > 0:
		return every(split, func(t int64) bool { return e.holds(Linear{n.At + n.Step*t, n.Step * split}) })
	}
	return e.holds(Linear{n.At + n.Step*later, n.Step}) && every(later, func(t int64) bool { return e.holds(Linear{At: n.At + n.Step*t}) })
}

func every(count int64, holds func(int64) bool) bool {
	for t := range count {
		if !holds(t) {
			return false
		}
	}
	return true
}

// divides reports whether a number divides the step of x. If not, it asks for t to be split into residues on which it does.
func (e *Inference) divides(divisor int64, x Linear) bool {
	common, rest := max(divisor, -divisor), max(x.Step, -x.Step)
	for rest != 0 {
		common, rest = rest, common%rest
	}
	parts := max(divisor, -divisor) / common
	if parts > 1 && (e.split == 0 || parts < e.split) {
		e.split = parts
	}
	return parts == 1
}

// lookBeyond asks for the case to be split into each t up to a bound, and all those past it.
func (e *Inference) lookBeyond(t float64) {
	if later := int64(min(max(t, 0), largest-1)) + 1; e.later == 0 || later < e.later {
		e.later = later
	}
}

func (e *Inference) want(pattern Pattern) {
	if !slices.Contains(e.Wanted, pattern) {
		e.Wanted = append(e.Wanted, pattern)
	}
}
