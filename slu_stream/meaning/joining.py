"""Wholes from parts that are tagged apart: a month and a day, or an hour and a period of the day."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache

from slu_stream.frames import Concept
from slu_stream.meaning.mentions import Item
from slu_stream.meaning.resolver import Resolved, Resolver
from slu_stream.slots import Slot

# The order in which parts read as a phrase. A part without a type is a word such as "next" or "late".
_ORDER = {
    None: 0,
    "weekday": 1,
    "date": 2,
    "day_of_month": 3,
    "month": 4,
    "year": 5,
    "time": 6,
    "period_of_day": 7,
}
_SHARED = ("month", "year", "period_of_day")  # said once for several: "july seventh or eighth"
_UNTIL = {"en": "to", "fr": "à"}


@cache
def _slot(kind: str, prefer: str | None) -> Slot:
    return Slot(kind, prefer=prefer)


def join(
    items: Sequence[Item], resolver: Resolver, now: datetime | None, lang: str
) -> Iterator[tuple[Concept, Resolved]]:
    """Each whole that the parts make. Too few parts, such as a month alone, make none."""
    wholes: dict[str, list[Item]] = {}
    for item in items:
        if item.slot.part_of and not item.doubt:
            wholes.setdefault(item.slot.part_of, []).append(item)
    for name, parts in wholes.items():
        for group in _groups(parts) if len(parts) > 1 else [parts]:
            kind, text = _phrase(group, lang)
            prefer = next((part.slot.prefer for part in group if part.slot.prefer), None)
            found = resolver.whole(_slot(kind, prefer), text, now)
            if found.recognised:
                yield _concept(name, group, found), found


def _groups(parts: list[Item]) -> list[list[Item]]:
    """A part that is said again starts another whole."""
    groups: list[list[Item]] = [[]]
    for part in parts:
        if any(other.name == part.name for other in groups[-1]):
            groups.append([])
        groups[-1].append(part)
    for kind in _SHARED if len(groups) > 1 else ():
        said = [part for part in parts if part.slot.type == kind]
        for group in groups:
            if len(said) == 1 and said[0] not in group and any(p.slot.type != "weekday" for p in group):
                group.append(said[0])
    return groups


def _phrase(group: list[Item], lang: str) -> tuple[str, str]:
    """The type of a whole, and its parts as one phrase."""
    parts = sorted(group, key=lambda part: _ORDER.get(part.slot.type, 0))
    hours = [part.concept.text for part in parts if part.slot.type == "time"]
    periods = [part.concept.value for part in parts if part.slot.type == "period_of_day"]
    is_noon = periods == ["morning"] and any(part.concept.value == "12:00" for part in parts)
    if hours and (is_noon or not any(part.concept.readings for part in parts)):  # only a bare hour needs a period
        parts = [part for part in parts if part.slot.type == "time"]
    if len(hours) == 2:
        rest = [part.concept.text for part in parts if part.slot.type == "period_of_day"]
        return "range", " ".join([hours[0], _UNTIL[lang], hours[1], *rest])
    return "time" if hours else "date", " ".join([part.concept.text for part in parts])


def _concept(name: str, group: list[Item], found: Resolved) -> Concept:
    parts = sorted([part.concept for part in group], key=lambda concept: concept.span)
    first, last = parts[0], parts[-1]
    return Concept(
        name,
        " ".join([part.text for part in parts]),
        found.value,
        (first.span[0], last.span[1]),
        first.start,
        last.end,
        min((part.confidence for part in parts if part.confidence is not None), default=None),
        found.readings,
    )
