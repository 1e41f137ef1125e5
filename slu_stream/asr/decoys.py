"""The unlisted words that a speaker may put in a listed phrase, which the graph must be able to say.

They are the likely ones, not those that sound alike: the decoder judges the sound.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache

from slu_stream.asr.general import GeneralModel
from slu_stream.asr.ngrams import History
from slu_stream.word_vectors import WordVectors

ANY = "<any>"
"""Stands in a phrase for one decoy."""

_CLOSED_SHARE, _OPEN_SHARE = 0.05, 0.25  # of a phrase's weight, for each way to put a decoy in it
_FOR_A_WORD, _FOR_A_SLOT, _VARIED_PHRASES = 200, 3000, 200  # the most
_TEMPERATURE = 0.1  # of cosines
_FUNCTION_WORD = 1e-3  # a word as likely as this, in general, names no value
_RARE = 1e-7

Phrases = Mapping[History, float]
Choices = Mapping[History, Mapping[str, float]]
"""For the words of a phrase that lead up to ANY, the weight of each decoy there."""


class Decoys:
    def __init__(self, general: GeneralModel, vectors: WordVectors) -> None:
        self._general, self._vectors = general, vectors
        self._like, self._before = cache(self._find_like), cache(self._find_before)

    def added_to(self, phrases: Phrases, is_open: bool) -> tuple[Phrases, Choices]:
        """A slot's phrases, with variants that hold ANY, and what it stands for."""
        varied: defaultdict[History, float] = defaultdict(float, phrases)
        weights: defaultdict[tuple[History, str], float] = defaultdict(float)
        for phrase, weight in Counter(phrases).most_common(_VARIED_PHRASES):
            for before, decoys, after in self._variants(phrase):
                for word, chance in decoys.items():
                    weights[before, word] += weight * chance
                if decoys:
                    varied[(*before, ANY, *after)] += weight * (_OPEN_SHARE if is_open else _CLOSED_SHARE)
        choices: defaultdict[History, dict[str, float]] = defaultdict(dict)
        for (before, word), weight in Counter(weights).most_common(_FOR_A_SLOT):
            choices[before][word] = weight
        return varied, choices

    def _variants(self, phrase: History) -> Iterator[tuple[History, Mapping[str, float], History]]:
        for place, word in enumerate(phrase):
            if self._may_name(word):
                yield phrase[:place], self._like(word), phrase[place + 1 :]
                # A decoy takes the place of "white" in "white sugar", but comes after "a bit of".
                is_qualified = place > 0 and self._may_name(phrase[place - 1])
                yield phrase[: place - is_qualified], self._before(word), phrase[place:]

    def _may_name(self, word: str) -> bool:
        return word in self._general.ids and self._general.chance(word) < _FUNCTION_WORD

    def _find_like(self, word: str) -> dict[str, float]:
        """Words near in meaning, as "autumn" is to "winter". Another form of the same word is no rival."""
        near = {
            other: math.exp(cosine / _TEMPERATURE)
            for other, cosine in self._vectors.nearest(word, _FOR_A_WORD).items()
            if not (other.startswith(word) or word.startswith(other))
        }
        return self._distribution(near, commonness=0.3)

    def _find_before(self, word: str) -> dict[str, float]:
        """Words that often come before it, as "orange" does before "juice"."""
        return self._distribution(self._general.before(word), commonness=0.5)

    def _distribution(self, fits: Mapping[str, float], commonness: float) -> dict[str, float]:
        """By how well each word fits, times its general chance to the power `commonness`."""
        weights = {
            word: fit * (self._general.chance(word) + _RARE) ** commonness
            for word, fit in fits.items()
            if self._may_name(word)
        }
        total = sum(weights.values())
        return {word: weight / total for word, weight in Counter(weights).most_common(_FOR_A_WORD)}
