package sweep

import (
	"fmt"

	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/retro/layers"
)

// TaskSeconds returns about how long a task of each step takes, if the environment is one task's.
func (s *Sweep) TaskSeconds(env work.Env, steps []Step) []float64 {
	whole := map[string]float64{} // by the name of the step
	for _, cost := range s.Price(env).Steps {
		switch cost.Unit {
		case "positions": // priced job by job, below
		case "rows", "cases":
			whole[rowsStep] += cost.Seconds
		default:
			whole[LastStep] += cost.Seconds
		}
	}
	missing := s.Data.Missing(s.Files)
	for i, job := range layout.Jobs(s.Groups) {
		switch job, owed := layout.Owed(job, missing); {
		case len(owed) == 0:
		case job.Kind.Layers == nil:
			whole[valuesStep] += jobCost(job, env, true).Seconds
		default:
			seconds, sizes := jobCost(job, env, true).Seconds, job.Kind.Layers(job)
			for _, d := range layerDrafts(i, sizes) {
				whole[d.name] = seconds * layersShare(d.name, sizes)
			}
		}
	}
	seconds := make([]float64, len(steps))
	for i, step := range steps {
		seconds[i] = whole[step.Name] / float64(step.Tasks)
	}
	return seconds
}

// layersShare returns the share of a job's bytes that are in the layers of one step.
func layersShare(step string, sizes []layers.LayerCost) float64 {
	var job, first, last int
	_, _ = fmt.Sscanf(step, layersStep, &job, &first, &last) // layerDrafts has just named it
	var own, all float64
	for layer, size := range sizes {
		all += size.Bytes
		if first <= layer && layer <= last {
			own += size.Bytes
		}
	}
	return own / all
}
