package pipeline

import (
	"context"
	"errors"

	"negative/pipeline/internal/budget"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/summary"
)

// A Forecast says what running a config would take, and do to its folder. Its figures are floats
// because they can pass 2^63, and leave out what the folder holds already. Sizes are in bytes.
type Forecast struct {
	Dir       string  `json:"dir"`
	Boards    float64 `json:"boards"` // in the whole dataset
	Rows      float64 `json:"rows"`   // likewise
	Positions float64 `json:"positions"`
	Memory    float64 `json:"memory"`    // at its peak
	Disk      float64 `json:"disk"`      // that the dataset gains
	PeakDisk  float64 `json:"peak_disk"` // with what is given back at the end
	Seconds   float64 `json:"seconds"`   // roughly
	Workers   int     `json:"workers"`
	Steps     []Step  `json:"steps"`
	Reach     []Reach `json:"reach,omitempty"` // of a timed run, whose other figures are for these sizes

	// What happens to the tables and rows in the folder, in phrases.
	Keep    []string `json:"keep"`
	Compute []string `json:"compute"`
	Delete  []string `json:"delete"`
	Note    string   `json:"note,omitempty"`    // on what is kept although the config does not ask for it
	Refusal string   `json:"refusal,omitempty"` // why Run would refuse the sweep here
}

// A Step is one part of a [Forecast]. It says What is done, to what Count of which Unit, and the Memory, Disk and
// Seconds that this takes. Scratch is disk that is given back.
type Step = kinds.Cost

// A Reach says how far a timed run takes one part of a config. What names the part, and UpTo is its size, or 0
// if it is left out. If that is short of the Ceiling that the config sets, Why says why.
type Reach = budget.Reach

// Plan prices a config without solving or writing anything.
func Plan(c *Config, o Options) (*Forecast, error) {
	env := o.env()
	defer env.Display.Close()
	data, err := c.survey()
	if err != nil {
		return nil, err
	}
	data.ForgetAltered() // a run reads every file
	p, err := propose(context.Background(), c, data, env, o)
	if err != nil {
		return nil, err
	}
	price, err := p.fit()
	f := &Forecast{
		Dir: data.Dir, Workers: env.Workers, Steps: append([]Step{}, price.Steps...), Note: p.note,
		Boards: p.Groups.Units(kinds.Outcomes), Rows: p.Groups.Units(kinds.Boards), Positions: price.Positions,
		Memory: price.Memory, Disk: price.Disk, PeakDisk: price.PeakDisk, Seconds: price.Seconds,
		Keep: summary.Describe(p.HeldFiles()), Compute: summary.Describe(p.Missing()), Delete: p.Losses(),
	}
	if p.schedule != nil {
		f.Reach = p.schedule.Reach(p.schedule.Expected.Sizes)
	}
	if errors.Is(err, ErrRefused) {
		f.Refusal, err = err.Error(), nil
	}
	return f, err
}
