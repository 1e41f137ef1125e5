"""Ranges of dates or of times: two ends, one open end, or a named stretch such as "next week"."""

import re
from datetime import date, timedelta
from itertools import product

from slu_stream.languages import Language
from slu_stream.values import dates, times
from slu_stream.values.clock import Clock
from slu_stream.values.dates import SHIFT, STEPS, UNIT, YEAR

Range = dict[str, str | None]

_STRETCH = re.compile(rf"(?:in )?(?:({SHIFT}) )?(?:(\d+) )?({UNIT}|weekend)")
_HAS_YEAR = re.compile(rf"M\d+ .*\b(?:{YEAR})$|M\d+ (?:{YEAR})$|/.*/")
_HAS_MONTH = re.compile(r"M\d|month|/")


def span(tokens: list[str], language: Language, clock: Clock) -> list[Range]:
    """Both ends are included."""
    if stretch := _named(dates.date_gloss(tokens, language), clock):
        return [{"start": stretch[0].isoformat(), "end": stretch[1].isoformat()}]
    if tokens[:1] == [language.values.opening]:
        tokens = tokens[1:]
    for at in range(1, len(tokens) - 1):
        if tokens[at] in language.values.until:
            left, right = tokens[:at], tokens[at + 1 :]
            on_days = not language.values.until_day.isdisjoint(tokens)
            found = _of_dates(left, right, on_days, language, clock) or _of_times(
                left, right, language, clock
            )
            if found:
                return found
    return _open_ended(tokens, language, clock)


def _open_ended(tokens: list[str], language: Language, clock: Clock) -> list[Range]:
    """ "After five" or "before Friday"."""
    for end in ("start", "end"):
        for phrase in language.values.names[end].split("|"):
            words = phrase.split()
            if tokens[: len(words)] == words:
                rest = tokens[len(words) :]
                found = times.time(rest, language, clock) or dates.day(rest, language, clock)
                return [{"start": None, "end": None, end: reading} for reading in found]
    return []


def _of_dates(
    left: list[str], right: list[str], on_days: bool, language: Language, clock: Clock
) -> list[Range]:
    first, last = dates.date_gloss(left, language), dates.date_gloss(right, language)
    if not first or not last or (re.fullmatch(r"[\d ]+", first + last) and not on_days):
        return []
    if re.fullmatch(r"M\d+ M\d+", f"{first} {last}") and (start := dates.whole_month(first, clock)):
        end = dates.month_end(dates.month_start(start, (int(last[1:]) - start.month) % 12))
        return [{"start": start.isoformat(), "end": end.isoformat()}]
    if (
        any(mark.search(last) and not mark.search(first) for mark in (_HAS_YEAR, _HAS_MONTH))
        and first[0] != "D"
    ):
        ends = dates.dates_of(last, language, clock)  # "the third to the fifth of May"
        starts = ends and dates.dates_of(first, language, clock, (ends[0], -1))
    else:
        starts = dates.dates_of(first, language, clock)
        ends = starts and dates.dates_of(last, language, clock, (starts[0], 1))
    if not starts or not ends:
        return []
    wraps = ends[0] > dates.shifted(starts[0], 11, "month") and not _HAS_YEAR.search(last)
    if ends[0] < starts[0] or (wraps and ends[0].month == starts[0].month and "year" not in last):
        raise ValueError("the range ends before it starts")
    return [{"start": starts[0].isoformat(), "end": ends[0].isoformat()}]


def _of_times(left: list[str], right: list[str], language: Language, clock: Clock) -> list[Range]:
    """The readings of the two ends that lie closest together: "nine to five" is eight hours."""
    starts = times.minutes_of_day(left, language, clock)
    pairs = list(product(starts, times.minutes_of_day(right, language, clock) if starts else ()))
    lengths = [(end - start - 1) % (24 * 60) for start, end in pairs]
    return [
        {"start": times.written(start), "end": times.written(end)}
        for (start, end), length in zip(pairs, lengths, strict=True)
        if length == min(lengths)
    ]


def _named(said: str, clock: Clock) -> tuple[date, date] | None:
    if match := _STRETCH.fullmatch(said):
        shift, count, unit = match.groups()
        if not count:
            return _calendar_unit(unit, STEPS[shift], clock) if shift or unit == "weekend" else None
        if shift and unit != "weekend":  # "the next three days" starts today
            step = STEPS[shift] or 1
            far = dates.shifted(clock.today, step * int(count), unit) - timedelta(step)
            return min(clock.today, far), max(clock.today, far)
        return None
    if first := dates.whole_month(said, clock):
        return first, dates.month_end(first)
    if re.fullmatch(r"(?:in )?(?:19|20) ?\d\d", said):
        year = dates.year_of(said.removeprefix("in "), clock)
        return date(year, 1, 1), date(year, 12, 31)
    return None


def _calendar_unit(unit: str, step: int, clock: Clock) -> tuple[date, date] | None:
    if unit in ("day", "fortnight"):  # "the next day" counts from some other day
        return None
    inside = dates.shifted(clock.today, step, "week" if unit == "weekend" else unit)
    if unit == "year":
        return date(inside.year, 1, 1), date(inside.year, 12, 31)
    if unit == "month":
        return dates.month_start(inside), dates.month_end(inside)
    sunday = dates.in_week_of(inside, 6)
    return sunday - timedelta(1 if unit == "weekend" else 6), sunday
