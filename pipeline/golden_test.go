package pipeline_test

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"negative/internal/testkit"
	"negative/pipeline"
)

var recordWith = flag.String("golden", "", "record the golden outputs with this built `program`")

// TestGoldenOutputs holds the rows, the tables and the verdicts of some configs to their recorded checksums. A change
// that is meant to alter any records them again, with the flag -golden.
func TestGoldenOutputs(t *testing.T) {
	for _, name := range []string{"testdata/everything.toml", "testdata/variations.toml", "testdata/questions.toml", "quick"}[:testkit.Sized(1, 3, 4)] {
		dir, path := t.TempDir(), filepath.Join("testdata", "golden", strings.TrimSuffix(filepath.Base(name), ".toml")+".sha256")
		if *recordWith != "" {
			verdicts := must(exec.Command(*recordWith, "run", name, "--out", dir, "--json").Output())(t)
			verdicts = regexp.MustCompile(`,"version":"[^"]*"`).ReplaceAll(verdicts, nil) // which only the command adds
			testkit.Check(t, os.WriteFile(path, []byte(checksums(t, dir, string(verdicts))), 0o666))
			continue
		}
		c := must(pipeline.LoadConfig(name))(t)
		c.Output = dir
		var verdicts strings.Builder
		encoder := json.NewEncoder(&verdicts)
		encoder.SetEscapeHTML(false)
		for _, v := range must(pipeline.Run(t.Context(), c, pipeline.Options{}))(t).Verdicts {
			check(t, encoder.Encode(v))
		}
		lines := func(text string) map[string]bool {
			set := map[string]bool{}
			for line := range strings.Lines(text) {
				set[strings.TrimSpace(line)] = true
			}
			return set
		}
		if changed := testkit.Differ(lines(checksums(t, dir, verdicts.String())), lines(string(must(os.ReadFile(path))(t)))); len(changed) > 0 {
			t.Errorf("%s: these differ:\n%s", name, strings.Join(changed, "\n"))
		}
	}
}

// checksums lists a dataset's tables and its Parquet and Arrow files, and then each verdict.
func checksums(t *testing.T, dir, verdicts string) (text string) {
	sums := testkit.Sums(t, dir)
	for _, path := range slices.Sorted(maps.Keys(sums)) {
		if ending := filepath.Ext(path); strings.HasPrefix(path, "tables/") || ending == ".parquet" || ending == ".arrow" {
			text += fmt.Sprintf("%.8x %s\n", sums[path], path)
		}
	}
	for i, line := range strings.Split(strings.TrimSpace(verdicts), "\n") {
		text += fmt.Sprintf("%.8x verdict %d\n", sha256.Sum256([]byte(line)), i+1)
	}
	return text
}
