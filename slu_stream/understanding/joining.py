"""Wholes from parts that are tagged apart: a month and a day, or an hour and a period of the day."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import replace
from datetime import datetime

from slu_stream.frames import Concept
from slu_stream.slots import Slot
from slu_stream.understanding.resolver import Resolved, Resolver

# The order in which parts read as a phrase. A part without a type is a word such as "next".
_ORDER = (None, "weekday", "date", "day_of_month", "month", "year", "time", "period_of_day")
_RANKS = {kind: rank for rank, kind in enumerate(_ORDER)}
_SHARED = ("month", "year", "period_of_day")  # said once for several: "july seventh or eighth"


class Joiner:
    def __init__(self, slots: Mapping[str, Slot], resolver: Resolver) -> None:
        self._slots, self._resolver = slots, resolver

    def join(self, parts: list[Concept], now: datetime | None) -> Iterator[tuple[Concept, Resolved]]:
        """Each whole that the parts make. Too few parts, such as a month alone, make none."""
        wholes: dict[str, list[Concept]] = {}
        for part in parts:
            wholes.setdefault(self._slots[part.name].part_of or "", []).append(part)
        for name, members in wholes.items():
            for group in self._groups(members) if len(members) > 1 else (members,):
                found = self._resolver.whole(*self._phrase(group), now)
                if found.recognised:
                    yield _concept(name, group, found), found

    def _kind(self, part: Concept) -> str | None:
        return self._slots[part.name].type

    def _groups(self, parts: list[Concept]) -> list[list[Concept]]:
        """A part that is said again starts another whole. Each group is in spoken order."""
        groups: list[dict[str, Concept]] = [{}]
        for part in parts:
            if part.name in groups[-1]:
                groups.append({})
            groups[-1][part.name] = part
        if len(groups) == 1:
            return [parts]
        for kind in _SHARED:
            said = [part for part in parts if self._kind(part) == kind]
            for group in groups if len(said) == 1 else ():
                if any(self._kind(part) != "weekday" for part in group.values()):
                    group[said[0].name] = said[0]
        return [sorted(group.values(), key=lambda part: part.span) for group in groups]

    def _phrase(self, group: list[Concept]) -> tuple[str, str | None, str]:
        """The type of a whole, which way it looks in time, and its parts as one phrase."""
        if len(group) == 1:
            slot = self._slots[group[0].name]
            return "time" if slot.type == "time" else "date", slot.prefer, group[0].text
        prefer = next(filter(None, [self._slots[part.name].prefer for part in group]), None)
        hours = [part for part in group if self._kind(part) == "time"]
        if not hours:
            ordered = sorted(group, key=lambda part: _RANKS.get(self._kind(part), 0))
            return "date", prefer, " ".join([part.text for part in ordered])
        periods = [
            part.text for part in group if self._kind(part) == "period_of_day" and _settles(part, hours)
        ]
        said = " - ".join([hour.text for hour in hours])
        return "time" if len(hours) == 1 else "range", prefer, " ".join([said, *periods])


def narrowed(part: Concept, whole: Concept) -> Concept:
    """A bare hour with the one reading that its whole leaves: "eight" in "eight in the evening"."""
    if whole.readings or not whole.span[0] <= part.span[0] < whole.span[1]:
        return part
    said = whole.value.values() if isinstance(whole.value, dict) else [whole.value]
    left = [reading for reading in part.readings if reading in said]
    return replace(part, value=left[0], readings=()) if len(left) == 1 else part


def _settles(period: Concept, hours: list[Concept]) -> bool:
    """Only a bare hour needs a period, and "morning flights before twelve" leave before noon."""
    is_noon = period.value == "morning" and hours[-1].value == "12:00"
    return any(hour.readings for hour in hours) and not is_noon


def _concept(name: str, parts: list[Concept], found: Resolved) -> Concept:
    first, last = parts[0], parts[-1]
    value, readings = deepcopy(found[:2]) if isinstance(found.value, dict) else found[:2]
    text = " ".join([part.text for part in parts])
    confidence = min([part.confidence or 0.0 for part in parts])
    return Concept(
        name, text, value, (first.span[0], last.span[1]), first.start, last.end, confidence, readings
    )
