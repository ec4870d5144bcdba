package values_test

import (
	"testing"

	"negative/internal/solver/values"
	"negative/internal/testkit"
	"negative/retro"
	"negative/retro/cgt"
)

func TestEstimateIsNearTheTruth(t *testing.T) {
	cases := [][]retro.Shape{strips(19), named(t, "3x5")}
	if testkit.Long() {
		cases = append(cases, strips(22), named(t, "4x4"))
	} else if testing.Short() {
		t.Skip("only large cases say anything")
	}
	for _, shapes := range cases {
		cost, err := values.Estimate(retro.Partisan, shapes)
		if err != nil {
			t.Fatal(err)
		}
		s := cgt.NewStore(0)
		var positions int64
		partisan(t, s, shapes, values.Options{Progress: func(done, _ int64) { positions = done }})
		if ratio := cost.StoreBytes / float64(s.Bytes()); ratio < 0.6 || ratio > 1.4 || cost.Positions != float64(positions) {
			t.Errorf("%s: estimated %+v, but %d positions took a store of %d bytes", shapes[len(shapes)-1], cost, positions, s.Bytes())
		}
	}
}

func TestEstimateRefuses(t *testing.T) {
	if cost, err := values.Estimate(retro.Partisan, named(t, "5x5")); err != nil || cost.Bytes < 100<<30 {
		t.Errorf("5x5 costs %+v, %v", cost, err)
	}
	if _, err := values.Estimate(retro.Impartial, named(t, "8x8")); err == nil {
		t.Error("8x8 has a price")
	}
	if _, err := values.Estimate(retro.PartisanMisere, strips(2)); err == nil {
		t.Error("misère values have a price")
	}
}
