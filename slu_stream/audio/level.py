"""How loud sound is."""

import math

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


def why_no_words(loudest: float) -> str:
    """Why a recording gave no frame, from the level of its loudest chunk: minus infinity if it had none."""
    if loudest < SILENCE:
        return "it holds no samples"
    if loudest == SILENCE:
        return "it is pure silence"
    return f"no words were heard; its loudest sound is at {loudest:.0f} dB"
