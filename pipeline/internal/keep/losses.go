package keep

import (
	"reflect"
	"slices"

	"negative/internal/lang"
	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/rows"
	"negative/pipeline/internal/summary"
	"negative/pipeline/internal/work"
)

// heldFiles returns the tables and rows that a dataset has of those that its manifest asks for.
func heldFiles(data *dataset.Dataset) layout.Files {
	files := layout.WantsOf(data.Settings.Sweeps...).Groups().Files(false)
	_ = data.AdoptSchemas(files) // a later schema is refused when the sweep is worked out
	return data.Held(files)
}

// LostTables words the tables and rows that a dataset has, and that are no longer wanted.
func LostTables(data *dataset.Dataset, wants layout.Wants) []string {
	return summary.Describe(work.Where(heldFiles(data), func(f *layout.File) bool {
		return slices.ContainsFunc(f.Spans, func(span rows.Span) bool { return !wants.Has(f.Kind, f.Key, span.Shape) })
	}))
}

// LostResults words the answers, laws and formats that a dataset has, and that some settings with their
// questions do not cover.
func LostResults(data *dataset.Dataset, settings config.Settings, questions []*lang.Question) (losses []string) {
	keys := map[string]ask.Key{}
	for _, q := range questions {
		keys[q.Statement().ID()] = ask.KeyOf(q)
	}
	for _, old := range questionsOf(data) {
		isCovered := old.answered != nil && keys[old.ID()].Covers(ask.KeyOf(old.answered))
		switch {
		case isCovered || !old.isFinished():
		case old.Of == nil:
			losses = append(losses, "the verdict on "+old.Spec.Name)
		default:
			losses = append(losses, "the table "+old.Spec.Name)
		}
	}
	if hasArrow(data) && !settings.Arrow {
		losses = append(losses, "the Arrow files")
	}
	found := ask.ResultsIn(data).Laws(data.Settings.Discover)
	if !reflect.DeepEqual(widest(found, settings.Discover), settings.Discover) {
		losses = append(losses, "the laws")
	}
	return losses
}
