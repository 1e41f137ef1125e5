"""Mentions to concepts: their values, which of them stand, and what is in doubt."""

import re
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from datetime import datetime
from functools import partial
from types import MappingProxyType

from slu_stream.frames import Concept, Word
from slu_stream.labels import Mention
from slu_stream.languages import Spoken, language
from slu_stream.slots import Slot
from slu_stream.understanding.answers import bare_answer, callers_values
from slu_stream.understanding.joining import Joiner, narrowed
from slu_stream.understanding.mentions import Item, Meaning
from slu_stream.understanding.resolver import UNDECLARED, Resolver
from slu_stream.understanding.revisions import revise, settle_repeats
from slu_stream.understanding.scanning import triggers
from slu_stream.understanding.sentence import Sentence
from slu_stream.values import check_type

Values = Mapping[str, Sequence[str]]
_WRITTEN_FORM = re.compile(r"\d[^\d\s]\d|[A-Za-z]\d")
_MUTABLE = (dict, list)
_NO_VALUES: Values = MappingProxyType({})


class Interpreter:
    """The rules for one set of slots. Threads may share one."""

    def __init__(self, slots: Mapping[str, Slot], lang: str) -> None:
        for slot in slots.values():
            if slot.type:
                check_type(slot.type)
        self._slots, self._lang = slots, lang
        self._resolver = Resolver(slots, lang)
        self._joiner = Joiner(slots, self._resolver)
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
            if isinstance(value, _MUTABLE):
                value, readings = deepcopy((value, readings))  # the resolver keeps the original
            span = (first, last + 1)
            concepts.append(
                Concept(name, text, value, span, words[first].start, words[last].end, confidence, readings)
            )
            faults.append(fault)
            dated |= relative
        names = {mention[0] for mention in mentions}
        if not has_cue and len(names) == len(concepts) and not any(faults):
            return self._with_wholes(concepts, (), [], False, dated, now)
        items = [
            Item(concept, self._slots.get(concept.name, UNDECLARED), mention.start, mention.end, fault)
            for concept, mention, fault in zip(concepts, mentions, faults, strict=True)
        ]
        doubts, cancelled = [], False
        if has_cue:
            self._take_own_cues(items, tokens)
            sentence = Sentence(words, spoken, items, self._lang)
            cancelled, doubts = revise(sentence), sentence.doubts
        if has_cue or len(names) < len(items):
            doubts += settle_repeats(items, tokens, self._lang)
        doubts += [f"{item.doubt}:{item.name}" for item in items if item.doubt and not item.reason]
        withdrawn = tuple([replace(item.concept, reason=item.reason) for item in items if item.reason])
        standing = [item.concept for item in items if not item.reason]
        return self._with_wholes(standing, withdrawn, [] if cancelled else doubts, cancelled, dated, now)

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

    def _take_own_cues(self, items: list[Item], tokens: list[str]) -> None:
        """Where "no stopovers" is a listed value, the "no" is the slot's, even if the tagger left it out."""
        for item in items:
            if item.start and (tokens[item.start - 1],) in language(self._lang).cues.negation:
                value = self._resolver.listed_as(item.name, tokens[item.start - 1 : item.end])
                if value is not None:
                    item.concept, item.start, item.doubt = (
                        replace(item.concept, value=value),
                        item.start - 1,
                        None,
                    )

    def _with_wholes(
        self,
        concepts: list[Concept],
        withdrawn: tuple[Concept, ...],
        doubts: list[str],
        cancelled: bool,
        dated: bool,
        now: datetime | None,
    ) -> Meaning:
        parts = [concept for concept in concepts if concept.name in self._parts]
        joined = []
        for whole, found in self._joiner.join(parts, now) if parts else ():
            joined.append(whole)
            concepts = [
                narrowed(part, whole) if part.readings and part in parts else part for part in concepts
            ]
            dated |= found.dated
            if found.doubt:
                doubts.append(f"{found.doubt}:{whole.name}")
        unique = tuple(dict.fromkeys(doubts)) if doubts else ()
        return Meaning(tuple(concepts), withdrawn, tuple(joined), unique, cancelled, dated)

    def answer(
        self,
        slot_name: str,
        spoken: Spoken,
        now: datetime | None,
        values: Values = _NO_VALUES,
        words: Sequence[Word] = (),
    ) -> list[Mention]:
        """The mentions of a sentence that is a bare answer for a slot, and none for any other sentence.

        With `words`, a written form that the tokens do not keep, such as 25/12/2027, is an answer too.
        """
        written = " ".join([word.word for word in words])
        if (
            spoken.tokens
            and _WRITTEN_FORM.search(written)
            and self._resolver.resolve(slot_name, written, now).recognised
        ):
            return [Mention(slot_name, 0, len(spoken.tokens), 1.0)]
        return self._answer(slot_name, spoken.tokens, now, values)

    def _answer(self, name: str, tokens: list[str], now: datetime | None, values: Values) -> list[Mention]:
        read = partial(self._resolver.resolve, name, now=now, extra=values.get(name))
        return bare_answer(name, self._slots.get(name, UNDECLARED), tokens, self._lang, read)

    def find(self, spoken: Spoken, values: Values) -> list[Mention]:
        """Where one caller's values, or words that sound just like them, occur."""
        return callers_values(spoken.tokens, values, self._lang)
