"""Mentions to concepts: their values, which of them stand, and what is in doubt."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from datetime import datetime
from functools import partial
from types import MappingProxyType

from slu_stream.frames import Concept, Word
from slu_stream.meaning.answers import bare_answer, callers_values
from slu_stream.meaning.joining import join
from slu_stream.meaning.mentions import Item, Meaning, Mention
from slu_stream.meaning.resolver import UNDECLARED, Resolver
from slu_stream.meaning.revisions import revise, settle_repeats
from slu_stream.meaning.scanning import triggers
from slu_stream.meaning.sentence import Sentence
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
        """Each mention, given in spoken order, becomes a concept, which stands or is withdrawn."""
        tokens, owners = spoken
        size, resolve = len(tokens), self._resolver.resolve
        if has_cue := not self._triggers.isdisjoint(tokens):
            mentions = [part for mention in mentions for part in self._halves(mention, tokens, now, values)]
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
        if not has_cue and len(names) == len(concepts) and not any(faults) and self._parts.isdisjoint(names):
            return Meaning(tuple(concepts), (), (), (), False, dated)
        items = [
            Item(concept, self._slots.get(concept.name, UNDECLARED), mention.start, mention.end, fault)
            for concept, mention, fault in zip(concepts, mentions, faults, strict=True)
        ]
        doubts, cancelled = [], False
        if has_cue:
            sentence = Sentence(words, spoken, items, self._lang)
            cancelled, doubts = revise(sentence), sentence.doubts
        if has_cue or len(names) < len(items):
            doubts += settle_repeats(items)
        return self._conclude(items, doubts, cancelled, dated, now)

    def _halves(
        self, mention: Mention, tokens: list[str], now: datetime | None, values: Values
    ) -> list[Mention]:
        """Split a mention that the tagger stretched over a whole repair, such as "boston no denver"."""
        name, start, end, confidence = mention
        if self._triggers.isdisjoint(tokens[start + 1 : end - 1]):
            return [mention]
        halves = self._answer(name, tokens[start:end], now, values)
        if len(halves) < 2:
            return [mention]
        return [Mention(name, start + half.start, start + half.end, confidence) for half in halves]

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
        return self._answer(slot_name, spoken.tokens, now, values)

    def _answer(self, name: str, tokens: list[str], now: datetime | None, values: Values) -> list[Mention]:
        read = partial(self._resolver.resolve, name, now=now, extra=values.get(name))
        return bare_answer(name, self._slots.get(name, UNDECLARED), tokens, self._lang, read)

    def find(self, spoken: Spoken, values: Values) -> list[Mention]:
        """Where one caller's values, or words that sound just like them, occur."""
        return callers_values(spoken.tokens, values, self._lang)
