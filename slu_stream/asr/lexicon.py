"""How likely a word is to be said, or some letters to be spelled, going by a Vosk model's own words."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from slu_stream.asr.general import GeneralModel
from slu_stream.values.dictation import letters_of

_ORDER, _SIZE = 4, 27  # of the letter n-gram; a word's edge is one more symbol
_SMOOTHING = 3.0  # Witten-Bell's weight for the shorter history
_SHORTEST = 3  # letters in a word that anybody spells
_ONE_WORD, _TWO_WORDS = 0.5, 0.1  # shares of what is spelled; the rest is in no dictionary
_RAREST = 1e-8


class Lexicon:
    def __init__(self, general: GeneralModel) -> None:
        self._chances = dict(
            zip(general.ids, general.unigram[list(general.ids.values())].tolist(), strict=True)
        )

    def chance(self, word: str) -> float:
        """In running speech."""
        return max(self._chances.get(word, 0), _RAREST)

    def commonest(self, count: int) -> list[str]:
        return sorted(self._chances, key=self.chance, reverse=True)[:count]

    def near(self, word: str, count: int) -> list[str]:
        """The words that are written most like one."""
        from rapidfuzz import distance, process

        found = process.extract(word, self._words, scorer=distance.Indel.normalized_similarity, limit=count)
        return [other for other, _, _ in found]

    @cached_property
    def _words(self) -> list[str]:
        return [word for word in self._chances if len(word) >= _SHORTEST and word.isalpha()]

    @cached_property
    def spellings(self) -> dict[str, float]:
        """The words in capitals. Rare ones are spelled more often than they are said."""
        weights = {
            word.upper() if word.isascii() else letters_of(word): self.chance(word) ** 0.5
            for word in self._words
        }
        total = sum(weights.values())
        return {word: weight / total for word, weight in weights.items()}

    def spelling_chance(self, letters: str) -> float:
        known = self.spellings.get
        pairs = sum(known(letters[:cut], 0) * known(letters[cut:], 0) for cut in range(len(letters)))
        unknown = float(np.prod(self._ngram[_grams([letters])], dtype=np.float64))
        return _ONE_WORD * known(letters, 0) + _TWO_WORDS * pairs + (1 - _ONE_WORD - _TWO_WORDS) * unknown

    @cached_property
    def _ngram(self) -> NDArray[np.float32]:
        """The chance of the last letter of each n-gram, by its number."""
        grams, chances = _grams(list(self.spellings)), np.full((1, _SIZE), 1 / _SIZE)
        for order in range(1, _ORDER + 1):
            counts = np.bincount(grams % _SIZE**order, minlength=_SIZE**order).reshape(-1, _SIZE)
            spare = _SMOOTHING * np.count_nonzero(counts, axis=1, keepdims=True).clip(1)
            shorter = np.tile(chances, (len(counts) // len(chances), 1))
            chances = (counts + spare * shorter) / (counts.sum(axis=1, keepdims=True) + spare)
        return chances.ravel().astype(np.float32)


def _grams(words: list[str]) -> NDArray[np.int32]:
    """The n-grams of some words, as numbers. `@`, which comes before A, is the edge."""
    edge = "@" * (_ORDER - 1)
    symbols = np.frombuffer(f"{edge}{edge.join(words)}@".encode(), np.uint8).astype(np.int32) - ord("@")
    windows = np.lib.stride_tricks.sliding_window_view(symbols, _ORDER)
    grams: NDArray[np.int32] = windows @ _SIZE ** np.arange(_ORDER - 1, -1, -1, dtype=np.int32)
    return grams[grams % _SIZE**2 > 0]
