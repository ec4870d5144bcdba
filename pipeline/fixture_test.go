package pipeline_test

import (
	"slices"
	"testing"

	"negative/pipeline"
	"negative/pipeline/internal/layout"
	"negative/reports/conjecture"
)

// TestFormat1Opens holds the promise that a released dataset opens, whole, in every later release.
// Version 1.0.0 wrote the fixture from testdata/everything.toml, and it is never to be rewritten.
func TestFormat1Opens(t *testing.T) {
	dir := clone(t, "testdata/format-1")
	if found := problems(t, dir, true); len(found) > 0 {
		t.Errorf("verify finds %v; if only the bytes of reports have changed, raise the version", found)
	}
	question := pipeline.Question{Data: dir, Spec: conjecture.Spec{Claim: `value(x) != game("{0|-2}")`}}
	if v := must(pipeline.Check(t.Context(), question, pipeline.Options{}))(t); v.UpTo != 3 || v.Smallest != "ABA" {
		t.Errorf("its values give %s", v.Sentence())
	}
	since := written(t, dir)
	runIn(t, dir, everything(t), pipeline.Options{})
	if slices.ContainsFunc(since(), layout.IsGroupPath) {
		t.Errorf("running its sweep again wrote %v", since())
	}
}
