"""Times of day, periods of the day, and durations."""

import re
from datetime import UTC, timedelta

from slu_stream.languages import Language
from slu_stream.values.bounds import leading_bound
from slu_stream.values.clock import Clock
from slu_stream.values.gloss import gloss
from slu_stream.values.numbers import NUMBER, json_number

_HALF_DAY, _DAY = 12 * 60, 24 * 60  # in minutes
DAY_SECONDS = 86400
_SECONDS = {
    "second": 1, "minute": 60, "hour": 3600, "day": 86400, "night": 86400, "week": 7 * 86400,
    "fortnight": 14 * 86400, "month": 30 * 86400, "year": 365 * 86400,
}  # fmt: skip
_LENGTH = re.compile(
    rf"(?:and )?(?:({NUMBER}|half) )?({'|'.join(_SECONDS)}) (?:and (half|0\.\d+) (?![a-z]))?"
)
_FROM_NOW = re.compile(r"in (.+?)(?: hence)?|(.+) hence|ago (.+)|(.+) ago")

_PERIOD = re.compile(r"\b(?:am|pm|morning|afternoon|evening|night)\b")
_NAMED_HOUR = re.compile(r"(?:12 (?:oclock )?|12:00 )?(noon|midnight)")
_MINUTES = r"(?P<minute>\d\d?|0 \d|half|quarter)(?: minute)?"
_HOUR = r"(?P<hour>0 \d|\d\d?)"
_CLOCK_FACES = [
    re.compile(pattern)
    for pattern in (
        rf"{_HOUR}(?: oclock)?",
        rf"{_HOUR}[:. ](?P<minute>\d\d|0 \d)(?: oclock| hours)?",
        r"(?P<hour>(?:0 )?\d\d?)(?P<minute>\d\d)(?: oclock| hours)?",
        rf"{_HOUR} (?:oclock and|oclock|and(?! (?:\d|1[0-2])$)) {_MINUTES}",
        rf"{_MINUTES} past {_HOUR}(?: oclock)?",
        rf"(?=\d*[05] |\d+ minute|quarter){_MINUTES} (?P<back>to) {_HOUR}(?: oclock)?",  # not "three to five"
        rf"{_HOUR}(?: oclock)? (?P<back>minus) {_MINUTES}",
        rf"(?P<minute>half) {_HOUR}",
        r"(?P<hour>\d(?: \d)?) (?P<minute>\d \d)",
    )
]
_LIKELY_AFTERNOON = range(7 * 60)  # from noon until seven


def seconds_in(said: str) -> float | None:
    """The length of a glossed duration."""
    said += " "
    total, position, unit = 0.0, 0, None
    while match := _LENGTH.match(said, position):
        if unit is not None and (_SECONDS[match[2]] >= unit or not match[1]):
            return None
        count, unit, position = match[1] or "1", _SECONDS[match[2]], match.end()
        total += sum(0.5 if part == "half" else float(part) for part in (count, match[3] or "0")) * unit
    rest = said[position:].strip()
    if unit in (60, 3600) and rest.isdigit() and int(rest) < 60:  # "an hour twenty"
        return total + int(rest) * unit / 60
    return total if unit and not rest else None


def duration(tokens: list[str], language: Language, clock: Clock) -> list[int | float]:
    said = gloss(tokens, language, "duration").removeprefix("in ")
    seconds = None if said in _SECONDS else seconds_in(said)
    return [] if seconds is None else [json_number(round(seconds, 6))]


def period_of_day(tokens: list[str], language: Language, clock: Clock) -> list[str]:
    said = gloss(tokens, language, "period")
    match = re.fullmatch(rf"(?:(early|late) )?({_PERIOD.pattern}|noon|midnight)(?: (early|late))?", said)
    if not match:
        return []
    period = "morning" if match[2] == "am" else match[2]
    return [f"{match[1] or match[3] or ''} {period}".strip()]


def time(tokens: list[str], language: Language, clock: Clock) -> list[str]:
    return [written(minutes) for minutes in minutes_of_day(tokens, language, clock)]


