package pipeline_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"negative/pipeline"
)

// Version 1.1.1 wrote the fixture, whose questions are in n alone and yet have over = "rings".
func TestAReleasedDatasetWithAnUnusedRange(t *testing.T) {
	for command, rewrite := range map[string]func(dir string) (*pipeline.Result, error){
		"report": func(dir string) (*pipeline.Result, error) {
			return pipeline.Report(t.Context(), dir, nil, pipeline.Options{})
		},
		"run": func(dir string) (*pipeline.Result, error) {
			return pipeline.Run(t.Context(), must(pipeline.LoadConfig(dir))(t), pipeline.Options{})
		},
	} {
		dir := clone(t, "testdata/format-1-unused-range")
		if found := problems(t, dir, true); len(found) > 0 {
			t.Errorf("verify finds %v", found)
		}
		result := must(rewrite(dir))(t)
		if !result.Complete || len(result.Verdicts) != 2 || len(result.Tables) != 1 || !result.Verdicts[1].Proved {
			t.Errorf("%s gives %+v", command, result)
		}
		for _, name := range []string{"manifest.json", "reports/conjectures/positive.md", "reports/conjectures/positive/claim.proof"} {
			if strings.Contains(string(must(os.ReadFile(filepath.Join(dir, name)))(t)), "rings") {
				t.Errorf("after %s, %s still speaks of rings", command, name)
			}
		}
		if found := problems(t, dir, true); len(found) > 0 {
			t.Errorf("after %s, verify finds %v", command, found)
		}
	}
}
