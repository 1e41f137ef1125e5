"""Dates. A rule raises ValueError for one that cannot exist."""

import re
from collections.abc import Callable
from datetime import date, timedelta

from slu_stream.languages import Language
from slu_stream.values.clock import Clock
from slu_stream.values.gloss import gloss

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october",
    "november", "december",
)  # fmt: skip
STEPS = {"this": 0, "next": 1, "last": -1, None: 0}
SHIFT = "this|next|last"
YEAR = rf"\d{{4}}|(?:1\d|20) (?:\d\d|0 \d)|(?:(?:{SHIFT}) )?year"
UNIT = "day|week|fortnight|month|year"

_DAY = r"(?P<day>\d\d?)(?: th(?: day)?)?"
_MONTH = rf"(?:(?P<shift>{SHIFT}) )?(?:M(?P<month>\d+)|(?(shift)(?P<relative>month)|(?!)))"
_AND_YEAR = rf"(?: (?:in )?(?P<year>{YEAR}))?"
_CALENDAR = [
    re.compile(pattern)
    for pattern in (
        _DAY,
        rf"{_DAY} (?:in )?{_MONTH}{_AND_YEAR}",
        rf"{_MONTH} {_DAY}{_AND_YEAR}",
        rf"{_DAY} {_MONTH} (?P<year>\d\d)",
        rf"{_MONTH} (?P<day>\d\d?) th (?P<year>\d\d)",
        rf"(?P<year>\d{{4}}) {_MONTH} {_DAY}",
    )
]
_NTH = re.compile(
    rf"(?:(?P<nth>[1-5]) th W(?P<weekday>\d)|last W(?P<final>\d)|last day|end) (?:in )?{_MONTH}{_AND_YEAR}"
)
_WEEKDAY = re.compile(rf"(?:({SHIFT}) )?W(\d)")
_OFFSET = re.compile(
    rf"(?P<before>in |ago )?(?:(?P<count>\d+) )?(?P<unit>{UNIT})"
    r"(?: (?P<after>ago|hence)| (?:(?P<link>from|in|before) )?(?P<base>.+))?"
)
_NUMERIC = re.compile(r"(\d+)/(\d+)(?:/(\d\d|\d{4}|\d))?")
_FOLLOWING = re.compile(r"(\S+) (next|last)\b")
_TRAILING = re.compile(r"(W\d) (next|last)$")
_DAY_AND_THOUSANDS = re.compile(r"(M\d+) ([23])(2\d{3})\b")  # "may twenty | two thousand ten"
_LONGEST_SEARCH = 96  # months: far enough to meet a leap day, or a Friday the 31st


def date_gloss(tokens: list[str], language: Language) -> str:
    said = gloss(tokens, language, "date").removeprefix("from ").replace("month M", "M")
    if "next" in said or "last" in said:
        said = (_FOLLOWING if language.values.adjectives_follow else _TRAILING).sub(r"\2 \1", said)
    if "of " in said:  # "le douze du mois"
        said = said.replace("of month", "this month").replace("of ", "")
    return _DAY_AND_THOUSANDS.sub(r"\1 \g<2>0 \3", said) if "M" in said else said


def day(tokens: list[str], language: Language, clock: Clock) -> list[str]:
    said = date_gloss(tokens, language)
    if "W" in said and any(f"{name}s" in tokens for name in language.values.names["weekday"].split("|")):
        return []  # "on mondays" is no one day
    return [found.isoformat() for found in dates_of(said, language, clock)]


def weekday(tokens: list[str], language: Language, clock: Clock) -> list[str]:
    match = re.fullmatch(r"(?:this )?W(\d)", date_gloss(tokens, language))
    return [WEEKDAYS[int(match[1])]] if match else []


def month(tokens: list[str], language: Language, clock: Clock) -> list[str]:
    match = re.fullmatch(r"(?:in )?M(\d+)", date_gloss(tokens, language))
    return [MONTHS[int(match[1]) - 1]] if match else []


