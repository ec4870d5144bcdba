package formats

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"negative/internal/testkit"
)

// Tables has a batch or a row of each table, for the tests that go through them all.
var Tables = map[string]any{
	"boards": Boards{}, "moves": Moves{}, "lights_out": LightsOut{}, "census": CensusRow{}, "coverage": CoverageRow{},
	"values": ValueRow{}, "verdicts": VerdictRow{}, "counterexamples": CounterexampleRow{},
}

// TestReleasedColumns holds each version of a schema that a release wrote: the columns up to that
// version are just those on record. A line of a record is a table, the version, and its columns.
func TestReleasedColumns(t *testing.T) {
	records := testkit.Must(filepath.Glob("../../testdata/released/columns-*.txt"))
	if len(records) == 0 {
		t.Fatal("there is no record of columns")
	}
	types := strings.NewReplacer("[]", "", "table.Labels", "string", "table.Texts", "string")
	for _, path := range records {
		for line := range strings.Lines(string(testkit.Must(os.ReadFile(path)))) {
			words := strings.Fields(line)
			name, version, want := words[0], testkit.Must(strconv.Atoi(words[1])), words[2:]
			var got []string
			latest := 0
			for field := range reflect.TypeOf(Tables[name]).Fields() {
				column := field.Tag.Get("column")
				if since(field) < latest {
					t.Errorf("%s.%s must come after the older columns", name, column)
				}
				if latest = since(field); latest <= version {
					got = append(got, fmt.Sprintf("%s:%s%s", column, types.Replace(field.Type.String()),
						map[bool]string{true: "?"}[latest > 0 || field.Tag.Get("store") == "null"]))
				}
			}
			if !slices.Equal(got, want) {
				t.Errorf("version %d of %s has the columns\n%v, but %s gives\n%v", version, name, got, filepath.Base(path), want)
			}
		}
	}
}
