"""PCM at any rate, in chunks of any size, as blocks of one size at 16 kHz."""

from numbers import Real

import numpy as np
import soxr
from numpy.typing import NDArray

from slu_stream.audio import RATE
from slu_stream.errors import SluError

Samples = NDArray[np.int16]
Pcm = bytes | bytearray | memoryview | Samples

MIN_RATE, MAX_RATE = 4000, 384000


def check_rate(sample_rate: float) -> None:
    if not (isinstance(sample_rate, Real) and MIN_RATE <= sample_rate <= MAX_RATE):
        raise SluError(f"the sample rate must be from {MIN_RATE} to {MAX_RATE} Hz, not {sample_rate!r}")


def to_int16(samples: NDArray[np.floating]) -> Samples:
    """Samples on the scale of 16-bit audio, rounded and clipped."""
    return np.asarray(np.rint(samples).clip(-32768, 32767), np.int16)


def _as_bytes(pcm: Pcm) -> bytes:
    try:
        view = memoryview(pcm)  # type: ignore[arg-type, unused-ignore]
    except TypeError:
        raise SluError(f"audio must be bytes or an int16 array, not {type(pcm).__name__}") from None
    if view.format not in ("B", "b", "c", "h", "<h"):
        kind = np.asarray(view).dtype
        raise SluError(f"audio must be 16-bit PCM, as bytes or an int16 array, not an array of {kind}")
    if sum(size > 1 for size in view.shape or ()) > 1:
        raise SluError(f"audio must have one channel, but this array has the shape {view.shape}")
    return view.tobytes()


class BlockResampler:
    """Cuts 16-bit mono PCM into 16 kHz blocks, which do not depend on how the bytes were chunked.

    >>> resampler = BlockResampler(16000, block_size=4)
    >>> [len(block) for block in resampler.feed(bytes(21))], [len(block) for block in resampler.flush()]
    ([4, 4], [2])
    """

    def __init__(self, sample_rate: float, block_size: int) -> None:
        check_rate(sample_rate)
        self._block_bytes = 2 * block_size
        self._input = bytearray()
        self._output = bytearray()
        # The resampler always gets steps of the same size, and floats: it would dither integers.
        self._step_bytes = 2 if sample_rate == RATE else 2 * round(sample_rate / 100)
        self._resampler = None
        if sample_rate != RATE:
            # At 8 kHz the variable-rate engine holds back 30 ms of audio, and the usual one 115 ms.
            self._resampler = soxr.ResampleStream(sample_rate, RATE, 1, vr=True)

    def feed(self, pcm: Pcm) -> list[Samples]:
        """The blocks that `pcm` completes."""
        self._input += _as_bytes(pcm)
        self._convert(_take(self._input, self._step_bytes), last=False)
        return self._cut(_take(self._output, self._block_bytes))

    def flush(self) -> list[Samples]:
        """All that is left, the last block perhaps short. What is fed next starts afresh."""
        self._convert(_take(self._input, 2), last=True)
        self._input.clear()
        return self._cut(_take(self._output, 2))

    def _convert(self, pcm: bytearray, last: bool) -> None:
        if self._resampler is None:
            self._output += pcm
            return
        samples = np.frombuffer(pcm, "<i2").astype(np.float32)
        step = self._step_bytes // 2
        parts = [self._resampler.resample_chunk(samples[i : i + step]) for i in range(0, len(samples), step)]
        if last:
            parts.append(self._resampler.resample_chunk(samples[:0], last=True))
            self._resampler.clear()
        if parts:
            self._output += to_int16(np.concatenate(parts)).tobytes()

    def _cut(self, pcm: bytearray) -> list[Samples]:
        samples, size = np.frombuffer(pcm, np.int16), self._block_bytes // 2
        return [samples[i : i + size] for i in range(0, len(samples), size)]


def _take(buffer: bytearray, unit: int) -> bytearray:
    """Remove and return as many whole units as `buffer` holds."""
    taken = buffer[: len(buffer) - len(buffer) % unit]
    del buffer[: len(taken)]
    return taken
