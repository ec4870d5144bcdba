package interop

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"negative/internal/formats"
	"negative/internal/testkit"
	"negative/pipeline"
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
pq.write_table(ours, "lz4", compression="lz4")
pq.write_table(ours, "split", use_dictionary=False, column_encoding={"tested": "BYTE_STREAM_SPLIT"})
import duckdb
duckdb.sql("COPY (SELECT * REPLACE (squares::BIGINT AS squares) FROM read_parquet('ours')) TO 'wider' (FORMAT parquet)")
`}}, new([]string), "examples.py")

	if got, err := formats.ReadRows[formats.VerdictRow](filepath.Join(dir, "theirs")); err != nil || !slices.Equal(got, rows) {
		t.Errorf("%d rows came back as %d or changed: %v", len(rows), len(got), err)
	}
	for name, want := range map[string]string{
		"unsigned": "no table has that type", "lists": "no table has lists", "wider": `column 2 is "squares" (int64)`,
		"lz4": "compressed with LZ4_RAW", "split": "column tested: it has the encoding BYTE_STREAM_SPLIT",
	} {
		_, err := formats.ReadRows[formats.VerdictRow](filepath.Join(dir, name))
		if !errors.Is(err, errors.ErrUnsupported) || !saysNotSupported(err.Error()) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func saysNotSupported(message string) bool {
	return strings.Contains(message, ": not supported: ") && !strings.Contains(message, "damaged")
}

func TestRewrittenFilesOfADatasetAreNotSupported(t *testing.T) {
	skipIfShort(t)
	config := testkit.Must(pipeline.ReadConfig("t.toml", strings.NewReader("[[sweep]]\nfamily = 'strips'\nup_to = 3")))
	config.Output = t.TempDir()
	verify := func() []pipeline.Problem {
		return testkit.Must(pipeline.Verify(t.Context(), config.Output, pipeline.Depth{}, pipeline.Options{})).Problems
	}
	testkit.Must(pipeline.Run(t.Context(), config, pipeline.Options{}))
	python(t, config.Output, []example{{Language: "python", Code: `
import duckdb, pyarrow.parquet as pq
path = "boards/partisan-strip-03-00000.parquet"
duckdb.from_arrow(pq.read_table(path)).write_parquet(path)
pq.write_table(pq.read_table("census.parquet"), "census.parquet")
`}}, new([]string), "examples.py")

	problems := verify()
	if len(problems) != 2 {
		t.Fatalf("verify finds %v", problems)
	}
	for i, writer := range []string{"DuckDB", "parquet-cpp-arrow"} {
		if message := problems[i].Message; !saysNotSupported(message) || !strings.Contains(message, writer) {
			t.Errorf("of the file that %s wrote, verify says %s", writer, message)
		}
	}
	testkit.Must(pipeline.Run(t.Context(), config, pipeline.Options{}))
	if problems := verify(); len(problems) > 0 {
		t.Errorf("after another run, verify finds %v", problems)
	}
}

func TestRootOfTheSchemaIsRequired(t *testing.T) {
	skipIfShort(t)
	dir := t.TempDir()
	writeRows(t, dir, "census", formats.CensusRow{})
	var printed []string
	python(t, dir, []example{{Language: "python", Code: `
import duckdb
print(*duckdb.sql("SELECT repetition_type FROM parquet_schema('census.parquet') WHERE num_children > 0").fetchone())
`}}, &printed, "examples.py")
	if !sameWords(printed[0], "REQUIRED") {
		t.Errorf("it is %s", printed[0])
	}
}
