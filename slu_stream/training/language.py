"""What training knows of a language before it sees a domain: word vectors, and everyday sentences."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from random import Random

import numpy as np
from numpy.typing import NDArray

from slu_stream.asr.ngrams import Ngrams
from slu_stream.bundle import NGRAMS, pack_folder, parse_json
from slu_stream.word_vectors import WordVectors

ASIDES = "asides.json.gz"
VECTOR_SCALE = 32  # int8 steps to one standard deviation
LONGEST_NEAR = 3  # tokens: longer values count as this long
_NEAR, _FUNCTION_WORDS = 40, 150  # values of each length; and words, which are the commonest


class LanguagePack(WordVectors):
    def __init__(self, lang: str) -> None:
        super().__init__(lang)
        self._pack = pack_folder(lang)
        self.ngrams = Ngrams(**parse_json((self._pack / NGRAMS).read_bytes()))

    @cached_property
    def asides(self) -> list[tuple[str, str]]:
        """Words before and after a request that change nothing."""
        return [(before, after) for before, after in parse_json((self._pack / ASIDES).read_bytes())]

    @property
    def common(self) -> Counter[str]:
        """The commonest words, which every domain graph can fall back on."""
        return Counter(self.ngrams.background)

    def neighbours(self, word: str) -> list[str]:
        return list(self.nearest(word, 12))

    @cached_property
    def _values(self) -> tuple[list[list[str]], NDArray[np.float32]]:
        phrases = sorted({phrase for seen in self.ngrams.phrases.values() for phrase in seen})
        values = [phrase.split() for phrase in phrases]
        return values, np.array([self._direction(value) for value in values])

    def _direction(self, tokens: Sequence[str]) -> NDArray[np.float32]:
        rows, directions = self._directions
        total: NDArray[np.float32] = directions[[rows[token] for token in tokens if token in rows]].sum(
            axis=0
        )
        return total / np.float32(np.linalg.norm(total) + 1e-6)

    def values_like(self, known: Sequence[Sequence[str]]) -> list[list[str]]:
        """The slot values of everyday requests that are nearest to some known ones, in meaning and length."""
        values, directions = self._values
        closeness = directions @ self._direction([token for value in known for token in value])
        size = np.mean([len(value) for value in known])
        closeness -= 0.1 * np.abs(np.log([len(value) / size for value in values]))
        return [values[row] for row in np.argsort(-closeness)[:300]]

    def values_near(
        self, known: Mapping[str, Sequence[Sequence[str]]]
    ) -> dict[str, dict[int, list[list[str]]]]:
        """For each slot, words and everyday values nearer to its own than to the others', by length."""
        values, directions = self._values
        values = [*values, *([word] for word in self.words[_FUNCTION_WORDS:])]
        directions = np.concatenate([directions, self._directions[1][_FUNCTION_WORDS:]])
        lengths = np.minimum(list(map(len, values)), LONGEST_NEAR)
        fits = {
            name: np.sort(directions @ np.array(list(map(self._direction, own))).T)[:, -3:].mean(axis=1)
            for name, own in known.items()
        }
        found = {}
        for name, fit in fits.items():
            rivals = np.max([0 * fit, *(fits[other] for other in fits if other != name)], axis=0)
            ranked = np.argsort(rivals / 2 - fit)
            found[name] = {
                length: [values[row] for row in ranked[lengths[ranked] == length][:_NEAR]]
                for length in range(1, LONGEST_NEAR + 1)
            }
        return found

    def any_word(self, rng: Random) -> str:
        """A word that carries meaning, and is unlikely to be the domain's."""
        return self.words[rng.randrange(_FUNCTION_WORDS, len(self.words) if rng.random() < 0.5 else 2500)]


load_pack = cache(LanguagePack)
