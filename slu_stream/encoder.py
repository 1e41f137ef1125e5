"""What is known of a language in every domain: a small pretrained encoder, and what it was taught to tell.

It gives each word a state for taggers to read, says what kind of act a sentence is, and compares two
sentences for whether they make the same request. `recipes.encoder` trains it.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slu_stream.inference import open_session
from slu_stream.pacing import give_way

ENCODER, COMPARER, PIECES = FILES = "encoder.onnx", "comparer.onnx", "pieces.txt"
ACTS = ("request", "question", "statement", "deferred", "retracted", "negated", "several")
START, END, UNKNOWN = 0, 1, 2  # the first pieces of every vocabulary
WINDOW = 48
"""The most tokens that are encoded together. A longer sentence is read a window at a time."""

TOPIC_WIDTH = 384
"""The first part of a sentence's vector says what it is about, and the rest what it asks for."""

_PIECES_OF_A_TOKEN = 5
_REMEMBERED = 512  # sentences, of some 40 kB each

Floats = NDArray[np.float32]


class Pieces:
    """Splits tokens into the longest pieces that a vocabulary has. One that starts a word begins with ▁."""

    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._numbers: Mapping[str, int] = {piece: number for number, piece in enumerate(vocabulary)}
        self._of_token = lru_cache(maxsize=1 << 14)(self._split)

    def of(self, tokens: Sequence[str]) -> tuple[list[int], list[int]]:
        """A sentence's pieces, and the place among them where each token starts and the last one ends."""
        numbers, edges = [START], [1]
        for token in tokens:
            numbers += self._of_token(token)
            edges.append(len(numbers))
        return [*numbers, END], edges

    def _split(self, token: str) -> list[int]:
        numbers = []
        for part in re.findall(r"'|[^']+", token[:40]):
            rest = "▁" + "".join(
                c if c in self._numbers else unicodedata.normalize("NFD", c)[0] for c in part
            )
            while rest:
                size = next((size for size in range(len(rest), 0, -1) if rest[:size] in self._numbers), 0)
                numbers.append(self._numbers.get(rest[:size], UNKNOWN))
                rest = rest[size or len(rest) :]
        return numbers[:_PIECES_OF_A_TOKEN] or [UNKNOWN]


class Encoded(NamedTuple):
    pieces: NDArray[np.int64]
    states: Floats  # (piece, width)
    edges: Sequence[int]  # as `Pieces.of` gives them
    vector: Floats  # of the whole sentence, with length 1
    acts: Floats  # the chance of each of ACTS

    @property
    def word_states(self) -> Floats:
        sums = np.add.reduceat(self.states[:-1], self.edges[:-1])
        return (sums / np.diff(self.edges)[:, None]).astype(np.float32)


class Verdict(NamedTuple):
    log_odds: float  # that the sentence makes just the request that the reference makes
    costs: Sequence[float]  # how much each of the sentence's tokens took from that


class Encoder:
    """Threads may share one."""

    def __init__(self, file: Callable[[str], bytes]) -> None:
        self._pieces = Pieces(file(PIECES).decode().split())
        self._encoder, self._comparer = open_session(file(ENCODER)), open_session(file(COMPARER))
        self.encode: Callable[[tuple[str, ...]], Encoded] = lru_cache(maxsize=_REMEMBERED)(self._encode)

    def _encode(self, tokens: tuple[str, ...]) -> Encoded:
        """One sentence at a time: 8-bit arithmetic is scaled by all that is in the batch."""
        windows = [self._window(tokens[at : at + WINDOW]) for at in range(0, len(tokens) or 1, WINDOW)]
        if len(windows) == 1:
            return windows[0]
        numbers, edges = self._pieces.of(tokens)
        states = [
            windows[0].states[:1],
            *(window.states[1:-1] for window in windows),
            windows[-1].states[-1:],
        ]
        vector = np.sum([window.vector for window in windows], axis=0)
        acts = np.mean([window.acts for window in windows], axis=0)
        return Encoded(
            np.array(numbers), np.concatenate(states), edges, vector / np.linalg.norm(vector), acts
        )

    def _window(self, tokens: Sequence[str]) -> Encoded:
        give_way()
        numbers, edges = self._pieces.of(tokens)
        pieces = np.array([numbers], np.int64)
        states, vector, acts = self._encoder.run(None, {"pieces": pieces})
        return Encoded(pieces[0], states[0], edges, vector[0], acts[0])

    def compare(self, sentence: Encoded, reference: Encoded) -> Verdict:
        inputs = {
            f"{side}_{name}": getattr(encoded, name)[None]
            for side, encoded in (("sentence", sentence), ("reference", reference))
            for name in ("pieces", "states")
        }
        log_odds, costs = self._comparer.run(None, inputs)
        return Verdict(log_odds.item(), np.add.reduceat(costs[0, :-1], sentence.edges[:-1]).tolist())
