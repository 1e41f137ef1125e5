"""Whole dates that are said with few words or none: "six twenty six sixty three", "may four oh five"."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from slu_stream.languages import Language
from slu_stream.values.clock import Clock
from slu_stream.values.corrections import TossUp
from slu_stream.values.dates import day, day_in, in_order
from slu_stream.values.gloss import gloss

_NAMED_YEAR = r"(?P<year>(?:19|20)?\d\d|0 \d)"
_MONTH_FIRST = re.compile(  # but "may nineteen sixty" is a month
    rf"M(?P<month>\d+) (?P<day>\d\d? th|(?!(?:19|20) \d\d?\b)\d\d?|0 \d) {_NAMED_YEAR}"
)
_DAY_FIRST = re.compile(rf"(?P<day>\d\d?(?: th)?) M(?P<month>\d+) {_NAMED_YEAR}")
_YEAR = re.compile(r"(?:19|20)?\d\d")

_Parts = tuple[int, int, str]  # two numbers in the order said, and a year


def any_day(tokens: list[str], language: Language, clock: Clock) -> list[str]:
    """Only a slot for nothing but a date reads bare numbers as one."""
    if found := day(tokens, language, clock):
        return found
    failure = None
    for said in _glosses(tokens, language):
        try:
            if found := _named(said, clock) or _numbered(said, language, clock):
                return found
        except ValueError as error:
            failure = error
    if failure:
        raise failure
    return []


def _glosses(tokens: list[str], language: Language) -> Iterator[str]:
    """A year in thousands swallows the number before it: "five twenty | two thousand one"."""
    if said := gloss(tokens, language, "date"):
        yield said
        for at in range(2, len(tokens)):
            if re.fullmatch(r"(?:19|20)\d\d", year := gloss(tokens[at:], language, "date")):
                yield f"{gloss(tokens[:at], language, 'date')} {year}"


def _named(said: str, clock: Clock) -> list[str]:
    if not (match := _MONTH_FIRST.fullmatch(said) or _DAY_FIRST.fullmatch(said)):
        return []
    number = int(match["day"].removesuffix("th").replace(" ", ""))
    return [day_in(match["year"], int(match["month"]), number, clock).isoformat()]


def _numbered(said: str, language: Language, clock: Clock) -> list[str]:
    numbers = re.sub(r"^(\d\d?) th (\d\d?) th", r"\1 \2", said).split()  # "the third of the fifth ninety"
    if not all(map(str.isdigit, numbers)) or not (ways := _ways(numbers)):
        return []
    readings = []
    for first, second, year in ways:
        with suppress(ValueError):
            orders = in_order(first, second, language, clock)
            readings += [day_in(year, month, number, clock).isoformat() for number, month in orders]
    if not readings:
        raise ValueError("no such date")
    return TossUp(dict.fromkeys(readings))


def _ways(numbers: list[str]) -> list[_Parts]:
    """People say a day or a month as one number, unless they give the whole date digit by digit."""
    if len(numbers) == 1 and len(numbers[0]) in (6, 8):
        numbers = list(numbers[0])
    if all(len(number) == 1 for number in numbers):
        ways = list(_partings(numbers, r"\d( \d)?"))
        padded = [way for way in _partings(numbers, r"\d \d") if "0" in (numbers[0], numbers[2])]
        return padded or ways
    return list(_partings(numbers, r"\d\d?|0 \d")) or list(_partings(numbers, r"\d\d?|\d \d"))


def _partings(numbers: list[str], part: str) -> Iterator[_Parts]:
    for one, other in combinations(range(1, min(len(numbers), 5)), 2):
        groups = [numbers[:one], numbers[one:other]]
        year = "".join(numbers[other:])
        if _YEAR.fullmatch(year) and all(re.fullmatch(part, " ".join(group)) for group in groups):
            first, second = (int("".join(group)) for group in groups)
            yield first, second, year
