"""Makes a dataset, and puts questions to it."""

from __future__ import annotations

import functools
import glob
import os
from pathlib import Path
from typing import TYPE_CHECKING

from . import _boards, _claims, _tables
from ._flags import PathLike, flags_of
from ._program import InputError, call

if TYPE_CHECKING:
    from pandas import DataFrame


class Dataset:
    """The folder that `negative run` wrote.

    `check`, `prove`, `repair`, `tabulate`, `evaluate` and `solve` are the package's functions, reading its tables.
    Without `up_to`, a question goes as far as those do.
    """

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path).expanduser().absolute()
        if not (self.path / "manifest.json").is_file():
            raise InputError(f"{self.path} is not a dataset: it has no manifest.json", 2)
        self.check = functools.partial(_claims.check, data=self.path)
        self.prove = functools.partial(_claims.prove, data=self.path)
        self.repair = functools.partial(_claims.repair, data=self.path)
        self.tabulate = functools.partial(_tables.tabulate, data=self.path)
        self.evaluate = functools.partial(_tables.evaluate, data=self.path)
        self.solve = functools.partial(_boards.solve, data=self.path)

    def __repr__(self) -> str:
        return f"Dataset({str(self.path)!r})"

    def sql(self, query: str, **frames: DataFrame) -> DataFrame:
        """Runs a query in DuckDB, on the views of the dataset's views.sql and on any DataFrames, by their keywords.

        Values are text here, so that SQL can join on them. `column.astype("game")` makes them values.
        """
        import duckdb

        from ._column import ValueDtype

        folder = glob.escape(self.path.as_posix()).replace("'", "''")
        views = (self.path / "views.sql").read_text(encoding="utf-8")
        with duckdb.connect() as db:
            db.execute(views.replace("read_parquet('", f"read_parquet('{folder}/"))
            for name, frame in frames.items():
                values = [column for column, dtype in frame.dtypes.items() if isinstance(dtype, ValueDtype)]
                db.register(name, frame.astype(dict.fromkeys(values, "string")))
            result: DataFrame = db.execute(query).df()
        return result


def run(config: PathLike, out: PathLike, **flags: object) -> Dataset:
    """Runs the sweep of a config file or a preset into a folder, and returns its dataset.

    It carries on from an interrupted run. Any flag of `negative run` is a keyword, as in `for_="8h"`.
    """
    call("run", flags_of({"out": out, **flags}), os.fspath(config))
    return Dataset(out)
