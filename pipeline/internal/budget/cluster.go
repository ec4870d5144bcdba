package budget

import (
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
)

// TaskSeconds returns about how long a task of each step takes, if the environment is one task's.
func TaskSeconds(s *sweep.Sweep, env work.Env, steps []sweep.Step) []float64 {
	var rowsAndCases, summing float64
	for _, cost := range Of(s, env).Steps {
		switch cost.Unit {
		case "positions": // which each step has a share of
		case "rows", "cases":
			rowsAndCases += cost.Seconds
		default:
			summing += cost.Seconds
		}
	}
	seconds := make([]float64, len(steps))
	for i, step := range steps {
		switch step.Name {
		case sweep.RowsStep:
			seconds[i] = rowsAndCases
		case sweep.LastStep:
			seconds[i] = summing
		}
		for _, job := range step.Jobs {
			seconds[i] += job.Cost(env, true).Seconds * step.Share
		}
		seconds[i] /= float64(step.Tasks)
	}
	return seconds
}
