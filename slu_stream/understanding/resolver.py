"""A slot's words to its value: a caller's values, then listed values, then the type."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache, lru_cache
from typing import Any, NamedTuple

from slu_stream.asr.graph import listed_phrases
from slu_stream.languages import tokenise
from slu_stream.slots import ListedValue, Slot
from slu_stream.values import Listing, Resolution, check_type, resolve
from slu_stream.values.shapes import ALPHABETS

_UNDECLARED = Slot(open=True, multiple=True)
_CACHE_SIZE = 20_000
_NUMERIC_DATE = re.compile(r"\d/\d|\d[.-]\d+[.-]\d")


class Resolved(NamedTuple):
    value: Any = None
    readings: tuple[Any, ...] = ()  # only when there are several
    fault: str | None = None  # the kind of doubt that the value raises
    dated: bool = False
    recognised: bool = True  # the words are a listed value or of the slot's type


class _Indexed(tuple[str, ...]):
    """A caller's values with their listing, so that a long list is looked up once for a sentence."""

    listing: Listing


@lru_cache(maxsize=64)
def _indexed(values: tuple[str, ...], lang: str) -> _Indexed:
    found = _Indexed(values)
    found.listing = Listing([ListedValue(value) for value in values], lang)
    return found


def indexed(values: Sequence[str], lang: str) -> _Indexed:
    return values if isinstance(values, _Indexed) else _indexed(tuple(values), lang)


def callers_listing(values: Sequence[str], lang: str) -> Listing:
    return indexed(values, lang).listing


class Resolver:
    """Remembers what it resolved. Threads may share one: at worst, both do the same work."""

    def __init__(self, slots: Mapping[str, Slot], lang: str) -> None:
        for slot in slots.values():
            if slot.type:
                check_type(slot.type)
        self.slots, self._lang = slots, lang
        self._phrases = cache(lambda name: frozenset(listed_phrases(slots[name], lang)))
        self._listings: dict[str, Listing] = {}
        self._known: dict[tuple[object, ...], Resolved] = {}

    def resolve(
        self, name: str, text: str, now: datetime | None, extra: Sequence[str] | None = None
    ) -> Resolved:
        found = self._known.get((name, text))
        if found is None:
            key = (name, text, now, now and now.tzinfo)  # equal moments in two zones may be two dates
            found = self._known.get(key)
            if found is None:
                found = self._work_out(name, text, now)
                # Without a clock, a user's type cannot show that it would have used one.
                is_timeless = not found.dated and (now is not None or found.value is not None)
                self._remember((name, text) if is_timeless else key, found)
        return self._with_callers(name, found, text, extra) if extra else found

    def slot(self, name: str) -> Slot:
        return self.slots.get(name, _UNDECLARED)

    def expects(self, name: str, tokens: Sequence[str]) -> bool:
        """Whether the slot has a type, or lists just these tokens."""
        slot, text = self.slots[name], " ".join(tokens)
        if slot.spelled and self._spelled(slot, text):
            return True
        return bool(slot.type) or text in self._phrases(name)

    def listing(self, name: str) -> Listing:
        if name not in self._listings:
            self._listings[name] = Listing(self.slot(name).values, self._lang)
        return self._listings[name]

    def whole(self, kind: str, prefer: str | None, text: str, now: datetime | None) -> Resolved:
        """The value of parts that were put together."""
        key = (kind, prefer, text, now, now and now.tzinfo)
        if (found := self._known.get(key)) is None:
            found = _typed(resolve(Slot(kind, prefer=prefer), text, self._lang, now))
            self._remember(key, found)
        return found

    def _remember(self, key: tuple[object, ...], found: Resolved) -> None:
        if len(self._known) >= _CACHE_SIZE:
            self._known.clear()
        self._known[key] = found

    def _with_callers(self, name: str, found: Resolved, text: str, extra: Sequence[str]) -> Resolved:
        listing, tokens, slot = (
            callers_listing(extra, self._lang),
            tokenise(text, self._lang),
            self.slot(name),
        )
        if slot.spelled and (spelled := self._spelled(slot, text, listing, self.listing(name))):
            return spelled
        value = listing.match(tokens) or (None if found.recognised else listing.sounds_like(tokens))
        return found if value is None else Resolved(value)

    def _work_out(self, name: str, text: str, now: datetime | None) -> Resolved:
        slot, tokens = self.slot(name), tokenise(text, self._lang)
        listing = self.listing(name)
        if slot.spelled and (spelled := self._spelled(slot, text, listing)):
            return spelled
        if slot.values and (value := listing.match(tokens)) is not None:
            return self._listed(slot, value, now)
        if slot.type and (found := _typed(resolve(slot, text, self._lang, now))).recognised:
            return found._replace(fault="ambiguous_value") if _is_toss_up(slot, text, found) else found
        if slot.open or not (slot.type or slot.values):
            return Resolved(None if slot.type else " ".join(tokens), recognised=False)
        if (value := listing.sounds_like(tokens)) is not None:
            return self._listed(slot, value, now)
        return Resolved(fault="unknown_value", recognised=False)

    def _spelled(self, slot: Slot, text: str, *listings: Listing) -> Resolved | None:
        """Letters mean just what they spell, never a listed name that is nearly the same."""
        words = [word.lower() for word in resolve(Slot("letters"), text, self._lang).readings]
        if not words or (len(text.split()) == 1 and "-" not in text and "." not in text):
            return None
        matches = (listing.spelled(word.upper()) for word in words for listing in listings)
        names = tuple(dict.fromkeys(filter(None, matches))) or (tuple(words) if slot.open else ())
        if len(names) > 1:
            return Resolved(names[0], names, "ambiguous_value")
        return Resolved(names[0]) if names else Resolved(fault="unknown_value")

    def _listed(self, slot: Slot, value: str, now: datetime | None) -> Resolved:
        """A listed value takes the slot's type where it can: `{value: 2, say: [a pair]}` is a number."""
        found = _typed(resolve(slot, value, self._lang, now)) if slot.type else None
        is_typed = found and found.recognised and not found.fault and value not in found.readings
        return found if found and is_typed else Resolved(value)


def _is_toss_up(slot: Slot, text: str, found: Resolved) -> bool:
    """Whether nothing favours one reading: "9/3/2027", or a price of "twelve fifty"."""
    if not found.readings or slot.type in ("time", *ALPHABETS):
        return False
    return slot.type == "money" or _NUMERIC_DATE.search(text) is not None


def _typed(found: Resolution) -> Resolved:
    faults = {
        "incomplete_value": found.incomplete,
        "invalid_value": found.impossible,
        "ambiguous_value": found.toss_up,
    }
    return Resolved(
        found.value,
        found.readings if len(found.readings) > 1 else (),
        next((kind for kind, applies in faults.items() if applies), None),
        found.dated,
        bool(found.readings) or found.impossible or found.dated,
    )
