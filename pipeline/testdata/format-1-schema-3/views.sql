-- DuckDB views of this dataset. Paths are relative, so start in its folder:
--     duckdb -init views.sql
-- or name the folder before you run this file:
--     SET file_search_path = 'FOLDER';
-- Every path is a pattern, since DuckDB would look for a plain name in the current folder first.

CREATE OR REPLACE VIEW boards AS SELECT * FROM read_parquet('boards/*.parquet', hive_partitioning = false);
CREATE OR REPLACE VIEW census AS SELECT * FROM read_parquet('census.[p]arquet', hive_partitioning = false);
CREATE OR REPLACE VIEW coverage AS SELECT * FROM read_parquet('coverage.[p]arquet', hive_partitioning = false);
CREATE OR REPLACE VIEW game_values AS SELECT * FROM read_parquet('values.[p]arquet', hive_partitioning = false);
CREATE OR REPLACE VIEW verdicts AS SELECT * FROM read_parquet('verdicts.[p]arquet', hive_partitioning = false);
CREATE OR REPLACE VIEW table_means AS SELECT * FROM read_parquet('tabulations/means.[p]arquet', hive_partitioning = false);

-- Strips under partisan rules, for which number alone is the key.
CREATE OR REPLACE VIEW strips AS SELECT * FROM boards WHERE family = 'strip' AND rules = 'partisan';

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
