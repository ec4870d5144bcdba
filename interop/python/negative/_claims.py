"""Checks, proves and repairs claims."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Unpack

from ._boards import Board
from ._flags import PathLike, Range, ask
from ._record import Record


class Finding(Record):
    """An answer that may have a counterexample."""

    smallest: str  # x in the first counterexample, as a Board, or "n = 7" without x; "" if there is none
    bindings: dict[str, str] | None  # all its variables

    _readers: ClassVar[Mapping[str, Any]] = {"bindings": dict}

    def __init__(self, fields: Mapping[str, Any] = {}) -> None:
        super().__init__(fields)
        if "x" in (fields.get("bindings") or ()):
            self.smallest = Board(self.smallest)


class Verdict(Finding):
    """The fields of `negative check --json`. It is true only if the claim holds on every case of its range."""

    verdict: str  # "holds", "refuted", "vacuous", "undecided" or, of a sample, "unrefuted"
    range: str
    up_to: int
    tested: int
    counterexamples: int
    undecided: int
    by_size: list[Record]
    examples: Sequence[Record] = ()
    caveats: Sequence[str] = ()

    _shown = ("verdict", "range", "tested", "counterexamples", "undecided", "smallest", "caveats")

    def __bool__(self) -> bool:
        return self.verdict == "holds"


class Proof(Finding):
    """The fields of `negative prove --json`. It is true only if the claim is proved."""

    status: str  # "proved", "refuted" or "open"
    reason: str = ""  # why it is open
    check: Verdict  # of the tests that came first
    proof: Sequence[Record] = ()  # its passages

    _shown = ("status", "smallest", "reason")
    _readers = {"bindings": dict, "check": Verdict}

    def __bool__(self) -> bool:
        return self.status == "proved"


class Repair(Record):
    """A line of `negative repair --json`: a hypothesis under which a refuted claim holds."""

    given: str
    added: list[str]
    kept: int
    status: str  # "proved" for every size, or only "tested"

    _shown = ("given", "kept", "status")


class Repairs(list[Repair]):
    """The best repairs. `summary` says how the claim fared, and so whether it needed any."""

    summary: str

    def __repr__(self) -> str:
        return "\n".join([self.summary, *map(repr, self)])


def check(
    claim: str | None = None,
    *,
    first: bool = False,
    total: str | None = None,
    terms: Iterable[int] | None = None,
    out: PathLike | None = None,
    force: bool = False,
    **cases: Unpack[Range],
) -> Verdict:
    """Checks a claim on every case of a `Range`, or else that a `total` of each size gives some `terms`.

        >>> check("outcome(x) == outcome(reverse(x))", up_to=10).verdict
        'holds'

    With `first` it stops at the smallest counterexample. `out` is a file for them all.
    """
    keywords = {"first": first, "total": total, "terms": terms, "out": out, "force": force, **cases}
    arguments = [] if claim is None else [claim]
    return Verdict(ask("check", keywords, *arguments).objects()[0])


def prove(
    claim: str,
    *,
    certificate: PathLike | None = None,
    out: PathLike | None = None,
    force: bool = False,
    **cases: Unpack[Range],
) -> Proof:
    """Tests a claim, and then looks for a proof of it for every size.

    A proof can be written as a `certificate`, and to `out` as markdown or LaTeX.
    """
    return Proof(ask("prove", {"certificate": certificate, "out": out, "force": force, **cases}, claim).objects()[0])


def repair(claim: str, *, best: int | None = None, **cases: Unpack[Range]) -> Repairs:
    """Finds further hypotheses under which a refuted claim holds: the `best` few, and any others that are proved."""
    output = ask("repair", {"best": best, **cases}, claim)
    repairs = Repairs(map(Repair, output.objects()))
    repairs.summary = re.split(r"(?m)^(?=The claim )", output.log)[-1].strip()
    return repairs
