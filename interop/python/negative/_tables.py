"""Makes DataFrames of the program's tables. Importing pandas takes a while, so that waits until one is made."""

from __future__ import annotations

import tempfile
import warnings
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._flags import PathLike, Range, ask
from ._program import InputError
from ._value import Value

if TYPE_CHECKING:
    from pandas import DataFrame


class CaveatWarning(UserWarning):
    """Something limits a table, such as a result that is undefined or too hard."""


def objects(column: Any, read: Callable[[str], object]) -> Any:
    """Reads each distinct text of an Arrow column once. A null becomes None."""
    import numpy as np

    encoded = column.combine_chunks().dictionary_encode()
    distinct = np.array([*map(read, encoded.dictionary.to_pylist()), None], dtype=object)
    return distinct[encoded.indices.fill_null(-1).to_numpy()]


def read_frame(path: Path, expressions: Iterable[Mapping[str, Any]]) -> DataFrame:
    import pandas as pd
    import pyarrow as pa
    import pyarrow.parquet as pq

    from ._column import ValueArray

    with pq.ParquetFile(path) as file:
        table = file.read()
    types = {expression["columns"][-1]: expression["type"] for expression in expressions}
    nullable = {pa.int64(): pd.Int64Dtype(), pa.bool_(): pd.BooleanDtype()}
    columns: dict[str, Any] = {}
    for name, column in zip(table.column_names, table.columns, strict=True):
        if types.get(name) == "value":
            columns[name] = ValueArray(objects(column, Value._printed))
        elif types.get(name) == "number":
            columns[name] = objects(column, Fraction)
        else:
            columns[name] = column.to_pandas(types_mapper=nullable.get if column.null_count else None)
    return pd.DataFrame(columns, copy=False)


def frame_of(expressions: Iterable[str], named: Mapping[str, object], keywords: Mapping[str, object]) -> DataFrame:
    columns = list(expressions)
    for name, expression in named.items():
        if not isinstance(expression, str):
            raise TypeError(
                f"{name} is no flag, so it names a column, and {expression!r} is not the text of an expression"
            )
        columns.append(f"{name}={expression}")
    with tempfile.TemporaryDirectory(prefix="negative-") as folder:
        out = Path(folder, "table.parquet")
        about = ask("tabulate", {**keywords, "out": out, "brief": True}, *columns).objects()[0]
        if about["caveats"]:
            warnings.warn(" ".join(about["caveats"]), CaveatWarning, stacklevel=3)
        return read_frame(out, about["expressions"])


def tabulate(*expressions: str, each: bool = False, **named: Any) -> DataFrame:
    """Counts the cases of each size by the results of some expressions or, with `each`, gives each case a row.

        >>> tabulate(outcome="outcome(x)", up_to=2).cases.tolist()
        [1, 1, 2, 2]

    A keyword of `Range` chooses the cases, and any other names a column. The columns are those of
    `negative tabulate --out`. A value is a `Value`. A number is a float, with a `Fraction` beside it in NAME_exact.
    If anything is undecided, there is a `CaveatWarning`.
    """
    cases = {keyword: named.pop(keyword) for keyword in Range.__annotations__ if keyword in named}
    return frame_of(expressions, named, {"each": each, **cases})


def evaluate(
    boards: Iterable[str],
    *expressions: str,
    rules: str | None = None,
    define: Mapping[str, str] | None = None,
    effort: float | str | None = None,
    data: PathLike | None = None,
    workers: int | None = None,
    memory: str | None = None,
    **named: str,
) -> DataFrame:
    """Returns a row for each of some boards, in their order, and a column for each expression in x.

        >>> evaluate(["AB", "A", "AB"], v="value(x)").v.tolist()
        [Value('+-1'), Value('1'), Value('+-1')]

    The columns are those of `tabulate` with `each`. If the boards are a Series, the rows have its index. A result
    that is undefined or too hard is missing, with a `CaveatWarning`.
    """
    import pandas as pd

    if isinstance(boards, str):
        raise TypeError("give the boards as a list or a column; for a file, use tabulate with each and over")
    given = boards if isinstance(boards, pd.Series) else list(boards)
    settings = {"rules": rules, "define": define, "effort": effort, "data": data, "workers": workers, "memory": memory}
    cases = {"over": given} if len(given) else {"up_to": 1, "given": "false"}
    frame = frame_of(expressions, named, {"each": True, **settings, **cases})
    if len(frame) != len(given):
        cause = "no board may be missing or blank, and the expressions may use no variable but x"
        raise InputError(f"{len(given)} boards gave {len(frame)} rows: {cause}", 2)
    if isinstance(given, pd.Series):
        frame.index = given.index
    return frame
