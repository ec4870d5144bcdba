package cgt_test

import (
	"errors"
	"fmt"
	"testing"

	"negative/retro/cgt"
)

// describing is what a store and a describer have in common.
type describing interface {
	String(cgt.Game) string
	CGSuite(cgt.Game) string
	Mean(cgt.Game) cgt.Dyadic
	Temperature(cgt.Game) cgt.Dyadic
	Reduced(cgt.Game) cgt.Game
	Birthday(cgt.Game) int64
}

func description(d describing, g cgt.Game) [6]any {
	return [...]any{d.String(g), d.CGSuite(g), d.Mean(g), d.Temperature(g), d.Reduced(g), d.Birthday(g)}
}

func TestDescriberAgreesWithStore(t *testing.T) {
	s := cgt.NewStore(0)
	describers := map[string]*cgt.Describer{"roomy": s.Describer(1 << 30), "forgetful": s.Describer(20 << 10)}
	for seed := range trials(600) {
		r := newGrower(s, seed, allLeaves[seed%len(allLeaves)])
		g, h := r.game(3), r.game(2)
		for _, g := range []cgt.Game{g, s.Neg(g), s.Add(g, s.Number(cgt.NewDyadic(r.Int64N(33)-16, 2))), s.Add(h, r.game(1)), s.Sub(h, s.Ups(1))} {
			want := description(s, g)
			for name, d := range describers {
				if got := description(d, g); got != want {
					t.Fatalf("the %s describer gives %v, want %v", name, got, want)
				}
			}
		}
	}
}

// Each step halves the mean once more, until fixed point cannot hold it.
func TestDescriberFollowsFineMeans(t *testing.T) {
	s := cgt.NewStore(0)
	d, g := s.Describer(1<<30), s.MustParse("{1|0}")
	for range 50 {
		g = s.FromOptions([]cgt.Game{s.Add(g, s.Integer(3))}, []cgt.Game{0})
		for _, g := range []cgt.Game{g, s.Neg(g)} {
			if got, want := description(d, g), description(s, g); got != want {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	}
	if mean := d.Mean(g); mean.Denominator() < 1<<50 {
		t.Errorf("the last mean is only as fine as %s", mean)
	}
}

func TestDescriberOutlivesTooLongAText(t *testing.T) {
	s := cgt.NewStore(0)
	d, sums := s.Describer(1<<30), []cgt.Game{0}
	for n := range int64(24) {
		sums = append(sums, s.FromOptions([]cgt.Game{s.Add(sums[n], s.Integer(n+1))}, []cgt.Game{s.Sub(sums[n], s.Integer(n+2))}))
	}
	if err := cgt.Try(func() { d.String(sums[24]) }); !errors.Is(err, cgt.ErrTooLong) {
		t.Fatalf("got %v, want ErrTooLong", err)
	}
	if g := s.Add(sums[12], s.Integer(3)); d.String(g) != s.String(g) {
		t.Error("the describer's text differs from the store's")
	}
}

func ExampleDescriber() {
	s := cgt.NewStore(0)
	d := s.Describer(64 << 20)
	for _, text := range []string{"{2|1*}", "{3||2|1*}"} {
		g := s.MustParse(text)
		fmt.Println(d.String(g), d.Mean(g), d.Temperature(g), d.String(d.Reduced(g)))
	}
	// Output:
	// {2|1*} 3/2 1/2 {2|1}
	// {3||2|1*} 9/4 3/4 {3||2|1}
}
