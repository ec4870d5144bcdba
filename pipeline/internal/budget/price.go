// Package budget prices work before it starts, refuses what cannot fit, and schedules a timed run.
//
// A price is a guess, and for some input it is far off. So it serves only to refuse early and to plan:
// what a timed run may spend on each part is measured.
package budget

import (
	"math"

	"negative/internal/guard"
	"negative/internal/lang"
	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// A Price is what all the steps take.
type Price struct {
	Steps                                      []kinds.Cost
	Positions, Memory, Disk, PeakDisk, Seconds float64
}

// A workload is what is to be priced.
type workload struct {
	Groups    layout.Groups // to be solved and written, with their rows
	Kept      float64       // boards whose values are found already, and go into the same table of values
	Held      layout.Wants  // all that the questions and searches can read when those are
	Arrow     bool
	Questions []*lang.Question
	Searches  []ask.Search
}

// What each shape takes in lists, indexes and the census: measured on polyominoes of 13 squares.
const (
	shapeBytes   = 70
	shapeSeconds = 30e-6
	graphSeconds = 6e-6 // for a graph, which is never turned: measured on those of 9 vertices
)

// tableOfValues names the step that describes the distinct values.
const tableOfValues = "table of values"

// ofValues returns the cost of that step, without the memory that the program holds anyway. It is 0 if there is none.
func (p Price) ofValues() kinds.Cost {
	for _, step := range p.Steps {
		if step.What == tableOfValues {
			return kinds.Cost{Seconds: step.Seconds, Memory: step.Count * tallyMemory}
		}
	}
	return kinds.Cost{}
}

// What a distinct value takes: measured on strips of 21 to 26 squares.
const (
	valueBytes     = 150 // in its table and in values.parquet
	valueTextBytes = 12  // more for a row with a value
	valueSeconds   = 8e-6
	tallyMemory    = 500       // read back, counted and described
	describers     = 640 << 20 // the most that describing remembers
)

// priceOf says what some work will take, without doing it.
func priceOf(load workload, env work.Env) Price {
	groups := load.Groups
	var steps []kinds.Cost
	rows, writing := rowCosts(groups, load.Arrow, env), 0.0
	if len(rows) > 0 {
		writing = rows[0].Memory // rows are written while the solvers go on
	}
	solving := env
	solving.Memory -= int64(writing) + groups.Overhead()
	for _, job := range groups.Jobs() {
		step := job.Cost(solving, true)
		step.Memory, step.Disk = step.Memory+writing, job.Bytes()
		step.Seconds += step.Disk / kinds.DiskRate
		steps = append(steps, step)
	}
	steps = append(steps, rows...)
	if boards := groups.Units(kinds.Values); boards > 0 {
		distinct := (boards + load.Kept) / kinds.BoardsPerValue
		steps = append(steps, kinds.Cost{What: tableOfValues, Count: distinct, Unit: "values",
			Disk: distinct * valueBytes, Seconds: distinct * valueSeconds,
			Memory: distinct*tallyMemory + min(distinct*2*tallyMemory, describers, float64(env.Memory)/4)})
	}
	for _, q := range load.Questions {
		steps = append(steps, ask.Cost(q, load.Held, env))
	}
	for _, search := range load.Searches {
		steps = append(steps, search.Cost(load.Held, env))
	}

	// The groups take some memory, disk and time whatever is being done.
	var scratch, forRows float64
	for _, kind := range kinds.All {
		if kind.Host != nil {
			forRows += groups.Units(kind) * kind.Bytes
		}
	}
	always := float64(groups.Overhead())
	p := Price{Steps: steps, Memory: always, Disk: groups.Shapes() * shapeBytes}
	graphs := work.Where(groups, func(g *layout.Group) bool { return g.Family == retro.Graph }).Shapes()
	p.Seconds = forRows/kinds.DiskRate + (groups.Shapes()-graphs)*shapeSeconds + graphs*graphSeconds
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

func rowCosts(groups layout.Groups, arrow bool, env work.Env) (costs []kinds.Cost) {
	workers := float64(dataset.RowWorkers(env))
	for _, kind := range kinds.All {
		rows := groups.Units(kind)
		if !kind.IsRows() || rows == 0 {
			continue
		}
		disk := rows * kind.Bytes
		if kind == kinds.Boards {
			disk += min(rows, groups.Units(kinds.Values)) * valueTextBytes
		}
		if arrow {
			disk += rows * kind.Rows.ArrowBytes
		}
		costs = append(costs, kinds.Cost{What: kind.Name + "/", Count: rows, Unit: "rows", Memory: workers * dataset.RowWorkerMemory,
			Disk: disk, Seconds: max(rows*kind.Rows.CoreSeconds/workers, disk/kinds.DiskRate)})
	}
	return costs
}

// readingMemory returns what it takes to read some groups' tables a shape at a time, to sum up their
// values and, if asked, to check their rows.
func readingMemory(groups layout.Groups, rows bool) float64 {
	const rowMemory = 400 // of a file too short to fill a worker
	most := groups.Units(kinds.Values) / kinds.BoardsPerValue * tallyMemory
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
	return guard.Idle + groups.Shapes()*layout.ShapeMemory + most
}
