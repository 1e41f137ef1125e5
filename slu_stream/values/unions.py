"""Types whose value is that of the first of several types that fits."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from slu_stream.languages import Language
from slu_stream.values import dates, ranges, times
from slu_stream.values.bounds import leading_bound
from slu_stream.values.clock import Clock
from slu_stream.values.periods import BARE_YEAR

Rule = Callable[[list[str], Language, Clock], Sequence[Any]]

MEMBERS = {"date_or_range": ("date", "range"), "when": ("time", "date", "duration", "range", "period_of_day")}


def date_or_range(tokens: list[str], language: Language, clock: Clock) -> Sequence[Any]:
    return _first([dates.day, ranges.span], tokens, language, clock)


def when(tokens: list[str], language: Language, clock: Clock) -> Sequence[Any]:
    rules: list[Rule] = [times.time, dates.day, times.duration, ranges.span, times.period_of_day]
    if tokens and ranges.is_day_number(tokens, language):
        rules.insert(0, dates.day)
    elif re.fullmatch(rf"in {BARE_YEAR}|(?:19|20)\d[1-46-9]", dates.date_gloss(tokens, language)):
        rules.insert(0, ranges.span)  # "in 2015" and "2014" are no times of day
    return _first(rules, tokens, language, clock)


def _first(rules: list[Rule], tokens: list[str], language: Language, clock: Clock) -> Sequence[Any]:
    """Where the value may be a range, "until Friday" keeps its direction."""
    is_bounded = leading_bound(tokens, language)[0] not in ("", "from")
    failure = None
    for rule in [ranges.span, *rules] if is_bounded else rules:
        try:
            if readings := rule(tokens, language, clock):
                return readings
        except ValueError as error:  # "1990" is no time, but it is a year
            failure = error
    if failure:
        raise failure
    return ()
