package price

import (
	"math"

	"negative/pipeline/internal/answer"
	"negative/pipeline/internal/export"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/solve"
	"negative/pipeline/internal/stage"
	"negative/retro/layers"
	"negative/retro/lightsout"
	"negative/retro/values"
)

// boards counts the boards that files of one kind cover.
func boards(groups []*layout.Group, kind layout.Kind) (count float64) {
	for _, g := range groups {
		count += math.Ldexp(float64(len(g.Holding(kind))), g.Squares)
	}
	return count
}

func shapes(groups []*layout.Group) (count float64) {
	for _, g := range groups {
		count += float64(len(g.Members))
	}
	return count
}

// Boards counts the boards that some groups cover, and those of them that get rows.
func Boards(groups []*layout.Group) (all, rows float64) {
	return boards(groups, layout.Outcomes), boards(groups, layout.Boards)
}

// squares counts the squares of the boards that files of one kind cover.
func squares(groups []*layout.Group, kind layout.Kind) (count float64) {
	for _, g := range groups {
		count += float64(g.Squares) * boards([]*layout.Group{g}, kind)
	}
	return count
}

func rowItems(groups []*layout.Group, arrow bool, env stage.Env) (items []Item) {
	workers := float64(export.Workers(env))
	for _, kind := range layout.Kinds() {
		cost, rows := rowCosts[kind], boards(groups, kind)
		if kind == layout.Moves {
			rows = squares(groups, kind)
		}
		if !kind.IsRows() || rows == 0 {
			continue
		}
		disk := rows * cost.parquet
		if kind == layout.Boards {
			disk += min(rows, boards(groups, layout.Values)) * valueTextBytes
		}
		if arrow {
			disk += rows * cost.arrow
		}
		items = append(items, Item{kind.String() + "/", rows, "rows", workers * export.WorkerMemory, disk, 0,
			max(rows*cost.coreSeconds/workers, disk/diskRate)})
	}
	return items
}

// jobItem prices a solver's pass. One that cannot spill to disk needs all of its memory.
func jobItem(job *solve.Job, env stage.Env, spills bool) Item {
	item, workers := Item{What: job.String(), Unit: "positions"}, float64(env.Workers)
	switch {
	case job.Squares() > mostPriced:
		item.Count = boards(job.Groups, job.Kind)
		item.Memory, item.Seconds = answer.TableBytes(job.Groups, job.Kind), item.Count*1e-10/workers
	case job.Layered():
		cost, budget := layers.Estimate(job.Layers()), int64(math.MaxInt64)
		if spills {
			budget = int64(min(max(float64(env.Memory), cost.LeastMemory), 1<<62))
		}
		item.Memory, item.Scratch = cost.Peak(budget)
		item.Count, item.Memory, item.Seconds = cost.Positions, max(item.Memory, cost.LeastMemory), cost.CoreSeconds/workers
		item.Seconds += item.Memory/freshMemoryRate + item.Scratch*largeLayers/2/spillRate
		if spills && item.Seconds > env.SaveEvery.Seconds() { // a long pass saves layers, to resume from
			spilled := item.Scratch
			_, item.Scratch = cost.Peak(int64(min(cost.LeastMemory, 1<<62)))
			saved := min(item.Seconds/env.SaveEvery.Seconds(), largeLayers) // layers, each half of the scratch
			item.Seconds += saved * (item.Scratch - spilled) / 2 / diskRate
		}
	case job.Kind == layout.Presses:
		item.Count, item.Unit = boards(job.Groups, job.Kind), "boards"
		for _, shape := range job.Shapes() {
			bytes, time := lightsout.Estimate(shape)
			item.Memory, item.Seconds = max(item.Memory, float64(bytes)), item.Seconds+time.Seconds()
		}
	default:
		cost, err := values.Estimate(job.Rules, job.Shapes())
		if err != nil { // the shapes are past all that the solver takes
			cost.Positions, cost.Bytes = boards(job.Groups, job.Kind), answer.TableBytes(job.Groups, job.Kind)
		}
		item.Count, item.Memory, item.Seconds = cost.Positions, cost.Bytes, cost.Seconds/workers
	}
	return item
}

// largeLayers is about how many layers of the largest size all the layers of a pass add up to.
const largeLayers = 5

// mostPriced is the size past which only a shape's own table is counted, that being bad enough.
const mostPriced = 64

// gathering prices having some tables in memory, and solving those that are not held.
func gathering(wanted, held layout.Wants, env stage.Env) (item Item) {
	unheld := wanted.Without(held).Groups()
	for _, job := range solve.Jobs(unheld) {
		pass := jobItem(job, env, false)
		item.Memory, item.Seconds = max(item.Memory, pass.Memory), item.Seconds+pass.Seconds
	}
	item.Memory += shapes(unheld) * shapeMemory
	for _, job := range solve.Jobs(wanted.Groups()) {
		item.Memory += answer.TableBytes(job.Groups, job.Kind)
		if job.Kind == layout.Values {
			item.Memory += boards(job.Groups, job.Kind) / boardsPerValue * formMemory
		}
	}
	return item
}
