package budget

import (
	"cmp"
	"math"
	"slices"

	"negative/internal/guard"
	"negative/internal/listing"
	"negative/internal/usertext"
	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
)

// listedSeconds is the time that it takes to list a shape.
const listedSeconds = 12e-6

// edgesMemory is what a graph takes in a list, beside what any shape does.
const edgesMemory = 1000

// FitShapes refuses settings whose shapes cannot even be listed, to price them, within the budget.
// It says so if that will take a while.
func FitShapes(settings config.Settings, env work.Env) error {
	const slight = 256 << 10 // bytes, which any budget has room for
	var most, count float64
	for _, s := range settings.Sweeps {
		most, count = max(most, listingBytes(s)), max(count, shapesIn(s)-float64(len(s.Shapes))) // those are listed already
	}
	for _, stated := range settings.Questions() {
		if q, err := settings.Compile(stated); err == nil {
			shapes := q.UpTo(cmp.Or(stated.Spec.UpTo, q.Whole())).Shapes()
			most = max(most, guard.Idle+shapes*ask.ListedMemory)
			if len(stated.Spec.Files) == 0 {
				count = max(count, shapes)
			}
		}
	}
	if most < guard.Idle+slight {
		return nil
	}
	if err := fitMemory("just listing the shapes", most, env); err != nil {
		return err
	}
	if seconds := count * listedSeconds; seconds > 2 {
		env.Display.Logf("listing about %s shapes, which takes some %s", usertext.Amount(math.Round(count/1e4)*1e4), usertext.Duration(seconds))
	}
	return nil
}

// listingBytes returns the memory of a program that lists a sweep's shapes, without listing them.
func listingBytes(s config.Sweep) float64 {
	each := float64(ask.ListedMemory)
	if s.Family != nil && !listing.OnGrid(*s.Family) || len(s.Shapes) > 0 && !s.Shapes[0].OnGrid() {
		each += edgesMemory
	}
	return guard.Idle + shapesIn(s)*each
}

// shapesIn counts a sweep's shapes, unless they are too few to matter.
func shapesIn(s config.Sweep) float64 {
	shapes := float64(len(s.Shapes))
	for squares := 1; s.IsNumerous() && squares <= s.UpTo; squares++ {
		shapes += listing.Count(*s.Family, squares)
	}
	return shapes
}

// FitReading refuses to read what the dataset holds, with its rows or without, unless that fits the budget.
func FitReading(s *sweep.Sweep, rows bool) error {
	return fitMemory("reading "+s.Data.Dir, readingMemory(s.Held().Groups(), rows), s.Env)
}

// FitAgain refuses to solve and check again what the dataset holds, unless that fits the budget.
func FitAgain(s *sweep.Sweep) error {
	tables := slices.DeleteFunc(s.HeldFiles(), (*layout.File).IsRows) // no row is written
	load, results := workload{Groups: tables.Contents().Groups(), Held: s.Wants}, ask.ResultsIn(s.Data)
	for _, q := range s.Questions {
		if answered := results.Answered(q); answered != nil {
			load.Questions = append(load.Questions, answered)
		}
	}
	return fitMemory("solving "+s.Data.Dir+" again", priceOf(load, s.Env).Memory, s.Env)
}

func fitMemory(what string, bytes float64, env work.Env) error {
	if bytes <= float64(env.Memory) {
		return nil
	}
	return work.Refuse("%s needs about %s of memory where the budget is %s; allow more with --memory",
		what, usertext.Bytes(bytes), usertext.Bytes(float64(env.Memory)))
}
