package layers

import "context"

// Estimate prices a job.
func Estimate(job Job) Cost {
	p, _ := NewPlan(context.Background(), job, 0)
	return p.Cost()
}
