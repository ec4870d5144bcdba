"""Turns keywords into the program's flags."""

import os
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeAlias, TypedDict

from ._program import Output, call

PathLike: TypeAlias = str | os.PathLike[str]


class Range(TypedDict, total=False):
    """The keywords that choose the cases of a question. Each is the flag that `negative check --help` describes.

    `over` and `y_over` may also be boards, in a list or a column. `from_` is --from. `define` maps each
    name, such as "hot" or "hot(b)", to its expression. A keyword that is None is left out.
    """

    given: str
    over: PathLike | Iterable[str]
    rules: str
    from_: int
    up_to: int
    y_over: PathLike | Iterable[str]
    y_up_to: int
    n_from: int
    n_up_to: int
    colouring: str
    sample: int
    seed: int
    effort: float | str
    define: Mapping[str, str]
    data: PathLike
    workers: int
    memory: str


def flags_of(keywords: Mapping[str, object]) -> list[str]:
    flags = []
    for keyword, value in keywords.items():
        flag = "--" + keyword.rstrip("_").replace("_", "-")
        match value:
            case None | False:
                pass
            case True:
                flags.append(flag)
            case str() | os.PathLike():
                flags.append(f"{flag}={os.fsdecode(value)}")
            case Mapping():
                flags += [f"{flag}={name}={expression}" for name, expression in value.items()]
            case Iterable():
                flags.append(f"{flag}={','.join(map(str, value))}")
            case _:
                flags.append(f"{flag}={value}")
    return flags


def write_boards(boards: Any, path: Path) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    is_column = hasattr(boards, "dtype")
    column = pa.array(boards if is_column else list(map(str, boards))).cast(pa.string())
    pq.write_table(pa.table({"board": column}), path, compression="none", use_dictionary=False, write_statistics=False)


def ask(command: str, keywords: Mapping[str, object], *arguments: str) -> Output:
    """Runs a command that has a range, for its JSON. Any boards among the keywords go to it as Parquet."""
    keywords = dict(keywords)
    with tempfile.TemporaryDirectory(prefix="negative-") as folder:
        for name in "over", "y_over":
            if not isinstance(boards := keywords.get(name), str | os.PathLike | None):
                keywords[name] = path = Path(folder, name + ".parquet")
                write_boards(boards, path)
        return call(command, ["--json", *flags_of(keywords)], *arguments)
