"""The last stretch of a stream's audio, for decoding again."""

import math
from collections import deque
from collections.abc import Sequence

import numpy as np

from slu_stream.audio import RATE
from slu_stream.audio.blocks import Samples
from slu_stream.frames import Word

_MARGIN = 0.4  # seconds


class Tape:
    def __init__(self, seconds: float, block_size: int) -> None:
        self._blocks: deque[Samples] = deque(maxlen=math.ceil(seconds * RATE / block_size))
        self._count = 0

    @property
    def clock(self) -> float:
        """Seconds recorded since the stream began."""
        return self._count / RATE

    def record(self, block: Samples) -> None:
        self._blocks.append(block)
        self._count += len(block)

    def around(self, words: Sequence[Word], since: float = 0.0) -> tuple[float, Samples]:
        return self.play(max((words[0].start or 0) - _MARGIN, since), (words[-1].end or 0) + _MARGIN)

    def play(self, start: float, end: float = math.inf) -> tuple[float, Samples]:
        """What is still held of a stretch, and the time at which that begins."""
        held = np.concatenate([np.zeros(0, np.int16), *self._blocks])
        origin = self._count - len(held)
        first = max(round(start * RATE), origin)
        return first / RATE, held[first - origin : max(round(min(end, self.clock) * RATE) - origin, 0)]
