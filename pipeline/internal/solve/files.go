package solve

import (
	"context"
	"runtime/debug"

	"github.com/rogpeppe/go-internal/robustio"

	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/packs"
	"negative/pipeline/internal/stage"
	"negative/retro/lightsout"
)

// A Writer writes the tables of a dataset.
type Writer struct {
	stage.Env
	Data    *dataset.Dataset
	Written func(*layout.File) error // if not nil, it is told of each file when that is whole

	// Forms, if not nil, is given the store of the last job, if that was of values and left room to
	// spare. It saves reading them back.
	Forms *dataset.Forms
}

// Solve writes those of the missing files that a job makes.
func (w Writer) Solve(ctx context.Context, job *Job, missing []*layout.File) error {
	job, owed := job.Owed(missing)
	if job == nil {
		return nil
	}
	if w.Forms != nil && w.Forms.Store != nil {
		*w.Forms = dataset.Forms{}
		debug.FreeOSMemory()
	}
	defer debug.FreeOSMemory() // the next job may need all that this one had
	switch job.Kind {
	case layout.Values, layout.Grundy:
		return w.solveValues(ctx, job, owed)
	case layout.Presses:
		return w.solvePresses(ctx, job, owed)
	}
	return w.solveLayers(ctx, job, owed)
}

// DropSaved deletes the saved layers of every plan.
func DropSaved(data *dataset.Dataset) error { return robustio.RemoveAll(data.Path(dataset.LayersDir)) }

func (w Writer) write(f *layout.File, write func(*packs.Writer) error) error {
	if err := w.Data.WritePack(f, write); err != nil || w.Written == nil {
		return err
	}
	return w.Written(f)
}

func (w Writer) solvePresses(ctx context.Context, job *Job, owed []*layout.File) (err error) {
	task := w.Display.Start(job.String(), "boards", float64(layout.BoardsOf(owed)))
	defer func() { task.End(err) }()
	for _, f := range owed {
		if err := w.write(f, func(pack *packs.Writer) error {
			for _, s := range f.Spans {
				table, err := lightsout.Table(ctx, s.Shape)
				if err != nil {
					return err
				}
				if err := pack.WritePresses(s.Shape, table); err != nil {
					return err
				}
				task.Add(float64(s.To))
			}
			return nil
		}); err != nil {
			return err
		}
	}
	return nil
}
