// Package summary writes the files that speak of a whole dataset: the census, the coverage, the
// values, the verdicts, the tabulations, views.sql and the reports.
package summary

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"negative/internal/formats"
	"negative/internal/lang"
	"negative/internal/pages"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// The paths of the summary's tables.
const (
	CensusPath   = "census.parquet"
	CoveragePath = "coverage.parquet"
	ValuesPath   = "values.parquet"
	VerdictsPath = "verdicts.parquet"
	ViewsPath    = "views.sql"
	ReportsDir   = "reports"
	IndexPath    = ReportsDir + "/index.md"
)

// A Writer sums up as much of a layout as a dataset holds.
type Writer struct {
	work.Env
	Data     *dataset.Dataset
	Files    layout.Files
	Arrow    bool
	Recipe   string
	Complete bool // whether the dataset has all of the layout

	Paths []string // of all that it has written, or found to be right already
}

// Write writes the rest of the summary, after [Writer.Values]. The report comes with its values,
// verdicts, tables and laws, and the rest is filled in here.
func (w *Writer) Write(ctx context.Context, report *pages.Report) (err error) {
	held := Distinct(w.Workers, w.Data.Held(w.Files), w.Data.Settings)
	reader := w.Data.Reader(nil)
	defer reader.Close()
	if report.Census, err = Census(ctx, w.Workers, reader, held); err != nil {
		return err
	}
	if report.LightsOut, err = byShape(reader, held, retro.Presses, lightsOut); err != nil {
		return err
	}
	if report.Places, err = byShape(reader, held, retro.Places, places); err != nil {
		return err
	}
	if report.Bidding, err = byShape(reader, held, retro.Bidding, bidding); err != nil {
		return err
	}
	if report.Grundy, err = grundyValues(reader, held); err != nil {
		return err
	}
	if err := writeTable(w, CensusPath, CensusRows(report.Census...)); err != nil {
		return err
	}
	return w.WriteReports(report)
}

// WriteReports writes the rows of a report's verdicts and tables, the coverage, and then the pages, which say what
// is missing. It reads no solved table.
func (w *Writer) WriteReports(report *pages.Report) error {
	if err := writeTable(w, VerdictsPath, slices.Values(verdictRows(report.Verdicts))); err != nil {
		return err
	}
	if err := w.writeTabulations(report.Tables); err != nil {
		return err
	}
	if err := w.WriteCoverage(); err != nil {
		return err
	}
	report.Version = dataset.Version
	report.Missing = Describe(w.Data.Missing(w.Files))
	report.Incomplete = !w.Complete
	files, err := pages.Render(*report)
	if err != nil {
		return err
	}
	for _, page := range files {
		w.Paths = append(w.Paths, ReportsDir+"/"+page.Path)
	}
	const syncs = 8 // the time goes in waiting for the disk
	return work.Each(context.Background(), syncs, files, func(_ context.Context, page pages.File) error {
		return w.Data.WriteBytes(ReportsDir+"/"+page.Path, w.Recipe, page.Data)
	})
}

// WriteCoverage writes coverage.parquet and views.sql, which show how far the sweep has come. It reads no table.
func (w *Writer) WriteCoverage() error {
	if err := writeTable(w, CoveragePath, Coverage(w.Data, w.Files)); err != nil {
		return err
	}
	w.Paths = append(w.Paths, ViewsPath)
	return w.Data.WriteBytes(ViewsPath, w.Recipe, w.views())
}

// formats returns the paths of a table in each format, and counts them among the summary's.
func (w *Writer) formats(parquet string) []string {
	paths := []string{parquet}
	if w.Arrow {
		paths = append(paths, layout.ArrowPath(parquet))
	}
	w.Paths = append(w.Paths, paths...)
	return paths
}

func writeTable[R formats.Row](w *Writer, path string, rows iter.Seq[R]) error {
	return w.Data.WriteTable(w.formats(path), w.Recipe, func(out formats.Outputs) (int64, error) {
		return formats.WriteRows(out, rows)
	})
}

// verdictRows returns the rows of the table of verdicts.
func verdictRows(verdicts []lang.Verdict) (rows []formats.VerdictRow) {
	for _, v := range verdicts {
		for _, size := range v.BySize {
			rows = append(rows, formats.VerdictRow{
				Conjecture: v.Spec.Name, Squares: int32(size.Squares), Tested: size.Tested,
				Counterexamples: size.Counterexamples, Undecided: size.Undecided, Smallest: size.Smallest, Sample: cmp.Or(v.Spec.Sample, formats.Null),
			})
		}
	}
	return rows
}
