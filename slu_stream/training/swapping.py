"""New sentences from old ones, by putting other values in their slots."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from random import Random

from slu_stream import values
from slu_stream.asr.graph import listed_phrases
from slu_stream.labels import Span
from slu_stream.taggers.features.categories import kind_of
from slu_stream.training.language import load_pack
from slu_stream.training.samples import Sample
from slu_stream.training.system import Setup

_ENOUGH, _EVER_NEW, _NAMES = 4, 0.05, 0.7  # written values to judge by; and shares of them that are new
_RICH = 8  # an open slot with this many values is expected to meet new ones


class Swapper:
    def __init__(self, setup: Setup) -> None:
        self._lang, self._slots, self._pack = setup.language, setup.slots, load_pack(setup.language)
        seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for sample in setup.train:
            for span in sample.spans:
                seen[kind_of(span.name)][sample.phrase(span)] += 1
        for name, slot in setup.slots.items():
            seen[kind_of(name)].update(set(listed_phrases(slot, self._lang)) - set(seen[kind_of(name)]))
        # Square roots flatten the counts, so that rare values come up too.
        self._pools = {
            kind: [
                phrase.split() for phrase, count in sorted(counts.items()) for _ in range(round(count**0.5))
            ]
            for kind, counts in seen.items()
        }
        # As often as a value that people wrote was new, the next will be.
        written: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for sample in setup.written:
            for span in sample.spans:
                written[kind_of(span.name)][sample.phrase(span)] += 1
        self._novelty = {
            kind: sum(count == 1 for count in counts.values()) / counts.total()
            + 0.08 * (len(counts) >= _RICH)
            for kind, counts in written.items()
            if counts.total() >= _ENOUGH
        }
        self._profile = setup.profile
        self._similar = cache(lambda kind: self._pack.values_like(self._pools[kind]))

    def value(self, name: str, rng: Random) -> list[str]:
        """A known value of the slot, or one of its type's forms."""
        slot = self._slots[name]
        if slot.type and rng.random() < self._profile.typed_values:
            bounds = slot if rng.random() < 0.9 else replace(slot, min=None, max=None)
            return values.say(bounds, self._lang, rng) or rng.choice(self._pools[kind_of(name)])
        return rng.choice(self._pools[kind_of(name)])

    def swap(self, sample: Sample, rng: Random) -> Sample:
        for span in reversed(sample.spans):
            if rng.random() < 0.6:
                sample = self._refill(sample, span, rng)
        return sample

    def _refill(self, sample: Sample, span: Span, rng: Random) -> Sample:
        slot, tokens = self._slots[span.name], self.value(span.name, rng)
        unlisted = self._profile.unlisted_values * min(
            self._novelty.get(kind_of(span.name), 1) + _EVER_NEW, 1
        )
        if not slot.type and slot.open and rng.random() < unlisted:
            tokens = self._made_up(kind_of(span.name), tokens, rng)
        elif not slot.type and rng.random() < self._profile.added_values:
            # A value added at run time: unknown words, which only the list vouches for.
            tokens = [self._pack.any_word(rng) for _ in range(rng.choice((1, 1, 2, 2, 3)))]
            sample = replace(sample, hinted=(*sample.hinted, " ".join(tokens)))
        return sample.edit(span.start, span.end, tokens, span.name)

    def _made_up(self, kind: str, tokens: list[str], rng: Random) -> list[str]:
        if rng.random() >= self._profile.real_values:
            return self._like(tokens, rng)
        similar = rng.choice(self._similar(kind))
        if len(tokens) < 2 or self._novelty.get(kind, 1) < _NAMES or rng.random() < 0.3:
            return similar
        # A title or a name may be any words at all.
        others = [self._pack.any_word(rng) if rng.random() < 0.6 else rng.choice(tokens) for _ in tokens]
        return rng.choice(
            ([*tokens[: rng.randrange(len(tokens))], *similar], [*similar, *tokens[1:]], others)
        )

    def _like(self, tokens: list[str], rng: Random) -> list[str]:
        """A value never seen, of the same sort as `tokens`."""
        position = max(range(len(tokens)), key=lambda index: len(tokens[index]) * rng.random())
        word = tokens[position]
        if len(word) <= 2:
            word = "".join(rng.choices("abcdefghjklmnopqrstuvwxyz", k=len(word)))
        elif (near := self._pack.neighbours(word)) and rng.random() < 0.7:
            word = rng.choice(self._pack.neighbours(rng.choice(near)))
        else:
            word = self._pack.any_word(rng) + rng.choice(("", "", "o", "ey"))
        extra = [self._pack.any_word(rng)] if rng.random() < self._profile.longer_values else []
        return [*tokens[:position], word, *extra, *tokens[position + 1 :]]
