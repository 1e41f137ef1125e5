"""What becomes of each input in an application that acts on `ok` frames and on no others."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, Protocol

from slu_stream.scoring.tables import Table, percent

Outcome = Literal["right", "wrong", "refused", "rightly_refused"]

CONFIDENT = 0.9

LABELS: dict[Outcome, str] = {
    "right": "Right",
    "wrong": "Wrong and ok",
    "refused": "Refused",
    "rightly_refused": "Rightly refused",
}


def outcome_of(*, is_request: bool, is_ok: bool, is_right: bool) -> Outcome:
    if is_ok:
        return "right" if is_request and is_right else "wrong"
    return "refused" if is_request else "rightly_refused"


class Judged(Protocol):
    @property
    def is_request(self) -> bool: ...
    @property
    def outcome(self) -> Outcome: ...
    @property
    def ok_confidence(self) -> float | None: ...


class Share(NamedTuple):
    times: int
    of: int

    @property
    def rate(self) -> float | None:
        return self.times / self.of if self.of else None


class Tally(NamedTuple):
    """The four outcomes add up to `inputs`."""

    inputs: int
    requests: int
    right: int
    wrong: int  # and ok
    refused: int  # although it was a request
    rightly_refused: int
    confident: int  # ok, at a confidence of CONFIDENT or more
    confident_right: int

    @classmethod
    def of(cls, judged: Iterable[Judged]) -> "Tally":
        judged = list(judged)
        outcomes = Counter(each.outcome for each in judged)
        confident = [each.outcome for each in judged if (each.ok_confidence or 0) >= CONFIDENT]
        return cls(
            len(judged),
            sum(each.is_request for each in judged),
            outcomes["right"],
            outcomes["wrong"],
            outcomes["refused"],
            outcomes["rightly_refused"],
            len(confident),
            confident.count("right"),
        )

    @property
    def shares(self) -> dict[str, Share]:
        return {
            "right": Share(self.right, self.requests),
            "wrong": Share(self.wrong, self.inputs),
            "refused": Share(self.refused, self.requests),
            "rightly_refused": Share(self.rightly_refused, self.inputs - self.requests),
            "confident_right": Share(self.confident_right, self.confident),
        }

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {f"{name}_rate": share.rate for name, share in self.shares.items()}

    def table(self, title: str = "What an application receives") -> Table:
        labels = (*LABELS.values(), f"Right at {CONFIDENT} or more")
        wholes = ("requests", "inputs", "requests", "non-requests", "such ok frames")
        rows: list[tuple[str, ...]] = [
            (label, f"{share.times:,} of {share.of:,} {whole}", percent(share.rate))
            for label, whole, share in zip(labels, wholes, self.shares.values(), strict=True)
            if share.of
        ]
        return Table(title, ("", "Count", "%"), rows, labels=2)
