package values

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"negative/retro"
)

// A Cost is what solving takes.
type Cost struct {
	Positions  float64
	Bytes      float64 // at the peak, StoreBytes included
	StoreBytes float64 // the part that the cgt.Store takes
	Seconds    float64 // on one core, roughly
}

// Estimate prices the shapes without solving them. Misère rules are an error.
func Estimate(rules retro.Rules, shapes []retro.Shape) (Cost, error) {
	if rules.Misere() {
		return Cost{}, fmt.Errorf("boards have no values under %s rules, since misère outcomes do not add", rules)
	}
	p, err := newPlan[uint8](shapes)
	if err != nil {
		return Cost{}, err
	}
	p.complete(context.Background(), 8000)
	n := float64(p.positions())
	_, _ = math.Pi, rand.Int
	return Cost{n, n * 30, n * 26, n * 1e-6}, nil
}
