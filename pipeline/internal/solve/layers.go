package solve

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/packs"
	"negative/pipeline/internal/progress"
	"negative/pipeline/internal/stage"
	"negative/retro/layers"
)

// layerOptions returns the options of the bit solver for a job, with a task that shows its progress.
func layerOptions(env stage.Env, job *Job, plan *layers.Plan) (layers.Options, *progress.Task) {
	kernel := "vector"
	if env.Portable || !layers.Vectorised() {
		kernel = "portable"
	}
	task := env.Display.Start(fmt.Sprintf("%s (%s kernel)", job, kernel), "positions", plan.Cost().Positions)
	return layers.Options{
		Workers:   env.Workers,
		Memory:    max(env.Memory, 1),
		SaveEvery: env.SaveEvery,
		Portable:  env.Portable,
		Progress:  func(p layers.Progress) { task.SetShare(p.Done / p.Total) },
	}, task
}

func (w Writer) solveLayers(ctx context.Context, job *Job, owed []*layout.File) (err error) {
	plan, err := layers.NewPlan(ctx, job.Layers(), w.Workers)
	if err != nil {
		return err
	}
	options, task := layerOptions(w.Env, job, plan)
	defer func() { task.End(err) }()
	pieces := w.Data.Pieces(plan.ID(), w.SaveEvery)
	options.Store, options.From = pieces, owed[0].Group.Squares
	harvest := func(layer *layers.Layer) error { return w.harvest(ctx, layer, owed, stage.Whole) }

	if err = plan.Solve(ctx, options, harvest); errors.Is(err, dataset.ErrBadPiece) {
		w.Display.Logf("%v; solving these layers again", err)
		if err = pieces.Clear(); err == nil {
			err = plan.Solve(ctx, options, harvest)
		}
	}
	if err != nil {
		return errors.Join(err, pieces.Flush())
	}
	return pieces.Clear()
}

// harvest writes a share of the files that come from one layer.
func (w Writer) harvest(ctx context.Context, layer *layers.Layer, owed []*layout.File, share stage.Share) error {
	for _, f := range owed {
		if f.Group.Squares != layer.Squares() || !share.Owns(int(f.Kind)) || w.Data.Holds(f) {
			continue
		}
		if err := w.write(f, func(pack *packs.Writer) error {
			for _, s := range f.Spans {
				if err := errors.Join(ctx.Err(), writeShape(pack, f.Kind, layer, s.Member)); err != nil {
					return err
				}
			}
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}

func writeShape(pack *packs.Writer, kind layout.Kind, layer *layers.Layer, m layout.Member) error {
	switch kind {
	case layout.Outcomes:
		table, err := layer.Outcomes(m.Shape)
		if err != nil {
			return err
		}
		return pack.WriteOutcomes(m.Shape, table)
	case layout.Remoteness:
		table, err := layer.Remoteness(m.Shape)
		if err != nil {
			return err
		}
		return packs.WriteSection(pack, m.Name, table)
	}
	if err := pack.Begin(m.Name); err != nil {
		return err
	}
	for square := range layer.Squares() {
		plane, err := layer.Takes(m.Shape, square)
		if err != nil {
			return err
		}
		if err := packs.WriteArray(pack, plane); err != nil {
			return err
		}
	}
	return nil
}

// SolveShare is one cluster task of a layered job. It writes its share of the files that come from
// the layers below first, and then solves its share of the layers from first to last, where the
// layer past the job's top is nothing to solve. Only a task that is alone may take several layers.
//
// A task may run again at any time: it does nothing once a later layer is whole, and leaves the
// two layers that it needs for the tasks of a later step to delete.
func (w Writer) SolveShare(ctx context.Context, job *Job, missing []*layout.File, first, last int, share stage.Share) (err error) {
	job, owed := job.Owed(missing)
	if job == nil {
		return nil
	}
	plan, err := layers.NewPlan(ctx, job.Layers(), w.Workers)
	if err != nil {
		return err
	}
	options, task := layerOptions(w.Env, job, plan)
	defer task.Hide()
	pieces := w.Data.Pieces(plan.ID(), 0)
	options.Store = pieces
	for layer := max(first, FirstStep(plan, pieces, owed)); layer <= min(last, plan.Squares()+1) && err == nil; layer++ {
		if slices.ContainsFunc(owed, func(f *layout.File) bool { return f.Group.Squares == layer-1 }) {
			err = plan.Stored(ctx, options, layer-1, func(l *layers.Layer) error { return w.harvest(ctx, l, owed, share) })
		}
		if err == nil && layer <= plan.Squares() {
			err = plan.SolveShare(ctx, options, layer, share.Task, share.Tasks)
		}
		if err == nil && layer > 2 && share.Task == 0 {
			err = pieces.Drop(layer - 3)
		}
	}
	return errors.Join(err, pieces.Flush())
}

// FirstStep returns the layer at which a cluster takes up a plan: the one above the highest whole
// layer from which every owed file can still be made.
func FirstStep(plan *layers.Plan, store layers.Store, owed []*layout.File) int {
	whole := func(layer int) bool {
		for i := range plan.Pieces(layer) {
			if !store.Has(layers.Piece{Layer: layer, Index: i}) {
				return false
			}
		}
		return true
	}
	lowest := owed[0].Group.Squares
	for layer := lowest; layer >= 1; layer-- {
		if whole(layer) && (layer < lowest || whole(layer-1)) { // winning moves need the layer below
			return layer + 1
		}
	}
	return 1
}
