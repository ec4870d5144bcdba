package formats

import (
	"os"
	"reflect"
	"slices"
	"testing"

	"negative/internal/formats/internal/table"
	"negative/internal/testkit"
)

// A later schema of lights_out/ reads a released file, in which the added columns are null.
func TestAddedColumnsAreNullInOlderFiles(t *testing.T) {
	var later struct {
		Count []int32 `column:"count" since:"3"`
		Big   []int64 `column:"big" since:"3" store:"rising"`
		Label Labels  `column:"label" since:"4"`
		Text  Texts   `column:"text" since:"4"`
	}
	var batch LightsOut
	columns := columnsOf(&batch)
	for field, value := range reflect.ValueOf(&later).Elem().Fields() {
		columns = append(columns, newColumn(field, value.Addr().Interface()))
	}
	for _, name := range []string{"lights_out/lights-out-strip-02-00000.parquet", "arrow/lights_out/lights-out-strip-02-00000.arrow"} {
		f := testkit.Must(os.Open("../../pipeline/testdata/format-1/" + name))
		defer f.Close()
		testkit.Check(t, testkit.Must(table.NewReader(f, columns)).Read(columns, 3))
		if !slices.Equal(batch.Number, []int64{4, 5, 6}) {
			t.Errorf("%s has the numbers %v", name, batch.Number)
		}
		for _, c := range columns[len(columns)-4:] {
			if c.Values.Len() != 3 || c.Show(0) != "null" || c.Show(2) != "null" {
				t.Errorf("%s has %v in %s", name, c.Values, c.Name)
			}
		}
		untagged := append(columnsOf(&batch), table.Column{Name: "count", Nullable: true, Values: new(table.Numbers[int32])})
		if _, err := table.NewReader(f, untagged); err == nil {
			t.Errorf("%s may lack a column that every version has", name)
		}
	}
}
