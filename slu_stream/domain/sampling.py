"""Sentences drawn from patterns. Choices are dealt like cards, so that each comes up before any repeats."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from random import Random
from typing import Generic, TypeVar

from slu_stream import values
from slu_stream.domain.markup import FilledSlot, MarkedSentence
from slu_stream.domain.templates import Pattern, SlotReference
from slu_stream.languages import language
from slu_stream.slots import Slot
from slu_stream.values.dictation import dictate, letters_of

_LISTED_SHARE = 0.25  # of the values of a slot that has a type as well
_SPELLED_SHARE, _SAID_TOO = 0.4, 0.25
_MOST_UNSEEN = 6000  # of a longer list, a sample teaches as much

T = TypeVar("T")


class _Deck(Generic[T]):
    def __init__(self, cards: Sequence[T], rng: Random) -> None:
        self._cards, self._rng = cards, rng
        self._left: list[T] = []
        self.unseen = min(len(cards), _MOST_UNSEEN)

    def draw(self) -> T:
        self._left = self._left or self._rng.sample(self._cards, len(self._cards))
        self.unseen = max(self.unseen - 1, 0)
        return self._left.pop()


class Sampler:
    def __init__(self, lists: Mapping[str, Slot], language: str, rng: Random) -> None:
        self._lists, self._language, self._rng = lists, language, rng
        self._branches: dict[Pattern, _Deck[Pattern | SlotReference | str]] = {}
        self._sayings: dict[SlotReference, _Deck[tuple[str, str]]] = {}

    def sample(
        self, intents: Collection[Sequence[Pattern]], size: int
    ) -> Iterator[tuple[Pattern, MarkedSentence]]:
        """About `size` sentences from each intent's patterns, and more if a pattern or value is unseen."""
        total = sum(map(_weight, intents))
        homes: dict[SlotReference, list[Pattern]] = {}
        for patterns in intents:
            more = max(round(size * _weight(patterns) / total) - len(patterns), 0)
            variety = [1 + min(pattern.choices, 8) / 2 for pattern in patterns]
            for pattern in (*patterns, *self._rng.choices(patterns, variety, k=more)):
                yield pattern, self._sentence(pattern)
            for pattern in patterns:
                for blank in pattern.blanks:
                    homes.setdefault(blank, []).append(pattern)
        for blank, places in homes.items():
            wanted = blank not in self._sayings
            while wanted or self._sayings[blank].unseen:
                pattern = self._rng.choice(places)
                yield pattern, list(self._expand(pattern, blank))
                wanted = False

    def _sentence(self, pattern: Pattern) -> MarkedSentence:
        """One that says something, if a few tries find it: every part may be optional."""
        tries = (list(self._expand(pattern, None)) for _ in range(20))
        spoken = (pieces for pieces in tries if any(isinstance(p, FilledSlot) or p.strip() for p in pieces))
        return next(spoken, [])

    def _expand(
        self, part: Pattern | SlotReference | str, wanted: SlotReference | None
    ) -> Iterator[str | FilledSlot]:
        if isinstance(part, str):
            yield part
        elif isinstance(part, SlotReference):
            yield self._fill(part)
        else:
            for chosen in self._choose(part, wanted):
                yield from self._expand(chosen, wanted)

    def _choose(
        self, pattern: Pattern, wanted: SlotReference | None
    ) -> Sequence[Pattern | SlotReference | str]:
        parts = pattern.parts
        if pattern.kind != "one":
            return parts if pattern.kind == "all" else self._rng.sample(parts, len(parts))
        if wanted in pattern.blanks:
            leading = [p for p in parts if p == wanted or (isinstance(p, Pattern) and wanted in p.blanks)]
            return [self._rng.choice(leading)]
        if pattern not in self._branches:
            self._branches[pattern] = _Deck(parts, self._rng)
        return [self._branches[pattern].draw()]

    def _fill(self, blank: SlotReference) -> FilledSlot:
        slot = self._lists[blank.source]
        if blank not in self._sayings:
            ways = [(text, item.value) for item in slot.values for text in (item.value, *item.say)]
            spoken = [(text, value) for text, value in ways if any(map(str.isalnum, text))]
            self._sayings[blank] = _Deck(spoken or ways, self._rng)
        if slot.type and (not slot.values or self._rng.random() > _LISTED_SHARE):
            return FilledSlot(blank.slot, " ".join(values.say(slot, self._language, self._rng)))
        text, value = self._sayings[blank].draw()
        if slot.spelled and self._rng.random() < _SPELLED_SHARE and (letters := letters_of(value)):
            spelling = " ".join(dictate(letters, language(self._language), self._rng))
            text = f"{text} {spelling}" if self._rng.random() < _SAID_TOO else spelling
        return FilledSlot(blank.slot, text, value)


def _weight(patterns: Sequence[Pattern]) -> float:
    """An intent with slots has more to learn, and gets up to three times the sentences of one without."""
    return 1 + min(len({blank.slot for pattern in patterns for blank in pattern.blanks}), 4) / 2
