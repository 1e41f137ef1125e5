"""Dates. A rule raises ValueError for one that cannot exist."""

import re
from datetime import date, timedelta

from slu_stream.languages import Language
from slu_stream.values.clock import Clock
from slu_stream.values.gloss import gloss
from slu_stream.values.holidays import holiday, nth_weekday

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october",
    "november", "december",
)  # fmt: skip
STEPS = {"this": 0, "next": 1, "coming": 1, "last": -1, "past": -1, None: 0}
SHIFT = "this|next|coming|last|past"
YEAR = rf"\d{{4}}|(?:1\d|20) (?:\d\d|0 \d)|(?:(?:{SHIFT}) )?year"
UNIT = "day|week|fortnight|month|year"

_DAY = r"(?P<day>\d\d?)(?: th(?: day)?)?"
_MONTH = rf"(?:(?P<shift>{SHIFT}) )?(?:M(?P<month>\d+)|(?(shift)(?P<relative>month)|(?!)))"
_AND_YEAR = rf"(?: (?:in )?(?:year (?=\d))?(?P<year>{YEAR}))?"
MONTH_AND_YEAR = _MONTH + _AND_YEAR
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
_HOLIDAY = re.compile(rf"(?:(?P<shift>{SHIFT}) )?(?P<rule>H\S+){_AND_YEAR}")
_BESIDE = re.compile(r"W(\d) (before|after) (.+)")
_LENGTH = re.compile(rf"(?:and )?(\d+) ({UNIT}|night) ?")
_WEEKDAY = re.compile(rf"(?:({SHIFT}) )?W(\d)")
_OFFSET = re.compile(
    rf"(?P<before>in |after |ago )?(?:(?P<count>\d+) )?(?P<unit>{UNIT})"
    r"(?: (?P<after>ago|hence)| (?:(?P<link>from|after|before) )?(?P<base>.+))?"
)
_NUMERIC = re.compile(r"(\d+)/(\d+)(?:/(\d\d|\d{4}|\d))?")
_FOLLOWING = re.compile(
    rf"\b([WMH]\S+|{UNIT}|weekend|quarter|\d+(?= \w+ (?:{UNIT}|quarter))) (next|coming|last)\b"
)
_TRAILING = re.compile(r"(W\d) (next|last|past)$")
_IDLE = re.compile(  # words that matter only in some places
    r"^(?:(?:from|starting) )+|\bmonth (?=M)|\b(?:early|late) (?=[DW])"
    r"|\bat (?![\d ]+$)"  # "friday at five"
    rf"|\bduring (?!\d+ (?:{UNIT}))"  # "pendant trois jours à partir de lundi"
    r"|\bof (?![DW]|\d\d?\b(?! \d))"  # "the week of monday", "la semaine du 20"
)
_DAY_AND_THOUSANDS = re.compile(r"(M\d+) ([23])(2\d{3})\b")  # "may twenty | two thousand ten"
_LONGEST_SEARCH = 96  # months: far enough to meet a leap day, or a Friday the 31st


def date_gloss(tokens: list[str], language: Language) -> str:
    said = gloss(tokens, language, "date")
    if "next" in said or "last" in said or "coming" in said or "past" in said:
        said = (_FOLLOWING if language.values.adjectives_follow else _TRAILING).sub(r"\2 \1", said)
    if "years" in said:  # "les années 80"
        said = re.sub(r"years (?=\d)", "decade ", said).replace("years", "year")
    said = _IDLE.sub(
        "", said.replace("of month M", "M").replace("of month", "this month")
    )  # "le douze du mois"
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
    return clock.latest_year - (clock.latest_year - number) % 100


def day_in(year: str, month: int, number: int, clock: Clock) -> date:
    """Where the past is preferred, two digits never name a day that is still to come."""
    found = date(year_of(year, clock), month, number)
    is_short = re.fullmatch(r"\d ?\d", year) is not None
    if is_short and clock.prefer == "past" and clock.moment and found > clock.moment.date():
        return found.replace(year=found.year - 100)
    return found


def shifted(start: date, count: int, unit: str) -> date:
    """A date some days, weeks, months or years on. A month that is too short gives its last day."""
    if unit in ("month", "year"):
        first = month_start(start, count * (12 if unit == "year" else 1))
        return first.replace(day=min(start.day, month_end(first).day))
    return start + timedelta(count * {"day": 1, "week": 7, "fortnight": 14}[unit])


def moved(start: date, length: str, direction: int) -> date | None:
    """A date that lies a glossed duration away, if that is in whole days or longer units."""
    if not length or _LENGTH.sub("", length):
        return None
    for count, unit in _LENGTH.findall(length):
        start = shifted(start, direction * int(count), "day" if unit == "night" else unit)
    return start


def month_start(start: date, months: int = 0) -> date:
    years, index = divmod(start.month - 1 + months, 12)
    return date(start.year + years, index + 1, 1)


def month_end(start: date) -> date:
    return month_start(start, 1) - timedelta(1)


def in_week_of(start: date, weekday: int) -> date:
    return start + timedelta(weekday - start.weekday())


