"""Sentences that a domain should say no to: other requests, near misses and noise."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from random import Random

from slu_stream.languages import language
from slu_stream.training.inventory import unlisted_slots
from slu_stream.training.language import load_pack
from slu_stream.training.samples import Sample
from slu_stream.training.swapping import Swapper
from slu_stream.training.system import Setup

_POOL = 12_000
_KEY_WORD = 12  # a word this many times commoner in the domain than elsewhere gives the domain away


def _negative(tokens: list[str]) -> Sample:
    return Sample(tokens, (), None, in_domain=False)


class Negatives:
    def __init__(self, setup: Setup, swapper: Swapper) -> None:
        self._setup, self._swapper = setup, swapper
        self._pack, self._phrases = load_pack(setup.language), language(setup.language).phrases
        self._own = Counter(token for sample in setup.train for token in sample.tokens)
        self._unrelated = self._other_requests()
        whole = {tuple(sample.tokens) for sample in setup.train}
        phrases = self._phrases
        empty = {*((word,) for word in phrases.noise_words), *phrases.openers, *phrases.closers}
        self._empty = sorted(phrase for phrase in empty if phrase not in whole and phrase[:1] not in whole)
        self._articles = sorted(self._phrases.articles)
        self._with_concepts = [sample for sample in setup.train if sample.spans]
        # A domain that answers questions of some kind keeps all that start so.
        starts = {sample.tokens[0] for sample in setup.train} - {
            phrase[0] for phrase in self._phrases.asks_for
        }
        said = {" ".join(sample.tokens[:2]) for sample in setup.train}
        self._remarks = [
            phrase
            for phrase in self._phrases.asks_about
            if self._with_concepts and phrase[0] not in starts and " ".join(phrase[:2]) not in said
        ]

    def _other_requests(self) -> list[list[str]]:
        """Made-up everyday requests that are surely not the domain's. A very wide domain leaves none."""
        common = self._pack.common
        scale = _KEY_WORD * self._own.total() / common.total()
        keys = {word for word, count in self._own.items() if count > scale * (common[word] + 1)}
        if self._setup.profile.declares_slots:  # any words at all may follow "play", if an open slot does
            opened = set(unlisted_slots(self._setup))
            spans = ((sample, span) for sample in self._setup.train for span in sample.spans)
            keys |= {s.tokens[span.start - 1] for s, span in spans if span.start and span.name in opened}
        keys -= self._phrases.dangling | {word for phrase in self._phrases.asks_for for word in phrase}
        sentences = islice(self._pack.ngrams.sentences(Random(0)), _POOL)
        return [s for s in sentences if keys.isdisjoint(s) and not all(token in self._own for token in s)]

    def draw(self, rng: Random) -> Sample:
        kind, near_misses = rng.random(), self._setup.profile.near_misses
        if kind < 0.1:  # courtesies alone, and phantom words
            return _negative(
                [word for part in rng.choices(self._empty, k=rng.choice((1, 1, 2))) for word in part]
            )
        if kind < 0.25 or len(self._unrelated) < _POOL // 20:
            return self._salad(rng)
        if kind < 0.33 and near_misses and self._remarks:
            return self._remark(rng)
        if kind < 0.52 and near_misses:
            return self._near_miss(rng)
        if kind < 0.57:
            request = [*rng.choice(self._phrases.asks_for), rng.choice(self._articles)]
            return _negative(request + self._foreign(rng))
        tokens = list(rng.choice(self._unrelated))
        if kind < 0.74 and self._with_concepts and len(tokens) > 2:  # one of the domain's values, in passing
            # At the very end it would read as a request in unknown words, which templates must allow.
            at = rng.randint(1, len(tokens) - 2 * near_misses)
            article = [rng.choice(self._articles)] if rng.random() < 0.4 else []
            name = rng.choice(rng.choice(self._with_concepts).spans).name
            tokens[at:at] = article + self._swapper.value(name, rng)
        return _negative(tokens)

    def _foreign(self, rng: Random) -> list[str]:
        words = (word for word in iter(lambda: self._pack.any_word(rng), None) if word not in self._own)
        return list(islice(words, rng.choice((1, 1, 2))))

    def _salad(self, rng: Random) -> Sample:
        """Words in no order, as a domain's graph makes of speech that it cannot follow."""
        sources: tuple[Callable[[], str], ...] = (
            lambda: rng.choice(self._pack.words[:60]),
            lambda: rng.choice(self._pack.words[:2000]),
            lambda: self._pack.any_word(rng),
            lambda: rng.choice(rng.choice(self._setup.train).tokens),
        )
        return _negative([source() for source in rng.choices(sources, (3, 3, 2, 2), k=rng.randint(3, 14))])

    def _remark(self, rng: Random) -> Sample:
        """Talk about one of the domain's things, which asks for none: "how much is a latte"."""
        sample = rng.choice(self._with_concepts)
        needed = self._setup.required.get(sample.intent or "", ())
        span = rng.choice([span for span in sample.spans if span.name in needed] or sample.spans)
        thing = sample.tokens[span.start : span.end]
        article = [rng.choice(self._articles)] if rng.random() < 0.8 else []
        return _negative([*rng.choice(self._remarks), *article, *thing])

    def _near_miss(self, rng: Random) -> Sample:
        """A request of the domain's shape, for something that the domain does not have."""
        sample = rng.choice(self._setup.train)
        needed = self._setup.required.get(sample.intent or "", ())
        slots = self._setup.slots
        closed = [span for span in sample.spans if span.name in needed and not slots[span.name].open]
        if not closed:
            return self._salad(rng) if len(sample.tokens) < 3 else self._other_object(sample, rng)
        span = rng.choice(closed)
        if rng.random() < 0.1 and span.end == len(sample.tokens):  # "a coffee table"
            return replace(sample.insert(span.end, self._foreign(rng)[:1]), in_domain=False)
        return replace(sample.edit(span.start, span.end, self._foreign(rng)), in_domain=False)

    def _other_object(self, sample: Sample, rng: Random) -> Sample:
        """The sentence up to its first article, then something foreign: "book a taxi"."""
        opened = {span.start for span in sample.spans if self._setup.slots[span.name].open}
        for at, token in enumerate(sample.tokens[:-1], 1):
            if token in self._phrases.articles and not opened & {at - 1, at}:
                rest = sample.tokens[
                    rng.choice([gap for gap in sample.gaps() if gap > at + 1] or [len(sample.tokens)]) :
                ]
                return _negative(
                    [*sample.tokens[:at], *self._foreign(rng), *(rest if rng.random() < 0.3 else ())]
                )
        return self._salad(rng)
