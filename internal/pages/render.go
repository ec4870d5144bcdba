package pages

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"negative/internal/plot"
	"negative/internal/usertext"
	"negative/reports/conjecture"
)

// The pages with fixed names.
const (
	indexPage     = "index.md"
	censusPage    = "census.md"
	valuesPage    = "values.md"
	lightsOutPage = "lights-out.md"
	placesPage    = "three-players.md"
	biddingPage   = "bidding.md"
	lawsPage      = "laws.md"
)

// Render returns the files of a report in the order of their paths. There is always an index.md.
// It fails on data that no sweep gives, such as a negative count or a missing certificate.
func Render(r Report) ([]File, error) {
	return build(r, false).sorted()
}

// build writes every page, with the index last.
func build(r Report, forPaper bool) *site {
	s := &site{Report: r, forPaper: forPaper, census: groupCensus(r.Census), files: map[string][]byte{}, pictures: map[string]plot.Picture{}}
	names, tableNames := conjectureFileNames(r.Verdicts), usertext.FileNames("table", r.Tables, func(t conjecture.Table) string { return t.Spec.Name })
	for i, v := range r.Verdicts {
		s.writeConjecture(v, names[i])
	}
	for i, t := range r.Tables {
		s.writeTabulation(t, tableNames[i])
	}
	s.writeCensus()
	s.writeValues()
	s.writeLightsOut()
	s.writeSplit(places, r.Places)
	s.writeSplit(bidding, r.Bidding)
	s.writeLaws()
	s.writeIndex(names, tableNames)
	return s
}

// sorted returns the files in the order of their paths, unless something went wrong.
func (s *site) sorted() ([]File, error) {
	if s.err != nil {
		return nil, fmt.Errorf("rendering the reports: %w", s.err)
	}
	var files []File
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		files = append(files, File{name, s.files[name]})
	}
	return files, nil
}

// A site collects the files of a report, and whatever went wrong in making them.
type site struct {
	Report
	census []censusGroup
	files  map[string][]byte
	err    error

	// For setting it in LaTeX:
	forPaper bool
	pages    []*page
	pictures map[string]plot.Picture
}

func (s *site) fail(err error) { s.err = errors.Join(s.err, err) }

// add keeps a file. Two pages may add the same one.
func (s *site) add(name string, data []byte) {
	if old, ok := s.files[name]; ok && !bytes.Equal(old, data) {
		s.fail(fmt.Errorf("two different files are both named %q", name))
	}
	if !fs.ValidPath(name) || strings.ContainsAny(name, `\:`) {
		s.fail(fmt.Errorf("%q is not a safe name for a file", name))
	}
	s.files[name] = data
}
