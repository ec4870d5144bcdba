package pipeline

import (
	"context"
	"errors"

	"negative/pipeline/internal/budget"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/summary"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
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

// A Step is one part of a [Forecast].
type Step struct {
	What    string  `json:"what"`
	Count   float64 `json:"count"`
	Unit    string  `json:"unit"`
	Memory  float64 `json:"memory"`
	Disk    float64 `json:"disk"`
	Scratch float64 `json:"scratch"` // disk that is given back
	Seconds float64 `json:"seconds"`
}

// Plan prices a config without solving or writing anything.
func Plan(c *Config, o Options) (*Forecast, error) {
	env := o.env()
	defer env.Display.Close()
	data, err := c.survey()
	if err != nil {
		return nil, err
	}
	data.ForgetAltered() // a run reads every file
	if o.For > 0 {
		return planTimed(c, data, env, o)
	}
	if err := budget.FitShapes(c.settings, env); err != nil {
		return nil, err
	}
	s, kept, err := prepare(c, data, o.Prune)
	if err != nil {
		return nil, err
	}
	price := budget.Of(s, env)
	f := forecast(s, price, kept, env)
	if err = budget.Fit(s, env, price); errors.Is(err, ErrRefused) {
		f.Refusal, err = err.Error(), nil
	}
	return f, err
}

func planTimed(c *Config, data *dataset.Dataset, env work.Env, o Options) (*Forecast, error) {
	t, err := newTimetable(context.Background(), c, data, env, o)
	if err != nil {
		return nil, err
	}
	f := forecast(t.sweep, t.expected.Price, t.kept, env)
	f.Reach = reachOf(t.Reach(t.expected.Sizes))
	return f, nil
}

func forecast(s *sweep.Sweep, price budget.Price, kept []string, env work.Env) *Forecast {
	f := &Forecast{
		Dir: s.Data.Dir, Workers: env.Workers, Steps: []Step{},
		Boards: layout.Units(s.Groups, kinds.Outcomes), Rows: layout.Units(s.Groups, kinds.Boards), Positions: price.Positions,
		Memory: price.Memory, Disk: price.Disk, PeakDisk: price.PeakDisk, Seconds: price.Seconds,
		Keep: summary.Describe(s.Data.Held(s.Files)), Compute: summary.Describe(s.Data.Missing(s.Files)), Delete: s.Losses(),
	}
	for _, step := range price.Steps {
		f.Steps = append(f.Steps, Step(step))
	}
	if len(kept) > 0 {
		f.Note = keptNote(s.Data.Dir, kept)
	}
	return f
}