def day_of_month(tokens: list[str], language: Language, clock: Clock) -> list[int]:
    match = re.fullmatch(_DAY, date_gloss(tokens, language))
    return [date(2000, 1, int(match["day"])).day] if match else []


def year(tokens: list[str], language: Language, clock: Clock) -> list[int]:
    said = date_gloss(tokens, language).removeprefix("in ").removeprefix("year ")
    return [year_of(said, clock)] if said != "year" and re.fullmatch(YEAR, said) else []


def year_of(said: str, clock: Clock) -> int:
    if said.endswith("year"):
        return clock.today.year + STEPS.get(said.split()[0], 0)
    number = int(said.replace(" ", ""))
    if number >= 100:
        return number
    latest = clock.today.year + (0 if clock.prefer == "past" else 20)  # two digits name the nearest such year
    return latest - (latest - number) % 100


def shifted(start: date, count: int, unit: str) -> date:
    """A date some days, weeks, months or years on. A month that is too short gives its last day."""
    if unit in ("month", "year"):
        first = month_start(start, count * (12 if unit == "year" else 1))
        return first.replace(day=min(start.day, month_end(first).day))
    return start + timedelta(count * {"day": 1, "week": 7, "fortnight": 14}[unit])


def month_start(start: date, months: int = 0) -> date:
    years, index = divmod(start.month - 1 + months, 12)
    return date(start.year + years, index + 1, 1)


def month_end(start: date) -> date:
    return month_start(start, 1) - timedelta(1)


def in_week_of(start: date, weekday: int) -> date:
    return start + timedelta(weekday - start.weekday())


def dates_of(said: str, language: Language, clock: Clock, near: tuple[date, int] | None = None) -> list[date]:
    """Each reading of a glossed date. One given only in part is sought from `near`, in its direction."""

    def origin() -> tuple[date, int]:
        return near or (clock.today, clock.direction)

    if match := _NTH.fullmatch(said):
        return [_nth_in_month(match, clock)]
    offset = _OFFSET.fullmatch(said)
    if offset and offset["base"] and (offset["link"] or offset["base"][0] in "DW"):
        count = int(offset["count"] or 1) * (-1 if offset["link"] == "before" else 1)
        bases = dates_of(offset["base"], language, clock, near)
        return [shifted(base, count, offset["unit"]) for base in bases]
    named = _WEEKDAY.search(said)
    if not named:
        return _without_weekday(said, None, language, clock, origin)
    shift, wanted = named[1], int(named[2])
    rest = " ".join((said[: named.start()] + said[named.end() :]).split())
    if re.fullmatch(r"\d+(?: th)? W\d", said):  # "two fridays", "the second saturday"
        return []
    if not rest:
        return _weekday(shift, wanted, language, clock, origin)
    if rest in ("week", "fortnight"):  # "friday week", "vendredi en huit"
        return [shifted(_weekday(None, wanted, language, clock, origin)[0], 1, rest)]
    if match := re.fullmatch(rf"({SHIFT}) week", rest):
        return [in_week_of(shifted(clock.today, STEPS[match[1]], "week"), wanted)]
    found = _without_weekday(rest, wanted, language, clock, origin)
    if "week" in rest:  # "monday in two weeks"
        return [in_week_of(reading, wanted) for reading in found]
    agreeing = [reading for reading in found if reading.weekday() == wanted]
    if found and not agreeing:
        raise ValueError("that date is another day of the week")
    return agreeing


_Origin = Callable[[], tuple[date, int]]


def _weekday(shift: str | None, wanted: int, language: Language, clock: Clock, origin: _Origin) -> list[date]:
    start, direction = origin() if shift in (None, "this") else (clock.today, STEPS[shift])
    days = (wanted - start.weekday()) * direction % 7
    nearest = start + timedelta(direction * (days if shift == "this" else days or 7))
    if shift != "next":
        return [nearest]
    readings = [nearest, in_week_of(start + timedelta(7), wanted)]
    return list(dict.fromkeys(readings[::-1] if language.values.next_skips else readings))


