"""The words that items are made of: counts, values and nouns.

A long order has too many values for a tagger to get them all, so lists are searched and the longest value
wins. The tagger finds typed and open values, and chooses among slots that nothing else tells apart.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal

from slu_stream.labels import Mention
from slu_stream.taggers.prediction import Prediction
from slu_stream.understanding.analysis import Utterance
from slu_stream.understanding.items.catalogue import Catalogue, Kinds
from slu_stream.understanding.items.gaps import Gap, phrase_at
from slu_stream.understanding.outline import fillers
from slu_stream.understanding.resolver import Resolver, callers_listing
from slu_stream.understanding.values import resolved
from slu_stream.values import parse

_LONGEST_NUMBER = 6  # tokens
_FORMS = 2  # values of a slot that end in one word, for that word to name a feature
_A_GUESS = 0.2  # the confidence in a slot that the tagger did not choose

Role = Literal["count", "head", "noun", "stand-in", "detail", "whole"]


@dataclass(slots=True, eq=False)
class Part:
    start: int
    end: int
    names: tuple[str, ...] = ()  # the slots that it may fill, likeliest first
    role: Role = "detail"  # "whole" is a value of the request, and of no item
    kinds: Kinds = frozenset()  # that it may belong to
    value: Any = None
    confidence: float = 1.0
    mark: int = 0  # how many tokens before it announce its slot: "extra"
    is_list: bool = False
    feature: str | None = None  # the word that shows it to be one form of something: thin "crust"
    is_article: bool = False
    gap: Gap = field(init=False)  # before it

    @property
    def is_thing(self) -> bool:
        return self.role in ("head", "noun", "stand-in")

    def shares_slot(self, other: "Part") -> bool:
        return not set(self.names).isdisjoint(other.names)


def find_parts(
    utterance: Utterance, prediction: Prediction, catalogue: Catalogue, resolver: Resolver
) -> tuple[list[Part], Gap]:
    """The parts in order, and the gap after the last."""
    finder = _Finder(utterance, catalogue, resolver)
    if prediction.literal:
        finder.add(
            [Part(start, end, (name,), confidence=sure) for name, start, end, sure in prediction.mentions]
        )
    else:
        fills = resolved(utterance, prediction, resolver)  # which parts the two sides of a repair
        chances = [mention.confidence for mention in prediction.mentions]
        finder.add_values([Mention(f.name, f.start, f.end, chances[f.mentions[0]]) for f in fills])
    finder.add(list(finder.nouns()))
    if not prediction.literal:
        finder.add(list(finder.counts()))
        finder.add(list(finder.misspelt(prediction.mentions)))
    parts, position = sorted(finder.parts, key=lambda part: part.start), 0
    for index, part in enumerate(parts):
        if part.names:
            finder.read_mark(part, position)
        part.gap = Gap(utterance, position, part.start - part.mark, catalogue, prediction.literal)
        if part.names:
            finder.settle(parts, index, prediction.mentions)
        position = part.end
    return parts, Gap(utterance, position, len(utterance.tokens), catalogue, prediction.literal)


@lru_cache(maxsize=1 << 14)
def _listing(resolver: Resolver, catalogue: Catalogue, said: tuple[str, ...]) -> tuple[str, ...]:
    """The slots that list these words. Small words at an edge must be the value's own."""
    names = [name for name in catalogue.slots if name not in catalogue.counts or len(said) > 1]
    if said[0] in catalogue.glue or said[-1] in catalogue.glue:
        listings = ((name, resolver.listing(name)) for name in names)
        return tuple(name for name, each in listings if each.exactly(said) and list(said) in each.phrases)
    return tuple(name for name in names if resolver.listing(name).match(said) is not None)


@lru_cache(maxsize=256)
def _features(resolver: Resolver, catalogue: Catalogue, slot: str) -> frozenset[str]:
    """Words such as "crust", which end several of a slot's values and are none themselves."""
    listing = resolver.listing(slot)
    endings = {(catalogue.stem(said[-1]), listing.exactly(said)) for said in listing.phrases if len(said) > 1}
    counts = Counter(ending for ending, _ in endings)
    alone = {catalogue.stem(said[0]) for said in listing.phrases if len(said) == 1}
    return frozenset(ending for ending, count in counts.items() if count >= _FORMS) - alone


