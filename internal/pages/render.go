package pages

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"negative/internal/document"
	"negative/internal/usertext"
	"negative/reports/conjecture"
)

// The pages to which others link.
const (
	indexPage  = "index.md"
	valuesPage = "values.md"
)

// Render returns the files of a report in the order of their paths. There is always an index.md.
// It fails on data that no sweep gives, such as a negative count or a missing certificate.
func Render(r Report) ([]File, error) {
	s := build(r)
	for _, p := range s.pages {
		var markdown bytes.Buffer
		s.fail(p.WriteMarkdown(&markdown))
		s.add(p.Path, markdown.Bytes())
	}
	return s.sorted()
}

// A site holds the pages of a report, its other files, and whatever went wrong in making them.
type site struct {
	Report
	census []censusGroup
	pages  []*page // with the index first

	// The index lists these, which the other pages add to.
	verdicts, tables, topics document.List
	verdictRows              *table // the same verdicts, for when they are many

	files map[string][]byte
	err   error
}

// build makes every page.
func build(r Report) *site {
	s := &site{Report: r, census: groupCensus(r.Census), files: map[string][]byte{}}
	s.verdictRows = newTable("Conjecture", "Verdict", "Range", ">Tested", ">Failed", ">Undecided", "Smallest")
	index := s.newPage(indexPage, indexTitle)
	for i, name := range usertext.FileNames("conjecture", r.Verdicts, func(v conjecture.Verdict) string { return v.Spec.Name }) {
		s.writeConjecture(r.Verdicts[i], "conjectures/"+name)
	}
	for i, name := range usertext.FileNames("table", r.Tables, func(t conjecture.Table) string { return t.Spec.Name }) {
		s.writeTabulation(r.Tables[i], name)
	}
	s.writeCensus()
	s.writeValues()
	s.writeLightsOut()
	s.writeSplit(places, r.Places)
	s.writeSplit(bidding, r.Bidding)
	s.writeLaws()
	index.listResults()
	index.cite()
	return s
}

// sorted returns the files in the order of their paths, unless something went wrong.
func (s *site) sorted() (files []File, _ error) {
	if s.err != nil {
		return nil, fmt.Errorf("rendering the reports: %w", s.err)
	}
	for _, path := range sortedKeys(s.files) {
		files = append(files, File{Path: path, Data: s.files[path]})
	}
	return files, nil
}

func (s *site) fail(err error) { s.err = errors.Join(s.err, err) }

// add keeps a file. Two pages may add the same one.
func (s *site) add(path string, data []byte) {
	if old, ok := s.files[path]; ok && !bytes.Equal(old, data) {
		s.fail(fmt.Errorf("two different files are both named %q", path))
	}
	if !fs.ValidPath(path) || strings.ContainsAny(path, `\:`) {
		s.fail(fmt.Errorf("%q is not a safe name for a file", path))
	}
	s.files[path] = data
}
