package interop

import (
	"strings"
	"testing"
)

// readersAgree has each reader read every table of a dataset, which must be those wanted.
func readersAgree(t *testing.T, dataset, want string) {
	var passed map[string][]string
	python(t, "", nil, &passed, "readers.py", dataset)
	for _, reader := range []string{"pyarrow", "pandas", "polars", "duckdb", "fastparquet", "nanoparquet"} {
		t.Run(reader, func(t *testing.T) {
			if tables, ok := passed[reader]; !ok {
				missing(t, reader)
			} else if got := strings.Join(tables, " "); got != want {
				t.Errorf("checked %s, want %s", got, want)
			}
		})
	}
}

func TestAwkwardTables(t *testing.T) {
	skipIfShort(t)
	readersAgree(t, awkwardDataset(t), "boards counterexamples values verdicts")
}
