"""A domain's slots in full: what it declares, what its examples show, and what `{list:slot}` passes on."""

import logging
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from slu_stream.domain.document import PlacedText, closest, unknown_name
from slu_stream.domain.source import DomainSource
from slu_stream.domain.templates import SlotReference
from slu_stream.languages import tokenise
from slu_stream.slots import ListedValue, Slot
from slu_stream.values.dictation import letters_of

_RANGE = re.compile(r"(\d{1,9})\.\.(\d{1,9})(?:,(\d{1,9}))?")  # hassil's {0..100,10:slot}

log = logging.getLogger("slu_stream")


class _ValuesBySound:
    """Listed values, found by how they sound, so that `Boston` and `boston` are one."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._by_sound: dict[tuple[str, ...], str] = {}
        self._aliases: dict[str, list[str]] = {}

    def find(self, text: str) -> str | None:
        return self._by_sound.get(tuple(tokenise(text, self._language)))

    def add(self, value: str, aliases: Iterable[str] = ()) -> None:
        """Words that already have a meaning keep it."""
        value = self.find(value) or value
        for text in (value, *aliases):
            sound = tuple(tokenise(text, self._language))
            if sound and sound not in self._by_sound:
                self._by_sound[sound] = value
                self._aliases.setdefault(value, []).extend([text] if text != value else [])

    def keep(self, value: str) -> None:
        """List a value, though it sounds like another."""
        self._aliases.setdefault(value, [])

    def listed(self) -> tuple[ListedValue, ...]:
        return tuple(ListedValue(value, tuple(aliases)) for value, aliases in self._aliases.items())


def gather_lists(
    source: DomainSource, uses: Mapping[SlotReference, PlacedText], language: str
) -> dict[str, Slot]:
    """Everything that values are drawn from, by name."""
    lists = dict(source.slots)
    for blank, line in uses.items():
        if bounds := _RANGE.fullmatch(blank.source):
            if blank.slot == blank.source:
                line.fail(f"a range needs a slot's name, as in {{{blank.source}:count}}")
            low, high = sorted(map(int, bounds.group(1, 2)))
            step = int(bounds[3]) if bounds[3] else None
            if step == 0:
                line.fail(f"the step of {{{blank.source}:{blank.slot}}} must be 1 or more")
            lists[blank.source] = Slot("number", min=low, max=high, step=step)
    for blank in uses:
        if blank.source in lists:
            lists.setdefault(blank.slot, lists[blank.source])
    known = {name: _declared_values(name, slot, source, language) for name, slot in lists.items()}
    for mention, line in source.mentions():
        name = mention.source or mention.slot
        if name not in lists:
            if meant := closest(name, source.slots, cutoff=0.8):
                line.fail(f"unknown slot {name!r}; did you mean {meant!r}? Otherwise add it under 'slots:'")
            lists[name], known[name] = Slot(open=True), _ValuesBySound(language)
    _learn_values(source, lists, known, language)
    lists = {name: replace(slot, values=known[name].listed()) for name, slot in lists.items()}
    for blank, line in uses.items():
        if blank.source not in lists:
            line.fail(unknown_name("slot", blank.source, lists, "declare it under 'slots:'"))
        if not lists[blank.source].values and not lists[blank.source].type:
            line.fail(f"slot {blank.source!r} has nothing to fill it with; give it some values, or a type")
    return lists


def _declared_values(name: str, slot: Slot, source: DomainSource, language: str) -> _ValuesBySound:
    known = _ValuesBySound(language)
    for listed in slot.values:
        known.add(listed.value, listed.say)
        if slot.spelled and letters_of(listed.value) != letters_of(known.find(listed.value) or ""):
            known.keep(listed.value)  # Mt and Mount are spelled apart
            continue
        place = source.declared_at.get(name)
        for text in (listed.value, *listed.say) if place else ():
            meaning = known.find(text)
            if place and meaning is None and not (text == listed.value and listed.say):
                place.fail(f"{text!r} of slot {name!r} has no words; give it a 'say' that has")
            if place and meaning not in (None, listed.value):
                place.fail(f"{text!r} would mean both {meaning!r} and {listed.value!r}; keep one of them")
    return known


def _learn_values(
    source: DomainSource, lists: Mapping[str, Slot], known: dict[str, _ValuesBySound], language: str
) -> None:
    """Add the values that examples and Rasa's tables show. Stated meanings go in before bare words."""
    synonyms = _ValuesBySound(language)
    for value, aliases in source.synonyms.items():
        synonyms.add(value, aliases)
    for mention, line in sorted(source.mentions(), key=lambda found: found[0].value is None):
        name = mention.source or mention.slot
        if not tokenise(mention.text, language):
            line.fail(f"[{mention.text}] has no words; write it as it is said")
        if lists[name].type or known[name].find(mention.text):
            continue
        value = mention.value or synonyms.find(mention.text) or mention.text
        if not lists[name].open and lists[name].values and not known[name].find(value):
            log.warning(f"{line.path}:{line.line}: {value!r} is not listed for {name!r}, so it is added")
        known[name].add(value, [mention.text])
    if unused := sorted(source.lookups.keys() - known.keys()):
        log.warning(
            f"no example has an entity named as these lookups, so they are left out: {', '.join(unused)}"
        )
    for name, values in known.items():
        for text in source.lookups.get(name, ()):
            values.add(synonyms.find(text) or text, [text])
        for value, aliases in source.synonyms.items():
            if values.find(value):
                values.add(value, aliases)


def gather_slots(
    lists: Mapping[str, Slot], uses: Mapping[SlotReference, PlacedText], language: str
) -> dict[str, Slot]:
    """The slots that sentences fill. One that is drawn from several lists takes the values of all."""
    slots: dict[str, Slot] = {}
    for blank, line in uses.items():
        drawn = lists[blank.source]
        slot = slots.get(blank.slot) or lists.get(blank.slot, drawn)
        if slot.type and drawn.type and slot.type != drawn.type:
            line.fail(f"slot {blank.slot!r} cannot be both {slot.type} and {drawn.type}; use two slots")
        slots[blank.slot] = slot if slot == drawn else _merge(slot, drawn, language)
    return slots


def _merge(slot: Slot, other: Slot, language: str) -> Slot:
    values = _ValuesBySound(language)
    for listed in slot.values + other.values:
        values.add(listed.value, listed.say)
    typed = [each for each in (slot, other) if each.type] or [slot]
    lows, highs = [each.min for each in typed], [each.max for each in typed]
    steps = [each.step for each in typed if each.step]
    offsets = [int((each.min or 0) - (typed[0].min or 0)) for each in typed]
    return replace(
        typed[0],
        step=math.gcd(*steps, *offsets) if len(steps) == len(typed) else None,
        values=values.listed(),
        open=slot.open or other.open,
        spelled=slot.spelled or other.spelled,
        multiple=slot.multiple or other.multiple,
        min=None if None in lows else min(low for low in lows if low is not None),
        max=None if None in highs else max(high for high in highs if high is not None),
    )