class _Finder:
    def __init__(self, utterance: Utterance, catalogue: Catalogue, resolver: Resolver) -> None:
        self._utterance, self._tokens = utterance, utterance.tokens
        self._catalogue, self._resolver = catalogue, resolver
        self.parts: list[Part] = []
        self._taken: set[int] = set()

    def add(self, parts: Sequence[Part]) -> None:
        for part in parts:
            if self._is_free(part.start, part.end):
                self.parts.append(part)
                self._taken.update(range(part.start, part.end))

    def _is_free(self, start: int, end: int) -> bool:
        return end <= len(self._tokens) and self._taken.isdisjoint(range(start, end))

    def add_values(self, mentions: Sequence[Mention]) -> None:
        listed = list(self._listed(mentions))
        inside = {at for part in (*listed, *self.nouns()) for at in range(part.start, part.end)}
        for name, start, end, confidence in mentions:
            slot, places = self._resolver.slot(name), range(start, end)
            is_new = any(at not in inside and self._tokens[at] not in self._catalogue.glue for at in places)
            is_value = inside.isdisjoint(places) if slot.type else slot.open and is_new
            is_leading = any(name in kind.leading for kind in self._catalogue.kinds)
            is_count = slot.type == "number" and end in inside and not is_leading
            if is_value and not is_count and name not in self._catalogue.counts:
                self.add([Part(start, end, (name,), confidence=confidence)])
        self.add(listed)

    def _listed(self, mentions: Sequence[Mention]) -> Iterator[Part]:
        """A value that is also a small word, as "can" is, needs the tagger's word for it."""
        tokens, catalogue, lang = self._tokens, self._catalogue, self._utterance.lang
        callers = {name: callers_listing(own, lang) for name, own in self._utterance.values.items()}
        listings = [*map(self._resolver.listing, catalogue.slots), *callers.values()]
        longest, start = max((listing.longest for listing in listings), default=0) + 1, 0
        while start < len(tokens):
            phrase, found = phrase_at(tokens, start, lang), None
            for end in range(min(start + longest, len(tokens)), start + max(len(phrase) - 1, 0), -1):
                said = tuple(tokens[start:end])
                names = _listing(self._resolver, catalogue, said)
                names += tuple(n for n in callers if n in catalogue.slots and callers[n].exactly(said))
                is_small = said == phrase or catalogue.glue.issuperset(said)
                if names and not (is_small and all(m.end <= start or m.start >= end for m in mentions)):
                    found = Part(start, end, tuple(dict.fromkeys(names)))
                    break
            if found:
                yield found
            start = found.end if found else start + (len(phrase) if phrase in catalogue.words.endings else 1)

    def nouns(self) -> Iterator[Part]:
        """The file's own; and after "the", a kind's name where such a thing has been asked for."""
        catalogue, stems = self._catalogue, list(map(self._catalogue.stem, self._tokens))
        for start, token in enumerate(self._tokens):
            for noun in sorted(catalogue.nouns, key=len, reverse=True):
                if tuple(stems[start : start + len(noun)]) == noun:
                    yield Part(start, start + len(noun), role="noun", kinds=catalogue.nouns[noun])
            if token in catalogue.words.stand_ins and parse("number", token, catalogue.lang) is None:
                yield Part(start, start + 1, role="stand-in", kinds=frozenset(catalogue.kinds))
            elif start and self._tokens[start - 1] in catalogue.words.the:
                named = catalogue.named_by(token)
                earlier = {name for part in self.parts if part.end < start for name in part.names}
                if kinds := frozenset(k for k in catalogue.kinds if k.head in earlier and k.head in named):
                    yield Part(start, start + 1, role="noun", kinds=kinds)

    def counts(self) -> Iterator[Part]:
        """The fewest words that say each number: the type would also read "three pizzas"."""
        catalogue, tokens, start = self._catalogue, self._tokens, 0
        skipped = catalogue.words.one | fillers(catalogue.lang)
        while start < len(tokens):
            ends = [end for end in range(start + 1, start + _LONGEST_NUMBER) if self._is_free(start, end)]
            is_small = tokens[start] in catalogue.glue - catalogue.words.stand_ins - catalogue.words.one
            read = [(parse("number", " ".join(tokens[start:end]), catalogue.lang), end) for end in ends]
            read = [] if is_small else [(number, end) for number, end in read if isinstance(number, int)]
            end = min((end for number, end in read if number == read[-1][0]), default=None)
            if end and not (end == start + 1 and tokens[start] in skipped):
                if catalogue.counts or tokens[start] in catalogue.words.stand_ins:
                    yield Part(start, end, catalogue.counts or ("",))
                start = end - 1
            start += 1

    def misspelt(self, mentions: Sequence[Mention]) -> Iterator[Part]:
        for name, start, end, confidence in mentions:
            said = self._tokens[start:end]
            if self._catalogue.glue.isdisjoint(said) and self._resolver.listing(name).sounds_like(said):
                twins = (n for n in self._catalogue.slots if self._resolver.listing(n).sounds_like(said))
                yield Part(start, end, tuple(twins), confidence=confidence)

    def read_mark(self, part: Part, position: int) -> None:
        """Of slots with the same values, the words before a value tell which it is for."""
        catalogue = self._catalogue
        for mark in sorted(catalogue.marks, key=len, reverse=True):
            names = tuple(name for name in part.names if name in catalogue.marks[mark])
            start = part.start - len(mark)
            if names and start >= position and tuple(self._tokens[start : part.start]) == mark:
                part.names, part.mark = names, len(mark)
                return
        unmarked = tuple(name for name in part.names if name not in catalogue.marked)
        refusing = tuple(name for name in part.names if name in catalogue.refusing)
        part.names = (*unmarked, *refusing) if unmarked else part.names

    def settle(self, parts: Sequence[Part], index: int, mentions: Sequence[Mention]) -> None:
        part, catalogue = parts[index], self._catalogue
        if part.names[0] in (*catalogue.counts, "") and self._stands_in(parts, index):
            part.names, part.role, part.kinds = (), "stand-in", frozenset(catalogue.kinds)
            return
        heads = tuple(name for name in part.names if name in catalogue.heads)
        if heads and len(heads) < len(part.names):
            is_detail = self._follows_head(parts, index, catalogue.having(heads))
            part.names = tuple(name for name in part.names if (name in heads) != is_detail)
        self._rank(part, mentions)
        name, text = part.names[0], " ".join(self._tokens[part.start : part.end])
        part.kinds = catalogue.having(part.names) if name else frozenset(catalogue.kinds)
        if name in (*catalogue.counts, ""):
            part.role, part.value = "count", parse("number", text, catalogue.lang)
            return
        found = self._resolver.resolve(name, text, self._utterance.now, self._utterance.values.get(name))
        part.value, part.is_list = text if found.value is None else found.value, name in catalogue.lists
        if not part.kinds:
            part.role, part.is_list = "whole", self._resolver.slot(name).multiple
        elif name in catalogue.heads:
            part.role, part.is_list = "head", False
        elif part.is_list and part.end - part.start > 1:
            last = catalogue.stem(self._tokens[part.end - 1])
            part.feature = last if last in _features(self._resolver, catalogue, name) else None

    def _rank(self, part: Part, mentions: Sequence[Mention]) -> None:
        """The tagger chooses among slots that one item, or the request, has side by side."""
        names = [name for name in part.names if name not in self._catalogue.refusing]
        kinds = [self._catalogue.having([name]) for name in names]
        if len(names) > 1 and (frozenset.intersection(*kinds) or not all(kinds)):
            chosen = (m for m in mentions if m.name in names and m.start < part.end and part.start < m.end)
            name, _, _, part.confidence = next(chosen, Mention(names[0], 0, 0, _A_GUESS))
            part.names = (name,)

    def _follows_head(self, parts: Sequence[Part], index: int, kinds: Kinds) -> bool:
        """For a value that is both a thing and a detail: "a pepperoni", and "a veggie with pepperoni"."""
        gap, before = parts[index].gap, parts[index - 1] if index else None
        if gap.article == "one" or (gap.article == "the" and not gap.negation) or not before:
            return False
        is_after = (
            before.role != "count" and (before.is_list or before.is_thing) and bool(before.kinds & kinds)
        )
        is_corrected = gap.corrects and before.is_thing and not gap.has(self._catalogue.words.adding)
        return (is_after and not is_corrected) or bool(gap.negation) or gap.has(self._catalogue.words.adding)

    def _stands_in(self, parts: Sequence[Part], index: int) -> bool:
        """Tell "a large one" and "the first one" from "a large pizza, one small coke"."""
        part, words = parts[index], self._catalogue.words
        if self._tokens[part.start] not in words.stand_ins or part.end > part.start + 1:
            return False
        is_last = index + 1 == len(parts)
        if part.gap.article:
            return not (is_last and part.gap.repair) and not part.gap.has(words.of)
        first = index
        while first and not parts[first].gap.said and parts[first - 1].role == "detail":
            first -= 1
        if first == index:
            return False
        is_counted = first > 0 and parts[first - 1].role == "count" and not parts[first].gap.said
        counts_next = not is_last and parts[index + 1].start - parts[index + 1].mark == part.end
        article = parts[first].gap.article
        return article == "the" or ((article == "one" or is_counted) and not counts_next)
