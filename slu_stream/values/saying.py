"""Random spoken forms of each type: a language's weighted forms, with their blanks filled."""

import math
from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import cache, cached_property
from itertools import accumulate
from random import Random

from slu_stream.errors import SluError
from slu_stream.languages import Language, readings
from slu_stream.languages.numerals import spell
from slu_stream.slots import Slot
from slu_stream.values.dictation import dictate, made_up_code, made_up_name
from slu_stream.values.shapes import Shape

SAID_AT = datetime(2026, 1, 1, 9)
"""Forms such as "Friday the third of May" name the right weekday for the year that starts here."""

_USUAL_RANGES = {
    "number": (0, 9999), "ordinal": (1, 100), "percent": (0, 100), "money": (1, 9999),
    "day_of_month": (1, 31), "year": (1950, 2040),
}  # fmt: skip


@cache
def _forms(language: Language, kind: str) -> tuple[list[str], list[int]]:
    forms = language.values.forms[kind]
    return list(forms), list(accumulate(forms.values()))


def say_form(kind: str, slot: Slot, language: Language, rng: Random) -> list[str]:
    if shape := Shape.of(slot):
        return dictate(shape.sample(rng), language, rng)
    if made_up := {"letters": made_up_name, "code": made_up_code}.get(kind):
        return dictate(made_up(rng), language, rng)
    if slot.full:
        kind = "full_date"
    looks_back = kind == "date" and slot.prefer == "past" and rng.random() < 0.4
    is_part = kind == "number" and slot.min is None and slot.max is None and rng.random() < 0.02
    forms, weights = _forms(language, "past_date" if looks_back else "fraction" if is_part else kind)
    [form] = rng.choices(forms, cum_weights=weights)
    return form.format_map(_Blanks(kind, slot, language, rng)).split()


class _Blanks:
    """The words for the blanks of one form. Its day, month and weekday belong to one date."""

    def __init__(self, kind: str, slot: Slot, language: Language, rng: Random) -> None:
        self.kind, self.slot, self.language, self.rng = kind, slot, language, rng

    def __getitem__(self, blank: str) -> str:
        if blank in _COUNTS:
            return self.spell(self.rng.choice(_COUNTS[blank]))
        if blank in _FILLERS:
            return _FILLERS[blank](self)
        return self.rng.choice(self.names(blank))

    def names(self, series: str) -> list[str]:
        return self.language.values.names[series].split("|")

    def spell(self, number: int, kind: str = "cardinal") -> str:
        return spell(number, self.language.code, kind)

    @cached_property
    def date(self) -> date:
        found = SAID_AT.date() + timedelta(self.rng.randrange(365))
        return found.replace(day=min(found.day, self.rng.randint(15, 27))) if self.kind == "range" else found

    @cached_property
    def later_day(self) -> int:
        return self.rng.randint(self.date.day + 1, 28)

    def day(self, number: int) -> str:
        return self.language.values.names["first_day"] if number == 1 else self.spell(number)

    def padded(self, number: int) -> str:
        return f"{self.rng.choice((self.spell(0), *self.names('oh')))} {self.spell(number)}"

    def short_year(self) -> str:
        year = _year(self) % 100
        return self.padded(year) if year < 10 else self.spell(year)

    def day_and_month(self) -> str:
        """As numbers, in the order of the slot's region."""
        regions, region = self.language.values.month_first, self.slot.region
        pads = self.language.values.twenties or self.rng.random() < 0.3  # "dix sept" is no tenth of July
        said = [
            self.padded(n) if pads and n < 10 else self.spell(n) for n in (self.date.day, self.date.month)
        ]
        month_first = region in regions if region else regions and self.rng.random() < 0.5
        return " ".join(said[::-1] if month_first else said)

    def bounds(self) -> tuple[float, float]:
        usual_low, usual_high = _USUAL_RANGES[self.kind]
        low, high = self.slot.min, self.slot.max
        if low is None:
            low = usual_low if high is None or high >= usual_low else high - 100
        if high is None:
            high = usual_high if low <= usual_high else low * 10
        return low, high

    def whole(self) -> int:
        """A whole number in the slot's range. Small and round ones are the commonest."""
        low, high = math.ceil(self.bounds()[0]), math.floor(self.bounds()[1])
        if low > high:
            raise SluError(f"no whole number lies between min {self.slot.min} and max {self.slot.max}")
        if self.slot.step:
            return self.rng.randrange(low, high + 1, self.slot.step)
        if high - low <= 100 and self.rng.random() < 0.7:
            return self.rng.randint(low, high)
        number = min(low - 1 + int((high - low + 2) ** self.rng.random()), high)
        rounded = round(number, 1 - len(str(abs(number))) + self.rng.randrange(2))
        return rounded if low <= rounded <= high and self.rng.random() < 0.5 else number

    def number(self) -> str:
        low, high = self.bounds()
        fractional = low % 1 or high % 1 or (self.kind == "number" and self.slot.max is None and not low)
        if fractional and self.rng.random() < (0.5 if low % 1 or high % 1 else 0.03):
            return self.read(min(max(round(self.rng.uniform(low, min(high, low + 30)), 1), low), high))
        return self.read(self.whole() if math.ceil(low) <= high else low)

    def read(self, number: float) -> str:
        sign = self.language.values.names["minus"] + " " if number < 0 else ""
        if number % 1 == 0 and abs(number) > 9999:
            return sign + self.spell(abs(int(number)))
        ways = readings(f"{abs(number):g}", self.language.code)
        counted = [way for way in ways if _is_counted(way, self.language)]
        in_groups = self.kind == "year" or (self.kind == "number" and self.rng.random() < 0.15)
        if in_groups and not self.language.values.twenties:
            counted = [way for way in ways if len(way) < 4 or way in counted]
        return sign + " ".join(self.rng.choice(counted or ways[:1]))

    def amount(self) -> str:
        """The whole part of a price, leaving room for its cents."""
        return self.spell(max(min(self.whole(), math.floor(self.bounds()[1]) - 1), 0))

    def minute(self) -> str:
        roll = self.rng.random()
        minute = self.rng.choice(
            (30, 30, 15, 45) if roll < 0.6 else range(5, 60, 5) if roll < 0.85 else range(1, 60)
        )
        return f"{self.language.values.names['minute_zero'] if minute < 10 else ''} {self.spell(minute)}"

    def digits(self, zero: str | None = None) -> str:
        chosen = self.rng.choices(range(10), k=self.rng.choice((3, 4, 4, 5, 6, 7, 10)))
        return " ".join(zero if zero and not digit else self.spell(digit) for digit in chosen)

    def pairs(self) -> str:
        return " ".join(self.spell(self.rng.randint(10, 99)) for _ in range(self.rng.randint(2, 4)))


