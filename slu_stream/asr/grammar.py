"""A graph that Vosk makes in milliseconds, from sentences, on a model that is already loaded.

It is a crude bigram. We work out the same chances, so that they can be taken off a score and replaced.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

import orjson

_DISCOUNT = 0.5  # Vosk's, of every count
SCALE = 0.9  # Vosk's, of the graph's part in an n-best entry's score


class Grammar:
    def __init__(self, sentences: Iterable[Sequence[str]]) -> None:
        """The words must be in the model's table."""
        kept = [sentence for sentence in sentences if sentence] or [["[unk]"]]  # none would crash Vosk
        self.json = orjson.dumps(list(map(" ".join, kept))).decode()
        self._pairs = Counter(pair for sentence in kept for pair in pairwise([*sentence, ""]))
        self._words = Counter(word for sentence in kept for word in (*sentence, ""))
        self._total = self._words.total()

    def score(self, words: Sequence[str]) -> float:
        """What the graph adds to the score of an entry with these words."""
        total = 0.0
        for before, word in pairwise(["", *words, ""]):
            chance = _DISCOUNT * max(self._words[word], 1) / self._total
            if before:
                seen = _DISCOUNT * self._pairs[before, word] / max(self._words[before], 1)
                chance = max(seen, (1 - _DISCOUNT) * chance)
            total += math.log(chance)
        return SCALE * total
