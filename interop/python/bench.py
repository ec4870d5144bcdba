"""Times the package against the program, for `just bench`. Prints the seconds of one of the measures.

python bench.py MEASURE FOLDER
"""

import functools
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import pandas as pd

import negative

PROGRAM = os.environ["NEGATIVE_PROGRAM"]
COLUMNS = {"outcome": "outcome(x)", "grade": "grade(x)", "pairs": 'count(x, "AB")'}


def boards(count: int, squares: int) -> list[str]:
    draw, letters = random.Random(1), str.maketrans("01", "AB")
    return [f"{draw.getrandbits(squares):0{squares}b}".translate(letters) for _ in range(count)]


def pairs() -> list[tuple[negative.Value, negative.Value]]:
    """Returns 10,000 pairs of the values of strips. No two are the same, so that no cache helps."""
    values = list(negative.tabulate(v="value(x)", up_to=12).v.unique())
    places = random.Random(1).sample(range(len(values) ** 2), 10_000)
    return [(values[place // len(values)], values[place % len(values)]) for place in places]


def prepare(measure: str, folder: Path) -> Callable[[], object]:
    run = functools.partial(subprocess.run, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    if measure == "sums":
        terms = pairs()
        return lambda: [str(a + b) for a, b in terms]
    if measure == "calc":
        lines = "".join(f"({a})+({b})\n" for a, b in pairs()).encode()
        return lambda: run([PROGRAM, "calc", "--json", "-"], input=lines)
    million = boards(1_000_000, 20)
    if measure == "evaluate":
        return lambda: negative.evaluate(million, **COLUMNS)  # type: ignore[arg-type]
    pd.DataFrame({"board": million}).to_parquet(folder / "boards.parquet")
    columns = [f"{name}={expression}" for name, expression in COLUMNS.items()]
    return lambda: run(
        [PROGRAM, "tabulate", "--each", *columns, "--over=boards.parquet", "--out=rows.parquet"], cwd=folder
    )


if __name__ == "__main__":
    work = prepare(sys.argv[1], Path(sys.argv[2]))
    start = time.perf_counter()
    work()
    print(time.perf_counter() - start)
