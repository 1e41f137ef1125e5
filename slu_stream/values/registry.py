"""The table of types, and the one way in to their rules."""

from collections.abc import Callable, Sequence
from datetime import datetime
from random import Random
from typing import Any, NamedTuple

from slu_stream.errors import SluError
from slu_stream.languages import Language, language, language_and_region, tokenise
from slu_stream.slots import Slot
from slu_stream.values import codes, dates, numbers, numeric_dates, ranges, times, unions
from slu_stream.values.bounds import leading_bound
from slu_stream.values.clock import Clock, IncompleteError, NoClockError
from slu_stream.values.corrections import TossUp
from slu_stream.values.saying import say_form
from slu_stream.values.shapes import ALPHABETS, Shape
from slu_stream.values.written import split

MAX_CHARACTERS = 400
"""Longer text is no value of a built-in type."""

Parse = Callable[[str, str, datetime | None], Any]
"""(text, language code, now) to a JSON value, or None."""
Say = Callable[[Slot, str, Random], str | Sequence[str]]
"""(slot, language code, random source) to one way of saying some value, as text or words."""

_RULES: dict[str, unions.Rule] = {
    "number": numbers.number,
    "ordinal": numbers.ordinal,
    "date": numeric_dates.any_day,
    "time": times.time,
    "duration": times.duration,
    "range": ranges.span,
    "money": numbers.money,
    "percent": numbers.percent,
    "yes_no": numbers.yes_no,
    "weekday": dates.weekday,
    "month": dates.month,
    "day_of_month": dates.day_of_month,
    "year": dates.year,
    "period_of_day": times.period_of_day,
    "date_or_range": unions.date_or_range,
    "when": unions.when,
}
DATED = frozenset({"date", "range", *unions.MEMBERS})
_REGISTERED: dict[str, tuple[Parse, Say | None]] = {}
_SAY_ATTEMPTS = 500


class Resolution(NamedTuple):
    readings: tuple[Any, ...] = ()  # the possible values, likeliest first
    impossible: bool = False  # the words are of the type, but name no value that exists or is allowed
    dated: bool = False  # the result depends on `now`
    incomplete: bool = False  # it is impossible only because the words stop short
    toss_up: bool = False  # nothing favours one of its readings

    @property
    def value(self) -> Any:
        return self.readings[0] if self.readings else None


def types() -> list[str]:
    """The names that a slot's `type` may have."""
    return [*_RULES, *ALPHABETS, *_REGISTERED]


def check_type(name: str) -> None:
    if name not in _RULES and name not in ALPHABETS and name not in _REGISTERED:
        raise SluError(
            f"unknown slot type {name!r}; add it with slu_stream.values.register, "
            f"or choose from {', '.join(types())}"
        )


def register(name: str, parse: Parse, say: Say | None = None) -> None:
    """Add a type. Without `say`, its slots are trained and heard from listed values and examples alone."""
    if name in _RULES or name in ALPHABETS:
        raise SluError(f"{name!r} is a built-in slot type; register yours under another name")
    _REGISTERED[name] = (parse, say)


def resolve(slot: Slot, text: str, lang: str = "en", now: datetime | None = None) -> Resolution:
    """Every reading of some text as the slot's type, within the slot's range. Listed values play no part."""
    name = slot.type or ""
    check_type(name)
    if name in ALPHABETS:
        return _symbols(name, Shape.of(slot), text, language(lang))
    if name in _REGISTERED:
        value = _REGISTERED[name][0](text, lang, now)
        readings: Sequence[Any] = () if value is None else (value,)
        dated = now is not None and _REGISTERED[name][0](text, lang, None) != value
    else:
        clock = Clock(now, slot.prefer, slot.region, slot.full)
        try:
            readings = _read(name, text, language(lang), clock)
        except NoClockError:
            return Resolution(dated=True)
        except IncompleteError:
            return Resolution(impossible=True, incomplete=True)
        except (ValueError, OverflowError):
            return Resolution(impossible=True, dated=clock.used)
        dated = clock.used
    allowed = tuple([reading for reading in readings if _in_range(reading, slot)])
    return Resolution(allowed, bool(readings) and not allowed, dated, toss_up=_is_toss_up(readings, allowed))


def _symbols(name: str, shape: Shape | None, text: str, words: Language) -> Resolution:
    if len(text) > MAX_CHARACTERS:
        return Resolution()
    readings = codes.read(
        name, split(text if name == "digits" else codes.spell_out(text), words), words, shape
    )
    allowed = tuple(filter(shape.fits, readings) if shape else readings)
    if shape and readings and not allowed:
        return Resolution(impossible=True, incomplete=any(map(shape.may_grow, readings)))
    return Resolution(allowed, toss_up=_is_toss_up(readings, allowed))


def _is_toss_up(readings: Sequence[Any], allowed: Sequence[Any]) -> bool:
    return isinstance(readings, TossUp) and len(allowed) > 1


def _read(name: str, text: str, words: Language, clock: Clock) -> Sequence[Any]:
    if len(text) > MAX_CHARACTERS:
        return ()
    if name in DATED and ("-" in text or "–" in text):
        text = ranges.part_names(text, words)
    tokens = split(text, words)
    if name in DATED and leading_bound(tokens, words)[0] == "since":
        clock.prefer = "past"
    return _RULES[name](tokens, words, clock)


def _in_range(value: Any, slot: Slot) -> bool:
    size = value.get("amount") if isinstance(value, dict) else value
    if slot.type == "time":
        size = times.hours(value)
        if size + 24 <= (slot.max or 0):  # a range that runs to midnight or beyond
            size += 24
    if not isinstance(size, int | float):
        return True
    if slot.step and (size - (slot.min or 0)) % slot.step:
        return False
    return (slot.min is None or size >= slot.min) and (slot.max is None or size <= slot.max)


def parse(
    type: str, text: str, lang: str = "en", now: datetime | None = None, prefer: str | None = None
) -> Any:
    """The likeliest value of some text as JSON data, or None. Relative words need `now`.

    >>> parse("date", "next friday", now=datetime(2027, 1, 2))
    '2027-01-08'
    >>> parse("date", "six three sixty eight", "en-GB", datetime(2027, 1, 2))
    '1968-03-06'
    >>> parse("time", "midi moins le quart", "fr")
    '11:45'
    >>> parse("date", "february thirtieth", now=datetime(2027, 1, 2)) is None
    True
    """
    if prefer not in (None, "future", "past"):
        raise SluError(f"prefer must be 'future' or 'past', not {prefer!r}")
    code, region = language_and_region(lang)
    return resolve(Slot(type, prefer=prefer, region=region), text, code, now).value


def say(slot: Slot, lang: str, rng: Random) -> list[str]:
    """One random way to say a value of the slot's type, as spoken tokens; none for a type without `say`."""
    name = slot.type or ""
    check_type(name)
    if name in _REGISTERED:
        speaker = _REGISTERED[name][1]
        said = speaker(slot, lang, rng) if speaker else ""
        return tokenise(said if isinstance(said, str) else " ".join(said), lang)
    if members := unions.MEMBERS.get(name):
        [name] = rng.choices(members, [3**-rank for rank in range(len(members))])
    if name not in ("duration", "money", "time") or (slot.min is None and slot.max is None):
        return say_form(name, slot, language(lang), rng)
    for _ in range(_SAY_ATTEMPTS):  # their forms have several parts, so the sum may leave the range
        tokens = say_form(name, slot, language(lang), rng)
        if resolve(slot, " ".join(tokens), lang).readings:
            return tokens
    raise SluError(f"no usual {name} lies between min {slot.min} and max {slot.max}")
