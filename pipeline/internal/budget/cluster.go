package budget

import (
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
)

// LongestTask returns the step whose tasks take longest, and about how long. The environment is one task's.
func LongestTask(s *sweep.Sweep, env work.Env, steps []sweep.Step) (name string, longest float64) {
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
	for _, step := range steps {
		var seconds float64
		switch step.Name {
		case sweep.RowsStep:
			seconds = rowsAndCases
		case sweep.LastStep:
			seconds = summing
		}
		for _, job := range step.Jobs {
			seconds += job.Cost(env, true).Seconds * step.Share
		}
		if each := seconds / float64(step.Tasks); each > longest {
			name, longest = step.Name, each
		}
	}
	return name, longest
}
