// These programs follow the manual of version 1.1.1, and between them use every Go name that it shows.
package manual_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"

	"negative/pipeline"
	"negative/reports/conjecture"
	"negative/reports/laws"
	"negative/retro"
	"negative/retro/absorb"
	"negative/retro/cgt"
	"negative/retro/layers"
	"negative/retro/values"
)

var ctx = context.Background()

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func Example_store() {
	s := cgt.NewStore(1 << 30) // a budget in bytes; 0 for none
	g := s.Add(s.MustParse("{3||2|1}"), s.Nimber(1))
	fmt.Println(s.String(g), s.Outcome(g), s.Temperature(g)) // {3*||2*|1*} L 3/4
	// Output: {3*||2*|1*} L 3/4
}

func Example_encode() {
	s, other := cgt.NewStore(0), cgt.NewStore(0)
	g := s.MustParse("{2|1}")
	games := must(other.Decode(must(s.Encode([]cgt.Game{g}))))
	fmt.Println(other.String(games[0]), s.LaTeX(s.Nimber(0)))
	// Output: {2|1} 0
}

func Example_describer() {
	var s *cgt.Store = cgt.NewStore(0)
	var d *cgt.Describer = s.Describer(1 << 20)
	g := s.MustParse("{2|1*}")
	fmt.Println(s.String(g), s.CGSuite(g), s.Mean(g), s.Temperature(g), s.String(s.Reduced(g)), s.Birthday(g))
	fmt.Println(d.String(g), d.CGSuite(g), d.Mean(g), d.Temperature(g), d.String(d.Reduced(g)), d.Birthday(g))
	// Output:
	// {2|1*} {2|1+*} 3/2 1/2 {2|1} 3
	// {2|1*} {2|1+*} 3/2 1/2 {2|1} 3
}

// In nim a position is some heaps, each a digit, and a move makes one heap smaller.
type nim struct{}

func (nim) Moves(heap string) (left, right []string) {
	for size := '0'; size < rune(heap[0]); size++ {
		left = append(left, string(size))
	}
	return left, left
}

func (nim) Components(heaps string) []string { return strings.Split(heaps, "") }

func Example_evaluator() {
	s := cgt.NewStore(0)
	fmt.Println(s.String(must(cgt.NewEvaluator(s, nim{}).Value("35"))))
	// Output: *6
}

func Example_limits() {
	s := cgt.NewStore(0)
	overflow := func() { s.Add(s.Integer(math.MaxInt64), s.Integer(1)) }
	caught := func() (err error) {
		defer cgt.Catch(&err)
		overflow()
		return nil
	}
	var limit *cgt.LimitError
	fmt.Println(errors.As(caught(), &limit), errors.Is(cgt.Try(overflow), cgt.ErrOverflow))

	_, err := s.WithContext(ctx).WithSteps(1).Parse("{3||2|1}.Heat({5||4|-1})")
	fmt.Println(errors.Is(err, cgt.ErrSteps), errors.Is(err, cgt.ErrMemory), errors.Is(err, cgt.ErrTooLong))

	var syntax *cgt.SyntaxError
	_, err = s.Parse("1+?")
	fmt.Println(errors.As(err, &syntax), syntax.Column, s.Brief(s.Integer(7), 20))
	// Output:
	// true true
	// true false false
	// true 3 7
}

func Example_values() {
	s, shape := cgt.NewStore(0), retro.StripShape(2)
	shapes := []retro.Shape{shape}
	check(values.Partisan(ctx, s, shapes, values.Options{}, func(t *values.Table[cgt.Game]) error {
		fmt.Println(s.String(t.Values[0]))
		return nil
	}))
	check(values.Grundy(ctx, shapes, values.Options{}, func(t *values.Table[uint8]) error {
		fmt.Println(t.Values)
		return nil
	}))
	var tables *retro.MemoryTables = retro.NewMemoryTables(s)
	check(values.Fill(ctx, tables, retro.Impartial, shapes, values.Options{}))
	fmt.Println(must(retro.Grundy.Get(tables, retro.Impartial, shape)))
	// Output:
	// 0
	// [0 0 0 1]
	// [0 0 0 1]
}

func Example_estimates() {
	shapes := []retro.Shape{retro.StripShape(12)}
	cost := must(values.Estimate(retro.Partisan, shapes))
	fmt.Println(cost.Bytes > 0, cost.Seconds > 0)
	_ = layers.Estimate(layers.Job{Rules: retro.Partisan, Shapes: shapes})
	_ = absorb.Estimate(absorb.Job{Rules: retro.Partisan, Shapes: shapes})
	// Output: true true
}

func Example_proofs() {
	spec := conjecture.Spec{Claim: `value(concat("AAAAB", x)) == value(concat("AB", x)) + 1`}
	proof := must(laws.Prove(ctx, must(conjecture.Compile(spec, nil))))
	_, err := laws.CheckCertificate(ctx, proof.Certificate)
	fmt.Println(proof.Status, err)

	result := must(pipeline.Prove(ctx, pipeline.Claim{Spec: spec}, pipeline.Options{}))
	fmt.Println(result.Status, result.Certificate == proof.Certificate)
	// Output:
	// proved <nil>
	// proved true
}

func Example_questions() {
	question := pipeline.Question{Spec: conjecture.Spec{Claim: "outcome(x) == outcome(reverse(x))", UpTo: 4}}
	fmt.Println(must(pipeline.Check(ctx, question, pipeline.Options{})).Status)

	var tabulation pipeline.Tabulation
	tabulation.Spec = conjecture.Spec{UpTo: 2}
	tabulation.Of = []string{"outcome(x)"}
	_, err := pipeline.Tabulate(ctx, tabulation, pipeline.Options{})
	fmt.Println(err)
	// Output:
	// holds
	// <nil>
}

func Example_tables() {
	dir := must(os.MkdirTemp("", "negative"))
	defer os.RemoveAll(dir)
	config := must(pipeline.NewConfig(pipeline.Settings{
		Output: dir,
		Sweeps: []pipeline.Sweep{{Family: new(retro.Strip), UpTo: 4, RowsUpTo: 4, Remoteness: true}},
	}))
	must(pipeline.Run(ctx, config, pipeline.Options{}))
	tables, closeTables, err := pipeline.OpenTables(dir, cgt.NewStore(0), pipeline.Options{})
	check(err)
	defer closeTables()

	rules, shape := retro.Partisan, retro.StripShape(2)
	fmt.Println(must(retro.Remoteness.Get(tables, rules, shape)))
	fmt.Println(must(retro.Outcomes.Get(tables, rules, shape)).Census())
	fmt.Println( // The config asks for none of these.
		must(retro.Values.Get(tables, rules, shape)) == nil,
		must(retro.Grundy.Get(tables, retro.Impartial, shape)) == nil,
		must(retro.Presses.Get(tables, rules, shape)) == nil,
		must(retro.Places.Get(tables, rules, shape)) == nil,
		must(retro.Bidding.Get(tables, rules, shape)) == nil,
	)
	// Output:
	// [2 1 1 0]
	// [2 0 0 2]
	// true true true true true
}
