package pipeline

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"negative/internal/formats"
	"negative/pipeline/internal/budget"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/keep"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
)

// A proposal is a config's sweep, worked out in its folder before anything is written.
type proposal struct {
	*sweep.Sweep                  // of a timed run, at the sizes that it expects
	note         string           // on what is kept although the config does not ask for it
	schedule     *budget.Schedule // nil unless the run is timed
}

// propose works out a config's sweep. Unless it prunes, it adds what the folder has finished.
func propose(ctx context.Context, c *Config, data *dataset.Dataset, env work.Env, o Options) (p proposal, err error) {
	isTimed := o.For > 0
	if !isTimed { // a timed run lists only the sizes that fit
		if err := budget.FitShapes(c.stated.Settings, env); err != nil {
			return p, err
		}
	}
	settings, err := keep.Widen(c.stated.Settings, data, o.Prune)
	if err != nil {
		return p, err
	}
	if len(settings.Kept) > 0 {
		p.note = fmt.Sprintf("%s holds more than the config asks for, and keeps it unless you add --prune: %s",
			data.Dir, strings.Join(settings.Kept, "; "))
	}
	if isTimed {
		if p.schedule, err = budget.NewSchedule(ctx, settings, data, env, o.For); err == nil {
			p.Sweep, err = p.schedule.Sweep(p.schedule.Expected.Sizes)
		}
	} else if p.Sweep, err = sweep.New(settings.Covering(settings.Settings), data, env, sweep.ToGrow); err != nil && p.note != "" {
		err = fmt.Errorf("%w\n%s", err, p.note)
	}
	return p, err
}

// fit prices the sweep for this machine, and refuses it unless it fits.
func (p proposal) fit() (budget.Price, error) {
	if p.schedule != nil {
		return p.schedule.Expected.Price, nil
	}
	return budget.Fit(p.Sweep, p.Env)
}

// claim locks the folder, unless another run has changed its settings since it was surveyed. It says what the
// sweep keeps that its config does not ask for, and what it deletes.
func (p proposal) claim() error {
	data, err := dataset.Claim(p.Data.Dir, false)
	if err != nil {
		return err
	}
	if data.SummaryRecipe(true) != p.Data.SummaryRecipe(true) {
		return errors.Join(work.Refuse("another run has just changed %s; try again", data.Dir), data.Lock.Release())
	}
	p.Data = data
	if data.LostManifest() {
		p.Display.Logf("%s is missing or damaged, so no checksum can be trusted; everything will be made again",
			data.Path(formats.ManifestName))
	}
	if p.note != "" {
		p.Display.Logf("%s", p.note)
	}
	announceLosses(p.Sweep)
	return nil
}

func announceLosses(s *sweep.Sweep) {
	if losses := s.Losses(); len(losses) > 0 {
		s.Display.Logf("the config replaces or prunes %s", strings.Join(losses, "; "))
	}
}
