"""How loud sound is."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from slu_stream.audio.blocks import Samples

SILENCE = -96.0
"""The level of digital silence, in dB: below the least that 16 bits can hold."""


def decibels(samples: Samples) -> float:
    """The mean power, in dB below full scale.

    >>> round(decibels(np.full(8, 3277, np.int16))), decibels(np.zeros(8, np.int16))
    (-20, -96.0)
    """
    power = float(np.square(samples / 32768).mean()) if len(samples) else 0.0
    return max(10 * math.log10(power), SILENCE) if power else SILENCE


def clips(samples: Samples) -> bool:
    """Whether more than one sample in a hundred is at full scale."""
    return int(np.count_nonzero((samples >= 32700) | (samples <= -32700))) > len(samples) / 100


class PeakMeter:
    """Watches a recording go by, to say why it gave no frame."""

    def __init__(self) -> None:
        self._loudest: float | None = None

    def watch(self, chunks: Iterable[Samples]) -> Iterator[Samples]:
        for chunk in filter(len, chunks):
            self._loudest = max(decibels(chunk), SILENCE if self._loudest is None else self._loudest)
            yield chunk

    def why_no_speech(self) -> str:
        if self._loudest is None:
            return "it holds no samples"
        if self._loudest == SILENCE:
            return "it is pure silence"
        return f"no words were heard in its sound, which reaches {self._loudest:.0f} dB of full scale"
