"""The date of a holiday in a given year, from the rule that is its gloss.

`H12:25` is a month and a day. `H11:4:3` is November's fourth Thursday, and `H5:-1:0` May's last Monday.
`HE` is Easter Sunday. Days may be added to any of them, as in `HE-2`.
"""

import re
from datetime import date, timedelta

_RULE = re.compile(r"H(?:E|(?P<month>\d+):(?P<nth>-?\d+)(?::(?P<weekday>\d))?)(?P<offset>[+-]\d+)?")


def holiday(rule: str, year: int) -> date:
    fields = _RULE.fullmatch(rule)
    assert fields, rule
    if not fields["month"]:
        day = _easter(year)
    elif fields["weekday"]:
        day = nth_weekday(year, int(fields["month"]), int(fields["nth"]), int(fields["weekday"]))
    else:
        day = date(year, int(fields["month"]), int(fields["nth"]))
    return day + timedelta(int(fields["offset"] or 0))


def nth_weekday(year: int, month: int, nth: int, weekday: int) -> date:
    """A month's first Monday is (1, 0), and its last Friday (-1, 4)."""
    if nth < 0:
        last = date(year + month // 12, month % 12 + 1, 1) - timedelta(1)
        return last - timedelta((last.weekday() - weekday) % 7)
    return date(year, month, 1 + (weekday - date(year, month, 1).weekday()) % 7 + 7 * (nth - 1))


def _easter(year: int) -> date:
    """The Sunday after the Gregorian calendar's full moon of spring."""
    golden, century = year % 19, year // 100
    days = (century - century // 4 - (8 * century + 13) // 25 + 19 * golden + 15) % 30
    moon = date(year, 3, 21) + timedelta(days - (days == 29 or (days == 28 and golden > 10)))
    return moon + timedelta(7 - moon.isoweekday() % 7)
