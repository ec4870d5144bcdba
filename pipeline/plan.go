package pipeline

import (
	"errors"

	"negative/pipeline/internal/dataset"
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
	if err := sweep.FitShapes(c.settings, env); err != nil {
		return nil, err
	}
	s, kept, err := prepare(c, data, o.Prune)
	if err != nil {
		return nil, err
	}
	return forecast(s, kept, env)
}

func planTimed(c *Config, data *dataset.Dataset, env work.Env, o Options) (*Forecast, error) {
	r, expected, err := newTimedRun(c, data, env, o)
	if err != nil {
		return nil, err
	}
	s, err := sweep.New(r.Settings(expected.Sizes), data)
	if err != nil {
		return nil, err
	}
	f, err := forecast(s, r.Kept, env)
	f.Reach, f.Seconds = r.reach(expected.Sizes), expected.Seconds
	return f, err
}

func forecast(s *sweep.Sweep, kept []string, env work.Env) (_ *Forecast, err error) {
	data := s.Data
	cost := s.Price(env)
	f := &Forecast{Dir: data.Dir, Positions: cost.Positions, Memory: cost.Memory, Disk: cost.Disk, PeakDisk: cost.PeakDisk,
		Seconds: cost.Seconds, Workers: env.Workers, Steps: []Step{},
		Keep: summary.Describe(data.Held(s.Files)), Compute: summary.Describe(data.Missing(s.Files)), Delete: deleted(s)}
	f.Boards, f.Rows = s.Boards()
	for _, item := range cost.Steps {
		f.Steps = append(f.Steps, Step(item))
	}
	if len(kept) > 0 {
		f.Note = keptNote(data.Dir, kept)
	}
	if err = s.Fit(env, cost); errors.Is(err, ErrRefused) {
		f.Refusal, err = err.Error(), nil
	}
	return f, err
}

// deleted words what the folder holds and would lose.
func deleted(s *sweep.Sweep) []string {
	was, err := sweep.OpenToRead(s.Data, nil)
	if err != nil {
		return []string{}
	}
	var lost []*layout.File
	for _, f := range s.Data.Held(was.Files) {
		for _, span := range f.Spans {
			if !s.Wants.Has(f.Kind, span.Rules, span.Shape) {
				lost = append(lost, f)
				break
			}
		}
	}
	phrases := summary.Describe(lost)
	for _, q := range sweep.Unmatched(was.Settings, s.Settings) {
		phrases = append(phrases, map[string]string{"conjecture": "the verdict on ", "table": "the table "}[q.Noun()]+q.Spec.Name)
	}
	if was.Settings.Arrow && !s.Settings.Arrow {
		phrases = append(phrases, "the Arrow files")
	}
	if was.Settings.Discover != nil && s.Settings.Discover == nil {
		phrases = append(phrases, "the laws")
	}
	return phrases
}
