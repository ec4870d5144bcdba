"""Solves and draws one board at a time."""

import base64
import tempfile
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

from ._flags import PathLike, flags_of
from ._program import Session, call
from ._record import Record
from ._value import Value

solver = Session("solve", greeting="AB", line=r"[-\w/+:.^(){}]+")


class Picture:
    """A drawing, which a notebook shows. `svg` is its text."""

    def __init__(self, svg: str) -> None:
        self.svg = svg

    def _repr_svg_(self) -> str:
        return self.svg


def draw(
    board: str,
    *,
    line: str | None = None,
    moves: Iterable[str] | None = None,
    thermograph: bool = False,
    rules: str | None = None,
) -> Picture:
    """Draws a board, or else one of three things.

    Those are best play if `line` is "alice" or "bob", the positions after some `moves` such as "r1c2", and the
    `thermograph` of its value.
    """
    with tempfile.TemporaryDirectory(prefix="negative-") as folder:
        out = Path(folder, "picture.svg")
        flags = flags_of({"out": out, "line": line, "moves": moves, "thermograph": thermograph, "rules": rules})
        call("draw", flags, board)
        return Picture(out.read_text(encoding="utf-8"))


class Board(str):
    """A board's notation, such as "ABA/BBB/ABA". It is a string that a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return draw(self).svg


class Move(Record):
    """A move: `row` and `column`, and the `board` that it leaves."""

    _readers = {"board": Board, "value": Value._printed}


class Solution(Record):
    """The fields of `negative solve --json`. What does not apply, or is listed in `left_out`, is None."""

    board: Board
    rules: str
    outcome: str
    value: Value | None
    latex: str | None
    temperature: Fraction | None
    mean: Fraction | None
    left_stop: Fraction | None
    right_stop: Fraction | None
    grundy: int | None
    alice_moves: list[Move] | None  # those that win
    bob_moves: list[Move] | None
    moves: list[Move] | None  # all, each with its player, outcome and value
    left_out: list[Record]

    _shown = ("board", "rules", "outcome", "value", "left_out")
    _readers = {
        "board": Board,
        **dict.fromkeys(["value", "reduced", "atomic_weight"], Value._printed),
        **dict.fromkeys(["temperature", "mean", "left_stop", "right_stop", "bidding"], Fraction),
        **dict.fromkeys(["moves", "alice_moves", "bob_moves", "alice_line", "bob_line"], Move),
    }

    def _repr_markdown_(self) -> str:
        picture = base64.b64encode(draw(self.board).svg.encode()).decode()
        value = f", value ${self.latex}$" if self.latex else ""
        caption = f"Outcome {self.outcome}{value}, under {self.rules} rules"
        return f"![The board](data:image/svg+xml;base64,{picture})\n\n{caption}"


def solve(
    board: str | int,
    *,
    rules: str | None = None,
    brief: bool = False,
    effort: float | str | None = None,
    data: PathLike | None = None,
    **flags: object,
) -> Solution:
    """Solves a board, or the strip that has a number. Any other flag of `negative solve` is a keyword too.

    >>> solve("AABB")
    Solution(board='AABB', rules='partisan', outcome='N', value=Value('*'))

    A loop is quickest if it keeps to one set of flags. For many boards, use `evaluate`.
    """
    folder = data and Path(data).absolute()  # as the process outlasts a change of folder
    flags.update(rules=rules, brief=brief, effort=effort, data=folder)
    return Solution(solver.ask(str(board), flags_of(flags)))
