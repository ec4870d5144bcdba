package layout

import (
	"fmt"
	"slices"
	"strings"

	"negative/pipeline/internal/kinds"
)

const (
	// WorkDir is the folder, inside a dataset, of all that an unfinished sweep needs to carry on.
	WorkDir = ".negative-work"
	// ResultsDir holds, as JSON, what the reports are made from and would take long to find again.
	ResultsDir = "results"
)

// TablePath returns the path of a group's table of one kind.
func TablePath(key Key, kind *kinds.Kind) string {
	if kind.Host != nil {
		return fmt.Sprintf("%s/%s.%s", WorkDir, key, kind.Name)
	}
	return fmt.Sprintf("tables/%s.%s", key, kind.Name)
}

// ArrowPath returns the path of the Arrow IPC twin of a Parquet file.
func ArrowPath(parquet string) string {
	return "arrow/" + strings.TrimSuffix(parquet, ".parquet") + ".arrow"
}

// IsGroupPath reports whether a path is of the form that the files of groups have.
func IsGroupPath(path string) bool {
	folder, _, _ := strings.Cut(strings.TrimPrefix(path, "arrow/"), "/")
	return folder == "tables" || slices.ContainsFunc(kinds.All, func(k *kinds.Kind) bool {
		return k.IsRows() && folder == k.Name || k.Host != nil && strings.HasSuffix(path, "."+k.Name)
	})
}

// IsResultPath reports whether a file is in [ResultsDir].
func IsResultPath(path string) bool { return strings.HasPrefix(path, ResultsDir+"/") }
