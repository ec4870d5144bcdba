package summary

import (
	"bytes"
	"io/fs"
	"os"
	"slices"
	"strings"

	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/reports/conjecture"
	"negative/reports/markdown"
)

// WriteInterim writes reports that hold some verdicts and say what is missing. It reads no table.
func (w *Writer) WriteInterim(verdicts []conjecture.Verdict) error {
	if err := writeTable(w, VerdictsPath, VerdictRows(verdicts)); err != nil {
		return err
	}
	return w.writeReports(markdown.Report{Incomplete: true, Missing: Describe(w.Data.Missing(w.Files)), Verdicts: verdicts})
}

// ShowsVerdicts reports whether a file of a dataset is among the reports, or the table of verdicts.
func ShowsVerdicts(path string) bool {
	return strings.HasPrefix(path, ReportsDir+"/") || path == VerdictsPath || path == layout.ArrowPath(VerdictsPath)
}

// FindVerdictFiles looks in the folder itself for the summary's files that show verdicts, since one
// can outlive its entry in the manifest. It tells our pages from the user's by their link to the index.
func FindVerdictFiles(data *dataset.Dataset) []string {
	folder := os.DirFS(data.Dir)
	glob := func(pattern string) []string {
		paths, _ := fs.Glob(folder, pattern) // a bad pattern is no name of ours
		return paths
	}
	found := slices.Concat(glob(IndexPath), glob(VerdictsPath), glob(layout.ArrowPath(VerdictsPath)))
	for _, page := range glob(ReportsDir + "/conjectures/*.md") {
		if text, _ := fs.ReadFile(folder, page); bytes.Contains(text, []byte("[← All results](../index.md)")) {
			found = append(append(found, page), glob(strings.TrimSuffix(page, ".md")+"/*.svg")...)
		}
	}
	return found
}
