package formats

import (
	"fmt"
	"slices"
	"strings"
)

// A Table names one of a dataset's tables: a folder of files, or one file without its extension.
type Table string

// The tables of a dataset.
const (
	BoardsTable    Table = "boards"
	MovesTable     Table = "moves"
	LightsOutTable Table = "lights_out"
	CensusTable    Table = "census"
	CoverageTable  Table = "coverage"
	ValuesTable    Table = "values"
	VerdictsTable  Table = "verdicts"
)

var views = []struct {
	table       Table
	name, files string
}{
	{BoardsTable, "boards", "boards/*.parquet"},
	{MovesTable, "moves", "moves/*.parquet"},
	{LightsOutTable, "lights_out", "lights_out/*.parquet"},
	{CensusTable, "census", "census.[p]arquet"},
	{CoverageTable, "coverage", "coverage.[p]arquet"},
	{ValuesTable, "game_values", "values.[p]arquet"}, // VALUES is a word of SQL
	{VerdictsTable, "verdicts", "verdicts.[p]arquet"},
}

const viewsHeading = `-- DuckDB views of this dataset. Paths are relative, so start in its folder:
--     duckdb -init views.sql
-- or name the folder before you run this file:
--     SET file_search_path = 'FOLDER';
-- Every path is a pattern, since DuckDB would look for a plain name in the current folder first.

`

const stripsView = `
-- Strips under partisan rules, for which number alone is the key.
CREATE OR REPLACE VIEW strips AS SELECT * FROM boards WHERE family = 'strip' AND rules = 'partisan';
`

const macros = `
-- Macros on the numbers of strips. Letters are text, as in append_squares(number, 'AB').
CREATE OR REPLACE MACRO strip_number(letters) AS
    CAST('0b1' || translate(upper(letters), 'AB', '01') AS BIGINT);
CREATE OR REPLACE MACRO strip_letters(n) AS translate(substr(bin(CAST(n AS BIGINT)), 2), '01', 'AB');
CREATE OR REPLACE MACRO strip_squares(n) AS length(bin(CAST(n AS BIGINT))) - 1;
CREATE OR REPLACE MACRO append_squares(n, letters) AS
    ((CAST(n AS BIGINT) - 1) << length(letters)) + strip_number(letters);
CREATE OR REPLACE MACRO prepend_squares(n, letters) AS
    ((strip_number(letters) - 1) << strip_squares(n)) + n;
CREATE OR REPLACE MACRO reverse_squares(n) AS strip_number(reverse(strip_letters(n)));
CREATE OR REPLACE MACRO swap_colours(n) AS xor(CAST(n AS BIGINT), (CAST(1 AS BIGINT) << strip_squares(n)) - 1);
`

// Views returns the text of views.sql for a dataset that has Parquet files of the given tables.
func Views(tables ...Table) string {
	var sql strings.Builder
	sql.WriteString(viewsHeading)
	for _, v := range views {
		if slices.Contains(tables, v.table) {
			fmt.Fprintf(&sql, "CREATE OR REPLACE VIEW %s AS SELECT * FROM read_parquet('%s', hive_partitioning = false);\n", v.name, v.files)
		}
	}
	if slices.Contains(tables, BoardsTable) {
		sql.WriteString(stripsView)
	}
	sql.WriteString(macros)
	return sql.String()
}
