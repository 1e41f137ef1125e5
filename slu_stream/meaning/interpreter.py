"""Mentions to concepts: their values, which of them stand, and what is in doubt."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from datetime import datetime
from types import MappingProxyType

from slu_stream.frames import Concept, Word
from slu_stream.meaning.answers import bare_answer, callers_values
from slu_stream.meaning.joining import join
from slu_stream.meaning.mentions import Item, Meaning, Mention
from slu_stream.meaning.resolver import UNDECLARED, Resolver
from slu_stream.meaning.revisions import Revisions
from slu_stream.meaning.scanning import triggers
from slu_stream.slots import Slot
from slu_stream.text import Spoken
from slu_stream.values import check_type

Values = Mapping[str, Sequence[str]]
_NO_VALUES: Values = MappingProxyType({})


class Interpreter:
    """The rules for one set of slots. Threads may share one."""

    def __init__(self, slots: Mapping[str, Slot], lang: str) -> None:
        for slot in slots.values():
            if slot.type:
                check_type(slot.type)
        self._slots, self._lang = slots, lang
        self._resolver = Resolver(slots, lang)
        self._triggers = triggers(lang)
        self._parts = frozenset(name for name, slot in slots.items() if slot.part_of)

    def interpret(
        self,
        words: Sequence[Word],
        spoken: Spoken,
        mentions: Sequence[Mention],
        now: datetime | None,
        values: Values = _NO_VALUES,
    ) -> Meaning:
        """Each mention, given in spoken order, becomes one concept, which stands or is withdrawn."""
        tokens, owners = spoken
        size, resolve = len(tokens), self._resolver.resolve
        concepts, faults, dated = [], [], False
        for name, start, end, confidence in mentions:
            first, last = owners[start], owners[end - 1]
            said = text = (
                words[first].word if first == last else " ".join([w.word for w in words[first : last + 1]])
            )
            if (start and owners[start - 1] == first) or (end < size and owners[end] == last):
                said = " ".join(tokens[start:end])  # a part of a word, as in "boston-denver"
            value, readings, fault, relative, _ = resolve(name, said, now, values.get(name))
            if isinstance(value, dict | list):
                value, readings = deepcopy((value, readings))  # the resolver keeps the original
            span = (first, last + 1)
            concepts.append(
                Concept(name, text, value, span, words[first].start, words[last].end, confidence, readings)
            )
            faults.append(fault)
            dated |= relative
        names = {mention[0] for mention in mentions}
        has_cue = not self._triggers.isdisjoint(tokens)
        if not has_cue and len(names) == len(concepts) and not any(faults) and self._parts.isdisjoint(names):
            return Meaning(tuple(concepts), (), (), (), False, dated)
        items = [
            Item(concept, self._slots.get(concept.name, UNDECLARED), mention.start, mention.end, fault)
            for concept, mention, fault in zip(concepts, mentions, faults, strict=True)
        ]
        doubts, cancelled = [], False
        if has_cue:
            revisions = Revisions(words, spoken, items, self._lang)
            revisions.apply()
            doubts, cancelled = revisions.doubts, revisions.cancelled
        if has_cue or len(names) < len(items):
            doubts += _settle_repeats(items)
        return self._conclude(items, doubts, cancelled, dated, now)

    def _conclude(
        self, items: list[Item], doubts: list[str], cancelled: bool, dated: bool, now: datetime | None
    ) -> Meaning:
        standing = [item for item in items if not item.reason]
        doubts += [f"{item.doubt}:{item.name}" for item in standing if item.doubt]
        joined = []
        for whole, found in join(standing, self._resolver, now, self._lang):
            joined.append(whole)
            dated |= found.dated
            if found.doubt:
                doubts.append(f"{found.doubt}:{whole.name}")
        return Meaning(
            tuple([item.concept for item in standing]),
            tuple([replace(item.concept, reason=item.reason) for item in items if item.reason]),
            tuple(joined),
            () if cancelled else tuple(dict.fromkeys(doubts)),
            cancelled,
            dated,
        )

    def answer(
        self, slot_name: str, spoken: Spoken, now: datetime | None, values: Values = _NO_VALUES
    ) -> list[Mention]:
        """The mentions of a sentence that is a bare answer for a slot, and none for any other sentence."""
        slot, own = self._slots.get(slot_name, UNDECLARED), values.get(slot_name)
        return bare_answer(
            slot_name,
            slot,
            spoken.tokens,
            self._lang,
            lambda text: self._resolver.resolve(slot_name, text, now, own),
        )

    def find(self, spoken: Spoken, values: Values) -> list[Mention]:
        """Where one caller's values, or words that sound just like them, occur."""
        return callers_values(spoken.tokens, values, self._lang)


def _settle_repeats(items: list[Item]) -> list[str]:
    """In a slot for one value, the same value twice counts once, and two values are a doubt."""
    doubts = []
    latest: dict[str, Item] = {}
    for item in items:
        if item.reason or item.slot.multiple:
            continue
        if earlier := latest.get(item.name):
            if earlier.agrees_with(item):
                earlier.reason = "repeated"
            else:
                doubts.append(f"conflict:{item.name}")
        latest[item.name] = item
    return doubts
