package absorb

import (
	"math"
	"testing"

	"negative/internal/testkit"
	"negative/retro"
)

func TestEstimateIsNearTheCost(t *testing.T) {
	sizes := []int{9, 24, 25, 28}
	if testkit.Long() {
		sizes = append(sizes, 32, 34)
	}
	for _, rules := range bothRules {
		for _, n := range sizes {
			all := upTo(rules, n)
			all.TakesUpTo = n - 4
			for _, job := range []Job{all, {Rules: rules, Shapes: []retro.Shape{retro.StripShape(n)}}} {
				guess, cost := Estimate(job), testkit.Must(NewPlan(t.Context(), job, 0)).Cost()
				guessed, _ := guess.Peak(0)
				memory, _ := cost.Peak(0)
				for _, ratio := range []float64{guessed / memory, guess.Positions / cost.Positions, guess.Bytes / cost.Bytes} {
					if ratio < 0.85 || ratio > 1.4 || guess.Bytes < cost.Bytes {
						t.Errorf("%s, %d squares, %d shapes: a ratio of %.2f; least memory %g for %g", rules, n, len(job.Shapes), ratio, guess.Bytes, cost.Bytes)
					}
				}
			}
		}
	}
}

func TestEstimateOfAnySize(t *testing.T) {
	for n, finite := range map[int]bool{1: true, 60: true, 900: true, 1020: false, 5000: false} {
		memory, disk := Estimate(Job{Shapes: []retro.Shape{retro.StripShape(n)}}).Peak(1 << 30)
		if math.IsNaN(memory+disk) || memory < math.Ldexp(1, n-3) || finite && math.IsInf(memory+disk, 0) {
			t.Errorf("%d squares: %g of memory and %g of disk", n, memory, disk)
		}
	}
}
