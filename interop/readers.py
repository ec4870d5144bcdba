"""Checks that each reader sees in each Parquet table just what its Arrow twin holds.

Usage: readers.py DATASET...

Prints, as JSON, the tables that each installed reader has passed. Arrow's library encodes the
Arrow files, and our own code the pages of Parquet, so neither can hide a fault of the other.
"""

import importlib.util
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

# A reader takes a file or folder and, to filter, a column and the value that it must have.
Filter = tuple[str, Any] | None
Reader = Callable[[Path, Filter], pa.Table]

# A column of boards/ in each encoding.
FILTERED = ("shape_name", "squares", "number", "board", "lowest", "alice_moves", "value", "grundy")

# R is looked for beside this Python first, where conda puts it.
RSCRIPT = shutil.which("Rscript", path=Path(sys.executable).parent) or shutil.which("Rscript") or ""
# Copies some files into one, with a blank row at the end, since R cannot write a table of no rows.
R_COPY = (
    "paths <- commandArgs(trailingOnly = TRUE);"
    "rows <- do.call(rbind, lapply(paths[-1], nanoparquet::read_parquet));"
    "nanoparquet::write_parquet(rows[seq_len(nrow(rows) + 1), ], paths[1])"
)

# What ends the stream within an Arrow file, just before the footer.
END_OF_STREAM = b"\xff\xff\xff\xff\0\0\0\0"


def options(where: Filter) -> dict[str, Any]:
    if where is None:
        return {}
    column, value = where
    return {"columns": [column], "filters": pc.field(column).is_null() if value is None else [(column, "==", value)]}


def read_pyarrow(path: Path, where: Filter) -> pa.Table:
    return pq.read_table(path, **options(where))


def read_pandas(path: Path, where: Filter) -> pa.Table:
    import pandas as pd

    return pa.Table.from_pandas(pd.read_parquet(path, **options(where)), preserve_index=False)


def read_polars(path: Path, where: Filter) -> pa.Table:
    import polars as pl

    if where is None:
        return pl.read_parquet(path).to_arrow()
    column, value = pl.col(where[0]), where[1]
    test = column.is_null() if value is None else column == value
    return pl.scan_parquet(path).filter(test).select(column).collect().to_arrow()


def read_duckdb(path: Path, where: Filter) -> pa.Table:
    import duckdb

    files = str(path / "*.parquet" if path.is_dir() else path).replace("'", "''")
    if where is None:
        return pa.table(duckdb.sql(f"SELECT * FROM '{files}'"))
    column, value = where
    test, parameters = ("IS NULL", []) if value is None else ("= ?", [value])
    return pa.table(duckdb.sql(f"SELECT {column} FROM '{files}' WHERE {column} {test}", params=parameters))


def read_fastparquet(path: Path, where: Filter) -> pa.Table:
    import pandas as pd

    if where is None:
        return pa.Table.from_pandas(pd.read_parquet(path, engine="fastparquet"), preserve_index=False)
    column, value = where
    filters = None if value is None else [(column, "==", value)]  # which skip only whole row groups
    rows = pd.read_parquet(path, engine="fastparquet", columns=[column], filters=filters)
    return pa.Table.from_pandas(rows[rows[column].isna() if value is None else rows[column] == value])


def read_nanoparquet(path: Path, _: Filter) -> pa.Table:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "copy.parquet"
        subprocess.run([RSCRIPT, "-e", R_COPY, copy, *files_of(path)], check=True)
        return pq.read_table(copy)[:-1]


def installed(reader: str) -> bool:
    if reader != "nanoparquet":
        return importlib.util.find_spec(reader) is not None
    load = [RSCRIPT, "-e", "library(nanoparquet)"]
    return bool(RSCRIPT) and subprocess.run(load, capture_output=True, check=False).returncode == 0


def files_of(path: Path) -> list[Path]:
    return sorted(path.iterdir()) if path.is_dir() else [path]


