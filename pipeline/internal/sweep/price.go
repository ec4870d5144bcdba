package sweep

import (
	"math"

	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
)

// A Price is what all the steps take.
type Price struct {
	Steps                                      []kinds.Cost
	Positions, Memory, Disk, PeakDisk, Seconds float64
}

// Work is what is to be priced.
type Work struct {
	Groups    []*layout.Group // to be solved and written, with their rows
	Kept      float64         // boards whose values are found already, and go into the same table of values
	Held      layout.Wants    // all that the questions and searches can read when those are
	Arrow     bool
	Questions []Question
	Searches  []Search
}

const programMemory = 48 << 20

// What each shape takes in lists, indexes and the census: measured on polyominoes of 13 squares.
const (
	shapeMemory  = 2200
	shapeBytes   = 70
	shapeSeconds = 30e-6
)

// What a distinct value takes: measured on strips of 21 to 26 squares.
const (
	valueBytes     = 150 // in its table and in values.parquet
	valueTextBytes = 12  // more for a row with a value
	valueSeconds   = 8e-6
	tallyMemory    = 500       // read back, counted and described
	describers     = 640 << 20 // the most that describing remembers
)

// priceOf says what some work will take, without doing it.
func priceOf(work Work, env work.Env) Price {
	groups := work.Groups
	var steps []kinds.Cost
	rows, writing := rowCosts(groups, work.Arrow, env), 0.0
	if len(rows) > 0 {
		writing = rows[0].Memory // rows are written while the solvers go on
	}
	solving := env
	solving.Memory -= int64(writing) + overhead(groups)
	for _, job := range layout.Jobs(groups) {
		step := jobCost(job, solving, true)
		step.Memory, step.Disk = step.Memory+writing, job.Bytes()
		step.Seconds += step.Disk / kinds.DiskRate
		steps = append(steps, step)
	}
	steps = append(steps, rows...)
	if boards := units(groups, kinds.Values); boards > 0 {
		distinct := (boards + work.Kept) / kinds.BoardsPerValue
		steps = append(steps, kinds.Cost{What: "table of values", Count: distinct, Unit: "values", Disk: distinct * valueBytes, Seconds: distinct * valueSeconds,
			Memory: distinct*tallyMemory + min(distinct*2*tallyMemory, describers, float64(env.Memory)/4)})
	}
	for _, q := range work.Questions {
		price, step := q.Price(q.UpTo), checkTablesCost(q.Tables, work.Held, env)
		step.What, step.Count, step.Unit = q.title(), price.Cases, "cases"
		step.Memory += q.Memory(env)
		step.Seconds += price.Seconds / float64(env.Workers)
		steps = append(steps, step)
	}
	for _, s := range work.Searches {
		step := gatherCost(s.Tables, work.Held, env)
		step.What, step.Count, step.Unit = s.Rules.String()+" laws", math.Ldexp(2, s.UpTo), "strips"
		step.Memory += s.options(env).Memory()
		step.Seconds += s.seconds()
		steps = append(steps, step)
	}
	return total(steps, groups)
}

func total(steps []kinds.Cost, groups []*layout.Group) Price {
	var scratch, forRows float64
	for _, kind := range kinds.All {
		if kind.Host != nil {
			forRows += units(groups, kind) * kind.Bytes
		}
	}
	always := float64(overhead(groups))
	p := Price{Steps: steps, Memory: always, Disk: shapes(groups) * shapeBytes, Seconds: forRows/kinds.DiskRate + shapes(groups)*shapeSeconds}
	for i := range steps {
		step := &steps[i]
		step.Memory += always
		p.Memory, scratch = max(p.Memory, step.Memory), max(scratch, step.Scratch)
		p.Disk, p.Seconds = p.Disk+step.Disk, p.Seconds+step.Seconds
		if step.Unit == "positions" {
			p.Positions += step.Count
		}
	}
	p.PeakDisk = p.Disk + forRows + scratch
	return p
}

// overhead returns the memory that a sweep of some groups holds whatever it is doing.
func overhead(groups []*layout.Group) int64 { return programMemory + int64(shapes(groups))*shapeMemory }

func shapes(groups []*layout.Group) (count float64) {
	for _, g := range groups {
		count += float64(len(g.Wants))
	}
	return count
}

// units counts the boards that files of one kind cover or, if its size goes by them, their squares.
func units(groups []*layout.Group, kind *kinds.Kind) (count float64) {
	for _, g := range groups {
		count += g.Count(kind) * kind.Units(g.Squares)
	}
	return count
}

func rowCosts(groups []*layout.Group, arrow bool, env work.Env) (costs []kinds.Cost) {
	workers := float64(dataset.RowWorkers(env))
	for _, kind := range kinds.All {
		rows := units(groups, kind)
		if !kind.IsRows() || rows == 0 {
			continue
		}
		disk := rows * kind.Bytes
		if kind == kinds.Boards {
			disk += min(rows, units(groups, kinds.Values)) * valueTextBytes
		}
		if arrow {
			disk += rows * kind.Rows.ArrowBytes
		}
		costs = append(costs, kinds.Cost{What: kind.Name + "/", Count: rows, Unit: "rows", Memory: workers * dataset.RowWorkerMemory,
			Disk: disk, Seconds: max(rows*kind.Rows.CoreSeconds/workers, disk/kinds.DiskRate)})
	}
	return costs
}

func jobCost(job kinds.Job, env work.Env, spills bool) kinds.Cost {
	const mostPriced = 64 // squares, past which a shape's own table is bad enough
	boards := job.Boards()
	cost := kinds.Cost{Count: boards, Unit: "positions", Memory: job.Bytes(), Seconds: boards * 1e-10 / float64(env.Workers)}
	if job.Squares() <= mostPriced {
		cost = job.Kind.Cost(job, env, spills)
	}
	cost.What = job.String()
	return cost
}

// gatherCost prices having some tables in memory, and solving those that are not held.
func gatherCost(wanted, held layout.Wants, env work.Env) (cost kinds.Cost) {
	unheld := wanted.Beyond(held).Groups()
	for _, job := range layout.Jobs(unheld) {
		pass := jobCost(job, env, false)
		cost.Memory, cost.Seconds = max(cost.Memory, pass.Memory), cost.Seconds+pass.Seconds
	}
	cost.Memory += shapes(unheld) * shapeMemory
	for _, job := range layout.Jobs(wanted.Groups()) {
		cost.Memory += job.Bytes() + job.Boards()*job.Kind.ReadBytes
	}
	return cost
}

// readingMemory returns what it takes to read some groups' tables a shape at a time, to sum up their
// values and, if asked, to check their rows.
func readingMemory(groups []*layout.Group, rows bool) float64 {
	const rowMemory = 400 // of a file too short to fill a worker
	most := units(groups, kinds.Values) / kinds.BoardsPerValue * tallyMemory
	for _, g := range groups {
		var tables, checking float64
		for _, kind := range kinds.All {
			switch held, boards := g.Count(kind), math.Ldexp(1, g.Squares); {
			case held > 0 && kind.Read != nil:
				tables += boards*(kind.BytesUnder(g.Rules)+held*kind.ReadBytes) + min(boards*kind.Bytes, kinds.MostGarbage)
			case kind.IsRows() && rows:
				checking = max(checking, min(held*boards*rowMemory, dataset.RowWorkerMemory))
			}
		}
		most = max(most, tables+checking)
	}
	return idleMemory + shapes(groups)*shapeMemory + most
}
