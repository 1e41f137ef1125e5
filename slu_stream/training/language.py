"""What training knows of a language before it sees a domain: word vectors, and everyday sentences."""

from collections import Counter
from functools import cache, cached_property
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from slu_stream.asr.ngrams import Ngrams
from slu_stream.bundle import NGRAMS, READY_MADE, parse_json

VECTORS, WORDS = "vectors.npy", "words.json.gz"
VECTOR_SCALE = 32  # int8 steps to one standard deviation


def pack_folder(lang: str) -> Path:
    return READY_MADE / "languages" / lang


class LanguagePack:
    def __init__(self, lang: str) -> None:
        folder = pack_folder(lang)
        self.words: list[str] = parse_json((folder / WORDS).read_bytes())  # commonest first
        self.vectors: NDArray[np.int8] = np.load(folder / VECTORS)
        self.ngrams = Ngrams(**parse_json((folder / NGRAMS).read_bytes()))
        self.neighbours = cache(self._neighbours)

    @property
    def common(self) -> Counter[str]:
        """The commonest words, which every domain graph can fall back on."""
        return Counter(self.ngrams.background)

    @cached_property
    def _directions(self) -> tuple[dict[str, int], NDArray[np.float32]]:
        vectors = self.vectors.astype(np.float32)
        rows = {word: row for row, word in enumerate(self.words)}
        return rows, vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def _neighbours(self, word: str) -> list[str]:
        """The words nearest in meaning, nearest first."""
        rows, directions = self._directions
        if word not in rows:
            return []
        closeness = directions @ directions[rows[word]]
        nearest = np.argpartition(-closeness, 13)[:13]
        return [self.words[row] for row in nearest[np.argsort(-closeness[nearest])] if row != rows[word]]

    def any_word(self, rng: Random) -> str:
        """A word that carries meaning, and is unlikely to be the domain's."""
        return self.words[rng.randrange(150, len(self.words) if rng.random() < 0.5 else 2500)]


load_pack = cache(LanguagePack)
