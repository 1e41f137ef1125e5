"""Ranges of dates or of times: two ends, one open end, a start and a length, or a named period."""

import re
from datetime import date, timedelta
from itertools import product

from slu_stream.languages import Language
from slu_stream.values import dates, times
from slu_stream.values.bounds import leading_bound, trailing_bound
from slu_stream.values.clock import Clock
from slu_stream.values.dates import YEAR
from slu_stream.values.gloss import gloss
from slu_stream.values.periods import BARE_YEAR, Period, period
from slu_stream.values.written import plain

Range = dict[str, str | None]

_HAS_YEAR = re.compile(rf"[MH]\S+ (?:.* )?(?:{YEAR})$|/.*/")
_HAS_MONTH = re.compile(r"M\d|H|month|/")
_ROLLING = re.compile(r"(in )?(?:(\d+) )?(next|last) (.+)")
_DAY = timedelta(1)


def span(tokens: list[str], language: Language, clock: Clock) -> list[Range]:
    """Both ends are included."""
    bound = leading_bound(tokens, language)[0] or trailing_bound(tokens, language)[0]
    return (
        ([] if bound else _named(tokens, language, clock))
        or _two_ends(tokens, language, clock)
        or _with_length(tokens, language, clock)
        or _open_ended(tokens, language, clock)
    )


def part_names(text: str, language: Language) -> str:
    """Keep the dash of "Mon-Fri" and "Jan-Feb", which the tokeniser would take for a hyphen."""

    def parted(match: re.Match[str]) -> str:
        said = gloss([plain(word.lower()) for word in match.groups()], language, "date")
        return " - ".join(match.groups()) if re.fullmatch(r"([WM])\d+ \1\d+", said) else match[0]

    return re.sub(r"\b(\w+)[-–](\w+)", parted, text)


def _range(start: date | int | None, end: date | int | None) -> Range:
    return {"start": _written(start), "end": _written(end)}


def _written(end: date | int | None) -> str | None:
    """A time is in minutes after midnight."""
    return None if end is None else times.written(end) if isinstance(end, int) else end.isoformat()


def is_day_number(tokens: list[str], language: Language) -> bool:
    """Whether an article shows that a number is a day and not an hour: "le cinq"."""
    return tokens[0] in language.values.day_articles and gloss(tokens[1:2], language, "date").isdigit()


def _named(tokens: list[str], language: Language, clock: Clock) -> list[Range]:
    inner = {leading_bound(tokens[at:], language)[0] for at in range(1, len(tokens))}
    if inner & {"since", "until", "start"} or re.search(r"\d - \d", " ".join(tokens)):
        return []
    if found := period(dates.date_gloss(tokens, language), language, clock):
        return [_range(*found)]
    if match := _ROLLING.fullmatch(gloss(tokens, language, "duration")):  # "the next three days"
        within, count, shift, length = match.groups()
        length = f"{count} {length}" if count else "1 hour" if length == "hour" else length
        return _from_now(length, clock, ahead=shift == "next", after_today=not within)
    return []


def _from_now(length: str, clock: Clock, ahead: bool, after_today: bool = False) -> list[Range]:
    seconds = times.seconds_in(length) if length[:1].isdigit() or length.startswith("half") else None
    if not seconds:
        return []
    if seconds < times.DAY_SECONDS:
        now, then = times.after(0, clock), times.after(seconds if ahead else -seconds, clock)
        return [_range(now, then) if ahead else _range(then, now)]
    if re.fullmatch(r"\d+ hour", length) and not seconds % times.DAY_SECONDS:  # "the last 48 hours"
        length = f"{seconds / times.DAY_SECONDS:.0f} day"
    if not (far := dates.moved(clock.today, length, 1 if ahead else -1)):
        return []
    return [_range(clock.today + _DAY * after_today, far) if ahead else _range(far, clock.today)]


def _days(said: str, language: Language, clock: Clock) -> list[Period]:
    """Each reading of one end of a range of dates. A single day is a period too."""
    if days := dates.dates_of(said, language, clock):
        return [(day, day) for day in days]
    if said.startswith("mid ") or not (found := period(said, language, clock)):  # no one day is the middle
        return []
    return [(found[0], found[0]) if said.startswith("start ") else found]


def _years_or_hours(years: list[Range], said: list[str], hours: list[Range]) -> list[Range]:
    """ "2014" is a year. "2015" may also be a time, and "1930" is more often one."""
    digits = [number.replace(" ", "") for number in said]
    if not all(number.endswith(("00", "15", "30", "45")) for number in digits):
        return years
    return (
        hours + years if any(number.endswith(("1900", "1930", "45")) for number in digits) else years + hours
    )


def _open_ended(tokens: list[str], language: Language, clock: Clock) -> list[Range]:
    """ "After five", "since March" or "2020 or later"."""
    bound, rest = leading_bound(tokens, language)
    if bound in ("", "from", "start") and (trailing := trailing_bound(rest, language))[0]:
        bound, rest = trailing
    if not bound or not rest:
        return []
    if bound == "within":
        length = gloss(rest, language, "duration").removeprefix("next ")
        return _from_now(length, clock, True) or _named(rest, language, clock)
    said, ends = dates.date_gloss(rest, language), bound in ("before", "until")
    is_year = re.fullmatch(BARE_YEAR, said)
    is_day = is_day_number(rest, language) or (is_year and int(said.replace(" ", "")) % 100 > 59)
    minutes = [] if is_day else times.minutes_of_day(rest, language, clock)
    hours = [_range(None, at) if ends else _range(at, None) for at in minutes]
    if hours and not is_year:
        return hours
    if bound == "before" and said.startswith("end "):
        bound = "until"
    days = [found for edge in _days(said, language, clock) for found in _beyond(bound, edge, clock)]
    if is_year:
        return _years_or_hours(days, [said], hours)
    if not days and bound in ("until", "since"):  # "d'ici trois jours", "depuis deux heures"
        return _from_now(gloss(rest, language, "duration"), clock, ends)
    return days or (_named(rest, language, clock) if bound == "from" else [])


