"""What a domain declares about its slots, and what an application knows about a turn."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import datetime, tzinfo
from typing import Any, Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from slu_stream.errors import SluError

LONG_LIST = 200
"""A slot with more values than this has some that sound alike, or like other words."""


@dataclass(frozen=True, slots=True)
class ListedValue:
    value: str  # the canonical spelling, which frames carry
    say: tuple[str, ...] = ()  # other ways to say it


@dataclass(frozen=True, slots=True)
class Slot:
    """How a slot's words become a value. Listed values are tried first, then the type."""

    type: str | None = None  # a name known to `slu_stream.values`
    values: tuple[ListedValue, ...] = ()
    open: bool = False  # words that match nothing are expected; without a type they are their own value
    multiple: bool = False  # one turn may fill it more than once
    coordinated: bool = False  # it may, if the values are joined by "and" or "or"
    min: float | None = None
    max: float | None = None
    step: int | None = None  # only `min` and the numbers a multiple of this above it are allowed
    prefer: str | None = None  # "future" or "past"
    part_of: str | None = None  # the name under which it is joined with other parts
    length: tuple[int, ...] = ()  # the numbers of digits or letters that a value may have
    pattern: str | None = None  # a regular expression that they must match
    spelled: bool = False  # a listed value may be said, spelled, or both
    full: bool = False  # a date's day, month and year must all be said
    region: str | None = None  # such as "GB", which settles the order of day and month

    @property
    def is_dictated(self) -> bool:
        """Whether its values may be read out a symbol at a time."""
        return self.spelled or self.type in ("digits", "code", "letters")

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if value != getattr(_PLAIN, key)}

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> "Slot":
        values = tuple(ListedValue(item["value"], tuple(item["say"])) for item in fields.get("values", ()))
        return cls(**{**fields, "values": values, "length": tuple(fields.get("length", ()))})


_PLAIN = Slot()


@dataclass(frozen=True, slots=True, eq=False)
class ItemKind:
    """One sort of thing that a request may list several of. Words are in spoken form."""

    name: str
    slots: Sequence[str]
    required: Sequence[str]
    lists: Sequence[str]  # slots that one item may fill more than once
    leading: Sequence[str]  # slots that may come before its head
    count: str | None  # the slot that says how many
    counts_article: bool  # "a" fills that slot
    head: str | None  # the slot that says which thing it is
    nouns: Sequence[str]  # the file's own words for the thing
    marks: Mapping[str, Sequence[str]]  # for a slot, the words that announce it; "" if it needs none


@dataclass(frozen=True, slots=True)
class Context:
    """What the application knows about the turn to come."""

    now: datetime | Literal["clock"] | None = "clock"  # None leaves relative values unresolved
    timezone: tzinfo | None = None  # None is the zone of `now`, or else this machine's
    expect: str | None = None  # the slot that was just asked for
    values: Mapping[str, Sequence[str]] = field(default_factory=dict)  # this caller's own slot values
    intents: Sequence[str] | None = None  # the only ones that this turn may have; None is all
    facts: Mapping[str, Any] = field(default_factory=dict)  # for the `requires_context` of hassil's files

    def reference_time(self) -> datetime | None:
        """The moment that relative values are resolved against, in the caller's zone."""
        if self.now is None:
            return None
        if self.now == "clock":
            return datetime.now().replace(second=0, microsecond=0).astimezone(self.timezone)
        if self.timezone is None:
            return self.now
        if self.now.tzinfo is None:
            return self.now.replace(tzinfo=self.timezone)
        return self.now.astimezone(self.timezone)


def read_moment(name: str, text: str) -> datetime:
    """A context's `now`, from the option or key with this name."""
    with suppress(ValueError):
        if 1900 < (moment := datetime.fromisoformat(text)).year < 3000:
            return moment
    raise SluError(f"{name}: {text[:40]!r} is not a date or time such as 2027-01-08T09:00")


def read_zone(name: str, text: str) -> ZoneInfo:
    try:
        return ZoneInfo(text)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise SluError(f"{name}: {text[:40]!r} is not a time zone such as Europe/Paris") from None