@cache
def _scales(language: Language) -> frozenset[str]:
    return frozenset(f"{language.values.numbers['100']}|{language.values.numbers['1000']}".split("|"))


def _is_counted(way: tuple[str, ...], language: Language) -> bool:
    """Whether a reading is a quantity ("eight hundred eleven") rather than a label ("eight eleven")."""
    return not _scales(language).isdisjoint(way)


_COUNTS: dict[str, range | tuple[int, ...]] = {
    "digit": range(10), "few": range(2, 13), "hour": range(1, 13), "morning_hour": range(5, 12),
    "afternoon_hour": range(2, 6), "evening_hour": range(6, 12), "late_hour": range(13, 24),
    "fives": (5, 10, 20, 25), "count": (*range(2, 60), *(2, 3, 5, 5, 10, 10, 15, 20, 30, 30, 40, 45) * 6),
    "cents": (*range(1, 100), *(50, 50, 99, 25, 75, 20, 95) * 10),
}  # fmt: skip
_FILLERS: dict[str, Callable[[_Blanks], str]] = {
    "number": _Blanks.number,
    "amount": _Blanks.amount,
    "minute": _Blanks.minute,
    "digits": _Blanks.digits,
    "short_year": _Blanks.short_year,
    "day_and_month": _Blanks.day_and_month,
    "pairs": _Blanks.pairs,
    "digits_oh": lambda b: b.digits(b.language.values.names["oh"]),
    "ordinal": lambda b: b.spell(b.whole(), "ordinal"),
    "day_number": lambda b: b.day(b.whole()),
    "weekday": lambda b: b.names("weekday")[b.date.weekday()],
    "other_weekday": lambda b: b.names("weekday")[(b.date.weekday() + b.rng.randint(1, 6)) % 7],
    "month": lambda b: b.names("month")[b.date.month - 1],
    "day": lambda b: b.day(b.date.day),
    "nth": lambda b: b.spell(b.date.day, "ordinal"),
    "early_nth": lambda b: b.spell(min(b.date.day, 28), "ordinal"),
    "later_day": lambda b: b.day(b.later_day),
    "later_nth": lambda b: b.spell(b.later_day, "ordinal"),
    "year": lambda b: " ".join(
        b.rng.choice(readings(str(_year(b)), b.language.code)[: 1 if b.language.values.twenties else 3])
    ),
}


def _year(blanks: _Blanks) -> int:
    return blanks.rng.randint(1940, 2030) if blanks.slot.prefer == "past" else blanks.rng.randint(2020, 2039)