def written(minutes: int) -> str:
    return f"{minutes // 60 % 24:02}:{minutes % 60:02}"


def hours(time_of_day: str) -> float:
    """The hours after midnight of a written time: "08:30" is 8.5."""
    hour, minute = time_of_day.split(":")
    return int(hour) + int(minute) / 60


def minutes_of_day(tokens: list[str], language: Language, clock: Clock) -> list[int]:
    """Each reading of a time as minutes after midnight, the likeliest first."""
    said = gloss(tokens, language, "time")
    if "until" in said:  # "ten minutes until seven" is a time, and "ten until seven" a range
        said = re.sub(r"(minute|quarter) until", r"\1 to", said.removeprefix("until "))
    if " to " not in said:  # "from five to six" is a range
        said = said.removeprefix("from ")
    if said == "now":
        return [after(0, clock)]
    if said and (readings := _on_the_clock(said)):
        return readings
    bound, rest = leading_bound(tokens, language)
    if bound in ("after", "until") and _on_the_clock(gloss(rest, language, "time")):
        return []  # "après cinq heures" is not five hours from now
    if match := _FROM_NOW.fullmatch(gloss(tokens, language, "duration")):
        seconds = seconds_in(match[match.lastindex or 0])
        if seconds is not None and seconds < DAY_SECONDS and not seconds % 60:  # or a time would mislead
            return [after(seconds if match[1] or match[2] else -seconds, clock)]
    return []


def after(seconds: float, clock: Clock) -> int:
    """The minute of the day that is some seconds from now."""
    now, wait = clock.now, timedelta(seconds=seconds)
    then = (now.astimezone(UTC) + wait).astimezone(now.tzinfo) if now.tzinfo else now + wait  # clocks change
    return then.hour * 60 + then.minute


def _on_the_clock(said: str) -> list[int]:
    periods = _PERIOD.findall(said)
    face = " ".join(_PERIOD.sub("", said).split()) if periods else said
    if periods and re.fullmatch(r"(?!4 )\d\d? 5", face):  # "nine five p m"; "four five" is either hour
        face = face.replace(" ", " 0 ")
    if named := _NAMED_HOUR.search(face):
        face = face.replace(named[0], "12 oclock" if named[1] == "noon" else "00 oclock")
    for pattern in _CLOCK_FACES:
        if match := pattern.fullmatch(face):
            break
    else:
        return []
    fields = match.groupdict()
    hour, said_minute = int(fields["hour"].replace(" ", "")), fields.get("minute", "0")
    minute = {"half": 30, "quarter": 15}.get(said_minute) or int(said_minute.replace(" ", ""))
    if hour > 24 or minute > 59 or (hour == 24 and minute and not fields.get("back")):
        raise ValueError("no such time")
    minutes = (hour * 60 + (-minute if fields.get("back") else minute)) % _DAY
    if named:
        return [minutes]
    if not periods:
        return [minutes] if hour > 12 or fields["hour"][0] == "0" else _both_halves(minutes)
    if fields.get("back") and hour == 12 and periods in (["am"], ["pm"]):  # is it the twelve that is p.m.?
        return [minutes, minutes + _HALF_DAY][:: 1 if periods == ["pm"] else -1]
    readings = {_in_period(minutes, period) for period in periods}
    if len(readings) > 1 or (hour > 12 and readings != {minutes}):
        raise ValueError("the hour is not in that part of the day")
    return list(readings)


def _both_halves(minutes: int) -> list[int]:
    early = minutes % _HALF_DAY
    return [early + _HALF_DAY, early] if early in _LIKELY_AFTERNOON else [early, early + _HALF_DAY]


def _in_period(minutes: int, period: str) -> int:
    early = minutes % _HALF_DAY
    small_hours = {"am": 12, "morning": 12, "night": 5, "evening": 1}.get(period, 0) * 60
    if period == "night" and minutes >= 17 * 60:
        return minutes
    return early if early < small_hours else early + _HALF_DAY
