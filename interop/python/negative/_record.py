"""Turns the program's JSON into objects."""

from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any, ClassVar


class Record(SimpleNamespace):
    """An object with the fields of some JSON. The objects within it are records too, and `vars` gives a dict."""

    _readers: ClassVar[Mapping[str, Callable[[Any], object]]] = {}  # of the fields that have types of their own
    _shown: ClassVar[tuple[str, ...]] = ()  # the fields that repr gives unless they are empty; all, if there are none

    def __init__(self, fields: Mapping[str, Any] = {}) -> None:
        super().__init__(**{name: self._read(name, field) for name, field in fields.items()})

    def _read(self, name: str, field: Any) -> object:
        if isinstance(field, list):
            return [self._read(name, item) for item in field]
        if field is not None and name in self._readers:
            return self._readers[name](field)
        return Record(field) if isinstance(field, dict) else field

    def __repr__(self) -> str:
        names = [name for name in self._shown if getattr(self, name) not in (None, "", (), [])] or vars(self)
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in names)
        return f"{type(self).__name__}({fields})"
