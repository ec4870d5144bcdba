package pipeline

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/stage"
	"negative/reports/markdown"
)

// refusePaperWithin keeps the files for a paper out of a dataset, which holds only what its manifest lists.
func refusePaperWithin(dir, paper string) error {
	data, err := os.Stat(dir)
	if err != nil || paper == "" {
		return err
	}
	above, err := filepath.Abs(paper)
	for last := ""; err == nil && above != last; last, above = above, filepath.Dir(above) {
		if info, missing := os.Stat(above); missing == nil && os.SameFile(info, data) {
			return stage.Refuse("%s is within the dataset %s; choose a folder outside it for the LaTeX", paper, dir)
		}
	}
	return err
}

// writePaper writes a report as LaTeX. It replaces no file but one of its own, and deletes none.
func writePaper(env stage.Env, dir string, report markdown.Report) error {
	files, err := markdown.RenderLaTeX(report)
	if err != nil {
		return err
	}
	for _, f := range files {
		path := filepath.Join(dir, f.Path)
		if old, err := os.ReadFile(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		} else if err == nil && !bytes.HasPrefix(old, []byte(markdown.Signature)) {
			return stage.Refuse("%s is in the way, and negative did not write it; move it, or choose another folder for the LaTeX", path)
		}
	}
	const syncs = 8 // the time goes in waiting for the disk
	if err := stage.Each(context.Background(), syncs, files, func(_ context.Context, f markdown.File) error {
		return dataset.WriteThrough(filepath.Join(dir, f.Path), func(w io.Writer) error {
			_, err := w.Write(f.Data)
			return err
		})
	}); err != nil {
		return err
	}
	env.Display.Logf("wrote the LaTeX in %s; run pdflatex there on %s to see it all", dir, markdown.Paper)
	return nil
}
