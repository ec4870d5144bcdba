package sweep

import (
	"cmp"
	"math"
	"slices"

	"negative/internal/usertext"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
)

// What a shape takes in the lists of a sweep or a check that is only being priced.
const listedMemory, listedSeconds = 500, 12e-6

// edgesMemory is what a graph takes beside that.
const edgesMemory = 1000

// FitShapes refuses settings whose shapes cannot even be listed, to price them, within the budget.
// It says so if that will take a while.
func FitShapes(settings config.Settings, env work.Env) error {
	var most, count float64
	for _, sweep := range settings.Sweeps {
		shapes := float64(len(sweep.Shapes))
		for squares := 1; sweep.Family != nil && sweep.Family.Numerous() && squares <= sweep.UpTo; squares++ {
			shapes += sweep.Family.Count(squares)
		}
		each := float64(listedMemory)
		if sweep.Family != nil && !sweep.Family.OnGrid() || len(sweep.Shapes) > 0 && !sweep.Shapes[0].OnGrid() {
			each += edgesMemory
		}
		most, count = max(most, shapes*each), max(count, shapes)
	}
	for _, q := range settings.Questions() {
		if c, err := settings.Compile(q); err == nil {
			shapes := c.Shapes(cmp.Or(q.Spec.UpTo, c.Whole()))
			most, count = max(most, shapes*listedMemory), max(count, shapes)
		}
	}
	if most < leastSpare/16 {
		return nil
	}
	if err := fitMemory("just listing the shapes", idleMemory+most, env); err != nil {
		return err
	}
	if count*listedSeconds > 2 {
		env.Display.Logf("listing about %s shapes, which takes some %s", usertext.Amount(math.Round(count/1e4)*1e4), usertext.Duration(count*listedSeconds))
	}
	return nil
}

// FitReading refuses to read what the dataset holds, with its rows or without, unless that fits the budget.
func (s *Sweep) FitReading(env work.Env, rows bool) error {
	return fitMemory("reading "+s.Data.Dir, readingMemory(s.Held().Groups(), rows), env)
}

// FitAgain refuses to solve and check again what the dataset holds, unless that fits the budget.
func (s *Sweep) FitAgain(env work.Env) error {
	tables := slices.DeleteFunc(s.Data.Held(s.Files), func(f *layout.File) bool { return f.Kind.IsRows() }) // no row is written
	work := Work{Groups: layout.Contents(tables).Groups(), Held: s.Wants}
	for _, q := range s.Questions {
		if s.AnswerPath(q) != "" {
			work.Questions = append(work.Questions, q)
		}
	}
	return fitMemory("solving "+s.Data.Dir+" again", priceOf(work, env).Memory, env)
}

func fitMemory(what string, bytes float64, env work.Env) error {
	if bytes <= float64(env.Memory) {
		return nil
	}
	return work.Refuse("%s needs about %s of memory where the budget is %s; allow more with --memory",
		what, usertext.Bytes(bytes), usertext.Bytes(float64(env.Memory)))
}
