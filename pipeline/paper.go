package pipeline

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"negative/internal/output"
	"negative/internal/pages"
	"negative/internal/progress"
	"negative/pipeline/internal/work"
)

// checkPaperFile refuses one file of the LaTeX. One that has been edited is no fault, as it is kept.
func (o Options) checkPaperFile(name string) error {
	if o.LaTeX == "" {
		return nil
	}
	err := output.Check([]string{filepath.Join(o.LaTeX, name)}, nil, o.Force)
	if err != nil && !errors.Is(err, output.ErrEdited) {
		return work.Refuse("%w", err)
	}
	return nil
}

// writePaper writes a report as LaTeX, in the place of any earlier one. Unless it is forced, it replaces
// only files that are just as it wrote them.
func (o Options) writePaper(display *progress.Display, report pages.Report) error {
	files, err := pages.RenderLaTeX(report)
	if err != nil {
		return err
	}
	for _, f := range files {
		if err := o.checkPaperFile(f.Path); err != nil {
			return err
		}
	}
	if err := o.deleteStalePaper(display, files); err != nil {
		return err
	}
	const syncs = 8 // the time goes in waiting for the disk
	if err := work.Each(context.Background(), syncs, files, func(_ context.Context, f pages.File) error {
		path := filepath.Join(o.LaTeX, f.Path)
		if err := output.CheckSeal(path); err != nil && !o.Force {
			display.Logf("warning: %v, so it is kept, and may be out of date; --force replaces it", err)
			return nil
		}
		return output.WriteBytes(path, f.Data)
	}); err != nil {
		return err
	}
	display.Logf("wrote the LaTeX in %s; run pdflatex there on %s to see it all", o.LaTeX, pages.Paper)
	return nil
}

// deleteStalePaper deletes the pages, tables and figures of an earlier report that the new one lacks, so that
// no paper can input them. One that has been edited is kept even by force, since nothing would take its place.
func (o Options) deleteStalePaper(display *progress.Display, files []pages.File) error {
	folder := os.DirFS(o.LaTeX)
	names, _ := fs.Glob(folder, "*/*.tex") // only a bad pattern fails
	deeper, _ := fs.Glob(folder, "pages/*/*.tex")
	for _, name := range append(names, deeper...) {
		if slices.ContainsFunc(files, func(f pages.File) bool { return f.Path == name }) {
			continue
		}
		text, _ := fs.ReadFile(folder, name) // what cannot be read is not known to be ours
		if !bytes.Contains(text, []byte(strings.TrimSpace(pages.Label(name)))) {
			continue
		}
		path := filepath.Join(o.LaTeX, name)
		if err := output.CheckSeal(path); err != nil {
			display.Logf("warning: %s is out of date, and no part of this report; it is kept because it has been edited", path)
		} else if err := output.Remove(path); err != nil {
			return err
		}
	}
	return nil
}