def _beyond(bound: str, days: Period, clock: Clock) -> list[Range]:
    first, last = days
    if bound in ("before", "until"):
        return [_range(None, last if bound == "until" else first - _DAY)]
    if bound == "from" and first != last and first <= clock.today:  # "photos from last week"
        return [_range(first, last), _range(first, None)]
    return [_range(last + _DAY if bound == "after" else first, None)]


def _with_length(tokens: list[str], language: Language, clock: Clock) -> list[Range]:
    """ "From Friday for three nights", or "two hours starting at ten"."""
    for at in range(1, len(tokens) - 1):
        if tokens[at] in language.values.lasting:
            start, length = tokens[:at], tokens[at:]
        elif leading_bound(tokens[at:], language)[0] in ("from", "start"):
            length, start = tokens[:at], tokens[at:]
        else:
            continue
        bound, start = leading_bound(start, language)
        said = gloss(length, language, "duration")
        if bound not in ("", "from", "start") or not (seconds := times.seconds_in(said)):
            continue
        if seconds < times.DAY_SECONDS:
            starts = times.minutes_of_day(start, language, clock)
            return [_range(minute, minute + int(seconds // 60)) for minute in starts]
        firsts = [first for first, _ in _days(dates.date_gloss(start, language), language, clock)]
        spare = _DAY * ("night" not in said)  # three days end on the third, three nights on the fourth
        return [_range(first, far - spare) for first in firsts if (far := dates.moved(first, said, 1))]
    return []


def _two_ends(tokens: list[str], language: Language, clock: Clock) -> list[Range]:
    opening, conjunction = language.values.between
    is_between = tokens[:1] == [opening]
    tokens = tokens[is_between:]
    for at in range(1, len(tokens) - 1):
        if tokens[at] != conjunction and tokens[at] not in language.values.until:
            continue
        left, right = tokens[:at], tokens[at + 1 :]
        first, last = dates.date_gloss(left, language), dates.date_gloss(right, language)
        is_one_number = gloss(tokens[at - 1 : at + 2], language, "ordinal").isdigit()
        if tokens[at] == conjunction and not is_between and (is_one_number or re.search("[DW]", first)):
            continue  # "vingt et un mai", "monday and friday"
        if re.fullmatch(BARE_YEAR, first) and re.fullmatch(BARE_YEAR, last):
            ends = [int(year.replace(" ", "")) for year in (first, last)]
            years = [_range(date(ends[0], 1, 1), date(ends[1], 12, 31))] if ends[0] <= ends[1] else []
            hours = _of_times(left, right, language, clock) if all(end % 100 < 60 for end in ends) else []
            return _years_or_hours(years, [first, last], hours)
        on_days = any(is_day_number(side, language) for side in (left, tokens[at:], right))
        are_dates = first and last and (on_days or not re.fullmatch(r"[\d ]+", first + last))
        if found := (are_dates and _of_dates(first, last, language, clock)) or _of_times(
            left, right, language, clock
        ):
            return found
    return []


def _of_dates(first: str, last: str, language: Language, clock: Clock) -> list[Range]:
    """The end that says less is sought from the other: "the third to the fifth of May"."""
    borrows = any(mark.search(last) and not mark.search(first) for mark in (_HAS_YEAR, _HAS_MONTH))
    pairs = []
    if borrows and not re.fullmatch(r"D.*" if "W" in last else r"[DW]\S+", first):
        for end in _days(last, language, clock):
            with clock.seeking_from(end[1], -1):
                pairs += [(start[0], end[1]) for start in _days(first, language, clock)]
    else:
        for start in _days(first, language, clock):
            with clock.seeking_from(start[0], 1):
                pairs += [(start[0], end[1]) for end in _days(last, language, clock)]
    has_year = "year" in last or _HAS_YEAR.search(last) or re.fullmatch(YEAR, last)
    found = [
        _range(start, end) for start, end in pairs if start <= end and (has_year or not _wraps(start, end))
    ]
    if pairs and not found:
        raise ValueError("the range ends before it starts")
    return found


def _wraps(start: date, end: date) -> bool:
    """ "May fifth to May third" is a slip, not most of a year."""
    return (end.year, end.month) == (start.year + 1, start.month) and end.day < start.day


def _of_times(left: list[str], right: list[str], language: Language, clock: Clock) -> list[Range]:
    """The readings of the two ends that lie closest together: "nine to five" is eight hours."""
    starts = times.minutes_of_day(left, language, clock)
    pairs = list(product(starts, times.minutes_of_day(right, language, clock) if starts else ()))
    lengths = [(end - start - 1) % (24 * 60) for start, end in pairs]
    return [_range(*pair) for pair, length in zip(pairs, lengths, strict=True) if length == min(lengths)]
