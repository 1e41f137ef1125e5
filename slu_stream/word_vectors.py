"""Which words of a language are near in meaning."""

from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from slu_stream.bundle import pack_folder, parse_json

VECTORS, WORDS = "vectors.npy", "words.json.gz"


class WordVectors:
    def __init__(self, lang: str) -> None:
        folder = pack_folder(lang)
        self.words: list[str] = parse_json((folder / WORDS).read_bytes())  # commonest first
        self.vectors: NDArray[np.int8] = np.load(folder / VECTORS)
        self.nearest = cache(self._nearest)

    @cached_property
    def _directions(self) -> tuple[dict[str, int], NDArray[np.float32]]:
        vectors = self.vectors.astype(np.float32)
        rows = {word: row for row, word in enumerate(self.words)}
        return rows, vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def _nearest(self, word: str, count: int) -> dict[str, float]:
        """The words nearest in meaning, nearest first, with their cosines."""
        rows, directions = self._directions
        if word not in rows:
            return {}
        cosines = directions @ directions[rows[word]]
        nearest = np.argpartition(-cosines, count + 1)[: count + 1]
        ranked = nearest[np.argsort(-cosines[nearest])]
        return {self.words[row]: float(cosines[row]) for row in ranked if row != rows[word]}
