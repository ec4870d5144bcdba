"""A column of values for pandas. In a column of objects, pandas would sort each group's key by the partial order."""

import functools
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api.extensions import ExtensionArray, ExtensionDtype, register_extension_dtype, take

from ._value import NUMBER, Value


@register_extension_dtype
class ValueDtype(ExtensionDtype):
    """The dtype "game". A missing value is None."""

    name = "game"
    type = Value
    na_value = None

    @classmethod
    def construct_array_type(cls) -> Any:
        return ValueArray

    def __from_arrow__(self, column: Any) -> "ValueArray":
        return ValueArray._from_sequence(column.to_pylist())


def rank(value: Value | None) -> tuple[int, Fraction | str]:
    """Orders values as the program's tables do: numbers upwards, and then the rest by the length of their text."""
    text = str(value)
    return (0, Fraction(text)) if NUMBER.fullmatch(text) else (len(text), text)


def elementwise(
    operation: Callable[[Any, Any], Any], missing: bool | None = None
) -> Callable[["ValueArray", Any], Any]:
    """Returns an operator's method. A comparison gives `missing` where an operand is, and any other gives None."""

    def method(self: "ValueArray", other: Any) -> Any:
        if isinstance(other, pd.Series | pd.Index | pd.DataFrame):
            return NotImplemented
        others = other if pd.api.types.is_list_like(other) else [other] * len(self)
        once = functools.cache(operation)
        results = [missing if a is None or pd.isna(b) else once(a, b) for a, b in zip(self.cells, others, strict=True)]
        return ValueArray(results) if missing is None else np.array(results, dtype=bool)

    return method


class ValueArray(ExtensionArray):
    """Values that add and compare cell by cell, and that sort and group by their text."""

    def __init__(self, cells: Any) -> None:
        self.cells = np.asarray(cells, dtype=object)

    @classmethod
    def _from_sequence(cls, scalars: Any, *, dtype: object = None, copy: bool = False) -> Self:
        read = functools.cache(Value)
        return cls([cell if isinstance(cell, Value) else None if pd.isna(cell) else read(cell) for cell in scalars])

    @classmethod
    def _from_scalars(cls, scalars: Any, *, dtype: object) -> Self:
        """Keeps pandas from taking the results of a function, such as counts, for values."""
        if not all(isinstance(cell, Value | None) for cell in scalars):
            raise TypeError("these are not values")
        return cls._from_sequence(scalars)

    @classmethod
    def _from_factorized(cls, values: Any, original: object) -> Self:
        return cls(values)

    @classmethod
    def _concat_same_type(cls, to_concat: Sequence[Self]) -> Self:
        return cls(np.concatenate([array.cells for array in to_concat]))

    @property
    def dtype(self) -> ValueDtype:
        return ValueDtype()

    @property
    def nbytes(self) -> int:
        return int(self.cells.nbytes)

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, key: Any) -> Any:
        cells = self.cells[pd.api.indexers.check_array_indexer(self, key)]
        return type(self)(cells) if isinstance(cells, np.ndarray) else cells

    def __setitem__(self, key: Any, value: Any) -> None:
        many = pd.api.types.is_list_like(value)
        cells = self._from_sequence(value if many else [value]).cells
        self.cells[pd.api.indexers.check_array_indexer(self, key)] = cells if many else cells[0]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return np.array(self.cells, dtype=dtype)

    def __arrow_array__(self, type: object = None) -> Any:
        return pa.array([None if cell is None else str(cell) for cell in self.cells], pa.string())

    def isna(self) -> Any:
        return pd.isna(self.cells)

    def copy(self) -> Self:
        return type(self)(self.cells.copy())

    def take(self, indices: Any, *, allow_fill: bool = False, fill_value: Any = None) -> Self:
        taken = type(self)(take(self.cells, indices, allow_fill=allow_fill))
        if allow_fill:
            taken[np.asarray(indices) < 0] = fill_value
        return taken

    def value_counts(self, dropna: bool = True) -> Any:
        counts = pd.Series(self.cells).value_counts(dropna=dropna, sort=False)
        return counts.set_axis(pd.Index(self._from_sequence(counts.index)))

    def _values_for_argsort(self) -> Any:
        places = {value: place for place, value in enumerate(sorted(set(self.cells), key=rank))}
        return np.array([places[cell] for cell in self.cells], dtype=np.int64)

    def _extreme(self, precedes: Callable[[Value, Value], bool]) -> int:
        """Returns the place of the value that precedes all others."""
        values = list(self.dropna().unique())
        first = values[0]
        for value in values:
            if precedes(value, first):
                first = value
        if not all(precedes(first, value) for value in values):
            raise ValueError(
                "these values have no least or greatest, as some are not comparable; use their means or stops"
            )
        return list(self.cells).index(first)

    def argmin(self, skipna: bool = True) -> int:
        return self._extreme(operator.le)

    def argmax(self, skipna: bool = True) -> int:
        return self._extreme(operator.ge)

    def _reduce(self, name: str, *, skipna: bool = True, keepdims: bool = False, **options: Any) -> Any:
        present = self.dropna()
        if name not in ("sum", "min", "max"):
            raise TypeError(f"a column of values has no {name}; use their means or stops")
        if name == "sum":
            result = sum((count * value for value, count in self.value_counts().items()), Value(0))
        else:
            result = self[getattr(self, "arg" + name)()] if len(present) else None
        if len(present) < len(self) and not skipna:
            result = None
        return type(self)([result]) if keepdims else result

    def __neg__(self) -> Any:
        return 0 - self

    __add__ = __radd__ = elementwise(operator.add)
    __mul__ = __rmul__ = elementwise(operator.mul)
    __sub__ = elementwise(operator.sub)
    __rsub__ = elementwise(lambda value, other: other - value)
    __eq__ = elementwise(operator.eq, missing=False)
    __ne__ = elementwise(operator.ne, missing=True)
    __lt__ = elementwise(operator.lt, missing=False)
    __le__ = elementwise(operator.le, missing=False)
    __gt__ = elementwise(operator.gt, missing=False)
    __ge__ = elementwise(operator.ge, missing=False)
