"""Sentences as arrays of feature numbers: word, affixes, categories, confidence and pretrained vector."""

import struct
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from slu_stream.labels import Span
from slu_stream.languages import language
from slu_stream.taggers.features.categories import Gazetteer, kind_of

VECTOR, WORD = 0, 1  # columns of a token's row; affixes and the general category follow
MARKS = 3  # columns that depend on the sentence: two for listed phrases, then the confidence
CONFIDENCE_STEPS = 8
_ROW = struct.Struct("=11i")
_MIN_STEM = 4


class Sentence(NamedTuple):
    """What a tagger reads."""

    tokens: Sequence[str]
    confidences: Sequence[float | None] | None = None  # the recogniser's, for each token
    capitals: Sequence[bool] | None = None  # whether each token's word began with a capital
    hints: Sequence[Span] = ()  # places of values that are listed for this turn alone


def token_features(token: str, lang: str) -> list[str]:
    """The names of a token's own features: the word, its first and last 1 to 4 letters, its category."""
    return [
        f"word {token}",
        *(f"first {token[:size]}" if size <= len(token) else "" for size in range(1, 5)),
        *(f"last {token[-size:]}" if size <= len(token) else "" for size in range(1, 5)),
        f"general {language(lang).categories.get(token)}",
    ]


def mark_features(kinds: Sequence[str]) -> list[str]:
    """The names of the features that depend on the sentence."""
    listed = [f"listed {edge}-{kind}" for kind in kinds for edge in "BI"]
    return listed + [f"confidence {step}" for step in range(CONFIDENCE_STEPS + 1)]


@lru_cache(maxsize=1024)  # most words have one of a few confidences
def _step(confidence: float) -> int:
    return int(min(max(confidence, 0), 1) * CONFIDENCE_STEPS + 0.05)


class Lexicon:
    """The features that a network knows. Any other feature is number 0, which adds nothing."""

    def __init__(
        self, lang: str, features: Sequence[str], vectors: Sequence[str], gazetteer: Gazetteer
    ) -> None:
        self.lang, self.features, self.vectors, self.gazetteer = lang, features, vectors, gazetteer
        self._numbers = {name: number for number, name in enumerate(features, 1)}
        self._vector_rows = {word: row for row, word in enumerate(vectors, 1)}
        self._steps = [self._numbers.get(name, 0) for name in mark_features(())]
        self._edges = lru_cache(maxsize=1024)(self._edge_numbers)
        self._row = lru_cache(maxsize=1 << 15)(self._token_row)

    def to_dict(self) -> dict[str, Any]:
        return {"features": self.features, "vectors": self.vectors, "listed": self.gazetteer.phrases}

    @classmethod
    def from_dict(cls, lang: str, fields: Mapping[str, Any]) -> "Lexicon":
        return cls(lang, fields["features"], fields["vectors"], Gazetteer(fields["listed"]))

    def _token_row(self, token: str) -> bytes:
        stems = (token[:end] for end in range(min(len(token), 30), _MIN_STEM - 1, -1))
        vector = self._vector_rows.get(token) or next(filter(None, map(self._vector_rows.get, stems)), 0)
        return _ROW.pack(vector, *(self._numbers.get(name, 0) for name in token_features(token, self.lang)))

    def _edge_numbers(self, kind: str) -> tuple[int, int]:
        return self._numbers.get(f"listed B-{kind}", 0), self._numbers.get(f"listed I-{kind}", 0)

    def encode(self, sentences: Sequence[Sentence]) -> NDArray[np.int32]:
        """A (sentence, token, feature) array. The sentences must be of one length, which is not 0."""
        length = len(sentences[0].tokens)
        own = b"".join(map(self._row, chain.from_iterable([sentence.tokens for sentence in sentences])))
        marks = [0] * (len(sentences) * length * MARKS)
        for index, sentence in enumerate(sentences):
            self._mark(sentence, marks, index * length * MARKS)
        shape = (len(sentences), length, -1)
        return np.concatenate(
            (np.frombuffer(own, np.int32).reshape(shape), np.array(marks, np.int32).reshape(shape)), axis=2
        )

    def _mark(self, sentence: Sentence, marks: list[int], offset: int) -> None:
        found = self.gazetteer.find(sentence.tokens)
        hinted = [((kind_of(hint.name),), hint.start, hint.end) for hint in sentence.hints]
        for kinds, start, end in [*found, *hinted] if hinted else found:
            for column, kind in enumerate(kinds[: MARKS - 1], offset):
                first, later = self._edges(kind)
                marks[column + start * MARKS] = first
                for position in range(start + 1, end):
                    marks[column + position * MARKS] = later
        for position, confidence in enumerate(sentence.confidences or ()):
            if confidence is not None:
                marks[offset + position * MARKS + MARKS - 1] = self._steps[_step(confidence)]
