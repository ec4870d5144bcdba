package pipeline

import (
	"context"
	"errors"
	"path/filepath"

	"negative/internal/output"
	"negative/internal/pages"
	"negative/pipeline/internal/work"
)

// checkPaper refuses the folder for the LaTeX, by what can be told before the report's files are known.
func (o Options) checkPaper() error {
	if o.LaTeX == "" {
		return nil
	}
	return o.checkPaperFile(pages.Paper)
}

// checkPaperFile refuses one file of the LaTeX. One that has been edited is no fault, as it is kept.
func (o Options) checkPaperFile(name string) error {
	err := output.Check([]string{filepath.Join(o.LaTeX, name)}, nil, o.Force)
	if err != nil && !errors.Is(err, output.ErrEdited) {
		return work.Refuse("%w", err)
	}
	return nil
}

// writePaper writes a report as LaTeX. Unless it is forced, it replaces only files that are just as it
// wrote them. It deletes none.
func (o Options) writePaper(env work.Env, report pages.Report) error {
	files, err := pages.RenderLaTeX(report)
	if err != nil {
		return err
	}
	for _, f := range files {
		if err := o.checkPaperFile(f.Path); err != nil {
			return err
		}
	}
	const syncs = 8 // the time goes in waiting for the disk
	if err := work.Each(context.Background(), syncs, files, func(_ context.Context, f pages.File) error {
		path := filepath.Join(o.LaTeX, f.Path)
		if err := output.CheckSeal(path); err != nil && !o.Force {
			env.Display.Logf("warning: %v, so it is kept, and may be out of date; --force replaces it", err)
			return nil
		}
		return output.WriteBytes(path, f.Data)
	}); err != nil {
		return err
	}
	env.Display.Logf("wrote the LaTeX in %s; run pdflatex there on %s to see it all", o.LaTeX, pages.Paper)
	return nil
}
