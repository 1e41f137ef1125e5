"""Sound in any number of channels, and at any scale, as mono 16-bit samples."""

import io

import numpy as np
import soundfile
from numpy.typing import NDArray

from slu_stream.audio.blocks import Samples, to_int16

_OPPOSED = -0.5  # a channel's correlation with the first one, below which it was wired the wrong way round
_FULL_SCALES = ((2**22, 2**31), (2**14, 2**23), (16, 2**15))  # by a level that no smaller scale reaches


class Mixer:
    """Takes one channel of a stream, or mixes them all so that an inverted one cancels no other."""

    def __init__(self, channel: int | None = None) -> None:
        self._channel = channel
        self._full_scale = 1
        self._products: NDArray[np.float64] = np.zeros(0)  # of each pair of channels, so far

    def fit_scale(self, frames: NDArray[np.floating]) -> None:
        """Floats should lie between -1 and 1, but some programs save integers' values in them."""
        if frames.size and np.abs(frames).max() > self._full_scale:
            level = np.median(np.abs(frames), axis=0).max()  # a click changes nothing
            self._full_scale = max([self._full_scale, *(full for low, full in _FULL_SCALES if level > low)])

    def mono(self, frames: NDArray[np.floating]) -> Samples:
        """`frames` has a column for each channel."""
        self.fit_scale(frames)
        sound = (np.nan_to_num(frames) / self._full_scale).clip(-1, 1) * 32768
        if self._channel is not None or sound.shape[1] == 1:
            return to_int16(sound[:, self._channel or 0])
        products = sound.T @ sound.astype(np.float64)
        self._products = products + (self._products if self._products.shape == products.shape else 0)
        powers = self._products.diagonal()
        inverted = self._products[0] < _OPPOSED * np.sqrt(powers[0] * powers)
        return to_int16(sound @ np.where(inverted, -1, 1) / len(powers))

    def mono_of_pcm(self, pcm: bytes, channels: int, subtype: str = "PCM_16") -> Samples:
        """The same for whole little-endian frames. `subtype` is libsndfile's name for their encoding."""
        if (channels, subtype) == (1, "PCM_16"):
            return np.frombuffer(pcm, "<i2")
        layout = {"channels": channels, "subtype": subtype, "samplerate": 1, "endian": "LITTLE"}
        frames, _ = soundfile.read(io.BytesIO(pcm), dtype="float32", always_2d=True, format="RAW", **layout)
        return self.mono(frames)
