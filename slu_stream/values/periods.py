"""Stretches of the calendar that have a name: "next week", "March 2019", "the first week of May"."""

import re
from collections.abc import Callable
from datetime import date, timedelta

from slu_stream.languages import Language
from slu_stream.values import dates
from slu_stream.values.clock import Clock
from slu_stream.values.dates import SHIFT, STEPS, YEAR

Period = tuple[date, date]
"""The first day and the last."""

BARE_YEAR = r"(?:19|20) ?(?:\d\d|0 \d)"
_UNIT = "week|weekend|month|quarter|year"
_MONTHS_IN = {"month": 1, "quarter": 3, "half": 6, "year": 12}
_DECIDING_DAY = {"week": 3, "weekend": 5}  # a week belongs to the month of its Thursday
_PARTS = {"early": 0, "start": 0, "mid": 1, "late": 2, "end": 2}
_DAY = timedelta(1)


def period(said: str, language: Language, clock: Clock) -> Period | None:
    """The period that a date's gloss names, if it names one."""
    said = said.removeprefix("in ")
    for pattern, rule in _RULES:
        if (match := re.fullmatch(pattern, said)) and (found := rule(match, language, clock)):
            return found
    return None


def _around(day: date, unit: str, step: int = 0) -> Period:
    """The unit of the calendar that holds a day, or one some steps from it."""
    if size := _MONTHS_IN.get(unit):
        first = dates.month_start(day, step * size - (day.month - 1) % size)
        return first, dates.month_start(first, size) - _DAY
    if unit == "day":
        return day, day
    sunday = dates.in_week_of(day + timedelta(weeks=step), 6)
    return sunday - timedelta(1 if unit == "weekend" else 6), sunday


def _whole(said: str, language: Language, clock: Clock) -> Period | None:
    """What a part is taken from. In "the end of the month", it is this month."""
    if re.fullmatch(f"day|{_UNIT}", bare := said.removeprefix("in ")):
        return _around(clock.today, bare)
    found = period(said, language, clock)
    return found if found and (found[1] - found[0]).days < 366 else None


def _relative(match: re.Match[str], language: Language, clock: Clock) -> Period | None:
    shift, unit = match.groups()
    if shift == "coming" and unit == "weekend" and clock.today.weekday() < 5:
        shift = "this"
    return _around(clock.today, unit, STEPS[shift]) if shift or unit == "weekend" else None


def _quarters(match: re.Match[str], language: Language, clock: Clock) -> Period:
    ends = sorted(_around(clock.today, "quarter", STEPS[match[1]] * count) for count in (1, int(match[2])))
    return ends[0][0], ends[1][1]


def _month(match: re.Match[str], language: Language, clock: Clock) -> Period:
    return _around(dates.month_named(match.groupdict(), clock), "month")


def _year(match: re.Match[str], language: Language, clock: Clock) -> Period:
    return _around(date(dates.year_of(match[1] or match[2], clock), 1, 1), "year")


def _decade(match: re.Match[str], language: Language, clock: Clock) -> Period:
    year = int((match[1] or match[2]).replace(" ", ""))
    year += 1900 if year < 100 else 0
    return date(year, 1, 1), date(year + 9, 12, 31)


def _week_of(match: re.Match[str], language: Language, clock: Clock) -> Period | None:
    days = dates.dates_of(match[2], language, clock)
    return _around(days[0], match[1]) if len(days) == 1 else None


def _counted(match: re.Match[str], language: Language, clock: Clock) -> Period | None:
    """The "second week of May", the "last three months of 2020", or "week twelve"."""
    fields, unit = match.groupdict(), match["unit"]
    if not (whole := _whole(fields["whole"] or "year", language, clock)):
        return None
    days = [whole[0] + timedelta(offset) for offset in range((whole[1] - whole[0]).days + 1)]
    units = sorted({_around(day, unit) for day in days if _DECIDING_DAY.get(unit) in (None, day.weekday())})
    count = int(fields.get("count") or 1)
    start = (int(fields["nth"]) - 1) * count if fields["nth"] else len(units) - count
    if len(units) < 2 or not 0 <= start < start + count <= len(units):
        return None
    return units[start][0], units[start + count - 1][1]


def _part(match: re.Match[str], language: Language, clock: Clock) -> Period | None:
    """The early, middle or late part of a week, a month or a year."""
    if not (whole := _whole(match[2], language, clock)):
        return None
    first, part = whole[0], _PARTS[match[1]]
    if whole == _around(first, "year"):
        return dates.month_start(first, 4 * part), dates.month_start(first, 4 * part + 4) - _DAY
    if whole == _around(first, "month"):
        start, end = ((0, 14), (9, 19), (15, whole[1].day - 1))[part]
    elif whole == _around(first, "week"):
        start, end = ((0, 2), (1, 3), (3, 6))[part]
    else:
        return None
    return first + timedelta(start), first + timedelta(end)


def _rest(match: re.Match[str], language: Language, clock: Clock) -> Period | None:
    whole = _whole(match[1], language, clock)
    return (clock.today, whole[1]) if whole and whole[0] <= clock.today <= whole[1] else None


# Compiled on first use, since most programs read no period.
_RULES: list[tuple[str, Callable[[re.Match[str], Language, Clock], Period | None]]] = [
    (rf"(?:({SHIFT}) )?({_UNIT})", _relative),
    ("week week", lambda match, language, clock: _around(clock.today, "week", 2)),  # the week after next
    (r"(next|coming|last|past) ([1-9]\d?) quarter", _quarters),
    (dates.MONTH_AND_YEAR, _month),
    (rf"(?P<year>\d{{4}}|(?:{SHIFT}) year) (?:in )?M(?P<month>\d+)", _month),
    (rf"({BARE_YEAR})|year (?=\d)({YEAR})", _year),
    (r"((?:1[89]|20) ?\d0|[3-9]0) decade|decade ((?:1[89]|20) ?\d0|[3-9]0)", _decade),
    (r"(week|weekend) (?:of |(?!\d+$))(.+)", _week_of),
    (r"(?P<unit>week) (?P<nth>\d\d?)(?: (?P<whole>(?!M).+))?", _counted),
    (r"(?P<nth>[1-4]) th (?P<unit>quarter)(?P<whole>)", _counted),
    (
        rf"(?:(?P<nth>\d\d?) th|last) (?:(?P<count>\d\d?) )?"
        rf"(?P<unit>day(?<!th day)|half|{_UNIT}) (?P<whole>.+)",
        _counted,
    ),
    (rf"({'|'.join(_PARTS)}) (.+)", _part),
    ("rest (.+)", _rest),
]
