package verify

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"

	"negative/internal/formats"
	"negative/internal/usertext"
	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/rows"
	"negative/pipeline/internal/summary"
	"negative/pipeline/internal/work"
	"negative/retro/cgt"
)

func (v *verifier) rows(ctx context.Context) error {
	count, err := v.rowsAgainst(ctx, v.Data)
	v.checked("%s against the tables", usertext.Plural(count, "row"))
	return err
}

// rowsAgainst checks the dataset's rows against the tables of a dataset, and counts them.
func (v *verifier) rowsAgainst(ctx context.Context, tables *dataset.Dataset) (count int64, err error) {
	type item struct {
		*layout.File
		path string
	}
	sound := func(f *layout.File) bool {
		return !slices.ContainsFunc(f.Inputs, func(in *layout.File) bool { return in.Kind.Host == nil && !tables.Holds(in) })
	}
	var items []item
	for _, f := range v.Files {
		for _, path := range f.Paths {
			if f.IsRows() && v.Data.Has(f.Recipe, path) && sound(f) {
				items = append(items, item{f, path})
				count += f.Rows()
			}
		}
	}
	task := v.Display.Start("checking rows", "rows", float64(count))
	defer task.End(&err)
	reader := tables.Reader(cgt.NewStore(v.Memory))
	defer reader.Close()
	return count, work.Each(ctx, dataset.RowWorkers(v.Env), items, func(ctx context.Context, it item) error {
		defer task.Add(float64(it.Rows()))
		err := v.Data.CheckRows(ctx, reader, it.File, it.path)
		var mismatch *rows.Mismatch
		switch entry, _ := v.Data.File(it.path); {
		case err == nil && entry.Rows != it.Rows():
			v.blame(it.path, "it has %d rows, and manifest.json says %d", it.Rows(), entry.Rows)
		case err != nil && !sound(it.File): // a table was blamed meanwhile
		case errors.As(err, &mismatch):
			if !v.outcomesAreWrong(ctx, it.Key, mismatch.Board.Shape()) && sound(it.File) {
				v.blameBoard(it.path, mismatch.Board.String(), "%v", err)
			}
		default:
			return v.blameFor(it.path, err)
		}
		return nil
	})
}

// census holds the census to the tables. An unfinished dataset's census may lag behind them.
func (v *verifier) census(ctx context.Context) error {
	if _, ok := v.Data.File(summary.CensusPath); !ok || v.Data.Withdrawn(summary.CensusPath) {
		return nil
	}
	stored, err := formats.ReadRows[formats.CensusRow](v.Data.Path(summary.CensusPath))
	if err != nil {
		return v.blameFor(summary.CensusPath, err)
	}
	reader := v.Data.Reader(nil)
	defer reader.Close()
	census, err := summary.Census(ctx, v.Workers, reader, summary.Distinct(v.Workers, v.heldTables(), v.Data.Settings))
	if err != nil {
		return err
	}
	key := func(row formats.CensusRow) formats.CensusRow {
		row.Boards = 0
		return row
	}
	doubted, counts := census, map[formats.CensusRow]int64{}
	if isSame(stored, summary.CensusRows(census...)) {
		doubted, stored = nil, nil
	}
	for _, row := range stored {
		counts[key(row)] += row.Boards
	}
	for _, shape := range doubted {
		for row := range summary.CensusRows(shape) {
			got, listed := counts[key(row)]
			if got == row.Boards || !listed && !v.Complete {
				continue
			}
			if !v.outcomesAreWrong(ctx, layout.KeyOf(kinds.Outcomes, shape.Rules, shape.Shape), shape.Shape) {
				v.blame(summary.CensusPath, "it counts %d boards of %s %s as %s, and the table has %d",
					got, row.Rules, row.ShapeName, row.Outcome, row.Boards)
			}
			return nil
		}
	}
	v.checked("the census of %s against the tables", usertext.Plural(len(census), "shape"))
	return nil
}

func isSame(stored []formats.CensusRow, right iter.Seq[formats.CensusRow]) bool {
	for row := range right {
		if len(stored) == 0 || stored[0] != row {
			return false
		}
		stored = stored[1:]
	}
	return len(stored) == 0
}

// summary makes the summary again, without writing it, and compares. Another version of the
// program may word it otherwise, and an unfinished dataset's lags behind.
func (v *verifier) summary(ctx context.Context) error {
	if len(v.Problems) > 0 || !v.Complete {
		return nil
	}
	if !v.Data.Has(v.Data.SummaryRecipe(true), summary.ViewsPath) {
		v.blame(formats.ManifestName, "its settings or version are not those that the files were made with")
	}
	if v.Data.Version != dataset.Version {
		return nil
	}
	for _, q := range v.Unanswered(v.Questions) {
		v.blame(formats.ManifestName, "it has no right entry for %s", ask.AnswerTo(q.Statement()))
	}
	if len(v.Problems) > 0 {
		return nil
	}
	again := *v.Sweep
	again.Data = v.Data.DryRun()
	again.Data.Forget(summary.ValuesSummaryPath)
	for _, f := range v.Data.Files() {
		if summary.ShowsAnswers(f.Path) {
			again.Data.Forget(f.Path) // or the rows of a table with each = true would be taken as they are
		}
	}
	if err := again.Summarise(ctx, true); err != nil && !errors.Is(err, formats.ErrDamaged) {
		return err
	}
	for _, right := range again.Data.Listed() {
		switch stored, listed := v.Data.File(right.Path); {
		case listed && stored.Digest != right.Digest && strings.HasSuffix(right.Path, ".svg"):
			// Another kind of processor may round a plot's coordinates otherwise.
		case listed && stored.Digest != right.Digest:
			v.blame(right.Path, "it is not what the tables give")
		case stored != right:
			v.blame(formats.ManifestName, "its entry for %s is missing or wrong", right.Path)
		}
	}
	v.checked("the coverage, values, verdicts and reports against the tables")
	return nil
}
