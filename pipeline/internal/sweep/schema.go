package sweep

import (
	"slices"

	"negative/internal/usertext"
	"negative/pipeline/internal/layout"
)

// upgrade brings all rows to the present schemas if any table or rows are to be written, so that the
// files of a table can always be read as one. Those of an earlier schema are then outdated.
func (s *Sweep) upgrade(damaged []string) {
	if slices.ContainsFunc(damaged, layout.IsGroupPath) || len(s.Missing()) > 0 {
		s.Files.Upgrade()
	}
}

// noteUpgrade says why rows that are whole are to be made again.
func (s *Sweep) noteUpgrade() {
	count := 0
	for _, f := range s.Files {
		if stored, ok := s.Data.File(f.Path); ok && layout.SchemaOf(stored.Recipe) < f.Schema {
			count++
		}
	}
	if count > 0 {
		s.Display.Logf("an earlier release wrote %s of rows; they will be made again, so that old and new rows read as one table",
			usertext.Plural(count, "file"))
	}
}
