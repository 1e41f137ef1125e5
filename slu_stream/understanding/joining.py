"""Wholes from parts that are tagged apart: a month and a day, or an hour and a period of the day."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from slu_stream.languages import has_unheard
from slu_stream.slots import Slot
from slu_stream.understanding.analysis import Fill, Meaning, Utterance
from slu_stream.understanding.resolver import Resolver

# The order in which parts read as a phrase. A part without a type is a word such as "next".
_ORDER = (None, "weekday", "date", "day_of_month", "month", "year", "time", "period_of_day")
_RANKS = {kind: rank for rank, kind in enumerate(_ORDER)}
_SHARED = ("month", "year", "period_of_day")  # said once for several: "july seventh or eighth"
_WHOLES = {kind: Slot(kind) for kind in ("date", "time", "range")}


def join(utterance: Utterance, meaning: Meaning, resolver: Resolver) -> None:
    """Add each whole that the standing parts make. Too few parts, such as a month alone, make none."""
    parts: dict[str, list[Fill]] = {}
    for fill in meaning.fills:
        if fill.slot.part_of and not fill.reason:
            parts.setdefault(fill.slot.part_of, []).append(fill)
    if not parts:
        return
    meaning.joined = [
        whole
        for name, members in parts.items()
        for group in _groups(members)
        if (whole := _whole(name, group, utterance, resolver))
    ]
    for whole in meaning.joined:
        for part in parts[whole.name]:
            _settle(part, whole)


def _groups(parts: list[Fill]) -> list[list[Fill]]:
    """A part that is said again starts another whole. Each group is in spoken order."""
    groups: list[dict[str, Fill]] = [{}]
    for part in parts:
        if part.name in groups[-1]:
            groups.append({})
        groups[-1][part.name] = part
    if len(groups) == 1:
        return [parts]
    for kind in _SHARED:
        said = [part for part in parts if part.slot.type == kind]
        for group in groups if len(said) == 1 else ():
            if any(part.slot.type != "weekday" for part in group.values()):
                group[said[0].name] = said[0]
    return [sorted(group.values(), key=lambda part: part.span) for group in groups]


def _whole(name: str, parts: list[Fill], utterance: Utterance, resolver: Resolver) -> Fill | None:
    first, last = parts[0], parts[-1]
    hours = [part for part in parts if part.slot.type == "time"]
    if hours:
        kind, phrase = "time" if len(hours) == 1 else "range", " - ".join([hour.text for hour in hours])
    else:
        ordered = sorted(parts, key=lambda part: _RANKS.get(part.slot.type, 0))
        kind, phrase = "date", " ".join([part.text for part in ordered])
    prefer = next(filter(None, [part.slot.prefer for part in parts]), None)
    found = resolver.whole(kind, prefer, phrase, utterance.now)
    span, words = (first.span[0], last.span[1]), utterance.words[first.span[0] : last.span[1]]
    if not found.recognised or (len(words) > 1 and has_unheard("".join([word.word for word in words]))):
        return None
    possible = (
        _agreeing(hours, found.readings or (found.value,)) if hours else found.readings or (found.value,)
    )
    text, mentions = " ".join([part.text for part in parts]), tuple([part.mentions[0] for part in parts])
    place = (span, first.start, last.end, mentions)
    readings = tuple(possible) if len(possible) > 1 else ()
    return Fill(name, _WHOLES[kind], text, *place, possible[0], readings, found.fault, found.dated)


def _agreeing(hours: list[Fill], readings: Sequence[Any]) -> Sequence[Any]:
    """The readings of a time, or of a range, that its settled hours leave."""
    settled = [hour.value for hour in hours if hour.value and not hour.readings]
    if len(hours) == 1:
        return settled or readings
    if len(settled) == len(hours) == 2:
        return [{"start": settled[0], "end": settled[1]}]
    return deepcopy([ends for ends in readings if ends and {*settled} <= {*ends.values()}] or readings)


def _settle(part: Fill, whole: Fill) -> None:
    """Give a bare hour the one reading that its whole leaves: "nine" in "nine to five pm"."""
    if part.readings and not whole.readings and whole.span[0] <= part.span[0] < whole.span[1]:
        said = whole.value.values() if isinstance(whole.value, dict) else [whole.value]
        if len(left := [reading for reading in part.readings if reading in said]) == 1:
            part.value, part.readings = left[0], ()
