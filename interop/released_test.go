package interop

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"negative/internal/testkit"
	"negative/pipeline"
)

const allTables = "boards census coverage lights_out moves values verdicts"

// releasedDataset returns a copy of the dataset of version 1.0.0, and a config that extends it.
func releasedDataset(t *testing.T) (dir, larger string) {
	testdata := filepath.Join(testkit.Root(t), "pipeline", "testdata")
	dir = t.TempDir()
	testkit.Check(t, os.CopyFS(dir, os.DirFS(filepath.Join(testdata, "format-1"))))
	config := testkit.Must(os.ReadFile(filepath.Join(testdata, "everything.toml")))
	return dir, testkit.Save(t, "larger.toml", append(config, "[[sweep]]\nfamily = 'strips'\nup_to = 8\n"...))
}

func TestExtendedReleasedDataset(t *testing.T) {
	skipIfShort(t)
	dir, larger := releasedDataset(t)
	config := testkit.Must(pipeline.ReadConfig(larger, strings.NewReader(string(testkit.Must(os.ReadFile(larger))))))
	config.Output = dir
	testkit.Must(pipeline.Run(t.Context(), config, pipeline.Options{}))
	readersAgree(t, dir, allTables)
}
