package interop

import (
	"strings"
	"testing"
)

func TestReadersAgree(t *testing.T) {
	skipIfShort(t)
	awkward := awkwardDataset(t)
	for _, reader := range []string{"pyarrow", "pandas", "polars", "duckdb"} {
		t.Run(reader, func(t *testing.T) {
			const want = "boards counterexamples values verdicts"
			if got := strings.Join(strings.Fields(python(t, "", "", "readers.py", reader, awkward)), " "); got != want {
				t.Errorf("checked %s, want %s", got, want)
			}
		})
	}
}