def tables(dataset: Path) -> Iterator[tuple[Path, Path, pa.Table]]:
    """Yields each Parquet table with its Arrow twin and the contents of that."""
    for twin in sorted((dataset / "arrow").iterdir()):
        table = pa.concat_tables(pa.ipc.open_file(file).read_all() for file in files_of(twin))
        table.validate(full=True)
        for file in files_of(twin):
            data = file.read_bytes()
            stream = data[8 : -10 - int.from_bytes(data[-10:-6], "little")]
            assert stream.endswith(END_OF_STREAM), f"{file} has no end-of-stream marker"
            assert pa.ipc.open_stream(data[8:]).read_all().equals(pa.ipc.open_file(file).read_all()), file
        yield dataset / (twin.name if twin.is_dir() else twin.stem + ".parquet"), twin, table


def check_arrow_reads(reader: str, path: Path) -> None:
    want = pa.ipc.open_file(path).read_all()
    if reader == "polars":
        import polars as pl

        assert pl.read_ipc(path.read_bytes()).to_arrow().cast(want.schema).equals(want), f"polars misreads {path}"
    elif reader == "pandas":
        import pandas as pd

        assert pd.read_feather(path).shape == want.shape, f"pandas misreads {path}"


def check_reads(read: Reader, path: Path, want: pa.Table) -> None:
    got, place = read(path, None), f"{read.__name__}({path})"
    assert got.column_names == want.column_names, f"{place} has the columns {got.column_names}"
    for name, column in zip(want.column_names, want.columns):
        if read is read_nanoparquet and column.type == pa.int64():  # R has only doubles for these
            column = column.cast(pa.float64(), safe=False)
        assert got[name].cast(column.type).equals(column), f"{place}: {name} differs"
        if path.name == "boards" and name in FILTERED and read is not read_nanoparquet:
            # Wrong bounds or counts of nulls make a filter skip rows.
            for value in {column[len(column) // 200].as_py()} | ({None} if column.null_count else set()):
                count = column.null_count if value is None else pc.sum(pc.equal(column, value)).as_py()
                assert len(read(path, (name, value))) == count, f"{place}: the filter {name} = {value!r} is wrong"


def check_footer(path: Path) -> None:
    """Checks the statistics, and that no encoding or type that some reader fails on is used."""
    file = pq.ParquetFile(path)
    for g in range(file.num_row_groups):
        group, rows = file.metadata.row_group(g), file.read_row_group(g)
        assert min(1, file.metadata.num_rows) <= group.num_rows <= 1 << 20, f"{path} has a group of {group.num_rows} rows"
        for c, field in enumerate(rows.schema):
            chunk, column, place = group.column(c), rows.column(c), f"{path}, group {g}, {field.name}"
            assert str(field.type) in ("bool", "int32", "int64", "double", "string"), place
            assert chunk.statistics.null_count == column.null_count, place
            if str(field.type) != "bool" and column.null_count < len(column):
                bounds = pc.min_max(column).as_py()
                if chunk.statistics.has_min_max or path.parent.name == "boards" or field.type != pa.string():
                    assert (chunk.statistics.min, chunk.statistics.max) == (bounds["min"], bounds["max"]), place
            if "DELTA_BINARY_PACKED" in chunk.encodings:
                assert field.type == pa.int64() and not field.nullable, place
            assert "DELTA_BYTE_ARRAY" not in chunk.encodings, place
            if field.type == pa.bool_():
                assert "PLAIN" in chunk.encodings, place


def main(datasets: list[str]) -> None:
    readers: dict[str, Reader] = {
        "pandas": read_pandas,
        "pyarrow": read_pyarrow,
        "polars": read_polars,
        "duckdb": read_duckdb,
        "fastparquet": read_fastparquet,
        "nanoparquet": read_nanoparquet,
    }
    passed: dict[str, list[str]] = {name: [] for name in readers if installed(name)}
    for dataset in datasets:
        for path, twin, want in tables(Path(dataset)):
            if (expected := path.with_suffix(".json")).exists():
                assert want.to_pydict() == json.loads(expected.read_text()), f"{path} is not {expected}"
            for file in files_of(path):
                check_footer(file)
            for name, paths in passed.items():
                check_reads(readers[name], path, want)
                check_arrow_reads(name, files_of(twin)[0])
                paths.append(path.stem)
    json.dump(passed, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1:])