def dates_of(said: str, language: Language, clock: Clock) -> list[date]:
    """Each reading of a glossed date."""
    if match := _NTH.fullmatch(said):
        return [_nth_in_month(match, clock)]
    if match := _BESIDE.fullmatch(said):  # "the saturday before christmas"
        direction = 1 if match[2] == "after" else -1
        return [_nearest(int(match[1]), base, direction) for base in dates_of(match[3], language, clock)]
    offset = _OFFSET.fullmatch(said)
    if offset and offset["base"] and (offset["link"] or (offset["base"][0] in "DW" and not offset["before"])):
        count = int(offset["count"] or 1) * (-1 if offset["link"] == "before" else 1)
        return [shifted(base, count, offset["unit"]) for base in dates_of(offset["base"], language, clock)]
    named = _WEEKDAY.search(said)
    if not named:
        return _without_weekday(said, None, language, clock)
    shift, wanted = named[1], int(named[2])
    rest = " ".join((said[: named.start()] + said[named.end() :]).split())
    if re.fullmatch(r"\d+(?: th)? W\d", said):  # "two fridays", "the second saturday"
        return []
    if not rest:
        return _weekday(shift, wanted, language, clock)
    if rest in ("week", "fortnight"):  # "friday week", "vendredi en huit"
        return [shifted(_weekday(None, wanted, language, clock)[0], 1, rest)]
    if match := re.fullmatch(rf"({SHIFT}) week", rest):
        return [in_week_of(shifted(clock.today, STEPS[match[1]], "week"), wanted)]
    found = _without_weekday(rest, wanted, language, clock)
    if "week" in rest:  # "monday in two weeks"
        return [in_week_of(reading, wanted) for reading in found]
    agreeing = [reading for reading in found if reading.weekday() == wanted]
    if found and not agreeing:
        raise ValueError("that date is another day of the week")
    return agreeing


def _nearest(weekday: int, start: date, direction: int) -> date:
    """The first such day after `start`, or the last before it."""
    return start + timedelta(direction * ((weekday - start.weekday()) * direction % 7 or 7))


def _origin(shift: str | None, clock: Clock) -> tuple[date, int]:
    return (clock.today, STEPS[shift] or clock.direction) if shift else clock.origin


def _weekday(shift: str | None, wanted: int, language: Language, clock: Clock) -> list[date]:
    start, direction = _origin(shift, clock)
    nearest = start if shift == "this" and start.weekday() == wanted else _nearest(wanted, start, direction)
    if shift not in ("next", "last"):
        return [nearest]
    readings = [nearest, in_week_of(start + timedelta(7 * direction), wanted)]
    skips = language.values.next_skips and (shift == "next" or (start - nearest).days == 1)  # not "yesterday"
    return list(dict.fromkeys(readings[::-1] if skips else readings))


def _without_weekday(said: str, weekday: int | None, language: Language, clock: Clock) -> list[date]:
    if match := re.fullmatch(r"D(-?\d)", said):
        return [clock.today + timedelta(int(match[1]))]
    if match := _HOLIDAY.fullmatch(said):
        return [_holiday(match, clock)]
    for pattern in _CALENDAR:
        if match := pattern.fullmatch(said):
            return [_on_calendar(match.groupdict(), weekday, clock)]
    match = _OFFSET.fullmatch(said)
    if match and not match["base"] and (match["after"] or (match["count"] and match["before"])):
        return [shifted(clock.today, int(match["count"] or 1) * (-1 if "ago" in said else 1), match["unit"])]
    if match := _NUMERIC.fullmatch(said):
        return _numeric(match, language, clock)
    return []


def _holiday(match: re.Match[str], clock: Clock) -> date:
    if match["year"]:
        return holiday(match["rule"], year_of(match["year"], clock))
    start, direction = _origin(match["shift"], clock)
    found = holiday(match["rule"], start.year)
    is_past = (found - start).days * direction < abs(STEPS[match["shift"]])
    return holiday(match["rule"], start.year + direction) if is_past else found


def _on_calendar(fields: dict[str, str | None], weekday: int | None, clock: Clock) -> date:
    number, named = int(fields["day"] or 0), int(fields.get("month") or 0)
    date(2000, named or 1, number)  # "february thirtieth" is impossible even without a clock
    shift, said_year = fields.get("shift"), fields.get("year")
    if fields.get("relative"):
        return month_start(clock.today, STEPS[shift]).replace(day=number)
    if said_year:
        return day_in(said_year, named, number, clock)
    start, direction = _origin(shift, clock)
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
    start, direction = _origin(shift, clock)
    months = (named - start.month) * direction % 12
    return month_start(start, direction * (months or 12 * abs(STEPS[shift])))


def _nth_in_month(match: re.Match[str], clock: Clock) -> date:
    """ "The first Friday of next month", "the last Monday in May", "the end of the month"."""
    first = month_named(match.groupdict(), clock)
    if weekday := match["weekday"] or match["final"]:
        return nth_weekday(first.year, first.month, int(match["nth"] or -1), int(weekday))
    return month_end(first)


def _numeric(match: re.Match[str], language: Language, clock: Clock) -> list[date]:
    first, second, third = match.groups()
    if len(first) == 4:
        return [date(int(first), int(second), int(third))] if third else []
    found = [
        _on_calendar({"day": str(number), "month": str(named), "year": third}, None, clock)
        for number, named in in_order(int(first), int(second), language, clock)
    ]
    return list(dict.fromkeys(found))


def in_order(first: int, second: int, language: Language, clock: Clock) -> list[tuple[int, int]]:
    """Each day and month that two numbers may be. A region settles it where both orders make a date."""
    regions = language.values.month_first
    orders = [(first, second), (second, first)] if regions else [(first, second)]
    possible = [order for order in dict.fromkeys(orders) if 0 < order[1] <= 12]
    if not possible:
        raise ValueError("no such month")
    if clock.region in regions:
        return possible[-1:]
    return possible[:1] if clock.region not in (None, *language.values.either_order) else possible
