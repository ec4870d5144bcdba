"""The values of games, which `negative calc` works out."""

import functools
import numbers
import re
from fractions import Fraction
from typing import Any, Self, TypeAlias, Union

from ._program import Error, InputError, Session

calculator = Session("calc", greeting="1/2", line=r" *[!\"$-~][ !\"$-~]*")
remembered = functools.lru_cache(maxsize=1 << 10)(calculator.ask)

Operand: TypeAlias = Union["Value", int, Fraction, str]

NUMBER = re.compile(r"-?\d+(/\d+)?")


def calculate(expression: str) -> dict[str, Any]:
    """Asks the program. A value's text can run to megabytes, so only the replies to short questions are remembered."""
    ask = remembered if len(expression) < 200 else calculator.ask
    return ask(expression, ("--brief",))


def found(reply: dict[str, Any], field: str) -> Any:
    """Returns a field of a calculation, unless a limit has kept the program from finding it."""
    if reply[field] is None and reply["left_out"]:
        raise Error(f"the {field} is out of reach, for lack of {reply['left_out'][0]['reason']}")
    return reply[field]


def text_of(operand: object) -> str | None:
    """Returns the one text of a value, or of what stands for one, and None for anything else."""
    if isinstance(operand, Value):
        return operand._text
    if isinstance(operand, numbers.Integral):
        return str(int(operand))
    return Value(operand)._text if isinstance(operand, str | Fraction | float) else None


class Value:
    """The value of a game, in canonical form. It is made from a number, or from any expression of `negative calc`.

        >>> Value("{2|0}") + Value("{2|0}")
        Value('2')
        >>> Value('"AB" + 1').temperature
        Fraction(1, 1)

    Values add, subtract, and multiply by integers. The other operand may be a number or a value's text.
    A value that is a number equals that number, and has its hash.

    The order is partial: of 0 and *, neither is less, and they are not equal. So `not a < b` does not mean `a >= b`,
    and `sorted`, `min` and `max` mean nothing unless all the values are comparable. Sort by `mean` or a stop.

    A DataFrame's column of values has the dtype "game". It adds and compares cell by cell, and its `min` and `max`
    raise an error if there is none. It sorts and groups as the program's tables do: numbers upwards, and then the
    rest by their text.
    """

    __slots__ = ("_text",)
    _text: str

    def __init__(self, expression: Operand | float = 0) -> None:
        reply = calculate(str(Fraction(expression) if isinstance(expression, float) else expression))
        if "order" in reply or "latex" not in reply:
            raise InputError(f"{expression!r} does not give a value", 2)
        self._text = found(reply, "value")

    @classmethod
    def _printed(cls, text: str) -> Self:
        """Returns a value as the program has printed it, which needs no checking."""
        value = object.__new__(cls)
        value._text = text
        return value

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Value({self._text!r})"

    def _repr_latex_(self) -> str:
        return f"${self.latex}$"

    def __hash__(self) -> int:
        return number_hash(self._text) if NUMBER.fullmatch(self._text) else hash(self._text)

    def __eq__(self, other: object) -> bool:
        try:
            text = text_of(other)
        except (ValueError, OverflowError):  # what is no value equals none
            return False
        return NotImplemented if text is None else text == self._text

    def __bool__(self) -> bool:
        return self._text != "0"

    def __float__(self) -> float:
        if not NUMBER.fullmatch(self._text):
            raise TypeError(f"{self} is not a number; take its mean or a stop")
        return float(Fraction(self._text))

    def _combine(self, pattern: str, other: object) -> "Value":
        text = text_of(other)
        if text is None:
            return NotImplemented  # type: ignore[no-any-return]
        return self._printed(found(calculate(pattern % (self._text, text)), "value"))

    def __add__(self, other: Operand) -> "Value":
        return self._combine("(%s)+(%s)", other)

    __radd__ = __add__

    def __sub__(self, other: Operand) -> "Value":
        return self._combine("(%s)-(%s)", other)

    def __rsub__(self, other: Operand) -> "Value":
        return self._combine("-(%s)+(%s)", other)

    def __neg__(self) -> "Value":
        return 0 - self

    def __mul__(self, times: int) -> "Value":
        if not isinstance(times, numbers.Integral):
            return NotImplemented
        return Value(f"({int(times)}) * ({self})")

    __rmul__ = __mul__

    def _holds(self, comparison: str, other: object) -> bool:
        text = text_of(other)
        if text is None:
            return NotImplemented  # type: ignore[no-any-return]
        return bool(calculate(f"({self}) {comparison} ({text})")["holds"])

    def __lt__(self, other: Operand) -> bool:
        return self._holds("<", other)

    def __le__(self, other: Operand) -> bool:
        return self._holds("<=", other)

    def __gt__(self, other: Operand) -> bool:
        return self._holds(">", other)

    def __ge__(self, other: Operand) -> bool:
        return self._holds(">=", other)

    def confused_with(self, other: Operand) -> bool:
        """Says whether neither value is less than the other, or equal to it."""
        return self._holds("<>", Value(other))

    def _field(self, name: str) -> Any:
        return found(calculate(self._text), name)

    @property
    def outcome(self) -> str:
        """L if Alice wins whoever starts, R if Bob does, N if the first player wins, and P if the second does."""
        return str(self._field("outcome"))

    @property
    def temperature(self) -> Fraction:
        """How much it matters to move first. That of a number is negative."""
        return Fraction(self._field("temperature"))

    @property
    def mean(self) -> Fraction:
        """What each of many copies is worth."""
        return Fraction(self._field("mean"))

    @property
    def left_stop(self) -> Fraction:
        """The number that play comes to if Alice starts."""
        return Fraction(self._field("left_stop"))

    @property
    def right_stop(self) -> Fraction:
        """The number that play comes to if Bob starts."""
        return Fraction(self._field("right_stop"))

    @property
    def birthday(self) -> int:
        """The height of the canonical form's tree."""
        return int(self._field("birthday"))

    @property
    def reduced(self) -> "Value":
        """The simplest value that differs from this one by an infinitesimal."""
        return self._printed(self._field("reduced"))

    @property
    def atomic_weight(self) -> "Value | None":
        """About how many ups the value is worth, if it has an atomic weight."""
        text = self._field("atomic_weight")
        return None if text is None else self._printed(text)

    @property
    def latex(self) -> str:
        """The value in LaTeX, for maths mode."""
        return str(self._field("latex"))

    @property
    def cgsuite(self) -> str:
        """The value as input to CGSuite."""
        return str(self._field("cgsuite"))


@functools.lru_cache(maxsize=1 << 12)
def number_hash(text: str) -> int:
    return hash(Fraction(text))
