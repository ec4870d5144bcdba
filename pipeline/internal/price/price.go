// Package price says what some work will take, without doing it.
package price

import (
	"math"

	"negative/pipeline/internal/answer"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/solve"
	"negative/pipeline/internal/stage"
	"negative/reports/laws"
)

// An Item is one step of the work. Its figures are floats because they can pass 2^63; sizes are in
// bytes.
type Item struct {
	What    string  `json:"what"`
	Count   float64 `json:"count"`
	Unit    string  `json:"unit"`
	Memory  float64 `json:"memory"`  // at its peak, within the budget if it can spill to disk
	Disk    float64 `json:"disk"`    // that the dataset keeps
	Scratch float64 `json:"scratch"` // disk that is given back at the end
	Seconds float64 `json:"seconds"` // on the workers given
}

// A Price is what all the steps take.
type Price struct {
	Items     []Item  `json:"items"`
	Positions float64 `json:"positions"`
	Memory    float64 `json:"memory"`
	Disk      float64 `json:"disk"`
	PeakDisk  float64 `json:"peak_disk"`
	Seconds   float64 `json:"seconds"`
}

// Work is what is to be priced.
type Work struct {
	Groups    []*layout.Group // to be solved and written, with their rows
	Held      layout.Wants    // all that the questions and searches can read when those are
	Arrow     bool
	Questions []answer.Question
	Searches  []answer.Search
}

const (
	programMemory   = 48 << 20
	diskRate        = 300e6 // bytes a second, written and synced
	spillRate       = 1.6e9 // bytes a second, written and read back
	freshMemoryRate = 0.8e9 // bytes a second, touched for the first time
	lawsSeconds     = 20
)

// What one row, or one distinct value, takes: measured on strips of about 24 squares.
var rowCosts = map[layout.Kind]struct{ parquet, arrow, coreSeconds float64 }{
	layout.Boards:    {4, 25, 0.14e-6},
	layout.Moves:     {2.3, 25, 0.1e-6},
	layout.LightsOut: {0.5, 5, 0.05e-6},
}

// What each shape takes in lists, indexes and the census: measured on polyominoes of 13 squares.
const (
	shapeMemory  = 2200
	shapeBytes   = 70
	shapeSeconds = 30e-6
)

// What a distinct value takes: measured on strips of 21 to 26 squares.
const (
	boardsPerValue = 20
	valueBytes     = 150 // in its table and in values.parquet
	valueTextBytes = 12  // more for a row with a value
	valueSeconds   = 8e-6
	formMemory     = 300       // read back into a store
	tallyMemory    = 500       // that, and counted and described
	describers     = 640 << 20 // the most that describing remembers
)

// Of prices some work.
func Of(work Work, env stage.Env) Price {
	groups := work.Groups
	var items []Item
	rows, writing := rowItems(groups, work.Arrow, env), 0.0
	if len(rows) > 0 {
		writing = rows[0].Memory // rows are written while the solvers go on
	}
	solving := env
	solving.Memory -= int64(writing) + Overhead(groups)
	for _, job := range solve.Jobs(groups) {
		item := jobItem(job, solving, true)
		item.Memory, item.Disk = item.Memory+writing, answer.TableBytes(job.Groups, job.Kind)
		item.Seconds += item.Disk / diskRate
		items = append(items, item)
	}
	items = append(items, rows...)
	if distinct := boards(groups, layout.Values) / boardsPerValue; distinct > 0 {
		items = append(items, Item{"table of values", distinct, "values", distinct*tallyMemory + min(distinct*2*tallyMemory, describers, float64(env.Memory)/4),
			distinct * valueBytes, 0, distinct * valueSeconds})
	}
	for _, q := range work.Questions {
		cost := q.Price(q.UpTo)
		item := gathering(q.Tables, work.Held, env)
		item.What, item.Count, item.Unit = "conjecture "+q.Spec().Name, cost.Cases, "cases"
		item.Memory += q.Memory(env)
		item.Seconds += cost.Seconds / float64(env.Workers)
		items = append(items, item)
	}
	for _, s := range work.Searches {
		item := gathering(s.Tables, work.Held, env)
		item.What, item.Count, item.Unit = s.Rules.String()+" laws", math.Ldexp(2, s.UpTo), "strips"
		item.Memory += laws.Options{UpTo: s.UpTo, Rules: s.Rules, Workers: env.Workers}.Memory()
		item.Seconds += lawsSeconds
		items = append(items, item)
	}
	return total(items, groups)
}

// Overhead returns the memory that a sweep of some groups holds whatever it is doing.
func Overhead(groups []*layout.Group) int64 { return programMemory + int64(shapes(groups))*shapeMemory }

func total(items []Item, groups []*layout.Group) Price {
	always, takes := float64(Overhead(groups)), answer.TableBytes(groups, layout.Takes)
	p := Price{Items: items, Memory: always, Disk: shapes(groups) * shapeBytes, Seconds: takes/diskRate + shapes(groups)*shapeSeconds}
	scratch := 0.0
	for i := range items {
		item := &items[i]
		item.Memory += always
		p.Memory, scratch = max(p.Memory, item.Memory), max(scratch, item.Scratch)
		p.Disk, p.Seconds = p.Disk+item.Disk, p.Seconds+item.Seconds
		if item.Unit == "positions" {
			p.Positions += item.Count
		}
	}
	p.PeakDisk = p.Disk + takes + scratch
	return p
}
