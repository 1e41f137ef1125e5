"""The training sentences that a bundle with an encoder keeps, found by their meaning."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from slu_stream.bundle import EXEMPLAR_VECTORS, EXEMPLARS, Bundle
from slu_stream.encoder import Floats
from slu_stream.labels import Origin
from slu_stream.wordings import Restatement

VECTOR_STEPS = 400  # of a stored vector's bytes, to a length of 1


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

    def nearest(
        self, vector: Floats, intents: Collection[str | None], count: int
    ) -> list[tuple[float, Exemplar]]:
        """Some intents' sentences with their cosines, nearest first."""
        rows = [row for intent in intents for row in self._rows.get(intent, ())]
        cosines = self._vectors[rows] @ vector
        return [(cosines.item(at), self._all[rows[at]]) for at in np.argsort(-cosines)[:count].tolist()]
