package summary

import (
	"fmt"
	"strings"

	"negative/pipeline/internal/kinds"
)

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

// views returns the text of views.sql, which has a view of each Parquet table that the dataset holds.
func (w *Writer) views() []byte {
	sql := []byte(viewsHeading)
	addView := func(name, files string) {
		sql = fmt.Appendf(sql, "CREATE OR REPLACE VIEW %s AS SELECT * FROM read_parquet('%s', hive_partitioning = false);\n", name, files)
	}
	held := w.Data.Held(w.Files)
	holds := func(kind *kinds.Kind) bool { return len(held.OfKind(kind)) > 0 }
	for _, kind := range kinds.All {
		if kind.IsRows() && holds(kind) {
			addView(kind.Name, kind.Name+"/*.parquet")
		}
	}
	viewName := strings.NewReplacer(ValuesPath, "game_values", ".parquet", "") // VALUES is a word of SQL
	for _, path := range []string{CensusPath, CoveragePath, ValuesPath, VerdictsPath} {
		if _, ok := w.Data.File(path); ok {
			addView(viewName.Replace(path), asPattern(path))
		}
	}
	for _, f := range w.Data.Files() {
		if match := tabulationFile.FindStringSubmatch(f.Path); match != nil && match[1] != "" {
			addView("table_"+strings.ReplaceAll(match[1], "-", "_"), asPattern(f.Path))
		}
	}
	if holds(kinds.Boards) {
		sql = append(sql, stripsView...)
	}
	return append(sql, macros...)
}

// asPattern returns a pattern that matches just one Parquet file.
func asPattern(path string) string {
	return strings.Replace(path, ".parquet", ".[p]arquet", 1)
}
