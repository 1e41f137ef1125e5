"""The training sentences that a bundle with an encoder keeps, found by their meaning."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from math import log
from typing import NamedTuple

import numpy as np

from slu_stream.bundle import EXEMPLAR_VECTORS, EXEMPLARS, Bundle
from slu_stream.encoder import TOPIC_WIDTH, Floats
from slu_stream.labels import Origin
from slu_stream.wordings import Restatement

VECTOR_STEPS = 400  # of a stored vector's bytes, to a length of 1
_USUAL_TOPIC, _TOPIC_WEIGHT = 0.6, 4  # a cosine
_NO_KEYWORD, _USUAL_KEYWORDS = 0.2, 0.9


class Exemplar(NamedTuple):
    intent: str | None  # None under `refuse`
    text: str
    origin: Origin | None  # None in a corpus
    has_concepts: bool

    @property
    def restatement(self) -> Restatement:
        return Restatement(
            tuple(self.text.split()), self.origin or Origin("train", 0, self.text), True, (), ()
        )


class Exemplars:
    def __init__(self, bundle: Bundle) -> None:
        rows = bundle.json(EXEMPLARS)
        self._all = [
            Exemplar(intent, text, origin and Origin(*origin), has) for intent, text, origin, has in rows
        ]
        stored = np.frombuffer(bundle.file(EXEMPLAR_VECTORS), np.int8).reshape(len(rows), -1)
        self._vectors = stored.astype(np.float32) / VECTOR_STEPS
        self._rows: dict[str | None, list[int]] = {}
        for row, exemplar in enumerate(self._all):
            self._rows.setdefault(exemplar.intent, []).append(row)
        sums = {intent: self._vectors[own, :TOPIC_WIDTH].sum(axis=0) for intent, own in self._rows.items()}
        self._topics = {intent: total / np.linalg.norm(total) for intent, total in sums.items()}
        self._keywords = _keywords(
            {intent: [self._all[row].text for row in own] for intent, own in self._rows.items()}
        )

    def belonging(self, tokens: Sequence[str], vector: Floats, intent: str) -> float:
        """How far a sentence has the topic and the keywords of an intent's sentences. 0 is usual."""
        topic = self._topics[intent] @ vector[:TOPIC_WIDTH] / np.linalg.norm(vector[:TOPIC_WIDTH])
        shared = sum(self._keywords[intent].get(token, 0.0) for token in dict.fromkeys(tokens))
        return _TOPIC_WEIGHT * (float(topic) - _USUAL_TOPIC) + log((_NO_KEYWORD + shared) / _USUAL_KEYWORDS)

    def highest_cosine(self, vector: Floats) -> float:
        return float((self._vectors @ vector).max())

    def nearest(
        self, vector: Floats, intents: Collection[str | None], count: int
    ) -> list[tuple[float, Exemplar]]:
        """Some intents' sentences with their cosines, nearest first."""
        rows = [row for intent in intents for row in self._rows.get(intent, ())]
        cosines = self._vectors[rows] @ vector
        return [(cosines.item(at), self._all[rows[at]]) for at in np.argsort(-cosines)[:count].tolist()]


def _keywords(texts: Mapping[str | None, Sequence[str]]) -> dict[str | None, dict[str, float]]:
    """From 0 to 1: the share of an intent's sentences that have a word, times how few intents do."""
    counts = {
        intent: Counter(word for text in own for word in set(text.split())) for intent, own in texts.items()
    }
    spread, most = Counter(chain(*counts.values())), len(texts) + 1
    return {
        intent: {word: n / len(texts[intent]) * log(most / spread[word], most) for word, n in own.items()}
        for intent, own in counts.items()
    }