def _without_weekday(
    said: str, weekday: int | None, language: Language, clock: Clock, origin: _Origin
) -> list[date]:
    if match := re.fullmatch(r"D(-?\d)", said):
        return [clock.today + timedelta(int(match[1]))]
    for pattern in _CALENDAR:
        if match := pattern.fullmatch(said):
            return [_on_calendar(match.groupdict(), weekday, clock, origin)]
    match = _OFFSET.fullmatch(said)
    if match and not match["base"] and (match["after"] or (match["count"] and match["before"])):
        return [shifted(clock.today, int(match["count"] or 1) * (-1 if "ago" in said else 1), match["unit"])]
    if match := _NUMERIC.fullmatch(said):
        return _numeric(match, language, clock, origin)
    return []


def _on_calendar(fields: dict[str, str | None], weekday: int | None, clock: Clock, origin: _Origin) -> date:
    number, named = int(fields["day"] or 0), int(fields.get("month") or 0)
    date(2000, named or 1, number)  # "february thirtieth" is impossible even without a clock
    shift, said_year = fields.get("shift"), fields.get("year")
    if fields.get("relative"):
        return month_start(clock.today, STEPS[shift]).replace(day=number)
    if said_year:
        return date(year_of(said_year, clock), named, number)
    start, direction = (clock.today, STEPS[shift]) if shift in ("next", "last") else origin()
    for step in range(_LONGEST_SEARCH + 1):
        if named and (start.month - 1 + step * direction) % 12 + 1 != named:
            continue
        first = month_start(start, step * direction)
        found = first + timedelta(number - 1)
        exists = found.month == first.month and (found - start).days * direction >= 0
        if exists and (named or weekday in (None, found.weekday())):
            return found
    raise ValueError("no such date")


def month_named(fields: dict[str, str | None], clock: Clock) -> date:
    """The first day of the month in a match of the month and year patterns."""
    shift, said_year = fields.get("shift"), fields.get("year")
    if not fields["month"]:
        return month_start(clock.today, STEPS[shift])
    named = int(fields["month"])
    if said_year:
        return date(year_of(said_year, clock), named, 1)
    direction = STEPS[shift] or clock.direction
    months = (named - clock.today.month) * direction % 12
    return month_start(clock.today, direction * (months or 12 * abs(STEPS[shift])))


def whole_month(said: str, clock: Clock) -> date | None:
    match = re.fullmatch(rf"(?:in )?{_MONTH}{_AND_YEAR}", said)
    return month_named(match.groupdict(), clock) if match else None


def _nth_in_month(match: re.Match[str], clock: Clock) -> date:
    """ "The first Friday of next month", "the last Monday in May", "the end of the month"."""
    first = month_named(match.groupdict(), clock)
    if match["nth"]:
        return first.replace(
            day=1 + (int(match["weekday"]) - first.weekday()) % 7 + 7 * (int(match["nth"]) - 1)
        )
    last = month_end(first)
    return last - timedelta((last.weekday() - int(match["final"])) % 7) if match["final"] else last


def _numeric(match: re.Match[str], language: Language, clock: Clock, origin: _Origin) -> list[date]:
    first, second, third = match.groups()
    if len(first) == 4:
        return [date(int(first), int(second), int(third))] if third else []
    orders = [(first, second), (second, first)] if language.values.month_first else [(first, second)]
    possible = [order for order in dict.fromkeys(orders) if 0 < int(order[1]) <= 12]
    if not possible:
        raise ValueError("no such month")
    found = [
        _on_calendar({"day": number, "month": named, "year": third}, None, clock, origin)
        for number, named in possible
    ]
    return list(dict.fromkeys(found))
