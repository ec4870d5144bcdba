package summary

import (
	"bytes"
	"io/fs"
	"os"
	"strings"

	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
)

// ShowsAnswers reports whether a file of a dataset is among the reports, or has the rows of verdicts
// or of a [[table]].
func ShowsAnswers(path string) bool {
	hasVerdicts := path == VerdictsPath || path == layout.ArrowPath(VerdictsPath)
	return hasVerdicts || strings.HasPrefix(path, ReportsDir+"/") || tabulationFile.MatchString(path)
}

// FindAnswerFiles looks in the folder itself for the summary's files that show answers, since one can
// outlive its entry in the manifest. It tells our pages from the user's by their link to the index,
// and the files that go with a page by its name. The page comes after those, to be deleted last.
func FindAnswerFiles(data *dataset.Dataset) []string {
	folder := os.DirFS(data.Dir)
	glob := func(patterns ...string) (all []string) {
		for _, pattern := range patterns {
			paths, _ := fs.Glob(folder, pattern) // a bad pattern is no name of ours
			all = append(all, paths...)
		}
		return all
	}
	found := glob(IndexPath, VerdictsPath, layout.ArrowPath(VerdictsPath))
	for _, page := range glob(ReportsDir+"/conjectures/*.md", ReportsDir+"/tables/*.md") {
		if text, _ := fs.ReadFile(folder, page); !bytes.Contains(text, []byte("[← All results](../index.md)")) {
			continue
		}
		stem := strings.TrimSuffix(page, ".md")
		if name, isTable := strings.CutPrefix(stem, ReportsDir+"/tables/"); isTable {
			found = append(found, glob(TabulationPath(name), layout.ArrowPath(TabulationPath(name)), stem+"/b-*.txt")...)
		}
		found = append(append(found, glob(stem+"/*.svg", stem+"/claim.proof")...), page)
	}
	return found
}
