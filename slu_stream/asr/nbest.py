"""N-best lists, and the confidences that can be read off them."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from slu_stream.frames import Word


class Candidate(NamedTuple):
    """One entry of an n-best list."""

    words: tuple[Word, ...]
    score: float  # a log likelihood, comparable only within its list

    @property
    def said(self) -> tuple[str, ...]:
        return tuple([word.word for word in self.words])


def middle(word: Word) -> float:
    return ((word.start or 0) + (word.end or 0)) / 2


def shares(candidates: Sequence[Candidate]) -> list[float]:
    """Each entry's probability, were the list complete."""
    best = max(candidate.score for candidate in candidates)
    weights = [math.exp(candidate.score - best) for candidate in candidates]
    return [weight / sum(weights) for weight in weights]


def with_confidences(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Vosk gives an n-best list no confidences: a word's is the share of the list that has it there."""
    places = defaultdict(list)
    for candidate, share in zip(candidates, shares(candidates), strict=True):
        for word in candidate.words:
            places[word.word].append((word.start or 0, word.end or 0, share))

    def weighed(word: Word) -> Word:
        share = sum(share for start, end, share in places[word.word] if start <= middle(word) <= end)
        return replace(word, confidence=round(min(share, 1.0), 4))

    return [Candidate(tuple(map(weighed, words)), score) for words, score in candidates]
