package summary

import (
	"fmt"
	"slices"
	"strings"
)

type view struct{ table, name, files string }

// views holds the view of each table: a folder of files, or one file without its extension.
var views = []view{
	{"boards", "boards", "boards/*.parquet"},
	{"moves", "moves", "moves/*.parquet"},
	{"lights_out", "lights_out", "lights_out/*.parquet"},
	{"census", "census", "census.[p]arquet"},
	{"coverage", "coverage", "coverage.[p]arquet"},
	{"values", "game_values", "values.[p]arquet"}, // VALUES is a word of SQL
	{"verdicts", "verdicts", "verdicts.[p]arquet"},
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

// viewsOf returns the text of views.sql for a dataset that has Parquet files of the given tables,
// with some further views.
func viewsOf(tables []string, further []view) string {
	var sql strings.Builder
	sql.WriteString(viewsHeading)
	for _, v := range slices.Concat(views, further) {
		if v.table == "" || slices.Contains(tables, v.table) {
			fmt.Fprintf(&sql, "CREATE OR REPLACE VIEW %s AS SELECT * FROM read_parquet('%s', hive_partitioning = false);\n", v.name, v.files)
		}
	}
	if slices.Contains(tables, "boards") {
		sql.WriteString(stripsView)
	}
	sql.WriteString(macros)
	return sql.String()
}
