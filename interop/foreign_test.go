package interop

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"negative/formats"
	"negative/internal/testkit"
)

// pyarrow gives a file small pages and row groups, dictionaries and integers with no logical type.
func TestFilesThatPyarrowWroteAreRead(t *testing.T) {
	skipIfShort(t)
	rows := make([]formats.VerdictRow, 20_000)
	for i := range rows {
		rows[i] = formats.VerdictRow{Conjecture: "misère", Squares: int32(i % 7), Tested: int64(i), Smallest: strconv.Itoa(i % 300)[1:]}
	}
	dir := t.TempDir()
	file := testkit.Must(os.Create(filepath.Join(dir, "ours")))
	testkit.Must(formats.WriteRows(formats.Outputs{Parquet: file}, slices.Values(rows)))
	testkit.Check(t, file.Close())
	python(t, dir, []example{{Language: "python", Code: `
import pyarrow as pa, pyarrow.parquet as pq
ours = pq.read_table("ours")
pq.write_table(ours, "theirs", row_group_size=9000, data_page_size=500, write_batch_size=100)
pq.write_table(ours.set_column(1, "squares", ours["squares"].cast(pa.uint32())), "unsigned")
pq.write_table(ours.set_column(1, "squares", pa.array([[1]] * len(ours), pa.list_(pa.int32()))), "lists")
`}}, new([]string), "examples.py")

	if got, err := formats.ReadRows[formats.VerdictRow](filepath.Join(dir, "theirs")); err != nil || !slices.Equal(got, rows) {
		t.Errorf("%d rows came back as %d or changed: %v", len(rows), len(got), err)
	}
	for name, want := range map[string]string{"unsigned": "no table has that type", "lists": "no table has lists"} {
		_, err := formats.ReadRows[formats.VerdictRow](filepath.Join(dir, name))
		if !errors.Is(err, formats.ErrDamaged) || !strings.Contains(err.Error(), `column 2 is "squares`) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
