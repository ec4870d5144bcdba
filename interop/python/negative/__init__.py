"""Negative, the combinatorial game, from Python.

Every answer comes from the program `negative`. This package starts it, and turns its output into objects.

    >>> import negative
    >>> negative.solve("AAB").value + negative.Value("{2|0}") > 0
    True
    >>> negative.check('wins_first(concat(x, "AB"))', given="wins_first(x)", up_to=8).smallest
    'ABAA'

A command's flags are keywords, with _ for -, as `Range` lists them. Bad input raises `InputError` with the
program's message. An interrupt stops the work, and the next call starts afresh.
"""

from ._boards import Board, Picture, Solution, draw, solve
from ._claims import Proof, Repair, Repairs, Verdict, check, prove, repair
from ._dataset import Dataset, run
from ._flags import Range
from ._program import Error, InputError
from ._record import Record
from ._tables import CaveatWarning, evaluate, tabulate
from ._value import Value

__all__ = [
    "Board",
    "CaveatWarning",
    "Dataset",
    "Error",
    "InputError",
    "Picture",
    "Proof",
    "Range",
    "Record",
    "Repair",
    "Repairs",
    "Solution",
    "Value",
    "Verdict",
    "check",
    "draw",
    "evaluate",
    "prove",
    "repair",
    "run",
    "solve",
    "tabulate",
]
