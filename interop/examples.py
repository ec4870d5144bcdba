"""Runs the examples of the docs in turn, in one namespace.

Reads a JSON list of {"Language", "Code"} and prints a JSON list of what each example prints.
SQL goes to the connection `db`, which an earlier example must have made.
"""

import contextlib
import io
import json
import sys
from typing import Any

import pyarrow  # noqa: F401  (pandas would hide that it is missing)


def print_query(db: Any, sql: str) -> None:
    result = db.sql(sql)
    lines = [result.columns] + [[str(cell) for cell in row] for row in result.fetchall()]
    widths = [max(map(len, column)) for column in zip(*lines)]
    for line in lines:
        print("  ".join(cell.ljust(width) for cell, width in zip(line, widths)).rstrip())


def main() -> None:
    names: dict[str, Any] = {}
    outputs = []
    for example in json.load(sys.stdin):
        with contextlib.redirect_stdout(io.StringIO()) as output:
            if example["Language"] == "sql":
                print_query(names["db"], example["Code"])
            else:
                exec(example["Code"], names)  # noqa: S102
        outputs.append(output.getvalue())
    json.dump(outputs, sys.stdout)


if __name__ == "__main__":
    main()
