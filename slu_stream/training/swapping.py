"""New sentences from old ones, by putting other values in their slots."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from random import Random

from slu_stream import values
from slu_stream.asr.graph import listed_phrases
from slu_stream.labels import Span
from slu_stream.taggers.features.categories import kind_of
from slu_stream.training.inventory import NAMES, naming_intents, novelties, slot_uses
from slu_stream.training.language import LONGEST_NEAR, load_pack
from slu_stream.training.samples import Sample
from slu_stream.training.system import Setup

_EVER_NEW = 0.05  # the least share of an open slot's values that are new
_MOST_KNOWN = 300  # values of a slot, to find others near them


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
        self._novelty = novelties(setup)
        self._profile = setup.profile
        self._similar = cache(lambda kind: self._pack.values_like(self._pools[kind]))
        uses, self._naming = slot_uses(setup.train), naming_intents(setup)
        distinct = {kind: sorted(set(map(tuple, pool)))[:_MOST_KNOWN] for kind, pool in self._pools.items()}
        self._near = cache(
            lambda intent: self._pack.values_near({k: distinct[k] for k in map(kind_of, uses[intent])})
        )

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
            tokens = self._made_up(kind_of(span.name), tokens, sample.intent, rng)
        elif not slot.type and rng.random() < self._profile.added_values:
            # A value added at run time: unknown words, which only the list vouches for.
            tokens = [self._pack.any_word(rng) for _ in range(rng.choice((1, 1, 2, 2, 3)))]
            sample = replace(sample, hinted=(*sample.hinted, " ".join(tokens)))
        return sample.edit(span.start, span.end, tokens, span.name)

    def _made_up(self, kind: str, tokens: list[str], intent: str | None, rng: Random) -> list[str]:
        is_title = len(tokens) > 1 and self._novelty.get(kind, 1) >= NAMES
        if (
            intent in self._naming
            and kind in self._near(intent)
            and rng.random() < (0.25 if is_title else 0.5)
        ):
            return rng.choice(self._near(intent)[kind][min(len(tokens), LONGEST_NEAR)])
        if rng.random() >= self._profile.real_values:
            return self._like(tokens, rng)
        similar = rng.choice(self._similar(kind))
        if not is_title or rng.random() < 0.3:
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
